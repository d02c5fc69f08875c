//! All the rules together: which one decides each key, and how sure that is.

use std::collections::{BTreeMap, BTreeSet};

use super::offers::{Offer, Offers};
use super::pod_template;
use super::sources::{Match, Sources};
use crate::finding::Finding;
use crate::lineage::Lineage;
use crate::review::Review;
use crate::settings::rule::{Action, Rule};

#[derive(Default)]
pub struct Supply<'a> {
    /// One for each rule that applies, in order, identity first.
    pub sources: Vec<Sources<'a>>,
    pub offers: BTreeMap<String, Offer<'a>>,
    /// About invalid values and unread sources.
    pub findings: Vec<Finding>,
    /// Keys that have a value, but none that can be written.
    invalid: BTreeSet<String>,
    /// Keys that a profile defines for this object, so `labels` does not copy them.
    identity: BTreeSet<String>,
}

impl<'a> Supply<'a> {
    pub fn gather(review: Review<'a>, lineage: &mut Lineage) -> Self {
        let mut supply = Self::default();

        let rules = review.settings.rules_for(review.object.group_kind());
        for rule in rules.filter(|rule| !review.needs_naming || !rule.to.is_empty()) {
            let sources = if supply.needs(rule) || (rule.pod_template && pod_template::is_writable(review)) {
                Sources::read(review, rule, lineage)
            } else {
                Sources::none(review.settings, rule)
            };
            let enforcing = rule.action != Action::Warn && review.may_reject_for(rule);
            supply.findings.extend(sources.gaps.iter().filter_map(|gap| review.report(&gap.unread, enforcing)));
            supply.add(Offers::of(&sources, review.object), rule);
            supply.sources.push(sources);
        }
        supply.doubt_identity();
        supply
    }

    /// A fallback whose keys are all decided costs no lookup.
    fn needs(&self, rule: &Rule) -> bool {
        !rule.labels.patterns.is_empty()
            || (!rule.required.is_empty() && !rule.from.is_empty())
            || rule.labels.literals.iter().any(|key| self.is_open(key, rule, false))
            || rule.set.iter().any(|(key, _)| self.is_open(key, rule, true))
    }

    /// Whether `rule` would still decide the key. Identity outranks `labels`, but not `set`.
    fn is_open(&self, key: &str, rule: &Rule, by_set: bool) -> bool {
        match self.offers.get(key) {
            Some(earlier) => by_set && earlier.rule.is_identity() && !rule.is_identity(),
            None => by_set || !self.identity.contains(key),
        }
    }

    fn add(&mut self, offers: Offers<'a>, rule: &Rule) {
        for (key, finding) in offers.invalid {
            if self.is_open(&key, rule, rule.sets(&key)) {
                self.findings.extend(finding);
                self.identity.extend(rule.is_identity().then(|| key.clone()));
                self.invalid.insert(key);
            }
        }
        for (key, mut offer) in offers.values {
            let by_set = offer.matched == Match::Set;
            if self.is_open(&key, rule, by_set) {
                let outranks = |earlier: &&Sources| !by_set || rule.is_identity() || !earlier.rule.is_identity();
                offer.certain &= !self.sources.iter().filter(outranks).any(|earlier| earlier.could_hide(&key));
                self.offers.insert(key, offer);
            }
        }
    }

    /// Identity is gathered first, though an unread `set` would outrank it.
    fn doubt_identity(&mut self) {
        let unread = self
            .sources
            .iter()
            .filter(|sources| !sources.rule.is_identity() && !sources.rule.from.is_empty() && !sources.gaps.is_empty());
        for (key, _) in unread.flat_map(|sources| &sources.rule.set) {
            if let Some(offer) = self.offers.get_mut(key).filter(|offer| offer.rule.is_identity()) {
                offer.certain = false;
            }
        }
    }

    pub fn could_hide(&self, key: &str) -> bool {
        self.sources.iter().any(|sources| sources.could_hide(key))
    }

    /// The rules that track the key.
    pub fn trackers(&self, key: &str) -> impl Iterator<Item = &Sources<'a>> {
        self.sources.iter().filter(move |sources| sources.rule.track && sources.could_write(key).is_some())
    }

    /// Whether a rule keeps the key's entry in the record current.
    pub fn is_recorded(&self, key: &str) -> bool {
        self.trackers(key).any(|sources| sources.rule.action == Action::Mutate)
    }

    /// The tracking rule whose sources certainly lack the key, if no other rule could have it.
    pub fn dropped_by(&self, key: &str) -> Option<&Sources<'a>> {
        let unknown = self.offers.contains_key(key) || self.invalid.contains(key) || self.could_hide(key);
        self.trackers(key).find(|sources| !unknown && sources.objects().next().is_some())
    }
}
