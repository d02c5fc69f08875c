//! Objects in memory, as a cluster to look things up in.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use label_consistency::{Cluster, LookupError, Object, Query, unstable};

use crate::mentions::Mentions;

/// Names an object in all its versions.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Key {
    pub group: String,
    pub kind: String,
    pub namespace: String,
    pub name: String,
}

impl Key {
    pub fn new(group: &str, kind: &str, namespace: &str, name: &str) -> Self {
        Self {
            group: group.into(),
            kind: kind.into(),
            namespace: namespace.into(),
            name: name.into(),
        }
    }

    pub fn of(object: &Object) -> Self {
        Self::new(
            object.group(),
            &object.kind,
            &object.namespace,
            &object.name,
        )
    }
}

type ByName<T> = BTreeMap<String, T>;

/// By group, kind, namespace and name, so that a lookup allocates nothing.
#[derive(Default)]
pub struct Store(ByName<ByName<ByName<List>>>);

/// The objects of one kind in one namespace.
#[derive(Default)]
struct List {
    objects: ByName<Arc<Object<'static>>>,
    /// Built when it is first needed.
    mentions: OnceLock<Mentions>,
}

impl List {
    fn insert(
        &mut self,
        name: String,
        object: Arc<Object<'static>>,
    ) -> Option<Arc<Object<'static>>> {
        let earlier = self.remove(&name);
        if let Some(mentions) = self.mentions.get_mut() {
            mentions.insert(&object);
        }
        self.objects.insert(name, object);
        earlier
    }

    fn remove(&mut self, name: &str) -> Option<Arc<Object<'static>>> {
        let object = self.objects.remove(name)?;
        if let Some(mentions) = self.mentions.get_mut() {
            mentions.remove(&object);
        }
        Some(object)
    }

    fn mentioning(&self, strings: &[String]) -> Vec<Arc<Object<'static>>> {
        if strings.is_empty() {
            return self.objects.values().cloned().collect();
        }
        let mentions = self.mentions.get_or_init(|| {
            let mut mentions = Mentions::default();
            self.objects
                .values()
                .for_each(|object| mentions.insert(object));
            mentions
        });
        let names = mentions.any_of(strings).into_iter();
        names
            .filter_map(|name| self.objects.get(name))
            .cloned()
            .collect()
    }
}

impl Store {
    /// Gives back an earlier object of the same name.
    pub fn insert(&mut self, object: Arc<Object<'static>>) -> Option<Arc<Object<'static>>> {
        let Key {
            group,
            kind,
            namespace,
            name,
        } = Key::of(&object);
        self.0
            .entry(group)
            .or_default()
            .entry(kind)
            .or_default()
            .entry(namespace)
            .or_default()
            .insert(name, object)
    }

    pub fn remove(&mut self, key: &Key) {
        if let Some(namespaces) = self
            .0
            .get_mut(&key.group)
            .and_then(|kinds| kinds.get_mut(&key.kind))
            && let Some(list) = namespaces.get_mut(&key.namespace)
        {
            list.remove(&key.name);
            if list.objects.is_empty() {
                namespaces.remove(&key.namespace);
            }
        }
    }

    pub fn find(
        &self,
        group: &str,
        kind: &str,
        namespace: &str,
        name: &str,
    ) -> Option<&Arc<Object<'static>>> {
        self.0
            .get(group)?
            .get(kind)?
            .get(namespace)?
            .objects
            .get(name)
    }

    pub fn in_namespace(
        &self,
        group: &str,
        kind: &str,
        namespace: &str,
    ) -> impl Iterator<Item = &Arc<Object<'static>>> + use<'_> {
        let list = self
            .0
            .get(group)
            .and_then(|kinds| kinds.get(kind)?.get(namespace));
        list.into_iter().flat_map(|list| list.objects.values())
    }

    pub fn of_kind(
        &self,
        group: &str,
        kind: &str,
    ) -> impl Iterator<Item = &Arc<Object<'static>>> + use<'_> {
        self.0
            .get(group)
            .and_then(|kinds| kinds.get(kind))
            .into_iter()
            .flat_map(BTreeMap::values)
            .flat_map(|list| list.objects.values())
    }
}

impl Cluster for Store {
    fn get(&self, query: &Query, name: &str) -> Result<Arc<Object<'static>>, LookupError> {
        let in_namespace = |namespace| self.find(query.group(), query.kind, namespace, name);
        in_namespace(query.namespace)
            .or_else(|| in_namespace(""))
            .cloned()
            .ok_or(LookupError::NotFound)
    }

    fn list(&self, query: &Query) -> Result<Vec<Arc<Object<'static>>>, LookupError> {
        let list = self
            .0
            .get(query.group())
            .and_then(|kinds| kinds.get(query.kind)?.get(query.namespace));
        Ok(list
            .map(|list| list.mentioning(unstable::mentioning(query)))
            .unwrap_or_default())
    }

    fn has_cache(&self) -> bool {
        false
    }
}

impl FromIterator<Arc<Object<'static>>> for Store {
    fn from_iter<I: IntoIterator<Item = Arc<Object<'static>>>>(objects: I) -> Self {
        let mut store = Self::default();
        objects
            .into_iter()
            .filter(|object| !object.name.is_empty())
            .for_each(|object| drop(store.insert(object)));
        store
    }
}
