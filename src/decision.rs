//! The decision about one write: on cached reads where that is safe, else on fresh ones.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::autoscalers;
use crate::changes::Changes;
use crate::cluster::Cluster;
use crate::finding::{Code, Finding};
use crate::kubernetes::object::Object;
use crate::labels::{self, Status};
use crate::lineage::Reader;
use crate::review::{Operation, Review};
use crate::settings::Settings;

/// What the policy does with an object, and why.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Decision {
    /// What to write, unless the object is rejected.
    pub changes: Changes,
    /// In a stable order.
    pub findings: Vec<Finding>,
    /// The ancestors that were read, nearest first.
    pub chain: Vec<Arc<Object<'static>>>,
    /// How the object stood before the changes, for each key that a rule names or supplies.
    pub labels: BTreeMap<String, Status>,
    /// Whether something that the decision needed was absent or unreadable.
    pub incomplete: bool,
    /// Why the object does not get the labels that the rules have for it.
    pub(crate) left_alone: Option<String>,
}

impl Decision {
    pub fn is_rejected(&self) -> bool {
        self.findings.iter().any(|finding| finding.rejects)
    }

    /// Whether stale reads could do no harm: at most warnings, and labels added on CREATE.
    fn is_harmless(&self, review: Review) -> bool {
        let only_adds = || self.changes.labels.keys().all(|key| !review.object.labels.contains_key(key));
        !self.is_rejected() && if review.old().is_some() { self.changes.is_empty() } else { only_adds() }
    }
}

/// Decides what happens to `object`.
pub fn decide(settings: &Settings, object: &Object, operation: Operation, cluster: &dyn Cluster) -> Decision {
    reach(settings, object, operation, cluster, true)
}

pub(crate) fn reach(
    settings: &Settings,
    object: &Object,
    operation: Operation,
    cluster: &dyn Cluster,
    explains: bool,
) -> Decision {
    if object.is_terminating() {
        return Decision::default();
    }
    let reader = Reader::new(settings, cluster, &object.namespace);
    let review = Review { settings, reader: &reader, object, operation, explains, needs_naming: false };
    let decision = pass(review);
    if !cluster.has_cache() || !reader.may_be_stale() || (decision.is_harmless(review) && !reader.saw_other_uid()) {
        return decision;
    }
    pass(Review { settings, reader: &reader.fresh(), object, operation, explains, needs_naming: false })
}

/// The changes that take the tracked labels and their records off a stored object. A pinned
/// label stays. `None` when the pins cannot be read.
pub fn untrack(settings: &Settings, object: &Object, cluster: &dyn Cluster) -> Option<Changes> {
    let reader = Reader::new(settings, cluster, &object.namespace).fresh();
    labels::untrack(Review {
        settings,
        reader: &reader,
        object,
        operation: Operation::Update(object),
        explains: false,
        needs_naming: false,
    })
}

fn pass(review: Review) -> Decision {
    let mut decision = labels::decide(review);
    autoscalers::check(review, &mut decision);
    let is_failure = |finding: &Finding| finding.code == Code::LookupFailed && finding.rejects;
    if decision.findings.iter().any(is_failure) && is_relabelled_by_policy(review) {
        decision.findings.iter_mut().filter(|finding| is_failure(finding)).for_each(|finding| finding.rejects = false);
    }
    if review.is_audit() {
        // The scanner counts a mutation or a warning as a pass.
        decision.changes = Changes::default();
        decision.findings.iter_mut().for_each(|finding| finding.rejects = finding.code != Code::PinnedLabel);
    }
    let mut distinct = BTreeMap::new();
    for Finding { code, message, rejects } in decision.findings.drain(..) {
        *distinct.entry((code, message)).or_default() |= rejects;
    }
    decision.findings.extend(distinct.into_iter().map(|((code, message), rejects)| Finding { code, message, rejects }));
    decision
}

/// Whether an UPDATE changes labels only as the policy would have, as its own result does.
fn is_relabelled_by_policy(review: Review) -> bool {
    review.old().is_some_and(|old| {
        old.labels.edited(&labels::decide(Review { object: old, ..review }).changes.labels) == review.object.labels
    })
}
