//! A live cluster for commands that only read: each kind is listed once, when it is first needed.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::{Result, anyhow};
use indicatif::{ProgressBar, ProgressFinish};
use label_consistency::{ApiKind, Cluster, Labels, LookupError, Object, Query, unstable};
use label_consistency_manifests::Store;
use tokio::runtime::Runtime;

use super::api::{self, Api};
use super::discovery::Served;
use crate::args::{Connection, Filter};
use crate::{selection, terminal};

pub struct Live {
    pub api: Api,
    /// `None` for all.
    pub namespace: Option<String>,
    store: RefCell<Store>,
    /// Single objects from outside `namespace`.
    fetched: RefCell<Store>,
    listed: RefCell<BTreeMap<ApiKind, Result<(), LookupError>>>,
    /// The kinds that RBAC has refused to list.
    forbidden: RefCell<BTreeSet<ApiKind>>,
    runtime: Runtime,
}

impl Live {
    pub fn connect(connection: &Connection, filter: &Filter) -> Result<Self> {
        let runtime = Runtime::new()?;
        let api = runtime.block_on(Api::connect(connection))?;
        Ok(Self {
            namespace: filter.namespace_in(&api.client),
            api,
            store: RefCell::default(),
            fetched: RefCell::default(),
            listed: RefCell::default(),
            forbidden: RefCell::default(),
            runtime,
        })
    }

    pub fn wait<T>(&self, request: impl Future<Output = T>) -> T {
        self.runtime.block_on(request)
    }

    /// Lists the kind, unless that has been done.
    pub fn load(&self, kind: &Served) -> Result<(), LookupError> {
        if let Some(result) = self.listed.borrow().get(&kind.kind) {
            return result.clone();
        }
        let result = match self.wait(self.list_all(kind)) {
            Ok(objects) => {
                let mut store = self.store.borrow_mut();
                objects
                    .into_iter()
                    .for_each(|object| drop(store.insert(object)));
                Ok(())
            }
            Err(error) => {
                if api::status(&error) == Some(403) {
                    self.forbidden.borrow_mut().insert(kind.kind.clone());
                }
                Err(api::lookup_error(&error))
            }
        };
        self.listed
            .borrow_mut()
            .insert(kind.kind.clone(), result.clone());
        result
    }

    async fn list_all(&self, kind: &Served) -> Result<Vec<Arc<Object<'static>>>> {
        let spinner = ProgressBar::new_spinner()
            .with_message(format!("listing {}", kind.kind.plural))
            .with_finish(ProgressFinish::AndClear);
        let read = |json: &str| {
            spinner.inc(1);
            Ok(Arc::new(unstable::into_subject(kind.object(json)?)))
        };
        match (self.namespace.as_deref(), &*kind.kind.kind) {
            // Someone who is confined to a namespace may get it, but not list them all.
            (Some(name), "Namespace") => Ok(vec![read(&self.api.get(kind, "", name).await?)?]),
            // A NetworkPolicy can select the Pods of any namespace.
            (own @ Some(_), "NetworkPolicy") => match self.api.list(kind, None, None, read).await {
                Err(error) if api::status(&error) == Some(403) => {
                    terminal::warning(selection::HIDDEN_POLICIES);
                    self.api.list(kind, own, None, read).await
                }
                result => result,
            },
            (namespace, _) => self.api.list(kind, namespace, None, read).await,
        }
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

    /// Every kind that was asked for, whether or not it could be listed.
    pub fn wanted_kinds(&self) -> BTreeSet<ApiKind> {
        self.listed.borrow().keys().cloned().collect()
    }

    pub fn objects(&self, kind: &Served) -> Vec<Arc<Object<'static>>> {
        self.store
            .borrow()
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
        Some(
            self.store
                .borrow()
                .find("", "Namespace", "", name)?
                .labels
                .clone(),
        )
    }

    /// For a kind of which nothing more is needed. It is not kept.
    pub fn metadata_of(&self, kind: &Served) -> Result<Vec<Arc<Object<'static>>>> {
        let kind = Served {
            is_metadata_only: true,
            ..kind.clone()
        };
        let read = |json: &str| Ok(Arc::new(unstable::into_subject(kind.object(json)?)));
        self.wait(self.api.list(&kind, self.namespace.as_deref(), None, read))
    }

    fn fetch(&self, query: &Query, name: &str) -> Result<Arc<Object<'static>>, LookupError> {
        let kind = self.served(query)?;
        if let Some(known) =
            self.fetched
                .borrow()
                .find(query.group(), query.kind, query.namespace, name)
        {
            return Ok(known.clone());
        }
        let json = self.wait(self.api.get(kind, query.namespace, name));
        let object = json.and_then(|json| Ok(kind.object(&json)?.into_owned()));
        let object = Arc::new(object.map_err(|error| api::lookup_error(&error))?);
        self.fetched.borrow_mut().insert(object.clone());
        Ok(object)
    }

    fn served(&self, query: &Query) -> Result<&Served, LookupError> {
        self.api
            .find(query.group(), query.kind)
            .filter(|kind| !kind.is_namespaced || !query.namespace.is_empty())
            .ok_or(LookupError::NotServed)
    }
}

/// The cluster as it was when each kind was listed.
impl Cluster for Live {
    fn get(&self, query: &Query, name: &str) -> Result<Arc<Object<'static>>, LookupError> {
        let kind = self.served(query)?;
        // A profile's link can lead out of the one namespace that is listed.
        let only = self.namespace.as_deref().filter(|_| kind.is_namespaced);
        if only.is_some_and(|only| only != query.namespace) {
            return self.fetch(query, name);
        }
        self.load(kind)?;
        self.store.borrow().get(query, name)
    }

    fn list(&self, query: &Query) -> Result<Vec<Arc<Object<'static>>>, LookupError> {
        self.load(self.served(query)?)?;
        self.store.borrow().list(query)
    }

    fn has_cache(&self) -> bool {
        false
    }
}
