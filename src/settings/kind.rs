//! Kinds, as `to` and `from` name them.

use std::fmt;

use super::field::Field;
use super::operator;
use super::profile::ProfileKind;
use crate::kubernetes::kinds::{self, GroupKind};
use crate::kubernetes::label;
use crate::text::Quoted;

/// `Kind` in any group, or `Kind.group`, in any letter case.
#[derive(Clone, Debug)]
pub struct KindName {
    pub kind: String,
    pub group: Option<String>,
}

/// The kinds that the inline profiles in scope declare.
pub type Declared<'a> = [&'a ProfileKind];

impl KindName {
    pub fn matches(&self, other: GroupKind) -> bool {
        self.kind.eq_ignore_ascii_case(other.kind) && self.allows_group(other.group)
    }

    fn allows_group(&self, group: &str) -> bool {
        self.group.as_ref().is_none_or(|own| own.eq_ignore_ascii_case(group))
    }

    pub fn parse(field: &Field, declared: &Declared) -> Option<Self> {
        let text = field.text()?;
        let (kind, group) = text.split_once('.').map_or((text, None), |(kind, group)| (kind, Some(group)));
        let name = Self { kind: kind.to_owned(), group: group.map(str::to_ascii_lowercase) };
        let built_in = kinds::BUILT_IN.iter().map(|known| known.group_kind);
        if built_in.chain(declared.iter().map(|known| known.group_kind())).any(|known| name.matches(known)) {
            return Some(name);
        }
        if text == "*" {
            return field.refuse("`*` is not a kind; leave the list out to mean every kind");
        }
        if !is_kind(kind)
            || name.group.as_deref().is_some_and(|group| !label::is_domain(group) || has_version(group, declared))
        {
            return field.refuse(format_args!(
                "{} is not a kind; write `Kind` or `Kind.group`, without a version",
                Quoted(text)
            ));
        }
        match name.alias_of(declared) {
            Some(kind) => field.refuse(format_args!("{} is a plural or short name; write `{kind}`", Quoted(text))),
            None => Some(name),
        }
    }

    /// A kind that will be written, so it may not be a never-written one.
    pub fn parse_written(field: &Field, declared: &Declared) -> Option<Self> {
        let name = Self::parse(field, declared)?;
        match kinds::NEVER_WRITTEN.iter().find(|kind| name.matches(**kind)) {
            Some(kind) => field.refuse(format_args!("the kind {} is never written; remove it", kind.kind)),
            None => Some(name),
        }
    }

    /// The kind whose plural or short name this is.
    fn alias_of<'a>(&self, declared: &Declared<'a>) -> Option<&'a str> {
        let built_in = kinds::BUILT_IN.iter().flat_map(|known| {
            [known.plural, known.short_name].map(|alias| [alias, known.group_kind.group, known.group_kind.kind])
        });
        let inline = declared.iter().flat_map(|known| {
            known
                .short_names
                .iter()
                .chain([&known.plural])
                .map(|alias| [alias, &known.group, &known.kind].map(String::as_str))
        });
        let is_alias =
            |[alias, group, _]: &[&str; 3]| alias.eq_ignore_ascii_case(&self.kind) && self.allows_group(group);
        let found = built_in.chain(inline).find(is_alias).or_else(|| operator::built_in_aliases().find(is_alias));
        found.map(|[_, _, kind]| kind)
    }
}

impl fmt::Display for KindName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.kind)?;
        self.group.iter().try_for_each(|group| write!(f, ".{group}"))
    }
}

pub fn any_matches(names: &[KindName], kind: GroupKind) -> bool {
    names.iter().any(|name| name.matches(kind))
}

pub fn is_kind(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

/// kubectl also takes `Kind.v1.group`, which would match nothing here. A real group can start like a
/// version too, as `v1.edp.epam.com` does, so what follows has to be a group that is known.
fn has_version(text: &str, declared: &Declared) -> bool {
    let (first, group) = text.split_once('.').unwrap_or((text, ""));
    let number = first.replace("alpha", "").replace("beta", "");
    let is_version = number.strip_prefix('v').is_some_and(|number| number.parse::<u16>().is_ok());
    is_version
        && (kinds::is_built_in_group(group)
            || declared.iter().any(|known| known.group == group)
            || operator::built_in_aliases().any(|[_, known, _]| known == group))
}
