//! `podTemplate`: labels a workload's pod template, and is never the reason for a rollout.

use std::collections::{BTreeMap, BTreeSet};

use super::messages::Drift;
use super::offers::{Offer, Offers};
use super::sources::Sources;
use super::supply::Supply;
use crate::changes::Changes;
use crate::decision::Decision;
use crate::json::{self, Edits};
use crate::kubernetes::label;
use crate::kubernetes::labels::Labels;
use crate::kubernetes::object::{Object, Shared};
use crate::kubernetes::selector::Selector;
use crate::kubernetes::{kinds, semantic, workload};
use crate::review::Review;
use crate::settings::rule::{Action, OnConflict};

struct Template<'a> {
    review: Review<'a>,
    supply: &'a Supply<'a>,
    rules: Vec<&'a Sources<'a>>,
    declared: Labels,
    stored: Labels,
    selector_keys: BTreeSet<String>,
}

/// An operator would undo a change to its workload's template, and roll its Pods each time.
pub fn is_writable(review: Review) -> bool {
    kinds::WORKLOADS.contains(&review.object.group_kind()) && review.object.controller().is_none() && !review.is_audit()
}

pub fn decide<'a>(review: Review<'a>, supply: &'a Supply<'a>, decision: &mut Decision) {
    let (object, kind) = (review.object, review.object.group_kind());
    let rules: Vec<&Sources> = supply.sources.iter().filter(|sources| sources.rule.pod_template).collect();
    if rules.is_empty() || !is_writable(review) {
        return;
    }
    let Some(declared) = declared_labels(object) else { return };
    let stored = review.old().map(Object::pod_template_labels).unwrap_or_default();
    let mut selector_keys = BTreeSet::new();
    selector_keys.extend(object.spec_selector().iter().flat_map(Selector::keys).map(str::to_owned));
    let template = Template { review, supply, rules, declared, stored, selector_keys };

    let mut edits = template.put_back();
    // A Job's template is immutable.
    if review.old().is_none_or(|old| kind != kinds::JOB && differs(object, old, &edits)) {
        let (offers, invalid) = template.offers(&decision.changes);
        edits.retain(|key, _| offers.contains_key(key) || invalid.contains(key) || !template.certainly_lacks(key));
        for (key, offer) in &offers {
            template.settle(key, offer, &mut edits, decision);
        }
    }
    decision.changes.pod_template = edits;
}

/// `None` for a template that is missing or malformed. The API server has the better message.
fn declared_labels(object: &Object) -> Option<Labels> {
    let template = json::parse::<json::Members>(object.field(workload::template_path(object.group_kind()))?)?;
    let Some(metadata) = template.get("metadata") else { return Some(Labels::default()) };
    json::parse::<json::Members>(metadata)?.get("labels").map_or(Some(Labels::default()), Labels::parse)
}

fn differs(object: &Object, old: &Object, put_back: &Edits) -> bool {
    let path = workload::template_path(object.group_kind());
    let restored = Changes { pod_template: put_back.clone(), ..Changes::default() }.apply(object);
    restored.is_ok_and(|restored| !semantic::equal(restored.field(path), old.field(path)))
}

impl<'a> Template<'a> {
    fn put_back(&self) -> Edits {
        let mut edits = Edits::new();
        for (key, value) in self.stored.iter() {
            let could_write =
                |sources: &&Sources| sources.rule.action == Action::Mutate && sources.could_write(key).is_some();
            if !self.declared.contains_key(key)
                && !self.selector_keys.contains(key)
                && self.rules.iter().any(could_write)
            {
                edits.insert(key.into(), Some(value.into()));
            }
        }
        edits
    }

    /// With the keys for which a source has a value that cannot be written.
    fn offers(&self, changes: &Changes) -> (BTreeMap<String, Offer<'a>>, BTreeSet<String>) {
        let object = self.review.object;
        let own = object.labels.edited(&changes.labels);
        let workload =
            Shared::new(Object { kind: object.kind.clone(), name: object.name.clone(), ..Object::default() });
        let (mut offers, mut invalid) = (BTreeMap::new(), BTreeSet::new());
        for sources in &self.rules {
            let rule = sources.rule;
            let found = Offers::of(sources, object);
            invalid.extend(found.invalid.into_iter().map(|(key, _)| key));
            if !rule.from.is_empty() {
                for (key, offer) in found.values {
                    offers.entry(key).or_insert(offer);
                }
                continue;
            }
            for (key, value) in own.iter().filter(|(key, value)| label::is_key(key) && label::is_value(value)) {
                if let Some(matched) = sources.could_write(key) {
                    let offer =
                        || Offer { rule, value: value.into(), source: Some(workload.clone()), matched, certain: true };
                    offers.entry(key.into()).or_insert_with(offer);
                }
            }
        }
        (offers, invalid)
    }

    fn certainly_lacks(&self, key: &str) -> bool {
        !self.supply.could_hide(key)
            && self.rules.iter().any(|sources| sources.is_active() && sources.could_write(key).is_some())
    }

    fn settle(&self, key: &str, offer: &Offer, edits: &mut Edits, decision: &mut Decision) {
        let subject = || format!("the pod template of {}", self.review.object);
        let finding = match self.declared.get(key) {
            Some(value) if value == offer.value || !offer.certain || offer.rule.on_conflict == OnConflict::Keep => {
                return;
            }
            Some(value) => {
                Drift::Conflicting(offer, value).pinned(&subject(), key, "the template declares it; change it there")
            }
            None if edits.contains_key(key) => return,
            None if self.selector_keys.contains(key) => {
                Drift::Missing(offer).pinned(&subject(), key, "the selector mentions it; exclude the key")
            }
            None if offer.rule.action == Action::Mutate => {
                edits.insert(key.into(), Some(offer.value.clone()));
                return;
            }
            None => {
                let is_new = self.review.old().is_none() || self.stored.contains_key(key);
                Drift::Missing(offer)
                    .finding(&subject(), key, false)
                    .rejecting(offer.rule.action == Action::Reject && offer.certain && is_new)
            }
        };
        decision.findings.push(finding);
    }
}
