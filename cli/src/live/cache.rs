//! A live cluster: each kind is listed once, when it is first needed, and kept in memory.

use std::cell::{Cell, Ref, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use anyhow::{Result, anyhow};
use indicatif::ProgressBar;
use label_consistency::{ApiKind, Cluster, Labels, LookupError, Object, Query, unstable};
use label_consistency_manifests::{Key, Store};

use super::api::{self, Api};
use super::discovery::Served;
use crate::args::Filter;
use crate::selection::{self, Selections};
use crate::terminal;

pub struct Live {
    pub api: Api,
    /// `None` for all.
    pub namespace: Option<String>,
    store: RefCell<Store>,
    listed: RefCell<BTreeMap<ApiKind, Result<(), LookupError>>>,
    /// The kinds that RBAC has refused to list.
    forbidden: RefCell<BTreeSet<ApiKind>>,
    /// Objects that still name this program among their field managers.
    claimed: RefCell<HashSet<Key>>,
    /// Whether the NetworkPolicies of other namespaces may be listed.
    sees_all_policies: Cell<bool>,
}

impl Live {
    pub fn new(api: Api, filter: &Filter) -> Self {
        let namespace = (!filter.all_namespaces).then(|| {
            filter
                .namespace
                .clone()
                .unwrap_or_else(|| api.client.default_namespace().into())
        });
        Self {
            api,
            namespace,
            store: RefCell::default(),
            listed: RefCell::default(),
            forbidden: RefCell::default(),
            claimed: RefCell::default(),
            sees_all_policies: Cell::new(true),
        }
    }

    pub fn kinds(&self) -> Vec<ApiKind> {
        self.api
            .served
            .iter()
            .map(|served| served.kind.clone())
            .collect()
    }

    /// Where the kind is listed and watched. A NetworkPolicy can select the Pods of any namespace.
    pub fn namespace_of(&self, kind: &Served) -> Option<&str> {
        self.namespace
            .as_deref()
            .filter(|_| kind.kind.kind != "NetworkPolicy" || !self.sees_all_policies.get())
    }

    /// Lists the kind, unless that has been done.
    pub fn load(&self, kind: &Served) -> Result<(), LookupError> {
        if let Some(result) = self.listed.borrow().get(&kind.kind) {
            return result.clone();
        }
        let spinner =
            ProgressBar::new_spinner().with_message(format!("listing {}", kind.kind.plural));
        let keep = |json: &str| {
            spinner.inc(1);
            self.keep(kind, json).map(drop)
        };
        let mut result = match self.namespace_of(kind) {
            // Someone who is confined to a namespace may get it, but not list them all.
            Some(name) if kind.kind.kind == "Namespace" => {
                self.api.get(kind, "", name).and_then(|json| keep(&json))
            }
            namespace => self.api.list(kind, namespace, keep),
        };
        if self.namespace_of(kind) != self.namespace.as_deref()
            && result.as_ref().err().and_then(api::status) == Some(403)
        {
            terminal::warning(
                "the NetworkPolicies of other namespaces may not be listed, so a `selection-change` in one goes unnoticed",
            );
            self.sees_all_policies.set(false);
            result = self.api.list(kind, self.namespace_of(kind), keep);
        }
        spinner.finish_and_clear();
        let result = result.map_err(|error| {
            if api::status(&error) == Some(403) {
                self.forbidden.borrow_mut().insert(kind.kind.clone());
            }
            api::lookup_error(&error)
        });
        self.listed
            .borrow_mut()
            .insert(kind.kind.clone(), result.clone());
        result
    }

    /// The same, for a kind that the command cannot do without.
    pub fn require(&self, kind: &Served) -> Result<()> {
        self.load(kind).map_err(|error| match error {
            LookupError::Other(cause) => anyhow!("cannot list {}: {cause}", kind.kind.plural),
            _ => anyhow!("cannot list {}: not found", kind.kind.plural),
        })
    }

    /// Whether a list has failed for another reason than RBAC.
    pub fn has_broken_list(&self) -> bool {
        self.listed
            .borrow()
            .iter()
            .any(|(kind, result)| result.is_err() && !self.forbidden.borrow().contains(kind))
    }

    /// Lets the next use of each kind that could not be listed try again.
    pub fn forget_failures(&self) {
        self.listed.borrow_mut().retain(|_, result| result.is_ok());
    }

    pub fn loaded_kinds(&self) -> BTreeSet<ApiKind> {
        self.listed
            .borrow()
            .iter()
            .filter(|(_, result)| result.is_ok())
            .map(|(kind, _)| kind.clone())
            .collect()
    }

    /// Every kind that was asked for, whether or not it could be listed.
    pub fn wanted_kinds(&self) -> BTreeSet<ApiKind> {
        self.listed.borrow().keys().cloned().collect()
    }

    /// Stores an object that the API server sent.
    pub fn keep(&self, kind: &Served, json: &str) -> Result<Arc<Object<'static>>> {
        let object = kind.object(json)?;
        let manager = format!(r#""manager":"{}""#, unstable::FIELD_MANAGER);
        if object
            .field(&["metadata", "managedFields"])
            .is_some_and(|entries| entries.get().contains(&manager))
        {
            self.claimed.borrow_mut().insert(Key::of(&object));
        } else {
            self.claimed.borrow_mut().remove(&Key::of(&object));
        }
        let object = Arc::new(unstable::into_subject(object));
        self.insert(object.clone());
        Ok(object)
    }

    /// Stores an object that the API server need not have.
    pub fn insert(&self, object: Arc<Object<'static>>) {
        self.store.borrow_mut().insert(object);
    }

    pub fn forget(&self, key: &Key) {
        self.store.borrow_mut().remove(key);
        self.claimed.borrow_mut().remove(key);
    }

    pub fn is_claimed(&self, key: &Key) -> bool {
        self.claimed.borrow().contains(key)
    }

    pub fn store(&self) -> Ref<'_, Store> {
        self.store.borrow()
    }

    pub fn stored(&self, key: &Key) -> Option<Arc<Object<'static>>> {
        self.store()
            .find(&key.group, &key.kind, &key.namespace, &key.name)
            .cloned()
    }

    pub fn objects(&self, kind: &Served) -> Vec<Arc<Object<'static>>> {
        self.store()
            .of_kind(&kind.kind.group, &kind.kind.kind)
            .cloned()
            .collect()
    }

    pub fn require_namespaces(&self) -> Result<()> {
        self.api
            .find("", "Namespace")
            .into_iter()
            .try_for_each(|kind| self.require(kind))
    }

    pub fn namespace_labels(&self, name: &str) -> Option<Labels> {
        self.load(self.api.find("", "Namespace")?).ok()?;
        Some(self.store().find("", "Namespace", "", name)?.labels.clone())
    }

    /// `unlisted` says what a kind that cannot be listed means.
    pub fn selections(&self, unlisted: impl Fn(anyhow::Error) -> Result<()>) -> Result<Selections> {
        let kinds: Vec<&Served> = selection::KINDS
            .iter()
            .filter_map(|(group, kind, _)| self.api.find(group, kind))
            .collect();
        kinds
            .iter()
            .try_for_each(|kind| self.require(kind).or_else(&unlisted))?;
        Ok(Selections::among(
            &kinds
                .iter()
                .flat_map(|kind| self.objects(kind))
                .collect::<Vec<_>>(),
        ))
    }

    fn fetch(&self, query: &Query, name: &str) -> Result<Arc<Object<'static>>, LookupError> {
        let kind = self.served(query)?;
        let json = self.api.get(kind, query.namespace, name);
        let object = json.and_then(|json| Ok(kind.object(&json)?.into_owned()));
        object
            .map(Arc::new)
            .map_err(|error| api::lookup_error(&error))
    }

    fn served(&self, query: &Query) -> Result<&Served, LookupError> {
        self.api
            .find(query.group(), query.kind)
            .filter(|kind| !kind.is_namespaced || !query.namespace.is_empty())
            .ok_or(LookupError::NotServed)
    }
}

impl Cluster for Live {
    fn get(&self, query: &Query, name: &str) -> Result<Arc<Object<'static>>, LookupError> {
        if !query.fresh {
            return Snapshot(self).get(query, name);
        }
        self.fetch(query, name)
    }

    fn list(&self, query: &Query) -> Result<Vec<Arc<Object<'static>>>, LookupError> {
        self.load(self.served(query)?)?;
        self.store().list(query)
    }
}

/// A live cluster as it was when each kind was listed.
pub struct Snapshot<'a>(pub &'a Live);

impl Cluster for Snapshot<'_> {
    fn get(&self, query: &Query, name: &str) -> Result<Arc<Object<'static>>, LookupError> {
        let kind = self.0.served(query)?;
        // A profile's link can lead out of the one namespace that is listed.
        if kind.is_namespaced
            && self
                .0
                .namespace_of(kind)
                .is_some_and(|only| only != query.namespace)
        {
            return self.0.fetch(query, name);
        }
        self.0.load(kind)?;
        self.0.store().get(query, name)
    }

    fn list(&self, query: &Query) -> Result<Vec<Arc<Object<'static>>>, LookupError> {
        self.0.list(query)
    }

    fn has_cache(&self) -> bool {
        false
    }
}
