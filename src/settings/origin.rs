//! The part of the settings that asks for a label.

use super::action::{Action, OnConflict};
use super::identity::Identity;
use super::kind_name::KindName;
use super::rule::Rule;
use super::set_labels::SetLabels;

#[derive(Clone, Copy, Debug)]
pub enum Origin<'a> {
    Rule(&'a Rule),
    Identity(&'a Identity),
}

/// How people find an [`Origin`] in their settings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum OriginName {
    Rule { index: usize, name: Option<String> },
    Profile(String),
}

impl<'a> Origin<'a> {
    pub fn rule(self) -> Option<&'a Rule> {
        match self {
            Self::Rule(rule) => Some(rule),
            Self::Identity(_) => None,
        }
    }

    pub fn name(self) -> OriginName {
        match self {
            Self::Rule(rule) => OriginName::Rule {
                index: rule.index,
                name: rule.name.clone(),
            },
            Self::Identity(identity) => OriginName::Profile(identity.profile.clone()),
        }
    }

    pub fn action(self) -> Action {
        match self {
            Self::Rule(rule) => rule.action,
            Self::Identity(identity) => identity.action,
        }
    }

    pub fn set(self) -> &'a SetLabels {
        match self {
            Self::Rule(rule) => &rule.set,
            Self::Identity(identity) => &identity.set,
        }
    }

    pub fn source_kinds(self) -> &'a [KindName] {
        match self {
            Self::Rule(rule) => &rule.from,
            Self::Identity(identity) => &identity.from,
        }
    }

    pub fn mutates(self) -> bool {
        self.action() == Action::Mutate
    }

    pub fn tracks(self) -> bool {
        self.rule().is_some_and(|rule| rule.track)
    }

    pub fn keeps_conflicts(self) -> bool {
        self.rule()
            .is_some_and(|rule| rule.on_conflict == OnConflict::Keep)
    }

    /// Whether it lists the kinds that it applies to. Identity always does.
    pub fn names_kinds(self) -> bool {
        self.rule().is_none_or(|rule| !rule.to.is_empty())
    }
}
