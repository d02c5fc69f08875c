//! One entry of `operators`: an inline profile, or one from `operators/` that is parsed on demand.

use std::sync::OnceLock;

use super::field::{Field, Problems};
use super::keys::Keys;
use super::profile::Profile;
use super::rule::Action;
use crate::kubernetes::kinds::GroupKind;

/// A built-in profile, as `build.rs` prepares it.
#[derive(Debug)]
pub struct Embedded {
    whole: &'static str,
    /// By kind.
    excerpts: &'static [(&'static str, &'static str)],
    reserved: &'static [&'static str],
    /// Plurals and short names, each with its group and kind.
    aliases: &'static [[&'static str; 3]],
}

const BUILT_IN: &[(&str, &Embedded)] = include!(concat!(env!("OUT_DIR"), "/operators.rs"));

type Parsed = OnceLock<Option<Box<Profile>>>;

#[derive(Debug)]
pub enum Operator {
    Inline(Box<Profile>),
    BuiltIn {
        name: &'static str,
        embedded: &'static Embedded,
        action: Action,
        whole: Parsed,
        excerpts: Vec<Parsed>,
        reserved: OnceLock<Keys>,
    },
}

impl Operator {
    pub fn parse(field: &Field, action: Action) -> Option<Self> {
        if field.is_map() {
            return Profile::parse(field, action).map(|profile| Self::Inline(Box::new(profile)));
        }
        Some(Self::built_in(field.entry_of(BUILT_IN)?, action))
    }

    fn built_in(&(name, embedded): &(&'static str, &'static Embedded), action: Action) -> Self {
        let excerpts = embedded.excerpts.iter().map(|_| OnceLock::new()).collect();
        Self::BuiltIn { name, embedded, action, whole: OnceLock::new(), excerpts, reserved: OnceLock::new() }
    }

    /// The built-in profiles that are neither enabled nor replaced by an inline one of their name.
    pub fn others(enabled: &[Self]) -> Vec<Self> {
        let others = BUILT_IN.iter().filter(|(name, _)| enabled.iter().all(|operator| operator.name() != *name));
        others.map(|entry| Self::built_in(entry, Action::default())).collect()
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Inline(profile) => &profile.name,
            Self::BuiltIn { name, .. } => name,
        }
    }

    pub fn inline(&self) -> Option<&Profile> {
        if let Self::Inline(profile) = self { Some(profile) } else { None }
    }

    pub fn whole(&self) -> Option<&Profile> {
        match self {
            Self::Inline(profile) => Some(profile),
            Self::BuiltIn { embedded, action, whole, .. } => {
                whole.get_or_init(|| load(embedded.whole, *action)).as_deref()
            }
        }
    }

    /// At least all that the profile says about this kind, as a child or as an owner.
    pub fn about(&self, kind: GroupKind) -> Option<&Profile> {
        let Self::BuiltIn { embedded, action, excerpts, .. } = self else { return self.inline() };
        let ((_, json), parsed) =
            embedded.excerpts.iter().zip(excerpts).find(|((name, _), _)| name.eq_ignore_ascii_case(kind.kind))?;
        parsed.get_or_init(|| load(json, *action)).as_deref()
    }

    pub fn declares(&self, kind: GroupKind) -> bool {
        self.about(kind).is_some_and(|profile| profile.kinds.iter().any(|own| own.group_kind() == kind))
    }

    /// Whether a wildcard must not match the key.
    pub fn reserves(&self, key: &str) -> bool {
        match self {
            Self::Inline(profile) => {
                profile.reserved.matches(key) || profile.identity.iter().any(|rule| rule.sets(key))
            }
            Self::BuiltIn { embedded, reserved, .. } => {
                reserved.get_or_init(|| Keys::of(embedded.reserved)).matches(key)
            }
        }
    }
}

/// Of every built-in profile, enabled or not.
pub fn built_in_aliases() -> impl Iterator<Item = [&'static str; 3]> {
    BUILT_IN.iter().flat_map(|(_, embedded)| embedded.aliases).copied()
}

/// It goes through the same parser as an inline profile.
fn load(json: &str, action: Action) -> Option<Box<Profile>> {
    let tree = serde_json::from_str(json).ok()?;
    let problems = Problems::default();
    Profile::parse(&Field::root(&tree, &problems), action).filter(|_| problems.borrow().is_empty()).map(Box::new)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_profile_and_excerpt_is_valid() {
        assert_eq!(BUILT_IN.len(), 6);
        for (name, embedded) in BUILT_IN {
            for json in embedded.excerpts.iter().map(|(_, json)| json).chain([&embedded.whole]) {
                assert_eq!(load(json, Action::Mutate).map(|profile| profile.name).as_deref(), Some(*name), "{json}");
            }
        }
    }
}
