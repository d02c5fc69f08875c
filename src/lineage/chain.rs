//! An object's chain of ancestors, read only as far as someone asks.

use super::parent::{self, Parent, Position};
use super::reader::Reader;
use super::unread::Unread;
use crate::kubernetes::label_set::Labels;
use crate::kubernetes::object::{Object, Shared};

pub const MAX_ANCESTORS: usize = 8;

#[derive(Clone)]
pub struct Ancestor {
    pub object: Shared,
    /// How often the chain has gone from an ancestor to its scale target to get here.
    pub scale_hops: usize,
}

/// A parent that was not read, and so hides all that lies above it.
#[derive(Clone)]
pub struct UnreadParent {
    /// The index that it would have had among the ancestors.
    pub depth: usize,
    pub scale_hops: usize,
    pub cause: Unread,
}

pub struct Chain<'a> {
    reader: &'a Reader<'a>,
    object: &'a Object<'a>,
    /// The possible parents of the farthest ancestor so far.
    next: Vec<Parent<'a>>,
    /// That ancestor's namespace, once a link has led out of the object's own.
    other_namespace: Option<String>,
    /// Nearest first.
    pub ancestors: Vec<Ancestor>,
    pub unread: Vec<UnreadParent>,
}

impl<'a> Chain<'a> {
    pub fn of(reader: &'a Reader<'a>, object: &'a Object<'a>) -> Self {
        Self::with_labels(reader, object, &object.labels)
    }

    /// `labels` stand in for the object's own where a link tests them.
    pub fn with_labels(reader: &'a Reader<'a>, object: &'a Object<'a>, labels: &Labels) -> Self {
        let next = parent::candidates(reader.settings, object, labels, Position::Start);
        Self {
            reader,
            object,
            next,
            other_namespace: None,
            ancestors: Vec::new(),
            unread: Vec::new(),
        }
    }

    /// The chain of an object that does not exist yet, and whose parent will be `parent`.
    pub fn below(reader: &'a Reader<'a>, object: &'a Object<'a>, parent: Shared) -> Self {
        let mut chain = Self {
            reader,
            object,
            next: Vec::new(),
            other_namespace: None,
            ancestors: Vec::new(),
            unread: Vec::new(),
        };
        chain.push(parent, 0, Position::Owner);
        chain
    }

    /// The index of the nearest ancestor that `wanted` accepts. Nothing beyond it is read.
    pub fn find(&mut self, wanted: &dyn Fn(&Object) -> bool) -> Option<usize> {
        let mut depth = 0;
        loop {
            if depth == self.ancestors.len() {
                self.read_parent(|_, _| ());
            }
            if wanted(&self.ancestors.get(depth)?.object) {
                return Some(depth);
            }
            depth += 1;
        }
    }

    pub fn into_objects(self) -> Vec<Shared> {
        self.ancestors
            .into_iter()
            .map(|ancestor| ancestor.object)
            .collect()
    }

    /// Reads it to its end, and shows `note` each link that is tried.
    pub fn trace(mut self, mut note: impl FnMut(&Parent, &Result<Shared, Unread>)) {
        while !self.next.is_empty() {
            self.read_parent(&mut note);
        }
    }

    fn read_parent(&mut self, mut note: impl FnMut(&Parent, &Result<Shared, Unread>)) {
        let depth = self.ancestors.len();
        for candidate in std::mem::take(&mut self.next) {
            // The object's own target is simply its parent. Only an ancestor's counts as a hop.
            let scale_hops = match (self.ancestors.last(), &candidate) {
                (None, _) => 0,
                (Some(child), Parent::Target(_)) => child.scale_hops + 1,
                (Some(child), _) => child.scale_hops,
            };
            let result = self.read(&candidate);
            note(&candidate, &result);
            let cause = match result {
                Ok(parent) => {
                    if let Some(namespace) = candidate.namespace() {
                        self.other_namespace = Some(namespace.to_owned());
                    }
                    return self.push(parent, scale_hops, candidate.position());
                }
                Err(cause) => cause,
            };
            // A profile's link only guesses at an owner, so the next link may know better.
            let tries_next = matches!((&candidate, &cause), (Parent::Linked(..), Unread::Absent));
            self.unread.push(UnreadParent {
                depth,
                scale_hops,
                cause,
            });
            if !tries_next {
                return;
            }
        }
    }

    fn read(&self, candidate: &Parent) -> Result<Shared, Unread> {
        let of_child = self
            .other_namespace
            .as_deref()
            .unwrap_or(self.reader.namespace_name());
        let namespace = candidate.namespace().unwrap_or(of_child);
        let is_candidate = |known: &Object| {
            let is_there = known.namespace.is_empty() || known.namespace == namespace;
            is_there
                && candidate
                    .reference()
                    .is_some_and(|reference| known.is(reference))
        };
        // A cycle is known before its lookup, and is no fault of the chain's length.
        if is_candidate(self.object)
            || self
                .ancestors
                .iter()
                .any(|known| is_candidate(&known.object))
        {
            return Err(Unread::Absent);
        }
        if self.ancestors.len() == MAX_ANCESTORS {
            return Err(Unread::OverLimit);
        }
        candidate.read(self.reader, namespace)
    }

    fn push(&mut self, object: Shared, scale_hops: usize, position: Position) {
        self.next = parent::candidates(self.reader.settings, &object, &object.labels, position);
        self.ancestors.push(Ancestor { object, scale_hops });
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::testing::{Objects, below, object, object_with, settings};

    #[test]
    fn what_is_read_and_what_is_not() {
        let web = object("Deployment", "web", "");
        let replica_set = below(&web, object("ReplicaSet", "web-1", ""));
        let db = object_with(
            "StatefulSet",
            "db",
            "",
            json!({"volumeClaimTemplates": [{"metadata": {"name": "data"}}]}),
        );
        let own_owner = below(&object("Job", "loop", ""), object("Job", "loop", ""));
        let target = json!({"scaleTargetRef": {"kind": "Deployment", "name": "web"}});
        let cluster = Objects(vec![web, replica_set.clone(), db, own_owner.clone()]);
        let settings = settings(&[r#"{"labels":["team"]}"#]);

        for (object, ancestors, unread) in [
            (below(&replica_set, object("Pod", "a", "")), "web-1 web", 0),
            (
                below(&object("ReplicaSet", "gone", ""), object("Pod", "a", "")),
                "",
                1,
            ),
            (
                below(&object("Node", "node", ""), object("Pod", "a", "")),
                "",
                0,
            ),
            (below(&own_owner, object("Pod", "a", "")), "loop", 1),
            (
                object_with("HorizontalPodAutoscaler", "a", "", target),
                "web",
                0,
            ),
            (object("PersistentVolumeClaim", "data-db-0", ""), "db", 0),
            (object("PersistentVolumeClaim", "logs-db-0", ""), "", 1),
        ] {
            let reader = Reader::new(&settings, &cluster, &object);
            let mut chain = Chain::of(&reader, &object);
            chain.find(&|_| false);
            let names = Vec::from_iter(
                chain
                    .ancestors
                    .iter()
                    .map(|ancestor| ancestor.object.name.as_str()),
            );
            assert_eq!(
                (names.join(" ").as_str(), chain.unread.len()),
                (ancestors, unread),
                "{object}"
            );
        }
    }
}
