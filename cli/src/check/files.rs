//! A check's input from manifests.

use std::sync::Arc;

use anyhow::{Result, ensure};
use label_consistency::unstable;
use label_consistency_manifests::Store;

use super::checker::check;
use super::input::{Input, Subject};
use super::{blast_radius, restarts};
use crate::args::CheckArgs;
use crate::policy::Policy;
use crate::scope::Scope;
use crate::selection::Selections;
use crate::terminal::{self, Title};

const MAX_REPEATS_NAMED: usize = 10;

pub fn check_files(args: &CheckArgs, policy: &Policy, scope: &Scope) -> Result<bool> {
    let mut manifests =
        label_consistency_manifests::read(&args.paths, args.filter.namespace.as_deref())?;
    manifests
        .skipped
        .iter()
        .for_each(|reason| terminal::warning(format_args!("skipped {reason}")));
    // An empty pipe is more often a failed `helm template` than a consistent cluster.
    ensure!(
        !manifests.objects.is_empty(),
        "the input holds no Kubernetes objects"
    );
    // The reader gives every kind that it does not know a namespace.
    for read in &mut manifests.objects {
        if unstable::is_cluster_scoped(&policy.settings, &read.object) {
            read.object.namespace.clear();
        }
    }
    let mut subjects: Vec<Subject> = manifests
        .objects
        .into_iter()
        .map(|read| Subject {
            object: Arc::new(read.object),
            place: Some((read.file, read.line)),
        })
        .collect();
    let objects = || subjects.iter().map(|subject| &subject.object);
    let store = index(&subjects);
    warn_of_unknown_kinds(policy, &subjects);
    let namespace_labels = |name: &str| {
        store
            .find("", "Namespace", "", name)
            .map(|namespace| namespace.labels.clone())
    };
    let selections = Selections::among(objects());
    let podless = if selections.is_empty() {
        Vec::new()
    } else {
        blast_radius::podless(objects())
    };
    subjects.retain(|subject| scope.covers(&subject.object, namespace_labels));
    let workloads = || {
        restarts::WORKLOADS
            .iter()
            .flat_map(|(group, kind)| store.of_kind(group, kind))
            .cloned()
            .collect()
    };
    let all_is_well = check(
        args,
        policy,
        scope,
        &Input {
            subjects,
            podless,
            cluster: &store,
            selections,
            namespace_labels: &namespace_labels,
            workloads: &workloads,
        },
    );
    // Freeing a large dump object by object takes a good part of the run.
    std::mem::forget(store);
    all_is_well
}

/// As with `kubectl apply`, the last of two objects with one name counts.
fn index(subjects: &[Subject]) -> Store {
    let (mut store, mut repeats) = (Store::default(), 0);
    for subject in subjects
        .iter()
        .filter(|subject| !subject.object.name.is_empty())
    {
        let Some(earlier) = store
            .insert(subject.object.clone())
            .filter(|_| repeats < MAX_REPEATS_NAMED)
        else {
            continue;
        };
        let place = |subject: &Subject| {
            subject
                .place
                .as_ref()
                .map(|(file, line)| format!("{file}:{line}"))
        };
        let [first, second] = [
            subjects
                .iter()
                .find(|other| Arc::ptr_eq(&other.object, &earlier)),
            Some(subject),
        ]
        .map(|one| one.and_then(place).unwrap_or_default());
        terminal::warning(format_args!(
            "{} is at {first} and at {second}, and the later one counts as the owner; check one environment, or the output of `kustomize build`, at a time",
            Title(&earlier)
        ));
        repeats += 1;
    }
    store
}

fn warn_of_unknown_kinds(policy: &Policy, subjects: &[Subject]) {
    for name in policy.settings.access(&[], &[]).unknown {
        let kind = name.split('.').next().unwrap_or_default();
        if !subjects
            .iter()
            .any(|subject| subject.object.kind.eq_ignore_ascii_case(kind))
        {
            terminal::warning(format_args!(
                "the settings name the kind {name}, which is neither built in nor in the input"
            ));
        }
    }
}
