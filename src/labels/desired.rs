//! Stage 2: the labels that the object should have. For each key, the first rule with a value decides.

use std::collections::{BTreeMap, BTreeSet};

use super::candidates::{Candidate, Candidates};
use super::sources::{Naming, Sources};
use crate::findings::observation::{Certainty, Enforcement, Observation};
use crate::findings::problem::{InvalidValue, Problem, ValueFault};
use crate::review::Detail;
use crate::settings::origin::Origin;

#[derive(Default)]
pub struct Desired<'a> {
    pub labels: BTreeMap<String, Candidate<'a>>,
    /// The candidates that lost, best first. Only for [`Detail::Reasons`].
    pub outranked: Vec<(String, Candidate<'a>)>,
    /// One for each rule or identity entry that applies, in order.
    pub sources: Vec<Sources<'a>>,
    /// About invalid values and unread sources.
    pub observations: Vec<Observation>,
    /// The keys that the object could state itself, each with the index in `sources` of the rule
    /// that would write it.
    pub self_sourced: Vec<(&'a str, usize)>,
    /// Keys that have a value, but none that can be written.
    invalid: BTreeSet<String>,
    /// Those of them that a profile defines for this object, so that `labels` must not copy them.
    invalid_identity: BTreeSet<String>,
}

/// The ways to give a label a value.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Labels,
    Identity,
    Set,
}

impl Way {
    fn of(origin: Origin, key: &str) -> Self {
        match origin {
            Origin::Identity(_) => Self::Identity,
            Origin::Rule(rule) if rule.set.contains_key(key) => Self::Set,
            Origin::Rule(_) => Self::Labels,
        }
    }

    /// Identity comes first, so it outranks `labels`. It is the one thing that a later `set` outranks.
    fn outranks(self, earlier: Origin) -> bool {
        self == Self::Set && matches!(earlier, Origin::Identity(_))
    }
}

impl<'a> Desired<'a> {
    /// Whether it could still decide a key. A fallback that cannot costs no lookup.
    pub fn is_open_to(&self, origin: Origin) -> bool {
        let sets_open_key = origin
            .set()
            .keys()
            .any(|key| self.is_open(key, Way::of(origin, key)));
        let Origin::Rule(rule) = origin else {
            return sets_open_key;
        };
        sets_open_key
            || !rule.labels.patterns.is_empty()
            || rule
                .labels
                .literals
                .iter()
                .any(|key| self.is_open(key, Way::Labels))
    }

    fn is_open(&self, key: &str, way: Way) -> bool {
        match self.labels.get(key) {
            Some(earlier) => way.outranks(earlier.origin),
            None => way != Way::Labels || !self.invalid_identity.contains(key),
        }
    }

    /// Takes the next rule's candidates for the keys that are still open.
    pub fn add(&mut self, sources: Sources<'a>, candidates: Candidates<'a>, detail: Detail) {
        let origin = sources.origin;
        for parent in &sources.unread {
            self.observations.extend(Observation::of_unread(
                &parent.cause,
                Enforcement::of(origin),
            ));
        }
        for invalid in candidates.invalid {
            self.add_invalid(invalid, origin);
        }
        for (key, candidate) in candidates.best {
            // A key in `set` is copied after all when its path has no result.
            let way = if candidate.naming == Naming::Set {
                Way::of(origin, &key)
            } else {
                Way::Labels
            };
            self.add_candidate(key, candidate, way, detail);
        }
        self.outranked.extend(candidates.outranked);
        self.doubt_identity_below(&sources);
        self.sources.push(sources);
    }

    fn add_candidate(
        &mut self,
        key: String,
        mut candidate: Candidate<'a>,
        way: Way,
        detail: Detail,
    ) {
        if !self.is_open(&key, way) {
            if detail == Detail::Reasons {
                self.outranked.push((key, candidate));
            }
            return;
        }
        let mut stronger = self
            .sources
            .iter()
            .filter(|earlier| !way.outranks(earlier.origin));
        if stronger.any(|earlier| earlier.could_hide(&key)) {
            candidate.certainty = Certainty::Uncertain;
        }
        if let Some(identity) = self
            .labels
            .remove(&key)
            .filter(|_| detail == Detail::Reasons)
        {
            self.outranked.insert(0, (key.clone(), identity));
        }
        self.labels.insert(key, candidate);
    }

