//! The objects of one kind in memory, and what each event changes about them.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use kube::runtime::reflector::{self, ObjectRef};
use kube::runtime::watcher::Event;
use label_consistency::{Cluster, LookupError, Object, Query};
use label_consistency_manifests::{Key, Store};
use tokio::sync::watch;
use tokio::time::Instant;

use super::kept::Kept;
use crate::live::discovery::Served;
use crate::selection::Selections;

pub struct Reflection {
    pub kind: Arc<Served>,
    pub state: watch::Sender<State>,
    /// Whether its watch has delivered since it last broke.
    pub is_current: Cell<bool>,
    /// When its last list began.
    pub listed_at: Cell<Instant>,
    writer: RefCell<reflector::store::Writer<Kept>>,
    store: reflector::Store<Kept>,
    /// The reflector knows objects only by name. This is built once a namespace's are asked for.
    index: RefCell<Option<Store>>,
    /// By namespace, or under `None` for all of them.
    selections: RefCell<HashMap<Option<String>, Rc<Selections>>>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum State {
    Listing,
    Listed,
    /// It was never listed, for this reason.
    Failed(String),
    /// Its CRD was deleted.
    Gone,
}

/// Only what is kept of an object can change.
pub enum Change {
    Listed(Key),
    Edited(Key),
    Deleted(Key),
    /// Only this program's entry has appeared among its field managers.
    Claimed(Key),
}

impl Reflection {
    pub fn new(kind: Arc<Served>) -> Self {
        let (store, writer) = reflector::store();
        Self {
            kind,
            state: watch::Sender::new(State::Listing),
            is_current: Cell::new(false),
            listed_at: Cell::new(Instant::now()),
            writer: RefCell::new(writer),
            store,
            index: RefCell::default(),
            selections: RefCell::default(),
        }
    }

    pub fn key(&self, namespace: &str, name: &str) -> Key {
        Key::new(&self.kind.kind.group, &self.kind.kind.kind, namespace, name)
    }

    pub fn get(&self, namespace: &str, name: &str) -> Option<Arc<Kept>> {
        self.store.get(&ObjectRef::new(name).within(namespace))
    }

    pub fn list(&self, query: &Query) -> Result<Vec<Arc<Object<'static>>>, LookupError> {
        self.with_index(|index| index.list(query))
    }

    pub fn selections(&self, namespace: Option<&str>) -> Rc<Selections> {
        let (group, kind) = (&self.kind.kind.group, &self.kind.kind.kind);
        let build = |index: &Store| match namespace {
            Some(namespace) => Selections::among(index.in_namespace(group, kind, namespace)),
            None => Selections::among(index.of_kind(group, kind)),
        };
        let mut built = self.selections.borrow_mut();
        let entry = built.entry(namespace.map(str::to_owned));
        entry
            .or_insert_with(|| Rc::new(self.with_index(build)))
            .clone()
    }

    fn with_index<T>(&self, read: impl FnOnce(&Store) -> T) -> T {
        let build = || {
            self.store
                .state()
                .iter()
                .map(|kept| kept.shared())
                .collect()
        };
        read(self.index.borrow_mut().get_or_insert_with(build))
    }

    pub fn apply(&self, event: &Event<Kept>) -> Vec<Change> {
        let write = || self.writer.borrow_mut().apply_watcher_event(event);
        match event {
            Event::Init => {
                self.listed_at.set(Instant::now());
                write();
                Vec::new()
            }
            Event::InitApply(_) => {
                write();
                Vec::new()
            }
            Event::InitDone => {
                let before = self.store.state();
                write();
                self.changes_since(&before)
            }
            Event::Apply(after) => {
                let before = self.get(&after.namespace, &after.name);
                if before
                    .as_ref()
                    .is_some_and(|before| after.is_older_than(before))
                {
                    return Vec::new();
                }
                write();
                Vec::from_iter(self.compare(before.as_deref(), after, Change::Edited))
            }
            Event::Delete(gone) => {
                write();
                vec![self.deleted(gone)]
            }
        }
    }

