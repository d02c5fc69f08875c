//! Stage 1: the values that one rule's sources offer.

use std::collections::{BTreeMap, BTreeSet};

use super::sources::{Naming, Sources};
use super::statement::Statement;
use super::{record, statement};
use crate::findings::observation::Certainty;
use crate::findings::problem::{Expected, InvalidValue, Name, Provenance, StatedIn, ValueFault};
use crate::kubernetes::object::{Object, Shared};
use crate::kubernetes::syntax;
use crate::review::Detail;
use crate::settings::Settings;
use crate::settings::action::OnConflict;
use crate::settings::origin::Origin;
use crate::settings::rule::Rule;
use crate::settings::template::Rendered;

/// A value for a label, and where it comes from.
#[derive(Clone)]
pub struct Candidate<'a> {
    pub value: String,
    pub origin: Origin<'a>,
    /// `None` when the settings or the object itself give the value.
    pub source: Option<Shared>,
    /// Where the source or the object has it, if not in the label.
    pub stated_in: Option<StatedIn>,
    pub naming: Naming,
    pub certainty: Certainty,
}

#[derive(Default)]
pub struct Candidates<'a> {
    /// The best one for each key.
    pub best: BTreeMap<String, Candidate<'a>>,
    /// Those of lesser sources. Only for [`Detail::Reasons`].
    pub outranked: Vec<(String, Candidate<'a>)>,
    pub invalid: Vec<InvalidValue>,
}

/// One source of `labels`, with all that decides which of its keys count, and how surely.
struct Source<'s> {
    object: &'s Shared,
    /// Keys that this source or a nearer ancestor does not let pass below it.
    withheld: BTreeSet<String>,
    /// Whether an unread parent would have come before it.
    is_behind_unread: bool,
    tracked: TrackedLabels,
}

/// What to make of the labels in a source's own record, which are copies of a farther one's.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TrackedLabels {
    /// A farther ancestor was read, and it has the last word.
    Skip,
    /// The original may be on an ancestor that was not read.
    Doubt,
    Trust,
}

pub fn of<'a>(sources: &Sources<'a>, object: &Object, detail: Detail) -> Candidates<'a> {
    let mut candidates = Candidates::default();
    if !sources.is_active() {
        return candidates;
    }
    candidates.add_set(sources, object);
    let Some(rule) = sources.origin.rule().filter(|rule| !rule.labels.is_empty()) else {
        return candidates;
    };
    if let Some(owner) = &sources.owner {
        let source = Source {
            object: owner,
            withheld: withheld_keys(sources, sources.ancestors.len()),
            is_behind_unread: !sources.is_complete(),
            tracked: TrackedLabels::Trust,
        };
        candidates.add_copies(sources, rule, &source, detail);
        return candidates;
    }
    // An autoscaler's own labels come before those of its target, which only fill in.
    let mut start = 0;
    for group in sources
        .ancestors
        .chunk_by(|a, b| a.scale_hops == b.scale_hops)
    {
        let end = start + group.len();
        for step in 0..group.len() {
            // The farthest wins, so that a Pod is right while its ReplicaSet is stale.
            // Under `keep`, the most specific one does.
            let depth = if rule.on_conflict == OnConflict::Keep {
                start + step
            } else {
                end - 1 - step
            };
            candidates.add_copies(sources, rule, &ancestor(sources, rule, depth), detail);
        }
        start = end;
    }
    candidates
}

fn ancestor<'s>(sources: &'s Sources, rule: &Rule, depth: usize) -> Source<'s> {
    let ancestor = &sources.ancestors[depth];
    let is_behind_unread = sources.unread.iter().any(|parent| match rule.on_conflict {
        OnConflict::Keep => parent.depth <= depth,
        OnConflict::Overwrite | OnConflict::Reject => parent.scale_hops <= ancestor.scale_hops,
    });
    let is_farthest = depth + 1 == sources.ancestors.len();
    let tracked = match (is_farthest, sources.is_complete()) {
        (false, _) => TrackedLabels::Skip,
        (true, false) => TrackedLabels::Doubt,
        (true, true) => TrackedLabels::Trust,
    };
    Source {
        object: &ancestor.object,
        withheld: withheld_keys(sources, depth + 1),
        is_behind_unread,
        tracked,
    }
}

