//! A label change can change whom a profile's link names. This finds the parent that holds.

use std::collections::{BTreeMap, BTreeSet};

use super::Pass;

use crate::decision::Decision;
use crate::finding::Code;
use crate::kubernetes::labels::Labels;
use crate::kubernetes::reference::Reference;
use crate::review::{Operation, Review};
use crate::settings::link::Link;

/// Each parent costs at least one lookup of the pass's few.
const MAX_PARENTS: usize = 8;

pub fn settle(review: Review) -> Decision {
    settle_within(review, MAX_PARENTS)
}

/// How far following the links got.
enum Progress {
    Done(Decision),
    /// A second pass over the result may have more to do.
    Partial(Decision),
}

/// Goes on from its own result, so that a second pass finds nothing to do.
fn settle_within(review: Review, retries: usize) -> Decision {
    let mut decision = match follow(review) {
        Progress::Done(decision) => return decision,
        Progress::Partial(decision) => decision,
    };
    let changes = &mut decision.changes;
    let Some(result) = changes.apply(review.object).ok().filter(|_| retries > 0 && !changes.is_empty()) else {
        return decision;
    };
    let mut rest = settle_within(Review { object: &result, ..review }, retries - 1);
    if !rest.changes.is_empty() {
        decision.findings.retain(|finding| finding.code != Code::PinnedLabel);
    }
    changes.labels.append(&mut rest.changes.labels);
    changes.labels.retain(|key, value| review.object.labels.get(key) != value.as_deref());
    changes.annotations.append(&mut rest.changes.annotations);
    changes.annotations.retain(|key, value| review.object.annotation(key) != *value);
    decision.findings.append(&mut rest.findings);
    decision
}

fn follow(review: Review) -> Progress {
    let (object, mut pass) = (review.object, Pass::first(review));
    if pass.decision.changes.labels.is_empty() || object.owner().is_some() || tested_keys(review).is_empty() {
        return Progress::Done(pass.decision);
    }
    let pin = || Progress::Partial(Pass::new(review, &object.labels, &BTreeMap::new(), &tested_keys(review)).decision);
    let mut visited = vec![linked_owners(review, &object.labels)];
    let mut carried = BTreeMap::new();

    loop {
        let labels = object.labels.edited(&pass.decision.changes.labels);
        let owners = linked_owners(review, &labels);
        if visited.last() == Some(&owners) {
            return match visited.len() {
                1 => Progress::Done(pass.decision),
                _ if relabels_again(review, &pass.decision) => pin(),
                _ => Progress::Partial(pass.decision),
            };
        }
        if let Some(restoring) = only_restoring_link_labels(review, &pass) {
            return Progress::Partial(restoring);
        }
        if visited.contains(&owners) || visited.len() == MAX_PARENTS {
            return pin();
        }
        // The labels that led to the new parent stay, unless it has its own values for them.
        for key in tested_keys(review).into_iter().filter(|key| pass.decision.changes.labels.contains_key(key)) {
            carried.extend(pass.supply.offers.remove_entry(&key));
        }
        visited.push(owners);
        pass = Pass::new(review, &labels, &carried, &BTreeSet::new());
    }
}

/// A stored label that a failed lookup puts back counts as a part of the request. No parent supplies
/// it, so the next one would drop it again.
fn only_restoring_link_labels(review: Review, pass: &Pass) -> Option<Decision> {
    let (old, tested) = (review.old()?, tested_keys(review));
    let mut restoring = Decision { incomplete: true, ..Decision::default() };
    for (key, value) in &pass.decision.changes.labels {
        let is_supplied = pass.supply.offers.get(key).is_some_and(|offer| Some(&offer.value) == value.as_ref());
        if tested.contains(key) && !is_supplied && value.is_some() && value.as_deref() == old.labels.get(key) {
            restoring.changes.labels.insert(key.clone(), value.clone());
        }
    }
    let failures = pass.decision.findings.iter().filter(|finding| finding.code == Code::LookupFailed);
    restoring.findings.extend(failures.cloned());
    (!restoring.changes.is_empty()).then_some(restoring)
}

/// Whether the result would not rest once it is stored. The object that it replaces has no say, or one
/// manifest would give one object the first time and another the second.
fn relabels_again(review: Review, decision: &Decision) -> bool {
    let Ok(result) = decision.changes.apply(review.object) else { return true };
    let operation = Operation::Update(&result);
    !Pass::first(Review { object: &result, operation, ..review }).decision.changes.labels.is_empty()
}

fn linked_owners(review: Review, labels: &Labels) -> Vec<Reference> {
    let mut owners: Vec<Reference> =
        review.settings.links(review.object.group_kind()).flat_map(|link| link.owners(review.object, labels)).collect();
    owners.dedup();
    owners
}

fn tested_keys(review: Review) -> BTreeSet<String> {
    let links =
        review.settings.links(review.object.group_kind()).filter(|link| link.applies_to(review.object.group_kind()));
    let mut keys = BTreeSet::new();
    keys.extend(links.flat_map(Link::tested_keys).map(str::to_owned));
    keys
}