    fn add_invalid(&mut self, invalid: InvalidValue, origin: Origin) {
        let way = Way::of(origin, &invalid.key);
        if !self.is_open(&invalid.key, way) {
            return;
        }
        self.invalid.insert(invalid.key.clone());
        if way == Way::Identity {
            self.invalid_identity.insert(invalid.key.clone());
            // Operators shorten such values, each in its own way.
            if matches!(invalid.fault, ValueFault::TooLong { .. }) {
                return;
            }
        }
        self.observations
            .push(Observation::warning(Problem::InvalidValue(invalid)));
    }

    /// A `set` whose owner is unread might have outranked an identity label.
    fn doubt_identity_below(&mut self, sources: &Sources) {
        if sources.is_complete() || !(sources.has_from() || sources.might_not_apply) {
            return;
        }
        for key in sources.origin.set().keys() {
            if let Some(earlier) = self.labels.get_mut(key)
                && Way::of(sources.origin, key).outranks(earlier.origin)
            {
                earlier.certainty = Certainty::Uncertain;
            }
        }
    }

    /// Whether something unread could have given the key a value.
    pub fn could_hide(&self, key: &str) -> bool {
        self.sources.iter().any(|sources| sources.could_hide(key))
    }

    /// The index in `sources` of the first rule that applies and names the key.
    pub fn first_naming(&self, key: &str) -> Option<usize> {
        self.sources
            .iter()
            .position(|sources| sources.is_active() && sources.names(key))
    }

    /// Whether a label counts as present. For a key in `keys`, an empty one does not.
    pub fn counts(&self, key: &str, value: Option<&str>) -> bool {
        let is_in_keys = || {
            self.sources
                .iter()
                .any(|sources| sources.settings.spelling(key).is_some())
        };
        value.is_some_and(|value| !value.is_empty() || !is_in_keys())
    }

    /// The rule that tracks what the object itself states for the key.
    pub fn own_tracker(&self, key: &str) -> Option<&Sources<'a>> {
        let (_, index) = self.self_sourced.iter().find(|(own, _)| *own == key)?;
        Some(&self.sources[*index]).filter(|sources| sources.origin.tracks())
    }

    /// The rules that track the key.
    pub fn trackers(&self, key: &str) -> impl Iterator<Item = &Sources<'a>> {
        let tracks =
            move |sources: &&Sources| sources.origin.tracks() && sources.could_write(key).is_some();
        self.sources
            .iter()
            .filter(tracks)
            .chain(self.own_tracker(key))
    }

    /// Whether it is certain that no source has the key.
    pub fn is_dropped(&self, key: &str) -> bool {
        !self.labels.contains_key(key) && !self.could_hide(key)
    }

    /// Whether a rule keeps the key's entry in the record current.
    pub fn is_recorded(&self, key: &str) -> bool {
        self.trackers(key).any(|sources| sources.origin.mutates())
    }

    /// The tracking rule whose sources certainly lack the key, if no other rule could have it.
    pub fn dropped_by(&self, key: &str) -> Option<&Sources<'a>> {
        if self.labels.contains_key(key) || self.invalid.contains(key) || self.could_hide(key) {
            return None;
        }
        // With no source at all, nothing says that the key was dropped.
        self.trackers(key)
            .find(|sources| sources.objects().next().is_some())
            .or_else(|| self.own_tracker(key))
    }
}

#[cfg(test)]
mod tests {
    use crate::labels::fixtures::{Parents, desired, summary};
    use crate::testing::settings;

    #[test]
    fn which_rule_decides() {
        let (copy, set) = (r#"{"labels":["team"]}"#, r#"{"set":{"team":"x"}}"#);
        for (rules, owner, parents, expected) in [
            ([copy, set], "team=a", Parents::AllRead, "team=a"),
            ([set, copy], "team=a", Parents::AllRead, "team=x"),
            ([copy, set], "", Parents::AllRead, "team=x"),
            ([copy, set], "", Parents::NextFailed, "team=x?"),
            ([set, copy], "team=a", Parents::NextFailed, "team=x"),
            (
                [copy, r#"{"labels":["*"]}"#],
                "team=a env=b",
                Parents::AllRead,
                "env=b team=a",
            ),
        ] {
            let settings = settings(&rules);
            assert_eq!(
                summary(&desired(&settings, owner, parents).labels),
                expected,
                "{rules:?} on {owner}"
            );
        }
    }
}
