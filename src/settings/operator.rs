//! One entry of `operators`: an inline profile, or a built-in one that is parsed on demand.

use std::sync::OnceLock;

use super::action::Action;
use super::embedded::{BUILT_IN, Embedded};
use super::field::Field;
use super::keys::Keys;
use super::part::Part;
use super::profile::Profile;
use crate::kubernetes::kinds::GroupKind;

#[derive(Debug)]
pub enum Operator {
    Inline(Box<Profile>),
    BuiltIn(BuiltIn),
}

#[derive(Debug)]
pub struct BuiltIn {
    name: &'static str,
    embedded: &'static Embedded,
    action: Action,
    whole: Parsed,
    /// The part about each of the profile's words.
    parts: OnceLock<Vec<Parsed>>,
    reserved: OnceLock<Option<Keys>>,
}

type Parsed = OnceLock<Option<Box<Profile>>>;

impl Operator {
    pub fn parse(field: &Field, action: Action) -> Option<Self> {
        if field.is_map() {
            let profile = Profile::parse(field, action, Part::Whole)?;
            return Some(Self::Inline(Box::new(profile)));
        }
        Some(Self::built_in(field.entry_of(BUILT_IN)?, action))
    }

    fn built_in((name, embedded): &'static (&'static str, Embedded), action: Action) -> Self {
        Self::BuiltIn(BuiltIn {
            name,
            embedded,
            action,
            whole: OnceLock::new(),
            parts: OnceLock::new(),
            reserved: OnceLock::new(),
        })
    }

    /// The built-in profiles that are neither enabled nor replaced by an inline one of their name.
    pub fn others(enabled: &[Self]) -> Vec<Self> {
        let others = BUILT_IN
            .iter()
            .filter(|(name, _)| enabled.iter().all(|operator| operator.name() != *name));
        others
            .map(|entry| Self::built_in(entry, Action::default()))
            .collect()
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Inline(profile) => &profile.name,
            Self::BuiltIn(built_in) => built_in.name,
        }
    }

    pub fn built_in_name(&self) -> Option<&str> {
        self.inline().is_none().then(|| self.name())
    }

    pub fn inline(&self) -> Option<&Profile> {
        match self {
            Self::Inline(profile) => Some(profile),
            Self::BuiltIn(_) => None,
        }
    }

    pub fn whole(&self) -> Option<&Profile> {
        match self {
            Self::Inline(profile) => Some(profile),
            Self::BuiltIn(built_in) => built_in.parse_once(&built_in.whole, Part::Whole),
        }
    }

    /// At least all that the profile says about this kind, as a child or as an owner.
    pub fn about(&self, kind: GroupKind) -> Option<&Profile> {
        match self {
            Self::Inline(profile) => Some(profile),
            Self::BuiltIn(built_in) => built_in.about(kind.kind),
        }
    }

    pub fn declares(&self, kind: GroupKind) -> bool {
        self.about(kind)
            .is_some_and(|profile| profile.kinds.iter().any(|own| own.group_kind() == kind))
    }

    /// Whether a wildcard must not match the key.
    pub fn reserves(&self, key: &str) -> bool {
        match self {
            Self::Inline(profile) => profile.reserves(key),
            Self::BuiltIn(BuiltIn {
                embedded, reserved, ..
            }) => {
                let keys = reserved.get_or_init(|| embedded.read(Profile::parse_reserved));
                keys.as_ref().is_some_and(|keys| keys.matches(key))
            }
        }
    }
}

impl BuiltIn {
    fn about(&self, kind: &str) -> Option<&Profile> {
        let index = self.embedded.find(kind)?;
        let parts = self
            .parts
            .get_or_init(|| self.embedded.words.iter().map(|_| Parsed::new()).collect());
        self.parse_once(&parts[index], Part::About(kind))
    }

    fn parse_once<'a>(&self, parsed: &'a Parsed, part: Part) -> Option<&'a Profile> {
        let parse = || {
            self.embedded
                .read(|root| Profile::parse(root, self.action, part))
        };
        parsed.get_or_init(|| parse().map(Box::new)).as_deref()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_profile_and_part_is_valid_and_named_after_its_file() {
        assert_eq!(BUILT_IN.len(), 12);
        for (name, embedded) in BUILT_IN {
            for part in embedded
                .words
                .iter()
                .map(|word| Part::About(word))
                .chain([Part::Whole])
            {
                let profile = embedded.read(|root| Profile::parse(root, Action::Mutate, part));
                assert_eq!(profile.map(|profile| profile.name).as_deref(), Some(*name));
            }
            assert!(embedded.read(Profile::parse_reserved).is_some());
        }
    }
}
