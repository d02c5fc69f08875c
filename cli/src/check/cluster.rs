//! A check's input from a live cluster.

use anyhow::Result;

use super::checker::check;
use super::input::{Input, Subject};
use super::restarts;
use crate::args::CheckArgs;
use crate::live::cache::Live;
use crate::policy::Policy;
use crate::scope::Scope;
use crate::selection::Selections;
use crate::terminal;

pub fn check_cluster(args: &CheckArgs, policy: &Policy, scope: Scope) -> Result<bool> {
    let live = Live::connect(&args.common.connection, &args.filter)?;
    let scope = live.wait(scope.in_cluster(&live.api, live.namespace.as_deref()));
    if scope.reads_namespaces() {
        live.require_namespaces()?;
    }
    let namespace_labels = |name: &str| live.namespace_labels(name);
    let (mut subjects, mut unlisted) = (Vec::new(), Vec::new());
    let kinds = scope.served_kinds(&live.api, &policy.settings);
    for kind in &kinds {
        if let Err(error) = live.require(kind) {
            unlisted.push(error);
            continue;
        }
        let in_scope = live
            .objects(kind)
            .into_iter()
            .filter(|object| scope.covers(object, namespace_labels));
        subjects.extend(in_scope.map(|object| Subject {
            object,
            place: None,
        }));
    }
    if !kinds.is_empty() && unlisted.len() == kinds.len() {
        return Err(unlisted.swap_remove(0));
    }
    unlisted
        .iter()
        .for_each(|error| terminal::warning(format_args!("{error}; they are not checked")));
    let has_pods = subjects.iter().any(|subject| subject.object.kind == "Pod");
    let go_on = |error| {
        terminal::warning(format_args!(
            "{error}; a `selection-change` in one goes unnoticed"
        ));
        Ok(())
    };
    let selections = if has_pods {
        live.selections(go_on)?
    } else {
        Selections::default()
    };
    let is_whole = !live.has_broken_list();
    let workloads = || {
        let kinds = restarts::WORKLOADS
            .iter()
            .filter_map(|(group, kind)| live.api.find(group, kind));
        kinds
            .filter(|kind| live.load(kind).is_ok())
            .flat_map(|kind| live.objects(kind))
            .collect()
    };
    let input = Input {
        subjects,
        podless: Vec::new(),
        cluster: &live,
        selections,
        namespace_labels: &namespace_labels,
        workloads: &workloads,
    };
    Ok(check(args, policy, &scope, &input)? && is_whole)
}
