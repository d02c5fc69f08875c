//! Walks the settings' JSON and collects every problem with its place.
//!
//! serde stops at the first problem and cannot suggest a fix, so it is not used here.

use std::cell::RefCell;
use std::fmt::{self, Write};

use super::tree::Tree;
use crate::text::Quoted;

pub type Problems = RefCell<Vec<String>>;

/// The most entries in any one list or map.
pub const MAX_ENTRIES: usize = 256;
/// The longest key, pattern, path, template or name, in bytes.
pub const MAX_TEXT: usize = 512;

/// A value in the settings, with the way to it.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    value: &'a Tree<'a>,
    parent: Option<&'a Field<'a>>,
    step: Step<'a>,
    problems: &'a Problems,
}

#[derive(Clone, Copy)]
enum Step<'a> {
    Root,
    Name(&'a str),
    Index(usize),
}

impl<'a> Field<'a> {
    pub fn root(value: &'a Tree<'a>, problems: &'a Problems) -> Self {
        Self {
            value,
            parent: None,
            step: Step::Root,
            problems,
        }
    }

    fn child(&'a self, step: Step<'a>, value: &'a Tree<'a>) -> Self {
        Self {
            value,
            parent: Some(self),
            step,
            problems: self.problems,
        }
    }

    pub fn problem(&self, text: impl fmt::Display) {
        self.report(format_args!("{text}"));
    }

    /// Reports a problem in place of a value.
    pub fn refuse<T>(&self, text: impl fmt::Display) -> Option<T> {
        self.problem(text);
        None
    }

    #[cold]
    fn report(&self, text: fmt::Arguments) {
        let place = self.place();
        let separator = if place.is_empty() { "" } else { ": " };
        self.problems
            .borrow_mut()
            .push(format!("{place}{separator}{text}"));
    }

    fn place(&self) -> String {
        let mut place = self.parent.map(Field::place).unwrap_or_default();
        let _infallible = match self.step {
            Step::Root => Ok(()),
            Step::Index(index) => write!(place, "[{index}]"),
            Step::Name(name) if place.is_empty() => write!(place, "{}", Quoted(name).bare()),
            Step::Name(name) => write!(place, ".{}", Quoted(name).bare()),
        };
        place
    }

    /// `null` and `[]` mean absent.
    pub fn is_absent(&self) -> bool {
        match self.value {
            Tree::Null => true,
            Tree::List(items) => items.is_empty(),
            _ => false,
        }
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.value.mentions(word)
    }

    pub fn is_text(&self, expected: &str) -> bool {
        matches!(self.value, Tree::Text(text) if text == expected)
    }

    pub fn is_map(&self) -> bool {
        matches!(self.value, Tree::Map(_))
    }

    /// Whether it is absent, or a map with nothing in it.
    pub fn is_empty(&self) -> bool {
        self.is_absent() || matches!(self.value, Tree::Map(entries) if entries.is_empty())
    }

