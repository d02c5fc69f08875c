//! `check`: what the policy would do.

mod blast_radius;
mod files;
mod json;
mod preview;
mod report;
mod restarts;
mod second_policy;
mod text;

use std::io::{BufWriter, Write};
use std::sync::Arc;

use anyhow::Result;
use label_consistency::{Cluster, Labels, Object};
use preview::Preview;
use report::Report;
use second_policy::SecondPolicy;

use crate::args::{CheckArgs, CheckOutput};
use crate::live::api::Api;
use crate::live::{Live, Snapshot};
use crate::policy::Policy;
use crate::scope::{self, Scope};
use crate::selection::Selections;
use crate::terminal;

/// An object to check.
struct Subject {
    object: Arc<Object<'static>>,
    /// File and line.
    place: Option<(Arc<str>, u64)>,
}

/// All that a check reads, from manifests or from a cluster.
struct Input<'a> {
    subjects: Vec<Subject>,
    /// Workloads whose Pods are not in the input, and would be in scope.
    podless: Vec<Arc<Object<'static>>>,
    cluster: &'a dyn Cluster,
    selections: Selections,
    namespace_labels: &'a dyn Fn(&str) -> Option<Labels>,
    /// In scope or not.
    workloads: &'a dyn Fn() -> Vec<Arc<Object<'static>>>,
}

pub fn run(args: &CheckArgs) -> Result<bool> {
    let policy = Policy::read(&args.common.settings)?;
    let scope = Scope::new(&policy, &args.filter)?;
    if policy.has_match_conditions() {
        terminal::warning(
            "`matchConditions` are not evaluated, so this may show objects that the webhook does not see",
        );
    }
    if args.cluster { check_cluster(args, &policy, scope) } else { files::check_files(args, &policy, &scope) }
}

fn check_cluster(args: &CheckArgs, policy: &Policy, scope: Scope) -> Result<bool> {
    let live = Live::new(Api::connect(&args.common)?, &args.filter);
    let scope = scope.in_cluster(&live);
    if scope.reads_namespaces() {
        live.require_namespaces()?;
    }
    let namespace_labels = |name: &str| live.namespace_labels(name);
    let (mut subjects, mut unlisted) = (Vec::new(), Vec::new());
    let kinds = live.kinds_in(&scope, &policy.settings);
    for kind in &kinds {
        if let Err(error) = live.require(kind) {
            unlisted.push(error);
            continue;
        }
        let in_scope = live.objects(kind).into_iter().filter(|object| scope.covers(object, namespace_labels));
        subjects.extend(in_scope.map(|object| Subject { object, place: None }));
    }
    if !kinds.is_empty() && unlisted.len() == kinds.len() {
        return Err(unlisted.swap_remove(0));
    }
    unlisted.iter().for_each(|error| terminal::warning(format_args!("{error}; they are not checked")));
    let has_pods = subjects.iter().any(|subject| subject.object.kind == "Pod");
    let go_on = |error| {
        terminal::warning(format_args!("{error}; a `selection-change` in one goes unnoticed"));
        Ok(())
    };
    let selections = if has_pods { live.selections(go_on)? } else { Selections::default() };
    let is_whole = !live.has_broken_list();
    let workloads = || {
        let kinds = restarts::WORKLOADS.iter().filter_map(|(group, kind)| live.api.find(group, kind));
        kinds.filter(|kind| live.load(kind).is_ok()).flat_map(|kind| live.objects(kind)).collect()
    };
    let input = Input {
        subjects,
        podless: Vec::new(),
        cluster: &Snapshot(&live),
        selections,
        namespace_labels: &namespace_labels,
        workloads: &workloads,
    };
    Ok(check(args, policy, &scope, &input)? && is_whole)
}

fn check(args: &CheckArgs, policy: &Policy, scope: &Scope, input: &Input) -> Result<bool> {
    if input.subjects.is_empty() {
        terminal::warning(scope::EMPTY);
    }
    let second_policy = SecondPolicy::of(policy, scope, args.cluster)?;
    let preview = Preview::new(&policy.settings, second_policy, input.cluster, &input.subjects);
    let mut report = Report::default();
    for subject in terminal::progress("checking", input.subjects.len()).wrap_iter(input.subjects.iter()) {
        report.add(subject, preview.decide(&subject.object));
    }
    report.selection_changes = blast_radius::find(input, scope, &preview, &report.entries);
    restarts::warn(&policy.settings, input, &report.entries);
    // anstream would scan every byte of the JSON for colours to strip.
    match args.output {
        CheckOutput::Text => write(anstream::stdout().lock(), |out| text::write(out, &report)),
        CheckOutput::Json => write(std::io::stdout().lock(), |out| json::write(out, &report)),
    }?;
    Ok(report.is_clean())
}

fn write(out: impl Write, body: impl FnOnce(&mut dyn Write) -> std::io::Result<()>) -> std::io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    body(&mut out)?;
    out.flush()
}
