//! Kinds, as `to` and `from` name them.

use std::fmt;

use super::custom_kind::CustomKind;
use super::embedded::{BUILT_IN, Embedded};
use super::field::{Field, suggestion};
use crate::kubernetes::kinds::{self, GroupKind};
use crate::kubernetes::reference::Reference;
use crate::kubernetes::syntax;
use crate::text::Quoted;

/// `Kind` in any group, or `Kind.group`, in any letter case.
#[derive(Clone, Debug)]
pub struct KindName {
    pub kind: String,
    pub group: Option<String>,
}

/// The kinds that the inline profiles in scope declare.
pub type Declared<'a> = [&'a CustomKind];

impl KindName {
    pub fn matches(&self, other: GroupKind) -> bool {
        self.kind.eq_ignore_ascii_case(other.kind) && self.allows_group(other.group)
    }

    fn allows_group(&self, group: &str) -> bool {
        self.group
            .as_ref()
            .is_none_or(|own| own.eq_ignore_ascii_case(group))
    }

    pub fn parse(field: &Field, declared: &Declared) -> Option<Self> {
        let text = field.text()?;
        let (kind, group) = text
            .split_once('.')
            .map_or((text, None), |(kind, group)| (kind, Some(group)));
        let name = Self {
            kind: kind.to_owned(),
            group: group.map(str::to_ascii_lowercase),
        };
        if name.is_known(declared) {
            return Some(name);
        }
        if text == "*" {
            return field.refuse("`*` is not a kind; leave the list out to mean every kind");
        }
        if !syntax::is_kind(kind)
            || name
                .group
                .as_deref()
                .is_some_and(|group| !syntax::is_domain(group) || has_version(group, declared))
        {
            return field.refuse(format_args!(
                "{} is not a kind; write `Kind` or `Kind.group`, without a version",
                Quoted(text)
            ));
        }
        match name.alias_of(declared) {
            Some(kind) => field.refuse(format_args!(
                "{} is a plural or short name; write `{kind}`",
                Quoted(text)
            )),
            None => Some(name),
        }
    }

    fn is_known(&self, declared: &Declared) -> bool {
        kinds::BUILT_IN
            .iter()
            .any(|known| self.matches(known.group_kind))
            || declared
                .iter()
                .any(|known| self.matches(known.group_kind()))
    }

    /// One of the profile's own kinds, as a reference without a name.
    pub fn parse_declared(field: &Field, declared: &Declared) -> Option<Reference> {
        let name = Self::parse(field, declared)?;
        let Some(known) = declared
            .iter()
            .find(|known| name.matches(known.group_kind()))
        else {
            let names: Vec<&str> = declared.iter().map(|known| known.kind.as_str()).collect();
            return field.refuse(format_args!(
                "{} is not among the profile's `kinds`; {}",
                Quoted(&name.kind),
                suggestion(&name.kind, &names)
            ));
        };
        Some(Reference::new(
            &kinds::api_version(&known.group, known.versions.first()?),
            &known.kind,
            "",
        ))
    }

    /// A kind that will be written, so it may not be a never-written one.
    pub fn parse_written(field: &Field, declared: &Declared) -> Option<Self> {
        let name = Self::parse(field, declared)?;
        match kinds::NEVER_WRITTEN
            .iter()
            .find(|kind| name.matches(**kind))
        {
            Some(kind) => field.refuse(format_args!(
                "the kind {} is never written; remove it",
                kind.kind
            )),
            None => Some(name),
        }
    }

    /// The kind whose plural or short name this is.
    fn alias_of(&self, declared: &Declared) -> Option<String> {
        let built_in = kinds::BUILT_IN.iter().find(|known| {
            let aliases = [known.plural, known.short_name];
            aliases
                .iter()
                .any(|alias| alias.eq_ignore_ascii_case(&self.kind))
                && self.allows_group(known.group_kind.group)
        });
        if let Some(known) = built_in {
            return Some(known.group_kind.kind.to_owned());
        }
        let is_alias =
            |known: &CustomKind| known.has_alias(&self.kind) && self.allows_group(&known.group);
        if let Some(known) = declared.iter().find(|known| is_alias(known)) {
            return Some(known.kind.clone());
        }
        // Plurals and short names are in lower case, so a kind that is spelt right costs no parsing.
        let lower_case = self.kind.to_ascii_lowercase();
        let mut candidates = embedded_kinds(|profile| profile.words.contains(&lower_case.as_str()));
        candidates.find(is_alias).map(|known| known.kind)
    }
}

/// The kinds of the built-in profiles that `wanted` accepts, enabled or not.
fn embedded_kinds(wanted: impl Fn(&Embedded) -> bool) -> impl Iterator<Item = CustomKind> {
    let profiles = BUILT_IN
        .iter()
        .map(|(_, profile)| profile)
        .filter(move |profile| wanted(profile));
    profiles
        .filter_map(|profile| profile.read(|root| Some(CustomKind::parse_all(root))))
        .flatten()
}

impl fmt::Display for KindName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.kind)?;
        self.group
            .iter()
            .try_for_each(|group| write!(f, ".{group}"))
    }
}

pub fn any_matches(names: &[KindName], kind: GroupKind) -> bool {
    names.iter().any(|name| name.matches(kind))
}

/// Whether some of the kinds in `from` can be an ancestor. A Namespace is none.
pub fn has_owner_kind(from: &[KindName]) -> bool {
    from.iter().any(|name| !name.matches(kinds::NAMESPACE))
}

/// kubectl also takes `Kind.v1.group`, which would match nothing here. A real group can start like a
/// version too, as `v1.edp.epam.com` does, so what follows has to be a group that is known.
fn has_version(text: &str, declared: &Declared) -> bool {
    let (first, group) = text.split_once('.').unwrap_or((text, ""));
    let number = first.replace("alpha", "").replace("beta", "");
    let is_version = number
        .strip_prefix('v')
        .is_some_and(|number| number.parse::<u16>().is_ok());
    is_version
        && (kinds::is_built_in_group(group)
            || declared.iter().any(|known| known.group == group)
            || embedded_kinds(|_| true).any(|known| known.group == group))
}
