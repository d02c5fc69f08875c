//! Which selections the changes to Pods would alter.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use anyhow::Result;
use label_consistency::Object;
use label_consistency::unstable::{self, Edits, is_pod};
use label_consistency_manifests::Key;
use serde_json::json;

use crate::inventory::preview::Preview;
use crate::inventory::{Shared, Subject};
use crate::policy::Policy;
use crate::selection::{self, Selections};
use crate::terminal::{self, Title};

const MAX_PODS_NAMED: usize = 3;

/// Group and kind.
pub const WORKLOADS: [(&str, &str); 4] = [
    ("apps", "Deployment"),
    ("apps", "StatefulSet"),
    ("apps", "DaemonSet"),
    ("batch", "CronJob"),
];

pub struct SelectionChange {
    pub holder: Shared,
    /// Pods, or workloads that stand for the Pods that they will make.
    pub gains: Vec<Shared>,
    pub loses: Vec<Shared>,
}

impl SelectionChange {
    pub fn of(holder: Shared) -> Self {
        Self {
            holder,
            gains: Vec::new(),
            loses: Vec::new(),
        }
    }

    /// Safe to print.
    pub fn messages(&self) -> Vec<String> {
        let message = |(verb, pods): (&str, &Vec<Shared>)| {
            let whose = |pod: &Shared| if is_pod(pod) { "" } else { "the Pods of " };
            let mut named = Vec::from_iter(
                pods.iter()
                    .take(MAX_PODS_NAMED)
                    .map(|pod| format!("{}{}", whose(pod), Title(pod))),
            );
            if pods.len() > MAX_PODS_NAMED {
                named.push(format!("{} more", pods.len() - MAX_PODS_NAMED));
            }
            format!(
                "it would {verb} selecting {}; change its selector, or exclude the key",
                named.join(", ")
            )
        };
        let directions = [("start", &self.gains), ("stop", &self.loses)];
        directions
            .into_iter()
            .filter(|(_, pods)| !pods.is_empty())
            .map(message)
            .collect()
    }
}

/// A rule that only warns or rejects counts as if it mutated, since it asks for the same labels.
pub fn find(
    policy: &Policy,
    preview: &Preview,
    subjects: &[Subject],
) -> Result<Vec<SelectionChange>> {
    let Some(labels_only) = policy.labels_only() else {
        return Ok(Vec::new());
    };
    let mutating = labels_only.mutating().unwrap_or(labels_only);
    let preview = Preview::of(&mutating, preview.inventory, preview.reach)?;
    let selections = selections(&preview);
    if !selections
        .keys()
        .any(|key| unstable::may_change_on_pods(preview.settings, key))
    {
        return Ok(Vec::new());
    }
    let mut changes = BTreeMap::new();
    let mut note = |subject: &Shared, pod: &Object, edits: &Edits| {
        for (holder, gains) in
            selections.altered_by(pod, edits, |name| preview.inventory.namespace_labels(name))
        {
            let change = changes
                .entry(Key::of(holder))
                .or_insert_with(|| SelectionChange::of(holder.clone()));
            if gains {
                &mut change.gains
            } else {
                &mut change.loses
            }
            .push(subject.clone());
        }
    };
    let pods = subjects
        .iter()
        .map(|subject| &subject.object)
        .filter(|object| is_pod(object));
    for pod in pods.filter(|pod| preview.inventory.is_within(preview.reach, pod)) {
        let decision = preview.decide(pod);
        if !decision.is_rejected() {
            note(pod, pod, &decision.changes.labels);
        }
    }
    for workload in podless(&preview, subjects) {
        let (Some(before), Some(after)) = (pod_of(&workload), pod_of(&preview.result(&workload)))
        else {
            continue;
        };
        let declared = after
            .labels
            .iter()
            .map(|(key, value)| (key.to_owned(), Some(value.to_owned())));
        let mut edits = Edits::from_iter(declared);
        if preview.inventory.is_within(preview.reach, &after) {
            edits.append(&mut preview.decide(&after).changes.labels);
        }
        note(&workload, &before, &edits);
    }
    Ok(changes.into_values().collect())
}

fn selections(preview: &Preview) -> Selections {
    let kinds = preview.reach.kinds.as_ref();
    let reaches_pods = kinds.is_none_or(|kinds| {
        kinds
            .iter()
            .any(|it| it.kind == "Pod" || unstable::is_workload(&it.group, &it.kind))
    });
    if !reaches_pods {
        return Selections::default();
    }
    let unlisted = |error| {
        terminal::warning(format_args!(
            "{error}; a `selection-change` in one goes unnoticed"
        ))
    };
    let holders = selection::KINDS
        .iter()
        .flat_map(|(group, kind, _)| preview.inventory.of_kind(group, kind, unlisted));
    Selections::among(&Vec::from_iter(holders))
}

/// The workloads that have no Pod in the input: those from Git, and those that have none just now.
fn podless(preview: &Preview, subjects: &[Subject]) -> Vec<Shared> {
    let inventory = preview.inventory;
    let mut workloads = if inventory.has_files() {
        Vec::from_iter(
            inventory
                .manifests()
                .iter()
                .map(|subject| subject.object.clone()),
        )
    } else {
        let custom = subjects
            .iter()
            .map(|subject| &subject.object)
            .filter(|object| object.group().contains('.'));
        let built_in = WORKLOADS
            .iter()
            .chain(&[("batch", "Job")])
            .flat_map(|(group, kind)| inventory.of_kind(group, kind, drop));
        built_in.chain(custom.cloned()).collect()
    };
    let with_pods = owners_of_pods(preview, subjects);
    workloads.retain(|object| makes_pods(object) && !with_pods.contains(&Key::of(object)));
    workloads
}

fn owners_of_pods(preview: &Preview, subjects: &[Subject]) -> HashSet<Key> {
    let inventory = preview.inventory;
    let all = if inventory.has_files() {
        inventory.manifests()
    } else {
        subjects
    };
    let (mut seen, mut owners) = (HashSet::new(), HashSet::new());
    for pod in all
        .iter()
        .map(|subject| &subject.object)
        .filter(|object| is_pod(object))
    {
        let references = pod
            .field(&["metadata", "ownerReferences"])
            .map(|raw| raw.get());
        if seen.insert((&pod.namespace, references)) {
            owners.extend(
                unstable::ancestors(preview.settings, pod, inventory)
                    .iter()
                    .map(|owner| Key::of(owner)),
            );
        }
    }
    owners
}

/// A Deployment stands for its ReplicaSets, and a CronJob for its Jobs.
fn makes_pods(object: &Object) -> bool {
    let is_owned = || object.field(&["metadata", "ownerReferences"]).is_some();
    let is_revision_or_run = ["ReplicaSet", "Job"].contains(&&*object.kind) && is_owned();
    let has_finished = || object.field(&["status", "completionTime"]).is_some();
    !is_pod(object) && !is_revision_or_run && unstable::has_pod_template(object) && !has_finished()
}

fn pod_of(workload: &Object) -> Option<Shared> {
    let owner = json!({"apiVersion": workload.api_version, "kind": workload.kind, "name": workload.name, "controller": true});
    let metadata = json!({"namespace": workload.namespace, "labels": workload.pod_template_labels(), "ownerReferences": [owner]});
    let pod = json!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata}).to_string();
    Some(Arc::new(Object::from_json(&pod).ok()?.into_owned()))
}
