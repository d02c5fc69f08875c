//! Who read what: the objects to look at again when another changes.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use label_consistency_manifests::Key;

/// Stands for every namespace in the key of a list.
pub const EVERYWHERE: &str = "*";

#[derive(Default)]
pub struct Readers {
    /// What each object's last decision asked for, found or not. An empty name stands for a list.
    reads: HashMap<Rc<Key>, Box<[Rc<Key>]>>,
    readers: HashMap<Rc<Key>, HashSet<Rc<Key>>>,
}

impl Readers {
    pub fn of(&self, key: &Key) -> Vec<Rc<Key>> {
        let list = |namespace| Key::new(&key.group, &key.kind, namespace, "");
        [key, &list(&key.namespace), &list(EVERYWHERE)]
            .into_iter()
            .filter_map(|read| self.readers.get(read))
            .flatten()
            .cloned()
            .collect()
    }

    pub fn set(&mut self, reader: &Rc<Key>, reads: Vec<Key>) {
        self.forget(reader);
        if !reads.is_empty() {
            let reads = reads
                .into_iter()
                .map(|read| self.add(reader, read))
                .collect();
            self.reads.insert(reader.clone(), reads);
        }
    }

    /// Gives the one copy of the key that all its readers share.
    fn add(&mut self, reader: &Rc<Key>, read: Key) -> Rc<Key> {
        let entry = self.readers.entry(Rc::new(read));
        let shared = entry.key().clone();
        entry.or_default().insert(reader.clone());
        shared
    }

    pub fn forget(&mut self, reader: &Key) {
        for read in self.reads.remove(reader).unwrap_or_default() {
            let Some(readers) = self.readers.get_mut(&read) else {
                continue;
            };
            readers.remove(reader);
            if readers.is_empty() {
                self.readers.remove(&read);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_reaches_those_who_read_the_object_or_a_list_of_it() {
        let key = |namespace, name| Key::new("", "Service", namespace, name);
        let mut readers = Readers::default();
        for (reader, read) in [
            ("by-name", key("shop", "web")),
            ("by-list", key("shop", "")),
            ("everywhere", key(EVERYWHERE, "")),
            ("elsewhere", key("bank", "")),
            ("moved-on", key("shop", "web")),
            ("moved-on", key("shop", "db")),
        ] {
            readers.set(&Rc::new(key("shop", reader)), vec![read]);
        }
        let names = Vec::from_iter(
            readers
                .of(&key("shop", "web"))
                .iter()
                .map(|key| key.name.clone()),
        );
        assert_eq!(names, ["by-name", "by-list", "everywhere"]);

        for reader in ["by-name", "by-list", "everywhere", "elsewhere", "moved-on"] {
            readers.forget(&key("shop", reader));
        }
        assert!(readers.reads.is_empty() && readers.readers.is_empty());
    }
}
