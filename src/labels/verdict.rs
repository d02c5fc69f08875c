//! What happens to each of the object's own labels.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use super::Status;
use super::messages::{self, Drift};
use super::pins::Pins;
use super::record::Record;
use super::sources::{Match, Sources};
use super::supply::Supply;
use crate::decision::Decision;
use crate::kubernetes::kinds;
use crate::lineage::parent;
use crate::review::Review;
use crate::settings::rule::{Action, OnConflict, Rule};

pub struct Judge<'a> {
    review: Review<'a>,
    supply: &'a Supply<'a>,
    record: Record,
    /// Read only when a label would move.
    pins: OnceCell<Pins>,
    /// Keys that would send the object back and forth between two parents.
    link_keys: &'a BTreeSet<String>,
    decision: Decision,
}

impl<'a> Judge<'a> {
    pub fn decide(review: Review<'a>, supply: &'a Supply<'a>, link_keys: &'a BTreeSet<String>) -> Decision {
        let record = Record::read(review, supply);
        let mut judge =
            Self { review, supply, record, pins: OnceCell::new(), link_keys, decision: Decision::default() };
        judge.put_back();
        let unsupplied: Vec<String> =
            judge.record.tracked.iter().filter(|key| !supply.offers.contains_key(*key)).cloned().collect();
        for key in supply.offers.keys().chain(&unsupplied) {
            judge.settle(key);
        }
        for sources in &supply.sources {
            judge.require(sources);
            if review.explains {
                judge.note_unsupplied(sources);
            }
        }
        judge.finish()
    }

    fn pins(&self) -> &Pins {
        self.pins.get_or_init(|| Pins::read(self.review))
    }

    /// Whether the key may not move because the object that could pin it is unread.
    fn is_held(&self, key: &str) -> bool {
        let adds_to_claim =
            self.review.object.group_kind() == kinds::CLAIM && !self.review.object.labels.contains_key(key);
        self.pins().unread().is_some() && !adds_to_claim
    }

    /// Operators replace labels wholesale, so an outage would otherwise strip them.
    fn put_back(&mut self) {
        let (object, supply) = (self.review.object, self.supply);
        let Some(old) = self.review.old() else { return };
        for (key, value) in old.labels.iter().filter(|(key, _)| !object.labels.contains_key(key)) {
            let is_tracked = self.record.tracked.contains(key);
            let claims = |sources: &&Sources| {
                let least = if sources.rule.track && is_tracked { Match::Wildcard } else { Match::Domain };
                sources.rule.action == Action::Mutate && sources.could_write(key) >= Some(least)
            };
            let offer = supply.offers.get(key);
            let source_failed = offer.is_none_or(|offer| !offer.certain)
                && supply.sources.iter().filter(claims).any(Sources::has_failed);
            let holder_failed = || {
                offer.is_some_and(|offer| offer.rule.action == Action::Mutate)
                    && supply.sources.iter().any(|sources| claims(&sources))
                    && self.is_held(key)
                    && self.pins().unread().is_some_and(|unread| unread.is_failure())
            };
            if (source_failed || holder_failed()) && !self.pins().contains(key) && !self.link_keys.contains(key) {
                self.decision.changes.labels.insert(key.into(), Some(value.into()));
            }
        }
    }

    fn settle(&mut self, key: &str) {
        let offer = self.supply.offers.get(key);
        let was_put_back = self.decision.changes.labels.contains_key(key);
        let status = match self.drift(key).filter(|_| !was_put_back) {
            Some(drift) => self.act(key, drift),
            None if offer.map_or_else(|| self.supply.could_hide(key), |offer| !offer.certain) => Status::Unchecked,
            None if offer.is_some() => Status::Consistent,
            None => Status::Unsupplied,
        };
        if self.review.explains {
            self.decision.labels.insert(key.to_owned(), status);
        }
    }

