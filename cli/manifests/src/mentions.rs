//! Which of a list's objects hold a string. Without it, each Service would look through every
//! workload of its namespace.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use label_consistency::Object;

/// The hash of each string, with the name of an object that holds it.
#[derive(Default)]
pub struct Mentions(BTreeSet<(u64, Arc<str>)>);

impl Mentions {
    pub fn insert(&mut self, object: &Object) {
        self.0.extend(entries(object));
    }

    pub fn remove(&mut self, object: &Object) {
        for entry in entries(object) {
            self.0.remove(&entry);
        }
    }

    /// At least the names of those that hold one of the strings.
    pub fn any_of(&self, strings: &[String]) -> BTreeSet<&str> {
        let holders = |wanted: u64| {
            let from_there = self.0.range((wanted, Arc::from(""))..);
            from_there
                .take_while(move |(hash, _)| *hash == wanted)
                .map(|(_, name)| &**name)
        };
        strings
            .iter()
            .map(|text| hash(text))
            .flat_map(holders)
            .collect()
    }
}

fn entries(object: &Object) -> Vec<(u64, Arc<str>)> {
    let name = Arc::<str>::from(&*object.name);
    let tree = serde_json::to_value(object).unwrap_or_default();
    let (mut pending, mut entries) = (vec![&tree], Vec::new());
    while let Some(value) = pending.pop() {
        let fields = value.as_object().into_iter().flatten();
        let strings = fields
            .clone()
            .map(|(key, _)| key.as_str())
            .chain(value.as_str());
        entries.extend(strings.map(|text| (hash(text), name.clone())));
        pending.extend(fields.map(|(_, field)| field));
        pending.extend(value.as_array().into_iter().flatten());
    }
    entries
}

fn hash(text: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_follows_the_objects() {
        let web = r#"{"metadata": {"name": "web"}, "spec": {"volumes": [{"claim": "\u0061"}]}}"#;
        let db = r#"{"metadata": {"name": "db", "labels": {"a": "b"}}}"#;
        let [web, db] = [web, db].map(|json| Object::from_json(json).unwrap());
        let mut mentions = Mentions::default();
        mentions.insert(&web);
        mentions.insert(&db);
        let holders = |mentions: &Mentions, text: &str| {
            Vec::from_iter(mentions.any_of(&[text.into()])).join(" ")
        };
        assert_eq!(
            ["a", "b", "c"].map(|text| holders(&mentions, text)),
            ["db web", "db", ""]
        );
        mentions.remove(&db);
        assert_eq!(["a", "b"].map(|text| holders(&mentions, text)), ["web", ""]);
    }
}
