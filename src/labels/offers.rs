//! The values that one rule finds in its sources.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use super::sources::{Match, Sources};
use super::{messages, record};
use crate::finding::Finding;
use crate::kubernetes::label;
use crate::kubernetes::labels::Labels;
use crate::kubernetes::object::{Object, Shared};
use crate::settings::rule::{OnConflict, Rule};
use crate::settings::template::Rendered;

#[derive(Clone)]
pub struct Offer<'a> {
    pub rule: &'a Rule,
    pub value: String,
    /// `None` when the settings alone give the value.
    pub source: Option<Shared>,
    pub matched: Match,
    /// Nothing unread could outrank it.
    pub certain: bool,
}

#[derive(Default)]
pub struct Offers<'a> {
    pub values: BTreeMap<String, Offer<'a>>,
    /// Keys whose value came out as no label value, and what to say about it.
    pub invalid: Vec<(String, Option<Finding>)>,
}

impl<'a> Offers<'a> {
    pub fn of(sources: &Sources<'a>, object: &Object) -> Self {
        let mut offers = Self::default();
        if !sources.is_active() {
            return offers;
        }
        offers.set(sources, object);
        if sources.rule.labels.is_empty() {
            return offers;
        }
        match &sources.owner {
            Some(owner) => offers.copy_from_owner(sources, owner),
            None => offers.copy_from_ancestors(sources),
        }
        offers
    }

    fn set(&mut self, sources: &Sources<'a>, object: &Object) {
        let rule = sources.rule;
        let certain = rule.from.is_empty() || sources.gaps.is_empty();
        for (key, template) in &rule.set {
            let source = sources.owner.clone();
            let value = match template.render(object, source.as_deref()) {
                Rendered::Nothing => continue,
                Rendered::Text(value) if label::is_value(&value) => {
                    self.values.insert(key.clone(), Offer { rule, value, source, matched: Match::Set, certain });
                    continue;
                }
                other => other.text(),
            };
            // Operators shorten such values, each in its own way.
            let silent =
                rule.is_identity() && value.as_ref().is_some_and(|value| value.len() > label::MAX_VALUE_LENGTH);
            self.invalid.push((
                key.clone(),
                (!silent).then(|| messages::invalid_value(rule, key, value.as_deref(), source.as_deref())),
            ));
        }
    }

    fn copy_from_owner(&mut self, sources: &Sources<'a>, owner: &Shared) {
        let held_back = held_back(sources, sources.ancestors.len());
        self.copy(sources, owner, &|key| (!held_back.contains(key)).then_some(sources.gaps.is_empty()));
    }

    fn copy_from_ancestors(&mut self, sources: &Sources<'a>) {
        let Sources { ancestors, gaps, .. } = sources;
        let nearest_wins = sources.rule.on_conflict == OnConflict::Keep;
        let mut next = 0;
        for side in ancestors.chunk_by(|a, b| a.side == b.side) {
            let start = next;
            next += side.len();
            for step in 0..side.len() {
                let index = if nearest_wins { start + step } else { next - 1 - step };
                let ancestor = &ancestors[index];
                let outranked =
                    gaps.iter().any(|gap| if nearest_wins { gap.index <= index } else { gap.side <= ancestor.side });
                let is_farthest = index + 1 == ancestors.len();
                let held_back = held_back(sources, index + 1);
                let copies = LazyCell::new(|| record::keys(&ancestor.object));
                self.copy(sources, &ancestor.object, &|key| {
                    if held_back.contains(key) {
                        None
                    } else if is_farthest {
                        Some(gaps.is_empty() || !(outranked || copies.contains(key)))
                    } else {
                        (!copies.contains(key)).then_some(!outranked)
                    }
                });
            }
        }
    }

    /// Takes the keys that no better source gave. `certainty` gives `None` for a key to pass over.
    fn copy(&mut self, sources: &Sources<'a>, source: &Shared, certainty: &dyn Fn(&str) -> Option<bool>) {
        let rule = sources.rule;
        for (key, value) in candidates(rule, &source.labels) {
            let is_set = self.values.contains_key(key)
                || (rule.sets(key) && self.invalid.iter().any(|(invalid, _)| invalid == key));
            if !is_set
                && let Some(matched) = sources.copies(key, source.group())
                && let Some(certain) = certainty(key)
            {
                // Writing a bad label would make the API server refuse the whole object.
                if label::is_key(key) && label::is_value(value) {
                    let offer = Offer { rule, value: value.into(), source: Some(source.clone()), matched, certain };
                    self.values.insert(key.into(), offer);
                } else {
                    self.invalid
                        .push((key.into(), Some(messages::invalid_value(rule, key, Some(value), Some(source)))));
                }
            }
        }
    }
}

/// The labels that the rule might match. Only a pattern has to look at them all.
fn candidates<'l>(rule: &'l Rule, labels: &'l Labels) -> Vec<(&'l str, &'l str)> {
    if rule.labels.patterns.is_empty() {
        rule.labels.literals.iter().filter_map(|key| Some((key.as_str(), labels.get(key)?))).collect()
    } else {
        labels.iter().collect()
    }
}

/// The keys that the nearest `count` ancestors do not let pass below them.
fn held_back(sources: &Sources, count: usize) -> BTreeSet<String> {
    let mut keys = BTreeSet::new();
    for ancestor in &sources.ancestors[..count] {
        let annotation = sources
            .settings
            .profile_kind(ancestor.object.group_kind())
            .and_then(|known| known.exclude_annotation.as_ref());
        keys.extend(annotation.map(|annotation| record::listed_in(&ancestor.object, annotation)).unwrap_or_default());
    }
    keys
}
