//! `--against`: what is left of a result once that of the old settings is taken away.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use anyhow::Result;
use label_consistency::unstable::Edits;
use label_consistency::{Decision, Finding, Labels};
use label_consistency_manifests::Key;

use super::blast_radius::SelectionChange;
use crate::inventory::Shared;

pub struct Difference {
    /// The object as the old settings would leave it.
    pub before: Shared,
    /// Its changes lead from there to what the new ones give, and its findings are new.
    pub decision: Decision,
    pub resolved: Vec<Finding>,
}

pub fn of(object: &Shared, old: Decision, mut new: Decision) -> Result<Difference> {
    let before = if old.changes.is_empty() {
        object.clone()
    } else {
        Arc::new(old.changes.apply(object)?)
    };
    let annotation = |key: &str| {
        serde_json::from_str(object.field(&["metadata", "annotations", key])?.get()).ok()
    };
    let label = |labels: &Labels, key: &str| labels.get(key).map(str::to_owned);
    subtract(&mut new.changes.labels, old.changes.labels, |key| {
        label(&object.labels, key)
    });
    subtract(
        &mut new.changes.annotations,
        old.changes.annotations,
        annotation,
    );
    subtract(
        &mut new.changes.pod_template,
        old.changes.pod_template,
        |key| label(&object.pod_template_labels(), key),
    );

    let mut resolved = old.findings.clone();
    resolved.retain(|finding| !new.findings.iter().any(|other| is_same(finding, other)));
    new.findings.retain(|finding| {
        !old.findings
            .iter()
            .any(|other| is_same(finding, other) && finding.rejects == other.rejects)
    });
    Ok(Difference {
        before,
        decision: new,
        resolved,
    })
}

/// `stored` gives a key's value where neither edits it.
fn subtract(new: &mut Edits, old: Edits, stored: impl Fn(&str) -> Option<String>) {
    for (key, old_value) in old {
        let new_value = new.remove(&key).unwrap_or_else(|| stored(&key));
        if new_value != old_value {
            new.insert(key, new_value);
        }
    }
}

fn is_same(a: &Finding, b: &Finding) -> bool {
    a.code == b.code && a.message == b.message
}

/// A Service that only the old settings would give some Pods loses them.
pub fn of_selections(old: Vec<SelectionChange>, new: Vec<SelectionChange>) -> Vec<SelectionChange> {
    let mut changes = BTreeMap::from_iter(
        new.into_iter()
            .map(|change| (Key::of(&change.holder), change)),
    );
    for SelectionChange {
        holder,
        mut gains,
        mut loses,
    } in old
    {
        let change = changes
            .entry(Key::of(&holder))
            .or_insert_with(|| SelectionChange::of(holder));
        remove_common(&mut change.gains, &mut gains);
        remove_common(&mut change.loses, &mut loses);
        change.gains.append(&mut loses);
        change.loses.append(&mut gains);
    }
    let differs = |change: &SelectionChange| !change.gains.is_empty() || !change.loses.is_empty();
    changes.into_values().filter(differs).collect()
}

fn remove_common(a: &mut Vec<Shared>, b: &mut Vec<Shared>) {
    let [in_a, in_b] = [&*a, &*b].map(|pods| HashSet::<_>::from_iter(pods.iter().map(Arc::as_ptr)));
    a.retain(|pod| !in_b.contains(&Arc::as_ptr(pod)));
    b.retain(|pod| !in_a.contains(&Arc::as_ptr(pod)));
}
