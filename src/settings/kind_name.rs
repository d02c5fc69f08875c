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

/// What the settings around a name say about custom kinds.
pub struct Declared<'a> {
    /// Those of the inline profiles and `ownerKinds`, or of the profile at hand.
    pub kinds: Vec<&'a CustomKind>,
    pub enabled_profiles: Vec<&'a str>,
}

/// Their kinds' plurals and short names are refused even while they are off. Another profile
/// cannot join them, since that would make stored settings invalid.
const ALWAYS_KNOWN: [&str; 6] = [
    "cloudwatch-agent",
    "grove",
    "keda",
    "opentelemetry",
    "percona-xtradb",
    "tortoise",
];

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
                .kinds
                .iter()
                .any(|known| self.matches(known.group_kind()))
    }

    /// One of the profile's own kinds or a built-in one, as a reference without a name.
    pub fn parse_declared(field: &Field, declared: &Declared) -> Option<Reference> {
        let name = Self::parse(field, declared)?;
        let reference = |api_version: String, kind| Some(Reference::new(&api_version, kind, ""));
        if let Some(known) = declared
            .kinds
            .iter()
            .find(|known| name.matches(known.group_kind()))
        {
            return reference(
                kinds::api_version(&known.group, known.versions.first()?),
                &known.kind,
            );
        }
        if let Some(known) = kinds::BUILT_IN
            .iter()
            .find(|known| name.matches(known.group_kind))
        {
            return reference(known.api_version(), known.group_kind.kind);
        }
        let names: Vec<&str> = declared
            .kinds
            .iter()
            .map(|known| known.kind.as_str())
            .collect();
        let fix = if names.is_empty() {
            "add it there".into()
        } else {
            suggestion(&name.kind, &names)
        };
        field.refuse(format_args!(
            "{} is neither built in nor among the profile's `kinds`; {fix}",
            Quoted(&name.kind),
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
        if let Some(known) = declared.kinds.iter().find(|known| is_alias(known)) {
            return Some(known.kind.clone());
        }
        // Plurals and short names are in lower case, so a kind that is spelt right costs no parsing.
        let lower_case = self.kind.to_ascii_lowercase();
        let mut candidates =
            declared.embedded_kinds(|profile| profile.words.contains(&lower_case.as_str()));
        candidates.find(is_alias).map(|known| known.kind)
    }
}

impl Declared<'_> {
    /// The kinds of the known built-in profiles that `wanted` accepts.
    fn embedded_kinds(
        &self,
        wanted: impl Fn(&Embedded) -> bool,
    ) -> impl Iterator<Item = CustomKind> {
        let is_known = |name| ALWAYS_KNOWN.contains(name) || self.enabled_profiles.contains(name);
        BUILT_IN
            .iter()
            .filter(move |(name, profile)| is_known(name) && wanted(profile))
            .filter_map(|(_, profile)| profile.read(|root| Some(CustomKind::parse_all(root))))
            .flatten()
    }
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
            || declared.kinds.iter().any(|known| known.group == group)
            || declared
                .embedded_kinds(|_| true)
                .any(|known| known.group == group))
}
