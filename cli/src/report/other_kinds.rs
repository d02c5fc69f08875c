//! Hints about the kinds that have owners, but that the webhook is not shown.

use std::collections::{BTreeMap, BTreeSet};

use label_consistency::{ApiKind, unstable};
use serde_json::{Value, json};

use super::hints::{self, Hint};
use super::study::Study;
use crate::inventory::Shared;

/// It names its claim in its spec.
const VOLUME: &str = "PersistentVolume";

pub fn hints(study: &Study) -> Vec<Hint> {
    let hint = |(name, objects): (String, Vec<Shared>)| {
        let widen = if study.policy.resource.is_some() {
            ", and add it to the policy's `rules`"
        } else {
            ""
        };
        let message = format!(
            "the kind {name} has owners but is out of scope: repeat the rules with `to: [{name}]`{widen}"
        );
        let hint = hints::untried(
            "kind",
            &message,
            json!({"rules": repeated(&study.policy.written["rules"], &name)}),
        );
        hints::tried(
            study,
            hint,
            &Vec::from_iter(objects.into_iter().map(|object| study.outsider(object))),
        )
    };
    of_owned_kinds(study).into_iter().filter_map(hint).collect()
}

fn repeated(rules: &Value, kind: &str) -> Vec<Value> {
    let mut all = rules.as_array().cloned().unwrap_or_default();
    for mut rule in all.clone() {
        rule["to"] = json!([kind]);
        if !all.contains(&rule) {
            all.push(rule);
        }
    }
    all
}

/// By the name that `to` would give their kind.
fn of_owned_kinds(study: &Study) -> BTreeMap<String, Vec<Shared>> {
    let (inventory, reach) = (study.inventory, study.reach);
    let built_in = unstable::known_kinds(&study.policy.settings);
    let mut by_kind = BTreeMap::new();
    for kind in BTreeSet::from_iter(inventory.kinds()) {
        if reach.has_kind(&kind) || unstable::excludes(&study.policy.settings, &kind) {
            continue;
        }
        let mut objects = objects_of(study, &kind);
        objects.retain(|object| {
            reach
                .scope
                .selects(object, |name| inventory.namespace_labels(name))
        });
        let has_parent = |object: &Shared| {
            object.kind == VOLUME || object.field(&["metadata", "ownerReferences"]).is_some()
        };
        if !objects.iter().any(has_parent) {
            continue;
        }
        let is_known = built_in
            .iter()
            .any(|known| known.kind == kind.kind && known.group == kind.group);
        let name = if is_known || kind.group.is_empty() {
            kind.kind
        } else {
            format!("{}.{}", kind.kind, kind.group)
        };
        by_kind.insert(name, objects);
    }
    by_kind
}

fn objects_of(study: &Study, kind: &ApiKind) -> Vec<Shared> {
    let inventory = study.inventory;
    let Some(live) = inventory.live.as_ref().filter(|_| !inventory.has_files()) else {
        let mut objects = inventory.of_kind_in_files(&kind.group, &kind.kind);
        objects.retain(|object| !inventory.is_within(study.reach, object));
        return objects;
    };
    match live.api.find(&kind.group, &kind.kind) {
        Some(served)
            if !served.is_patchable || (!served.is_namespaced && live.namespace.is_some()) =>
        {
            Vec::new()
        }
        Some(_) if kind.kind == VOLUME => inventory.of_kind(&kind.group, &kind.kind, drop),
        // A hint is not worth a warning about every kind that may not be listed.
        served => served
            .and_then(|served| live.metadata_of(served).ok())
            .unwrap_or_default(),
    }
}