/// The keys that the nearest `count` ancestors list in their profile's `excludeAnnotation`.
fn withheld_keys(sources: &Sources, count: usize) -> BTreeSet<String> {
    let mut keys = BTreeSet::new();
    for ancestor in &sources.ancestors[..count] {
        let known = sources.settings.custom_kind(ancestor.object.group_kind());
        if let Some(annotation) = known.and_then(|known| known.exclude_annotation.as_ref()) {
            keys.extend(ancestor.object.annotation_items(annotation));
        }
    }
    keys
}

impl<'a> Candidates<'a> {
    fn add_set(&mut self, sources: &Sources<'a>, object: &Object) {
        // An unread parent might have been the nearest of the kinds in `from`.
        let certainty = Certainty::unless(sources.has_from() && !sources.is_complete());
        let owner = sources.owner.as_ref();
        for (key, template) in sources.origin.set().iter() {
            match template.render(object, owner.map(|owner| &**owner)) {
                Rendered::Nothing => {}
                Rendered::NotText => self.add_invalid(sources, key, ValueFault::MapOrList, owner),
                Rendered::Text(value) if !syntax::is_value(&value) => {
                    self.add_invalid(sources, key, fault_of(&value), owner);
                }
                Rendered::Text(value) => {
                    let candidate = Candidate {
                        value,
                        origin: sources.origin,
                        source: owner.cloned(),
                        stated_in: None,
                        naming: Naming::Set,
                        certainty,
                    };
                    self.best.insert(key.to_owned(), candidate);
                }
            }
        }
    }

    fn add_copies(&mut self, sources: &Sources<'a>, rule: &Rule, source: &Source, detail: Detail) {
        let labels = matching_labels(sources.settings, rule, source.object);
        if labels.is_empty() {
            return;
        }
        let copies = if source.tracked == TrackedLabels::Trust {
            BTreeSet::new()
        } else {
            record::keys(source.object)
        };
        for (key, Statement { value, stated_in }) in labels {
            // `set` beats `labels` even with a value that cannot be written.
            let has_invalid_set =
                rule.set.contains_key(key) && self.invalid.iter().any(|invalid| invalid.key == key);
            let is_decided = has_invalid_set || self.best.contains_key(key);
            if is_decided && detail < Detail::Reasons {
                continue;
            }
            let Some(naming) = sources.copies(key, source.object.group()) else {
                continue;
            };
            let is_copy = stated_in.is_none() && copies.contains(key);
            if source.withheld.contains(key) || (is_copy && source.tracked == TrackedLabels::Skip) {
                continue;
            }
            let candidate = Candidate {
                value,
                stated_in,
                origin: sources.origin,
                source: Some(source.object.clone()),
                naming,
                certainty: Certainty::unless(source.is_behind_unread || is_copy),
            };
            if is_decided {
                self.outranked.push((key.to_owned(), candidate));
            } else if syntax::is_key(key) && syntax::is_value(&candidate.value) {
                self.best.insert(key.to_owned(), candidate);
            } else {
                // Writing a bad label would make the API server refuse the whole object.
                self.add_invalid(
                    sources,
                    key,
                    fault_of(&candidate.value),
                    Some(source.object),
                );
            }
        }
    }

    fn add_invalid(
        &mut self,
        sources: &Sources,
        key: &str,
        fault: ValueFault,
        source: Option<&Shared>,
    ) {
        let source = source.map(|source| Name::of(source));
        self.invalid.push(InvalidValue {
            key: key.to_owned(),
            fault,
            source,
            origin: sources.origin.name(),
        });
    }
}

