//! The objects that one rule or identity entry takes values from, and the keys that it could write.

use std::rc::Rc;

use crate::kubernetes::object::Shared;
use crate::kubernetes::well_known;
use crate::lineage::chain::{Ancestor, UnreadParent};
use crate::settings::Settings;
use crate::settings::origin::Origin;

pub struct Sources<'a> {
    pub origin: Origin<'a>,
    pub settings: &'a Settings,
    /// The one source that `from` found.
    pub owner: Option<Shared>,
    /// As far as the chain was followed, nearest first. Most rules share theirs.
    pub ancestors: Rc<[Ancestor]>,
    pub unread: Vec<UnreadParent>,
    /// The Namespace is unread, so nobody knows whether the rule's `namespaceSelector` matches.
    pub might_not_apply: bool,
}

/// How plainly the settings name a key, from the vaguest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Naming {
    Wildcard,
    /// A pattern that spells out the key's domain.
    Domain,
    Literal,
    Set,
}

/// Stands for the API group of a source that is not known.
pub const ANY_GROUP: &str = "";

impl<'a> Sources<'a> {
    /// Sources that were not looked for.
    pub fn none(settings: &'a Settings, origin: Origin<'a>) -> Self {
        Self {
            origin,
            settings,
            owner: None,
            ancestors: Rc::default(),
            unread: Vec::new(),
            might_not_apply: false,
        }
    }

    pub fn has_from(&self) -> bool {
        !self.origin.source_kinds().is_empty()
    }

    /// A rule whose `from` finds nothing supplies nothing and requires nothing.
    pub fn is_active(&self) -> bool {
        !self.might_not_apply && (!self.has_from() || self.owner.is_some())
    }

    /// Whether the rule names the key in `labels` or `required`.
    pub fn names(&self, key: &str) -> bool {
        let is_required = self
            .origin
            .rule()
            .is_some_and(|rule| rule.required.iter().any(|own| own == key));
        is_required || self.copies(key, ANY_GROUP) >= Some(Naming::Domain)
    }

    /// Nearest first.
    pub fn objects(&self) -> impl Iterator<Item = &Shared> {
        let ancestors = if self.has_from() {
            &[]
        } else {
            &self.ancestors[..]
        };
        ancestors
            .iter()
            .map(|ancestor| &ancestor.object)
            .chain(&self.owner)
    }

    pub fn is_complete(&self) -> bool {
        self.unread.is_empty()
    }

    pub fn has_failed(&self) -> bool {
        self.unread.iter().any(|parent| parent.cause.is_failure())
    }

    /// Whether something unread could have given the key a value.
    pub fn could_hide(&self, key: &str) -> bool {
        !self.is_complete()
            && (self.origin.set().contains_key(key) || self.copies(key, ANY_GROUP).is_some())
    }

    /// How the key would be written, were there a value for it.
    pub fn could_write(&self, key: &str) -> Option<Naming> {
        if self.origin.set().contains_key(key) {
            return Some(Naming::Set);
        }
        if let Some(naming) = self
            .objects()
            .find_map(|source| self.copies(key, source.group()))
        {
            return Some(naming);
        }
        let has_unknown_source = !self.is_complete() || self.objects().next().is_none();
        if has_unknown_source {
            self.copies(key, ANY_GROUP)
        } else {
            None
        }
    }

    /// How `labels` takes the key from a source of this API group.
    pub fn copies(&self, key: &str, source_group: &str) -> Option<Naming> {
        let rule = self.origin.rule()?;
        let naming = if rule.labels.literals.iter().any(|literal| literal == key) {
            Naming::Literal
        } else {
            let matching = rule
                .labels
                .patterns
                .iter()
                .filter(|pattern| pattern.matches(key));
            matching
                .map(|pattern| {
                    if pattern.names_domain {
                        Naming::Domain
                    } else {
                        Naming::Wildcard
                    }
                })
                .max()?
        };
        if well_known::is_never_copied(key)
            || rule.exclude.matches(key)
            || self.settings.exclude.matches(key)
        {
            return None;
        }
        let needs_naming =
            || well_known::is_named_only(key, source_group) || self.settings.reserves(key);
        if naming == Naming::Wildcard && needs_naming() {
            None
        } else {
            Some(naming)
        }
    }
}