    fn changes_since(&self, before: &[Arc<Kept>]) -> Vec<Change> {
        let mut earlier: HashMap<_, &Kept> = before
            .iter()
            .map(|kept| ((kept.namespace.as_str(), kept.name.as_str()), &**kept))
            .collect();
        let now = self.store.state();
        let mut changes = Vec::new();
        for after in &now {
            let before = earlier.remove(&(after.namespace.as_str(), after.name.as_str()));
            changes.extend(self.compare(before, after, Change::Listed));
        }
        changes.extend(earlier.into_values().map(|gone| self.deleted(gone)));
        changes
    }

    fn compare(
        &self,
        before: Option<&Kept>,
        after: &Kept,
        change: fn(Key) -> Change,
    ) -> Option<Change> {
        let key = || self.key(&after.namespace, &after.name);
        if let Some(before) = before.filter(|before| before.reads_like(after)) {
            return (after.is_claimed && !before.is_claimed).then(|| Change::Claimed(key()));
        }
        if let Some(index) = &mut *self.index.borrow_mut() {
            index.insert(after.shared());
        }
        self.forget_selections(&after.namespace);
        Some(change(key()))
    }

    fn deleted(&self, gone: &Kept) -> Change {
        let key = self.key(&gone.namespace, &gone.name);
        if let Some(index) = &mut *self.index.borrow_mut() {
            index.remove(&key);
        }
        self.forget_selections(&gone.namespace);
        Change::Deleted(key)
    }

    fn forget_selections(&self, namespace: &str) {
        let mut built = self.selections.borrow_mut();
        built.remove(&None);
        built.remove(&Some(namespace.to_owned()));
    }
}

#[cfg(test)]
mod tests {
    use label_consistency::{ApiKind, Settings};
    use serde_json::json;

    use super::*;

    fn deployments() -> Reflection {
        let kind = ApiKind {
            group: "apps".into(),
            kind: "Deployment".into(),
            plural: "deployments".into(),
            versions: vec!["v1".into()],
        };
        Reflection::new(Arc::new(Served {
            kind,
            is_namespaced: true,
            is_patchable: true,
            short_names: Vec::new(),
            is_metadata_only: false,
        }))
    }

    /// The status differs in every version.
    fn kept(name: &str, version: u32, team: &str) -> Kept {
        let settings = Settings::from_json(r#"{"rules": [{"labels": ["team"]}]}"#).unwrap();
        let metadata =
            json!({"name": name, "resourceVersion": version.to_string(), "labels": {"team": team}});
        let object = json!({"metadata": metadata, "status": {"replicas": version}});
        Kept::read(&settings, &deployments().kind, &object.to_string()).unwrap()
    }

    fn changes(reflection: &Reflection, events: &[Event<Kept>]) -> String {
        let describe = |change| match change {
            Change::Listed(key) => format!("listed {}", key.name),
            Change::Edited(key) => format!("edited {}", key.name),
            Change::Deleted(key) => format!("deleted {}", key.name),
            Change::Claimed(key) => format!("claimed {}", key.name),
        };
        let all = events.iter().flat_map(|event| reflection.apply(event));
        Vec::from_iter(all.map(describe)).join(", ")
    }

    #[test]
    fn only_a_newer_version_that_reads_differently_is_a_change() {
        let reflection = deployments();
        for (version, team, expected) in [
            (1, "a", "edited web"),
            (3, "a", ""),
            (2, "b", ""),
            (4, "b", "edited web"),
        ] {
            let event = Event::Apply(kept("web", version, team));
            assert_eq!(
                changes(&reflection, &[event]),
                expected,
                "version {version}"
            );
        }
    }

    #[test]
    fn a_second_list_shows_what_was_missed() {
        let reflection = deployments();
        changes(
            &reflection,
            &["same", "moved", "gone"].map(|name| Event::Apply(kept(name, 1, "a"))),
        );
        let list = [
            Event::Init,
            Event::InitApply(kept("same", 2, "a")),
            Event::InitApply(kept("moved", 2, "b")),
            Event::InitDone,
        ];
        assert_eq!(changes(&reflection, &list), "listed moved, deleted gone");
    }
}
