//! The objects that one rule copies from, and the keys that it could write.

use super::reserved;
use crate::kubernetes::object::{Object, Shared};
use crate::lineage::{Ancestor, Gap, Lineage};
use crate::review::Review;
use crate::settings::rule::{Origin, Rule};
use crate::settings::{Settings, kind};

pub struct Sources<'a> {
    pub rule: &'a Rule,
    pub settings: &'a Settings,
    /// The one source of a rule with `from`.
    pub owner: Option<Shared>,
    /// As far as the rule walked.
    pub ancestors: Vec<Ancestor>,
    pub gaps: Vec<Gap>,
}

/// How a rule comes to write a key.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Match {
    Wildcard,
    /// A pattern that spells out the key's domain.
    Domain,
    Literal,
    Set,
}

impl<'a> Sources<'a> {
    /// Sources that were not looked for.
    pub fn none(settings: &'a Settings, rule: &'a Rule) -> Self {
        Self { rule, settings, owner: None, ancestors: Vec::new(), gaps: Vec::new() }
    }

    pub fn read(review: Review<'a>, rule: &'a Rule, lineage: &mut Lineage) -> Self {
        let mut sources = Self::none(review.settings, rule);
        if rule.reads_ancestors() && is_within_reach(rule, review.object) {
            sources.walk(lineage);
        }
        if sources.owner.is_none() && rule.reads_namespace() && !review.object.namespace.is_empty() {
            match review.reader.namespace() {
                Ok(namespace) => sources.owner = Some(namespace),
                Err(unread) => sources.gaps.push(Gap { index: sources.ancestors.len(), side: 0, unread }),
            }
        }
        sources
    }

    fn walk(&mut self, lineage: &mut Lineage) {
        let source = lineage.find(&|ancestor| kind::any_matches(&self.rule.from, ancestor.group_kind()));
        // Identity from a StatefulSet, say, holds only if the operator's own kind is above it.
        let last = match &self.rule.origin {
            Origin::Identity { profile, .. } if source.is_some() => {
                let operator = self.settings.operator(profile);
                lineage
                    .find(&|ancestor| operator.is_some_and(|operator| operator.declares(ancestor.group_kind())))
                    .and_then(|own| source.max(Some(own)))
            }
            _ => source,
        };
        self.owner = last.and(source).map(|index| lineage.ancestors[index].object.clone());
        let end = last.map_or(usize::MAX, |index| index + 1);
        self.ancestors.extend(lineage.ancestors.iter().take(end).cloned());
        self.gaps.extend(lineage.gaps.iter().filter(|gap| gap.index < end).cloned());
    }

    /// A rule whose `from` finds nothing supplies nothing and requires nothing.
    pub fn is_active(&self) -> bool {
        self.rule.from.is_empty() || self.owner.is_some()
    }

    pub fn objects(&self) -> impl Iterator<Item = &Shared> {
        let ancestors = if self.rule.from.is_empty() { &self.ancestors[..] } else { &[] };
        ancestors.iter().map(|ancestor| &ancestor.object).chain(&self.owner)
    }

    pub fn has_failed(&self) -> bool {
        self.gaps.iter().any(|gap| gap.unread.is_failure())
    }

    /// Whether something unread could have given the key a value.
    pub fn could_hide(&self, key: &str) -> bool {
        !self.gaps.is_empty() && (self.rule.sets(key) || self.copies(key, "").is_some())
    }

    /// How the rule could write the key, were there a value for it.
    pub fn could_write(&self, key: &str) -> Option<Match> {
        if self.rule.sets(key) {
            return Some(Match::Set);
        }
        let unknown_source = (!self.gaps.is_empty() || self.objects().next().is_none()).then_some("");
        self.objects().map(|source| source.group()).chain(unknown_source).find_map(|group| self.copies(key, group))
    }

    /// How `labels` takes the key from a source of this API group.
    pub fn copies(&self, key: &str, source_group: &str) -> Option<Match> {
        let labels = &self.rule.labels;
        let matched = if labels.literals.iter().any(|literal| literal == key) {
            Match::Literal
        } else {
            let matching = labels.patterns.iter().filter(|pattern| pattern.matches(key));
            matching.map(|pattern| if pattern.names_domain { Match::Domain } else { Match::Wildcard }).max()?
        };
        let skipped = reserved::is_never_copied(key)
            || self.rule.exclude.matches(key)
            || self.settings.exclude.matches(key)
            || (matched == Match::Wildcard && reserved::is_named_only(self.settings, key, source_group));
        (!skipped).then_some(matched)
    }
}

/// Identity that only a controller gives costs other objects no lookup.
fn is_within_reach(rule: &Rule, object: &Object) -> bool {
    !matches!(rule.origin, Origin::Identity { controller_only: true, .. })
        || object.controller().is_some_and(|controller| kind::any_matches(&rule.from, controller.group_kind()))
}