    /// The fields called `names`, in that order. Any other field is a problem.
    pub fn fields<const N: usize>(&'a self, names: [&'static str; N]) -> Option<[Field<'a>; N]> {
        let mut fields = names.map(|name| self.child(Step::Name(name), &Tree::Null));
        self.fill(&names, &mut fields).then_some(fields)
    }

    fn fill(&'a self, names: &[&str], fields: &mut [Field<'a>]) -> bool {
        let Tree::Map(entries) = self.value else {
            if !self.is_absent() {
                self.problem(format_args!(
                    "expected a map with the fields {}",
                    listed(names)
                ));
            }
            return self.is_absent();
        };
        for (name, value) in entries.iter() {
            match names.iter().position(|known| known == name) {
                Some(index) => fields[index].value = value,
                None => self.problem(format_args!(
                    "unknown field {}; {}",
                    Quoted(name),
                    suggestion(name, names)
                )),
            }
        }
        true
    }

    /// The items of a list. Absent means none.
    pub fn items(&'a self) -> impl Iterator<Item = Field<'a>> {
        let items = match self.value {
            Tree::List(items) => self.within_limit(items),
            Tree::Null => &[],
            Tree::Text(text) => self
                .refuse(format_args!(
                    "expected a list; write [{}]",
                    Quoted(text).bare()
                ))
                .unwrap_or_default(),
            _ => self
                .refuse("expected a list; start each item with `- `")
                .unwrap_or_default(),
        };
        items
            .iter()
            .enumerate()
            .map(|(index, item)| self.child(Step::Index(index), item))
    }

    /// The items that `parse` accepts. It reports the others.
    pub fn list<T>(&'a self, mut parse: impl FnMut(&Field) -> Option<T>) -> Vec<T> {
        self.items().filter_map(|item| parse(&item)).collect()
    }

    /// The entries of a map of labels.
    pub fn entries(&'a self) -> impl Iterator<Item = (&'a str, Field<'a>)> {
        self.entries_of("label keys to values")
    }

    /// The entries of a map whose keys the user chooses.
    pub fn entries_of(&'a self, what: &'static str) -> impl Iterator<Item = (&'a str, Field<'a>)> {
        let entries = match self.value {
            Tree::Map(entries) => self.within_limit(entries),
            _ if self.is_absent() => &[],
            _ => self
                .refuse(format_args!("expected a map of {what}"))
                .unwrap_or_default(),
        };
        entries
            .iter()
            .map(|(key, value)| (&**key, self.child(Step::Name(key), value)))
    }

    fn within_limit<T>(&self, entries: &'a [T]) -> &'a [T] {
        if entries.len() <= MAX_ENTRIES {
            return entries;
        }
        self.problem(format_args!(
            "{} entries, over the limit of {MAX_ENTRIES}",
            entries.len()
        ));
        &[]
    }

    /// Text that has to be there.
    pub fn text(&self) -> Option<&'a str> {
        match self.value {
            Tree::Text(text) if text.len() <= MAX_TEXT => Some(text),
            Tree::Text(text) => self.refuse(format_args!(
                "{} bytes long, over the limit of {MAX_TEXT}",
                text.len()
            )),
            Tree::Number => self.refuse("expected text, found a number; quote it"),
            Tree::Bool(_) => self.refuse("expected text, found a boolean; quote it"),
            Tree::Map(_) => {
                self.refuse("expected text, found a map; if it starts with `{`, quote it")
            }
            _ if self.is_absent() => self.refuse("a value is required"),
            _ => self.refuse("expected text, found a list"),
        }
    }

    /// Text that `parse` turns into a value, or into the reason why it cannot.
    pub fn parsed<T, E: fmt::Display>(
        &self,
        parse: impl FnOnce(&'a str) -> Result<T, E>,
    ) -> Option<T> {
        parse(self.text()?).map_or_else(|problem| self.refuse(problem), Some)
    }

    /// Text that `is_valid` accepts. `fix` says what to write instead.
    pub fn checked(&self, is_valid: fn(&str) -> bool, fix: &str) -> Option<String> {
        let text = self.text()?;
        if is_valid(text) {
            Some(text.to_owned())
        } else {
            self.refuse(format_args!(
                "{} is not valid here; write {fix}",
                Quoted(text)
            ))
        }
    }

    pub fn present(&self) -> Option<&Self> {
        (!self.is_absent()).then_some(self)
    }

    pub fn flag(&self) -> Option<bool> {
        match self.present()?.value {
            Tree::Bool(flag) => Some(*flag),
            _ => self.refuse("expected true or false, without quotes"),
        }
    }

    /// The value of the option that the field names.
    pub fn choice<T: Copy>(&self, options: &[(&str, T)]) -> Option<T> {
        self.entry_of(options).map(|(_, value)| *value)
    }

    pub fn entry_of<'o, 'n, T>(&self, options: &'o [(&'n str, T)]) -> Option<&'o (&'n str, T)> {
        let text = self.text()?;
        options.iter().find(|(name, _)| *name == text).or_else(|| {
            let names: Vec<&str> = options.iter().map(|(name, _)| *name).collect();
            self.refuse(format_args!(
                "unknown value {}; {}",
                Quoted(text),
                suggestion(text, &names)
            ))
        })
    }
}

/// The nearest of `known`, or all of them when none is near.
pub fn suggestion(typed: &str, known: &[&str]) -> String {
    match nearest(typed, known) {
        Some((distance, name)) if distance <= 2 && distance < typed.len() => {
            format!("did you mean `{name}`?")
        }
        _ => format!("expected one of {}", listed(known)),
    }
}

/// With the number of edits that lead to it, in any letter case.
pub fn nearest<'k>(typed: &str, known: &[&'k str]) -> Option<(usize, &'k str)> {
    let typed: String = typed
        .chars()
        .take(64)
        .map(|c| c.to_ascii_lowercase())
        .collect();
    let distance = |name: &str| strsim::osa_distance(&typed, &name.to_ascii_lowercase());
    known.iter().map(|name| (distance(name), *name)).min()
}

fn listed(names: &[&str]) -> String {
    format!("`{}`", names.join("`, `"))
}
