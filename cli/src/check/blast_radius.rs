//! Which selections the changes to Pods would alter.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use label_consistency::Object;
use label_consistency_manifests::Key;
use serde_json::json;

use super::entry::Entry;
use super::input::Input;
use super::preview::Preview;
use crate::scope::Scope;

type Shared = Arc<Object<'static>>;

pub struct SelectionChange {
    pub holder: Shared,
    /// Pods, or workloads that stand for the Pods that they will make.
    pub gains: Vec<Shared>,
    pub loses: Vec<Shared>,
}

/// The workloads in namespaces of which the input has no workload's Pod, as with manifests from Git.
pub fn podless<'a>(objects: impl Iterator<Item = &'a Shared> + Clone) -> Vec<Shared> {
    // A chart's test Pod says nothing about its workloads.
    let is_managed_pod = |object: &&Shared| {
        object.kind == "Pod" && object.field(&["metadata", "ownerReferences"]).is_some()
    };
    let with_pods: HashSet<&str> = objects
        .clone()
        .filter(is_managed_pod)
        .map(|pod| &*pod.namespace)
        .collect();
    objects
        .filter(|object| {
            !with_pods.contains(&*object.namespace)
                && object.kind != "ReplicaSet"
                && !object.pod_template_labels().is_empty()
        })
        .cloned()
        .collect()
}

pub fn find(
    input: &Input,
    scope: &Scope,
    preview: &Preview,
    entries: &[Entry],
) -> Vec<SelectionChange> {
    let mut changes = BTreeMap::new();
    let mut note = |subject: &Shared, pod: &Object, edits: &BTreeMap<String, Option<String>>| {
        for (holder, gains) in input
            .selections
            .altered_by(pod, edits, input.namespace_labels)
        {
            let change = changes
                .entry(Key::of(holder))
                .or_insert_with(|| SelectionChange {
                    holder: holder.clone(),
                    gains: Vec::new(),
                    loses: Vec::new(),
                });
            if gains {
                &mut change.gains
            } else {
                &mut change.loses
            }
            .push(subject.clone());
        }
    };
    for entry in entries
        .iter()
        .filter(|entry| entry.subject.object.kind == "Pod" && !entry.decision.is_rejected())
    {
        note(
            &entry.subject.object,
            &entry.subject.object,
            &entry.decision.changes.labels,
        );
    }
    for workload in &input.podless {
        let (Some(before), Some(after)) = (
            pod_of(workload),
            pod_of(&preview.once_admitted(workload.clone())),
        ) else {
            continue;
        };
        let mut edits: BTreeMap<_, _> = after
            .labels
            .iter()
            .map(|(key, value)| (key.to_owned(), Some(value.to_owned())))
            .collect();
        if scope.covers(&after, input.namespace_labels) {
            edits.append(&mut preview.decide(&after).changes.labels);
        }
        note(workload, &before, &edits);
    }
    changes.into_values().collect()
}

fn pod_of(workload: &Object) -> Option<Shared> {
    let owner = json!({"apiVersion": workload.api_version, "kind": workload.kind, "name": workload.name, "controller": true});
    let metadata = json!({"namespace": workload.namespace, "labels": workload.pod_template_labels(), "ownerReferences": [owner]});
    let pod = json!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata}).to_string();
    Some(Arc::new(Object::from_json(&pod).ok()?.into_owned()))
}
