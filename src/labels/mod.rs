//! The label decision: `sources` → `offers` → `supply` → `verdict`.

mod harm;
mod job_name;
mod messages;
mod offers;
mod pins;
mod pod_template;
pub mod record;
mod relink;
pub mod reserved;
mod sources;
mod supply;
mod verdict;

use std::collections::{BTreeMap, BTreeSet};

use offers::Offer;
use pins::Pins;
use sources::Sources;
use supply::Supply;
use verdict::Judge;

use crate::changes::Changes;
use crate::decision::Decision;
use crate::kubernetes::kinds;
use crate::kubernetes::labels::Labels;
use crate::kubernetes::object::{Object, Shared};
use crate::lineage::{Lineage, Unread};
use crate::review::{Operation, Review};
use crate::settings::Settings;
use crate::settings::rule::{Action, OnConflict};

/// How one label of an object stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    Consistent,
    Inconsistent,
    /// Something unread could decide it.
    Unchecked,
    /// A rule names the key, and no source has it.
    Unsupplied,
}

/// The decision from one parent.
struct Pass<'a> {
    supply: Supply<'a>,
    decision: Decision,
}

impl<'a> Pass<'a> {
    /// From the parent that the object's own labels give.
    fn first(review: Review<'a>) -> Self {
        Self::new(review, &review.object.labels, &BTreeMap::new(), &BTreeSet::new())
    }

    /// `labels` choose the parent, and `carried` offers stand in for keys that it does not supply.
    fn new(
        review: Review<'a>,
        labels: &Labels,
        carried: &BTreeMap<String, Offer<'a>>,
        link_keys: &BTreeSet<String>,
    ) -> Self {
        let mut lineage = Lineage::new(review.reader, review.object, labels);
        let mut supply = Supply::gather(review, &mut lineage);
        for (key, offer) in carried {
            supply.offers.entry(key.clone()).or_insert_with(|| offer.clone());
        }
        let mut decision = Judge::decide(review, &supply, link_keys);
        pod_template::decide(review, &supply, &mut decision);
        decision.chain = lineage.ancestors.into_iter().map(|ancestor| ancestor.object).collect();
        Self { supply, decision }
    }
}

pub fn decide(review: Review) -> Decision {
    let (settings, kind) = (review.settings, review.object.group_kind());
    if kinds::NEVER_WRITTEN.contains(&kind) || settings.excludes(kind) || settings.only_checks() {
        return Decision::default();
    }
    harm::avoid(review, |review| {
        let has_rules = review.settings.rules_for(review.object.group_kind()).next().is_some();
        let mut decision = if has_rules { relink::settle(review) } else { Decision::default() };
        decision.changes.annotations.append(&mut record::remove_stray(review));
        job_name::keep(review, &mut decision);
        decision
    })
}

/// Whether some rule could give a Pod this key.
pub fn may_add_to_pods(settings: &Settings, key: &str) -> bool {
    let mut writing = settings.rules_for(kinds::POD).filter(|rule| rule.action == Action::Mutate);
    writing.any(|rule| Sources::none(settings, rule).could_write(key).is_some())
}

/// The labels that a new Pod of `workload` would be stored with.
pub fn of_new_pod(review: Review, workload: &Shared) -> Labels {
    let (api_version, kind) = ("v1".into(), kinds::POD.kind.into());
    let pod = Object {
        api_version,
        kind,
        namespace: review.object.namespace.clone(),
        labels: workload.pod_template_labels(),
        ..Object::default()
    };
    let review = Review { object: &pod, operation: Operation::Create, ..review };
    let supply = Supply::gather(review, &mut Lineage::below(review.reader, &pod, workload.clone()));
    let pins = Pins::of_controller(review.settings, workload.clone());
    let added =
        supply.offers.into_iter().filter(|(key, offer)| offer.rule.action == Action::Mutate && !pins.contains(key));
    pod.labels.edited(&added.map(|(key, offer)| (key, Some(offer.value))).collect())
}

pub fn untrack(review: Review) -> Option<Changes> {
    let object = review.object;
    let mut changes = Changes::default();
    let rules = || review.settings.rules_for(object.group_kind());
    // Taking a label off restarts the Pods too.
    if review.settings.labels_restart_pods(object.group_kind()) && rules().all(|rule| rule.to.is_empty()) {
        return Some(changes);
    }
    let is_kept = |key: &str| {
        let mut keeping = rules().filter(|rule| rule.on_conflict == OnConflict::Keep);
        keeping.any(|rule| Sources::none(review.settings, rule).could_write(key).is_some())
            && record::is_set_by_someone_else(object, key)
    };
    // A ReplicaSet also carries its Deployment's record, which `rollout undo` would bring back.
    let annotations = object.annotations();
    changes.annotations.extend(
        annotations.0.iter().filter(|(key, _)| key.starts_with(record::PREFIX)).map(|(key, _)| (key.to_string(), None)),
    );
    let tracked: Vec<String> = record::keys(object)
        .into_iter()
        .filter(|key| object.labels.contains_key(key) && !reserved::is_never_copied(key) && !is_kept(key))
        .collect();
    if !tracked.is_empty() {
        let pins = Pins::read(review);
        if pins.unread().is_some_and(Unread::is_failure) {
            return None;
        }
        changes.labels.extend(tracked.into_iter().filter(|key| !pins.contains(key)).map(|key| (key, None)));
    }
    Some(changes)
}
