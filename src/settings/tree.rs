//! The settings as a tree that borrows its text. They are parsed anew for every request, and
//! serde_json's `Value` takes twice the instructions: with 200 rules, 9% more time for the whole request.
//! A built-in profile is such a tree in static memory, which a `Value` cannot be.

use std::borrow::Cow;
use std::fmt;
use std::ops::Deref;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::json::Text;

#[derive(Debug)]
pub enum Tree<'a> {
    Null,
    Bool(bool),
    /// No setting takes a number.
    Number,
    Text(Cow<'a, str>),
    List(Items<'a, Tree<'a>>),
    Map(Items<'a, (Cow<'a, str>, Tree<'a>)>),
}

/// A `Cow` would keep a `Tree<'static>` from standing in for a shorter-lived one.
#[derive(Debug)]
pub enum Items<'a, T> {
    Static(&'a [T]),
    Parsed(Vec<T>),
}

impl<T> Deref for Items<'_, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        match self {
            Self::Static(items) => items,
            Self::Parsed(items) => items,
        }
    }
}

impl Tree<'_> {
    /// Whether some text in it is `word` or starts with `word.`, in any letter case.
    pub fn mentions(&self, word: &str) -> bool {
        match self {
            Self::Text(text) => match text.as_bytes().split_at_checked(word.len()) {
                Some((start, [] | [b'.', ..])) => start.eq_ignore_ascii_case(word.as_bytes()),
                _ => false,
            },
            Self::List(items) => items.iter().any(|item| item.mentions(word)),
            Self::Map(entries) => entries.iter().any(|(_, value)| value.mentions(word)),
            Self::Null | Self::Bool(_) | Self::Number => false,
        }
    }
}

impl<'de> Deserialize<'de> for Tree<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(TreeVisitor)
    }
}

struct TreeVisitor;

impl<'de> Visitor<'de> for TreeVisitor {
    type Value = Tree<'de>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E: Error>(self) -> Result<Self::Value, E> {
        Ok(Tree::Null)
    }

    fn visit_bool<E: Error>(self, flag: bool) -> Result<Self::Value, E> {
        Ok(Tree::Bool(flag))
    }

    fn visit_i64<E: Error>(self, _: i64) -> Result<Self::Value, E> {
        Ok(Tree::Number)
    }

    fn visit_u64<E: Error>(self, _: u64) -> Result<Self::Value, E> {
        Ok(Tree::Number)
    }

    fn visit_f64<E: Error>(self, _: f64) -> Result<Self::Value, E> {
        Ok(Tree::Number)
    }

    fn visit_borrowed_str<E: Error>(self, text: &'de str) -> Result<Self::Value, E> {
        Ok(Tree::Text(text.into()))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Tree::Text(text.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = seq.next_element()? {
            items.push(item);
        }
        Ok(Tree::List(Items::Parsed(items)))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut entries = Vec::new();
        while let Some((Text(key), value)) = map.next_entry()? {
            entries.push((key, value));
        }
        Ok(Tree::Map(Items::Parsed(entries)))
    }
}
