//! An object's labels.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use crate::json::{self, Edits, Text};

/// Label keys and their values, sorted by key.
// One text and its offsets: a map of strings takes fifteen times the size of its JSON.
#[derive(Clone, Default)]
pub struct Labels {
    text: String,
    /// Where each key starts, its value starts, and its value ends.
    spans: Vec<[usize; 3]>,
}

impl Labels {
    /// The API server takes a `null` for the empty value.
    pub(crate) fn parse(raw: &RawValue) -> Option<Self> {
        let (mut labels, mut is_text) = (
            Self {
                text: String::with_capacity(raw.get().len()),
                spans: Vec::new(),
            },
            true,
        );
        let mut add = |Text(key): Text, value| match json::parse::<Option<Text>>(value) {
            Some(value) => labels.push(&key, &value.unwrap_or_default().0),
            None => is_text = false,
        };
        json::each_member(raw, &mut add).ok()?;
        is_text.then(|| labels.sorted())
    }

    pub fn get(&self, key: &str) -> Option<&str> {
        let index = self
            .spans
            .binary_search_by(|span| self.entry(span).0.cmp(key))
            .ok()?;
        Some(self.entry(&self.spans[index]).1)
    }

    /// The value that the key has once `edits` are made.
    pub(crate) fn get_edited<'a>(&'a self, edits: &'a Edits, key: &str) -> Option<&'a str> {
        edits.get(key).map_or(self.get(key), Option::as_deref)
    }

    pub fn contains_key(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.spans.iter().map(|span| self.entry(span))
    }

    /// With these keys set, or removed where the value is `None`.
    #[must_use]
    pub fn edited(&self, edits: &BTreeMap<String, Option<String>>) -> Self {
        let mut edited = Self {
            text: String::with_capacity(self.text.len() + 64),
            spans: Vec::with_capacity(self.spans.len() + edits.len()),
        };
        let mut set = edits
            .iter()
            .filter_map(|(key, value)| Some((key.as_str(), value.as_deref()?)))
            .peekable();
        for (key, value) in self.iter().filter(|(key, _)| !edits.contains_key(*key)) {
            while let Some((earlier, value)) = set.next_if(|(edited, _)| *edited < key) {
                edited.push(earlier, value);
            }
            edited.push(key, value);
        }
        set.for_each(|(key, value)| edited.push(key, value));
        edited
    }

    fn entry(&self, &[key, value, end]: &[usize; 3]) -> (&str, &str) {
        (&self.text[key..value], &self.text[value..end])
    }

    fn push(&mut self, key: &str, value: &str) {
        let start = self.text.len();
        self.text.extend([key, value]);
        self.spans.push([start, start + key.len(), self.text.len()]);
    }

    /// Of two values for one key, the later stays.
    fn sorted(mut self) -> Self {
        let key = |&[start, end, _]: &[usize; 3]| &self.text[start..end];
        // Hosts send them sorted.
        if !self.spans.is_sorted_by(|a, b| key(a) < key(b)) {
            self.spans
                .sort_unstable_by(|a, b| key(a).cmp(key(b)).then(b.cmp(a)));
            self.spans.dedup_by(|a, b| key(a) == key(b));
        }
        self
    }
}

impl<K: AsRef<str>, V: AsRef<str>> FromIterator<(K, V)> for Labels {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut labels = Self::default();
        entries
            .into_iter()
            .for_each(|(key, value)| labels.push(key.as_ref(), value.as_ref()));
        labels.sorted()
    }
}

impl PartialEq for Labels {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Serialize for Labels {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

impl fmt::Debug for Labels {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_sorted_and_the_later_value_stays() {
        let labels = Labels::parse(
            serde_json::from_str(r#"{"d":"1","b":"old","\u0061":null,"b":"new"}"#).unwrap(),
        )
        .unwrap();
        assert_eq!(
            Vec::from_iter(labels.iter()),
            [("a", ""), ("b", "new"), ("d", "1")]
        );
        let edits = [
            ("a", None),
            ("c", Some("2")),
            ("d", Some("3")),
            ("e", Some("4")),
        ];
        let edited = labels.edited(
            &edits
                .map(|(key, value)| (key.into(), value.map(str::to_owned)))
                .into(),
        );
        assert_eq!(
            Vec::from_iter(edited.iter()),
            [("b", "new"), ("c", "2"), ("d", "3"), ("e", "4")]
        );
    }
}
