//! The inventory as if some objects had the keys that they lack, each with a value of its own. Where
//! such a value arrives, it tells which object's label would have supplied it.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use label_consistency::{Changes, Cluster, LookupError, Object, Query};
use label_consistency_manifests::Key;
use serde_json::json;

use super::study::Study;
use crate::inventory::Shared;

/// A valid label value that nobody would choose.
const MARK: &str = "what-if.label-consistency.";

pub struct WhatIf<'a> {
    study: &'a Study<'a>,
    keys: &'a BTreeSet<&'a str>,
    is_chosen: &'a dyn Fn(&Key) -> bool,
    /// Each object that was asked for, by address, with its stand-in.
    seen: RefCell<HashMap<*const Object<'static>, [Shared; 2]>>,
    /// Those that the inventory lacks, by name.
    namespaces: RefCell<HashMap<String, Shared>>,
    /// By the number in the mark.
    givers: RefCell<Vec<Shared>>,
}

impl<'a> WhatIf<'a> {
    pub fn new(
        study: &'a Study,
        keys: &'a BTreeSet<&str>,
        is_chosen: &'a dyn Fn(&Key) -> bool,
    ) -> Self {
        Self {
            study,
            keys,
            is_chosen,
            seen: RefCell::default(),
            namespaces: RefCell::default(),
            givers: RefCell::default(),
        }
    }

    /// The number of the mark that this value is.
    pub fn mark_in(value: &str) -> Option<usize> {
        value.strip_prefix(MARK)?.parse().ok()
    }

    pub fn giver(&self, mark: usize) -> Option<Shared> {
        self.givers.borrow().get(mark).cloned()
    }

    /// The object itself unless it is chosen.
    pub fn stand_in(&self, object: &Shared) -> Shared {
        let mut seen = self.seen.borrow_mut();
        let [_, stand_in] = seen.entry(Arc::as_ptr(object)).or_insert_with(|| {
            let marked = (self.is_chosen)(&Key::of(object))
                .then(|| self.marked(object))
                .flatten();
            [object.clone(), marked.unwrap_or_else(|| object.clone())]
        });
        stand_in.clone()
    }

    fn marked(&self, object: &Shared) -> Option<Shared> {
        let mut givers = self.givers.borrow_mut();
        let lacks = |key: &&&str| !self.study.has(object, key);
        let mark = |key: &&str| (key.to_string(), Some(format!("{MARK}{}", givers.len())));
        let mut changes = Changes::default();
        changes
            .labels
            .extend(self.keys.iter().filter(lacks).map(mark));
        givers.push(object.clone());
        changes.apply(object).ok().map(Arc::new)
    }

    /// A repository often has no manifest for it, and the fix is to add one.
    fn absent_namespace(&self, name: &str) -> Shared {
        let json = json!({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": name}})
            .to_string();
        let new = || Arc::new(Object::from_json(&json).unwrap_or_default().into_owned());
        self.namespaces
            .borrow_mut()
            .entry(name.into())
            .or_insert_with(new)
            .clone()
    }
}

impl Cluster for WhatIf<'_> {
    fn get(&self, query: &Query, name: &str) -> Result<Shared, LookupError> {
        let is_chosen_namespace = || {
            query.kind == "Namespace"
                && (self.is_chosen)(&Key::new(query.group(), query.kind, "", name))
        };
        let object = match self.study.inventory.get(query, name) {
            Err(LookupError::NotFound) if is_chosen_namespace() => self.absent_namespace(name),
            found => found?,
        };
        Ok(self.stand_in(&object))
    }

    fn list(&self, query: &Query) -> Result<Vec<Shared>, LookupError> {
        self.study.inventory.list(query)
    }

    fn has_cache(&self) -> bool {
        false
    }
}
