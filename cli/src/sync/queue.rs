//! The objects to look at, and which of them to look at again when another changes.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use label_consistency::{Cluster, LookupError, Object, Query};
use label_consistency_manifests::Key;

#[derive(Default)]
pub struct Queue {
    pending: BTreeSet<(u8, Key)>,
    /// What each object's last decision asked for, found or not. An empty name stands for a list.
    reads: HashMap<Key, Vec<Key>>,
    readers: HashMap<Key, HashSet<Key>>,
}

impl Queue {
    pub fn len(&self) -> usize {
        self.pending.len()
    }

    pub fn push(&mut self, key: Key) {
        // Owners first, so that their children are written once.
        let rank = match key.kind.as_str() {
            "Deployment" | "StatefulSet" | "DaemonSet" | "CronJob" => 1,
            "ReplicaSet" | "Job" => 2,
            "Pod"
            | "PersistentVolumeClaim"
            | "HorizontalPodAutoscaler"
            | "VerticalPodAutoscaler"
            | "PodDisruptionBudget"
            | "Service" => 3,
            "Ingress" | "PersistentVolume" => 4,
            _ => 0,
        };
        self.pending.insert((rank, key));
    }

    pub fn pop(&mut self) -> Option<Key> {
        self.pending.pop_first().map(|(_, key)| key)
    }

    pub fn push_readers_of(&mut self, key: &Key) {
        let its_list = Key::new(&key.group, &key.kind, &key.namespace, "");
        for read in [key, &its_list] {
            for reader in self.readers.get(read).cloned().unwrap_or_default() {
                self.push(reader);
            }
        }
    }

    pub fn set_reads(&mut self, reader: &Key, reads: Vec<Key>) {
        for read in self.reads.remove(reader).unwrap_or_default() {
            if self
                .readers
                .get_mut(&read)
                .is_some_and(|readers| readers.remove(reader) && readers.is_empty())
            {
                self.readers.remove(&read);
            }
        }
        for read in &reads {
            self.readers
                .entry(read.clone())
                .or_default()
                .insert(reader.clone());
        }
        if !reads.is_empty() {
            self.reads.insert(reader.clone(), reads);
        }
    }
}

/// A cluster that notes what it is asked for.
pub struct Recording<'a> {
    pub cluster: &'a dyn Cluster,
    pub is_namespaced: &'a dyn Fn(&Query) -> bool,
    pub reads: RefCell<Vec<Key>>,
}

impl Cluster for Recording<'_> {
    fn get(&self, query: &Query, name: &str) -> Result<Arc<Object<'static>>, LookupError> {
        let namespace = if (self.is_namespaced)(query) {
            query.namespace
        } else {
            ""
        };
        self.reads
            .borrow_mut()
            .push(Key::new(query.group(), query.kind, namespace, name));
        self.cluster.get(query, name)
    }

    fn list(&self, query: &Query) -> Result<Vec<Arc<Object<'static>>>, LookupError> {
        self.reads
            .borrow_mut()
            .push(Key::new(query.group(), query.kind, query.namespace, ""));
        self.cluster.list(query)
    }

    fn has_cache(&self) -> bool {
        self.cluster.has_cache()
    }
}
