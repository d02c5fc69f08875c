//! The decision about one request: on cached reads where that is safe, else on fresh ones.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::findings::finding::Finding;
use crate::findings::observation::Observation;
use crate::findings::severity;
use crate::kubernetes::changes::Changes;
use crate::kubernetes::cluster::Cluster;
use crate::kubernetes::object::Object;
use crate::kubernetes::operation::{Operation, Request};
use crate::labels::outcome::Status;
use crate::labels::reasons::Reason;
use crate::lineage::reader::Reader;
use crate::review::{Detail, Review};
use crate::settings::Settings;
use crate::{autoscalers, labels};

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
    /// Empty unless they were asked for.
    pub(crate) reasons: Vec<Reason>,
}

impl Decision {
    pub fn is_rejected(&self) -> bool {
        self.findings.iter().any(|finding| finding.rejects)
    }

    /// Whether stale reads could do no harm: at most warnings, and labels added on CREATE.
    fn is_harmless(&self, request: Request) -> bool {
        if self.is_rejected() {
            return false;
        }
        match request.old_object() {
            Some(_) => self.changes.is_empty(),
            None => self
                .changes
                .labels
                .keys()
                .all(|key| !request.object.labels.contains_key(key)),
        }
    }
}

/// Decides what happens to `object`.
pub fn decide(
    settings: &Settings,
    object: &Object,
    operation: Operation,
    cluster: &dyn Cluster,
) -> Decision {
    decide_in_detail(
        settings,
        Request { object, operation },
        cluster,
        Detail::Statuses,
    )
}

pub fn decide_in_detail(
    settings: &Settings,
    request: Request,
    cluster: &dyn Cluster,
    detail: Detail,
) -> Decision {
    let Request { object, operation } = request;
    if object.is_terminating() {
        return Decision::default();
    }
    let reader = Reader::new(settings, cluster, object);
    let decision = pass(Review::new(&reader, object, operation, detail));
    let may_be_stale = cluster.has_cache() && reader.may_be_stale();
    let is_risky = !decision.is_harmless(request) || reader.saw_other_uid();
    if may_be_stale && is_risky {
        pass(Review::new(&reader.fresh(), object, operation, detail))
    } else {
        decision
    }
}

/// The findings that only a manifest in a file can have.
pub fn findings_of_manifest(
    settings: &Settings,
    object: &Object,
    cluster: &dyn Cluster,
) -> Vec<Finding> {
    let reader = Reader::new(settings, cluster, object);
    let review = Review::new(&reader, object, Operation::Create, Detail::Response);
    findings(review, &autoscalers::check_manifest(review))
}

/// The changes that take the tracked labels and their records off a stored object. A pinned
/// label stays. `None` when the pins cannot be read.
pub fn untrack(settings: &Settings, object: &Object, cluster: &dyn Cluster) -> Option<Changes> {
    labels::untrack::changes(&Reader::new(settings, cluster, object).fresh(), object)
}

/// The same for only those tracked labels that the settings no longer supply.
pub fn prune(settings: &Settings, object: &Object, cluster: &dyn Cluster) -> Option<Changes> {
    let reader = Reader::new(settings, cluster, object).fresh();
    let operation = Operation::Update(object);
    labels::prune::changes(Review::new(&reader, object, operation, Detail::Response))
}

fn pass(review: Review) -> Decision {
    let mut outcome = labels::decide(review);
    let mut report = autoscalers::check(review, &outcome.changes);
    outcome.observations.append(&mut report.observations);
    Decision {
        findings: findings(review, &outcome.observations),
        // The scanner would count a mutation as a pass.
        changes: if review.request.is_audit() {
            Changes::default()
        } else {
            outcome.changes
        },
        chain: outcome.chain,
        labels: outcome.statuses,
        incomplete: outcome.incomplete || report.incomplete,
        left_alone: outcome.left_alone,
        reasons: outcome.reasons,
    }
}

/// Sorted, and each said once. Several rules can run into one problem, and the strictest counts.
fn findings(review: Review, observations: &[Observation]) -> Vec<Finding> {
    let failure_rejects =
        LazyCell::new(|| review.settings.reject_on_lookup_failure && relabels(review));
    let mut distinct = BTreeMap::new();
    for observation in observations {
        let message = if review.detail >= Detail::Preview {
            format!("{:#}", observation.problem)
        } else {
            observation.problem.to_string()
        };
        let rejects = distinct
            .entry((observation.problem.code(), message))
            .or_default();
        *rejects |= severity::rejects(observation, review.request, &|| *failure_rejects);
    }
    distinct
        .into_iter()
        .map(|((code, message), rejects)| Finding {
            code,
            message,
            rejects,
        })
        .collect()
}

/// Whether the request chooses labels that a failed lookup leaves unchecked. An UPDATE that keeps
/// them does not. Nor does one that changes them as the policy would, as its own result does.
fn relabels(review: Review) -> bool {
    let Some(old) = review.request.old_object() else {
        return true;
    };
    let requested = &review.request.object.labels;
    if old.labels == *requested {
        return false;
    }
    let by_policy = labels::decide(review.with_object(old)).changes.labels;
    old.labels.edited(&by_policy) != *requested
}
