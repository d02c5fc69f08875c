//! The wording of label findings: what is wrong, where the value comes from, how to fix it.

use super::offers::Offer;
use super::sources::{Match, Sources};
use crate::finding::{Code, Finding};
use crate::kubernetes::label;
use crate::kubernetes::object::Object;
use crate::settings::rule::Rule;
use crate::text::Quoted;

/// Why a label is not as a rule wants it.
#[derive(Clone, Copy)]
pub enum Drift<'a> {
    Missing(&'a Offer<'a>),
    Conflicting(&'a Offer<'a>, &'a str),
    /// Tracked, and its source has another value.
    Outdated(&'a Offer<'a>, &'a str),
    /// Tracked, and its source no longer has it.
    Dropped(&'a Sources<'a>, &'a str),
}

impl<'a> Drift<'a> {
    pub fn offer(self) -> Option<&'a Offer<'a>> {
        match self {
            Self::Missing(offer) | Self::Conflicting(offer, _) | Self::Outdated(offer, _) => Some(offer),
            Self::Dropped(..) => None,
        }
    }

    pub fn rule(self) -> &'a Rule {
        match self {
            Self::Missing(offer) | Self::Conflicting(offer, _) | Self::Outdated(offer, _) => offer.rule,
            Self::Dropped(sources, _) => sources.rule,
        }
    }

    /// `subject` is what carries the labels. `overwritten` is whether the policy has corrected it.
    pub fn finding(self, subject: &str, key: &str, overwritten: bool) -> Finding {
        let (code, fix) = match self {
            Self::Missing(offer) => (Code::MissingLabel, format!("add {}", pair(key, &offer.value))),
            Self::Conflicting(offer, _) if overwritten => (
                Code::ConflictingLabel,
                format!("it was overwritten; write {} or leave the label out", pair(key, &offer.value)),
            ),
            Self::Conflicting(offer, _) => {
                (Code::ConflictingLabel, format!("change it to {}", pair(key, &offer.value)))
            }
            Self::Outdated(offer, _) => (Code::StaleLabel, format!("change it to {}", pair(key, &offer.value))),
            Self::Dropped(..) => (Code::StaleLabel, "remove it".into()),
        };
        Finding::warning(code, format!("{}; {fix}", self.describe(subject, key)))
    }

    /// `because` says what holds the key, and how to change that.
    pub fn pinned(self, subject: &str, key: &str, because: &str) -> Finding {
        Finding::warning(
            Code::PinnedLabel,
            format!("{}; it is left alone because {because}", self.describe(subject, key)),
        )
    }

    fn describe(self, subject: &str, key: &str) -> String {
        let credit = self.rule().credit();
        match self {
            Self::Missing(offer) => {
                format!("{subject} lacks the label {}, which {}{credit}", Quoted(key), origin(offer))
            }
            Self::Conflicting(offer, value) | Self::Outdated(offer, value) => {
                format!("{subject} has the label {}, but it {}{credit}", pair(key, value), origin(offer))
            }
            Self::Dropped(sources, value) => {
                let source = sources.objects().last().map(ToString::to_string).unwrap_or_default();
                format!("{subject} has the tracked label {}, which {source} no longer gives{credit}", pair(key, value))
            }
        }
    }
}

/// `copying` are the rules that would copy the key, were it on their source.
pub fn required(rule: &Rule, object: &Object, key: &str, has_parent: bool, copying: &[&Rule]) -> Finding {
    let from_owner = has_parent && copying.iter().any(|rule| rule.reads_ancestors());
    let from_namespace = copying.iter().any(|rule| rule.reads_namespace());
    let place = match (from_owner, from_namespace) {
        (true, true) => "its metadata, its owner's or its Namespace's",
        (true, false) => "its metadata or its owner's",
        (false, true) => "its metadata or its Namespace's",
        (false, false) if has_parent => "its metadata, or name it in `labels` to copy it from its owner",
        (false, false) => "its metadata",
    };
    Finding::warning(
        Code::RequiredLabel,
        format!("{object} lacks the required label {}{}; add it to {place}", Quoted(key), rule.credit()),
    )
}

/// `value` is `None` for a map or a list.
pub fn invalid_value(rule: &Rule, key: &str, value: Option<&str>, source: Option<&Object>) -> Finding {
    // The value may come from any field of the source, so it is described and never quoted.
    let problem = match value {
        None => "is a map or a list".into(),
        Some(value) if value.len() > label::MAX_VALUE_LENGTH => format!("is {} characters long", value.chars().count()),
        Some(_) => "is not valid in a label".into(),
    };
    let source = source.map(|source| format!(" from {source}")).unwrap_or_default();
    let message = format!(
        "the value for {}{source}{} {problem}, so it is not written; make it {}",
        Quoted(key),
        rule.credit(),
        label::VALUE_SYNTAX
    );
    Finding::warning(Code::InvalidValue, message)
}

fn origin(offer: &Offer) -> String {
    let value = Quoted(&offer.value);
    match &offer.source {
        Some(source) if offer.matched == Match::Set => format!("is set to {value} under {source}"),
        Some(source) => format!("is {value} on {source}"),
        None => format!("is set to {value} by the policy's settings"),
    }
}

fn pair(key: &str, value: &str) -> String {
    format!("`{}={}`", Quoted(key).bare(), Quoted(value).bare())
}
