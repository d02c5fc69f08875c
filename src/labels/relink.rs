//! A label change can change whom a profile's link names. This finds the parent that holds.

use std::collections::{BTreeMap, BTreeSet};

use super::Pass;

use crate::decision::Decision;
use crate::finding::Code;
use crate::kubernetes::labels::Labels;
use crate::kubernetes::reference::Reference;
use crate::review::Review;
use crate::settings::link::Link;

/// Each parent costs at least one lookup of the pass's few.
const MAX_PARENTS: usize = 8;

pub fn settle(review: Review) -> Decision {
    follow(review).unwrap_or_else(|| pin(review, MAX_PARENTS))
}

/// `None` when the labels lead back to an earlier parent, or never come to rest.
fn follow(review: Review) -> Option<Decision> {
    let (object, mut pass) = (review.object, Pass::first(review));
    if pass.decision.changes.labels.is_empty() || object.owner().is_some() || tested_keys(review).is_empty() {
        return Some(pass.decision);
    }
    let mut visited = vec![linked_owners(review, &object.labels)];
    let mut carried = BTreeMap::new();

    loop {
        let labels = object.labels.edited(&pass.decision.changes.labels);
        let owners = linked_owners(review, &labels);
        if visited.last() == Some(&owners) && (visited.len() == 1 || is_stable(review, &pass.decision)) {
            return Some(pass.decision);
        }
        if visited.contains(&owners) || visited.len() == MAX_PARENTS {
            return None;
        }
        // The labels that led to the new parent stay, unless it has its own values for them.
        for key in tested_keys(review).into_iter().filter(|key| pass.decision.changes.labels.contains_key(key)) {
            carried.extend(pass.supply.offers.remove_entry(&key));
        }
        visited.push(owners);
        pass = Pass::new(review, &labels, &carried, &BTreeSet::new());
    }
}

/// Decides with the links' labels left as they are. That can change the record, and with it what a
/// second pass would do, so this goes on from its own result.
fn pin(review: Review, retries: usize) -> Decision {
    let mut decision = Pass::new(review, &review.object.labels, &BTreeMap::new(), &tested_keys(review)).decision;
    let changes = &mut decision.changes;
    let Some(result) = changes.apply(review.object).ok().filter(|_| retries > 0 && !changes.is_empty()) else {
        return decision;
    };
    let again = Review { object: &result, ..review };

    let mut rest = follow(again).unwrap_or_else(|| pin(again, retries - 1));
    if rest.changes.is_empty() {
        return decision;
    }
    changes.labels.append(&mut rest.changes.labels);
    changes.labels.retain(|key, value| review.object.labels.get(key) != value.as_deref());
    changes.annotations.append(&mut rest.changes.annotations);
    changes.annotations.retain(|key, value| review.object.annotation(key) != *value);
    decision.findings.retain(|finding| finding.code != Code::PinnedLabel);
    decision.findings.append(&mut rest.findings);
    decision
}

fn is_stable(review: Review, decision: &Decision) -> bool {
    decision
        .changes
        .apply(review.object)
        .is_ok_and(|result| Pass::first(Review { object: &result, ..review }).decision.changes.is_empty())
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
