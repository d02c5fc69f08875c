//! `set`: label keys, each with a constant or derived value.

use super::field::Field;
use super::keys;
use super::template::Template;

#[derive(Debug, Default)]
pub struct SetLabels(Vec<(String, Template)>);

impl SetLabels {
    /// For values that have an `.owner` to read.
    pub fn parse(field: &Field) -> Self {
        Self::parse_with(field, |_, _| ())
    }

    pub fn parse_without_owner(field: &Field) -> Self {
        Self::parse_with(field, |value, template| {
            if template.owner_paths().next().is_some() {
                value.problem("`.owner` needs `from`; list the kinds that it stands for");
            }
        })
    }

    fn parse_with(field: &Field, check: fn(&Field, &Template)) -> Self {
        let entry = |(key, value): (&str, Field)| {
            keys::refuse_never_copied(&value, key);
            let key = keys::key(&value, key);
            let template = value.parsed(Template::parse)?;
            check(&value, &template);
            Some((key?, template))
        };
        Self(field.entries().filter_map(entry).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains_key(&self, key: &str) -> bool {
        self.keys().any(|own| own == key)
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(key, _)| key.as_str())
    }

    pub fn templates(&self) -> impl Iterator<Item = &Template> {
        self.0.iter().map(|(_, template)| template)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &Template)> {
        self.keys().zip(self.templates())
    }
}