/// The labels that the rule might match. Only a pattern has to look at them all.
fn matching_labels<'l>(
    settings: &'l Settings,
    rule: &'l Rule,
    source: &'l Object,
) -> Vec<(&'l str, Statement)> {
    let mut labels = Vec::new();
    let mut add = |key: &'l str, value: &str| {
        if settings.spelling(key).is_none() {
            labels.push((
                key,
                Statement {
                    value: value.to_owned(),
                    stated_in: None,
                },
            ));
        }
    };
    if rule.labels.patterns.is_empty() {
        for key in &rule.labels.literals {
            source
                .labels
                .get(key)
                .into_iter()
                .for_each(|value| add(key, value));
        }
    } else {
        source
            .labels
            .iter()
            .for_each(|(key, value)| add(key, value));
    }
    for spelling in &settings.spellings {
        if rule.labels.matches(&spelling.key)
            && let Some(statement) = statement::of_source(spelling, source)
        {
            labels.push((&spelling.key, statement));
        }
    }
    labels
}

fn fault_of(value: &str) -> ValueFault {
    if value.len() > syntax::MAX_VALUE_LENGTH {
        ValueFault::TooLong {
            characters: value.chars().count(),
        }
    } else {
        ValueFault::BadSyntax
    }
}

impl Candidate<'_> {
    /// Whether a label that the object already has is left as it is.
    pub fn yields_to_a_label(&self) -> bool {
        let is_own = self.source.is_none() && self.stated_in.is_some();
        is_own || self.origin.keeps_conflicts()
    }

    pub fn expected(&self) -> Expected {
        let source = self.source.as_ref().map(|source| Name::of(source));
        let provenance = match (source, self.stated_in.clone()) {
            (None, None) => Provenance::Settings,
            (None, Some(place)) => Provenance::StatedByItself(place),
            (Some(source), Some(place)) => Provenance::StatedBy(source, place),
            (Some(source), None) if self.naming == Naming::Set => Provenance::SetUnder(source),
            (Some(source), None) => Provenance::CopiedFrom(source),
        };
        Expected {
            value: self.value.clone(),
            provenance,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::labels::fixtures::{Parents, sources, summary};
    use crate::testing::{object, settings};

    #[test]
    fn what_a_chain_offers() {
        let (plain, keep) = (
            r#"{"labels":["team"]}"#,
            r#"{"labels":["team"],"onConflict":"keep"}"#,
        );
        for (rule, nearest_first, parents, expected) in [
            (plain, &["team=a", "team=b"][..], Parents::AllRead, "team=b"),
            (plain, &["team=a", ""], Parents::AllRead, "team=a"),
            (plain, &["team=a"], Parents::NextFailed, "team=a?"),
            (plain, &["team=a*", ""], Parents::AllRead, ""),
            (plain, &["team=a*"], Parents::AllRead, "team=a"),
            (plain, &["team=-"], Parents::AllRead, ""),
            (keep, &["team=a", "team=b"], Parents::AllRead, "team=a"),
            (keep, &["team=a*", "team=b"], Parents::AllRead, "team=b"),
            (keep, &["team=a"], Parents::NextFailed, "team=a"),
            (keep, &["team=a*"], Parents::NextFailed, "team=a?"),
            (
                r#"{"labels":["*"]}"#,
                &["app=a job-name=b env=c"],
                Parents::AllRead,
                "env=c",
            ),
            (
                r#"{"labels":["team"],"set":{"team":"x"}}"#,
                &["team=a"],
                Parents::NextFailed,
                "team=x",
            ),
        ] {
            let settings = settings(&[rule]);
            let found = of(
                &sources(&settings, 0, nearest_first, parents),
                &object("Pod", "web", ""),
                Detail::Response,
            );
            assert_eq!(
                summary(&found.best),
                expected,
                "{rule} on {nearest_first:?}"
            );
        }
    }
}