    fn drift(&self, key: &str) -> Option<Drift<'a>> {
        let object = self.review.object;
        let (offer, value) = match (self.supply.offers.get(key), object.labels.get(key)) {
            (offer, None) => return offer.map(Drift::Missing),
            (None, Some(value)) => return self.supply.dropped_by(key).map(|sources| Drift::Dropped(sources, value)),
            (Some(offer), Some(value)) => (offer, value),
        };
        // Operators fail over by relabelling Pods.
        let only_adds = object.group_kind() == kinds::POD && offer.matched <= Match::Domain;
        // Following a record that no rule keeps current would flip the label at every write.
        let keeps_record = || offer.rule.action != Action::Mutate || self.supply.is_recorded(key);
        if offer.value == value || !offer.certain {
            None
        } else if self.record.tracked.contains(key) && !offer.rule.is_identity() && keeps_record() {
            Some(Drift::Outdated(offer, value))
        } else {
            (offer.rule.on_conflict != OnConflict::Keep && !only_adds).then_some(Drift::Conflicting(offer, value))
        }
    }

    fn act(&mut self, key: &str, drift: Drift) -> Status {
        let (review, rule) = (self.review, drift.rule());
        let subject = || review.object.to_string();
        if let Some(because) = self.pinned_because(key) {
            self.decision.findings.push(drift.pinned(&subject(), key, &because));
            return Status::Inconsistent;
        }
        let is_conflict = matches!(drift, Drift::Conflicting(..));
        let refuses_conflict = is_conflict && rule.on_conflict == OnConflict::Reject && rule.action == Action::Mutate;
        let mutates = rule.action == Action::Mutate && !refuses_conflict && !(is_conflict && rule.is_identity());
        let is_held = self.is_held(key);
        if mutates && is_held {
            return Status::Unchecked;
        }
        if mutates {
            self.decision.changes.labels.insert(key.to_owned(), drift.offer().map(|offer| offer.value.clone()));
        }
        if !mutates || is_conflict || review.is_audit() {
            let is_sure = !is_held && drift.offer().is_none_or(|offer| offer.certain);
            let is_new = review.old().is_none_or(|old| old.labels.get(key) != review.object.labels.get(key));
            let rejects =
                (rule.action == Action::Reject || refuses_conflict) && is_sure && is_new && review.may_reject_for(rule);
            self.decision
                .findings
                .push(drift.finding(&subject(), key, mutates && !review.is_audit()).rejecting(rejects));
        }
        Status::Inconsistent
    }

    fn pinned_because(&self, key: &str) -> Option<String> {
        if self.link_keys.contains(key) {
            return Some("changing it would link the object to another owner and back; make the owners agree".into());
        }
        self.pins().reason(key)
    }

    fn require(&mut self, sources: &Sources) {
        let (review, rule, object) = (self.review, sources.rule, self.review.object);
        for key in rule.required.iter().filter(|_| sources.is_active()) {
            let edit = self.decision.changes.labels.get(key);
            let is_present = edit.map_or(object.labels.contains_key(key), Option::is_some);
            // A supplied key has its own finding, unless that one would only warn.
            let is_supplied = self
                .supply
                .offers
                .get(key)
                .is_some_and(|offer| offer.rule.action != Action::Warn || rule.action == Action::Warn);
            if is_present || is_supplied {
                self.decision.labels.entry(key.clone()).or_insert(Status::Consistent);
                continue;
            }
            let has_parent =
                !object.owners.is_empty() || !parent::candidates(review.settings, object, &object.labels).is_empty();
            let is_dropped = self.record.tracked.contains(key) && self.supply.dropped_by(key).is_some();
            let is_new = review.old().is_none_or(|old| old.labels.contains_key(key) && !is_dropped);
            let rejects = rule.action != Action::Warn && !has_parent && is_new && !self.supply.could_hide(key);
            let copying: Vec<&Rule> = (self.supply.sources.iter())
                .filter(|sources| sources.copies(key, "").is_some())
                .map(|sources| sources.rule)
                .collect();
            self.decision.findings.push(messages::required(rule, object, key, has_parent, &copying).rejecting(rejects));
            self.decision.labels.insert(key.clone(), Status::Inconsistent);
        }
    }

    fn note_unsupplied(&mut self, sources: &Sources) {
        let rule = sources.rule;
        for key in
            rule.labels.literals.iter().chain(rule.set.iter().map(|(key, _)| key)).filter(|_| !rule.is_identity())
        {
            if !self.decision.labels.contains_key(key) {
                let status = if self.supply.could_hide(key) { Status::Unchecked } else { Status::Unsupplied };
                self.decision.labels.insert(key.clone(), status);
            }
        }
    }

    fn finish(mut self) -> Decision {
        let (review, supply) = (self.review, self.supply);
        let record = self.record.update(review, supply, &self.decision.changes.labels);
        let is_pod_like = [kinds::POD, kinds::REPLICA_SET].contains(&review.object.group_kind());
        // While the controller is unread, a record is written only beside labels that are put back.
        let may_write = || !is_pod_like || !self.decision.changes.labels.is_empty() || self.pins().unread().is_none();
        if !record.is_empty() && may_write() {
            self.decision.changes.annotations = record;
        }
        let unread = self.pins.get().and_then(Pins::unread);
        let enforces = |key: &String| {
            supply.offers.get(key).is_some_and(|offer| {
                review.object.labels.get(key) != Some(offer.value.as_str())
                    && offer.rule.action != Action::Warn
                    && review.may_reject_for(offer.rule)
            })
        };
        self.decision
            .findings
            .extend(unread.and_then(|unread| review.report(unread, supply.offers.keys().any(enforces))));
        self.decision.findings.extend_from_slice(&supply.findings);
        self.decision.incomplete = unread.is_some() || supply.sources.iter().any(|sources| !sources.gaps.is_empty());
        self.decision
    }
}
