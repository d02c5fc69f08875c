//! One document of a file, as JSON.

use std::borrow::Cow;

/// The JSON of a document or of a list's item, and its line.
pub type Located<'a> = (Cow<'a, str>, u64);

pub enum Document<'a> {
    Single(Located<'a>),
    List {
        /// Its `apiVersion` and `kind`, which the items of a `DeploymentList` may leave to it.
        head: (String, String),
        items: Vec<Located<'a>>,
    },
}

/// A custom resource may have a field `items` of its own. It has a name too, and a list has none.
pub fn is_list(kind: &str, has_name: bool) -> bool {
    (kind.is_empty() || kind.ends_with("List")) && !has_name
}
