//! Label keys and patterns, as `labels` and `exclude` list them.

use wildmatch::WildMatch;

use super::field::Field;
use crate::kubernetes::{syntax, well_known};
use crate::text::Quoted;

#[derive(Debug, Default)]
pub struct Keys {
    pub literals: Vec<String>,
    pub patterns: Vec<Pattern>,
}

#[derive(Debug)]
pub struct Pattern {
    text: String,
    glob: WildMatch,
    /// It spells out its whole domain, which counts as naming the keys in it.
    pub names_domain: bool,
}

impl Keys {
    pub fn parse(field: &Field) -> Self {
        Self::parse_with(field, |_, _| ())
    }

    /// Keys that will be written, so none may be a never-copied one.
    pub fn parse_copied(field: &Field) -> Self {
        Self::parse_with(field, refuse_never_copied)
    }

    fn parse_with(field: &Field, check: fn(&Field, &str)) -> Self {
        let mut keys = Self::default();
        for item in field.items() {
            let Some(text) = item.text() else { continue };
            check(&item, text);
            if !text.contains('*') {
                keys.literals.extend(key(&item, text));
            } else if is_pattern(text) {
                keys.patterns.push(Pattern::new(text));
            } else {
                item.problem(format_args!(
                    "no label key can match {}; a pattern is a key in which `*` stands for any run of characters",
                    Quoted(text)
                ));
            }
        }
        keys
    }

    pub fn matches(&self, key: &str) -> bool {
        self.literals.iter().any(|literal| literal == key)
            || self.patterns.iter().any(|pattern| pattern.matches(key))
    }

    /// The keys and the patterns, as they were written.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.literals
            .iter()
            .chain(self.patterns.iter().map(|pattern| &pattern.text))
            .map(String::as_str)
    }

    pub fn is_empty(&self) -> bool {
        self.literals.is_empty() && self.patterns.is_empty()
    }
}

impl Pattern {
    fn new(text: &str) -> Self {
        let names_domain = text
            .split_once('/')
            .is_some_and(|(domain, _)| !domain.contains('*'));
        Self {
            text: text.to_owned(),
            glob: WildMatch::new(text),
            names_domain,
        }
    }

    pub fn matches(&self, key: &str) -> bool {
        self.glob.matches(key)
    }
}

/// Whether some key could match. Without a slash, a `*` may stand for one.
fn is_pattern(text: &str) -> bool {
    let sample = text.replace('*', "a");
    syntax::is_key(&sample) || (!text.contains('/') && syntax::is_domain(&sample))
}

pub fn key(field: &Field, text: &str) -> Option<String> {
    if syntax::is_key(text) {
        return Some(text.to_owned());
    }
    let fix = if text.contains(',') {
        "list each key as an item of its own"
    } else {
        "write an optional lower-case `domain/`, then at most 63 letters, digits, `-`, `_` or `.`"
    };
    field.refuse(format_args!("{} is no label key; {fix}", Quoted(text)))
}

/// A value for a key in `keys`, where an empty one is none.
pub fn stated_value(field: &Field) -> Option<String> {
    if field.text()?.is_empty() {
        return field.refuse("an empty value counts as no value; remove it");
    }
    field.checked(syntax::is_value, syntax::VALUE_SYNTAX)
}

pub fn refuse_never_copied(field: &Field, key: &str) {
    if well_known::is_never_copied(key) {
        field.problem(format_args!(
            "{} belongs to a controller and is never copied or set; remove it",
            Quoted(key)
        ));
    }
}
