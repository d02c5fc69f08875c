//! The objects to look at: owners before their children, and namespaces in turn.
//!
//! kube's `Controller` takes one kind, in no order, so 2,000 Pods would stand before everything else.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::rc::Rc;

use label_consistency_manifests::Key;

/// One namespace with a slow webhook must not take every worker.
const WORKERS_PER_LANE: usize = 8;
const WORKERS: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// Each namespace has a lane of its own.
    Fair,
    /// One lane, so that a run's output is always the same.
    Sorted,
    /// The same, one at a time.
    Serial,
}

pub struct Queue {
    order: Order,
    lanes: HashMap<String, Lane>,
    /// The lanes in which something waits.
    turns: VecDeque<String>,
    waiting: usize,
    running: usize,
}

#[derive(Default)]
struct Lane {
    waiting: BTreeSet<(u8, Rc<Key>)>,
    running: Vec<(u8, Rc<Key>)>,
}

impl Queue {
    pub fn new(order: Order) -> Self {
        Self {
            order,
            lanes: HashMap::new(),
            turns: VecDeque::new(),
            waiting: 0,
            running: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.waiting
    }

    /// One that is running is looked at again once it has finished.
    pub fn push(&mut self, key: Rc<Key>) {
        let name = self.lane_of(&key).to_owned();
        let lane = self.lanes.entry(name.clone()).or_default();
        if lane.waiting.is_empty() {
            self.turns.push_back(name);
        }
        self.waiting += usize::from(lane.waiting.insert((rank(&key), key)));
    }

    /// `None` until something is pushed or finishes.
    pub fn start(&mut self) -> Option<Rc<Key>> {
        let workers = if self.order == Order::Serial {
            1
        } else {
            WORKERS
        };
        if self.running >= workers {
            return None;
        }
        for _ in 0..self.turns.len() {
            let name = self.turns.pop_front()?;
            let lane = self.lanes.get_mut(&name)?;
            let started = lane.start();
            if !lane.waiting.is_empty() {
                self.turns.push_back(name);
            }
            if started.is_some() {
                self.waiting -= 1;
                self.running += 1;
                return started;
            }
        }
        None
    }

    pub fn finish(&mut self, key: &Key) {
        let name = self.lane_of(key);
        let Some(lane) = self.lanes.get_mut(name) else {
            return;
        };
        lane.running.retain(|(_, running)| **running != *key);
        self.running -= 1;
        if lane.running.is_empty() && lane.waiting.is_empty() {
            self.lanes.remove(name);
        }
    }

    pub fn is_running(&self, key: &Key) -> bool {
        let lane = self.lanes.get(self.lane_of(key));
        lane.is_some_and(|lane| lane.running.iter().any(|(_, running)| **running == *key))
    }

    fn lane_of<'a>(&self, key: &'a Key) -> &'a str {
        if self.order == Order::Fair {
            &key.namespace
        } else {
            ""
        }
    }
}

impl Lane {
    fn start(&mut self) -> Option<Rc<Key>> {
        if self.running.len() >= WORKERS_PER_LANE {
            return None;
        }
        let next = self
            .waiting
            .iter()
            .find(|item| !self.running.contains(item))?
            .clone();
        if self.running.iter().any(|(rank, _)| *rank < next.0) {
            return None;
        }
        self.waiting.remove(&next);
        self.running.push(next.clone());
        Some(next.1)
    }
}

/// Owners go first, so that their children are written once.
fn rank(key: &Key) -> u8 {
    match key.kind.as_str() {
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
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(kind: &str, namespace: &str, name: &str) -> Rc<Key> {
        Rc::new(Key::new("", kind, namespace, name))
    }

    fn start_all(queue: &mut Queue) -> String {
        Vec::from_iter(std::iter::from_fn(|| queue.start()).map(|key| key.name.clone())).join(" ")
    }

    #[test]
    fn a_busy_namespace_leaves_room_for_another() {
        let mut queue = Queue::new(Order::Fair);
        (10..99).for_each(|index| queue.push(key("Pod", "busy", &index.to_string())));
        assert_eq!(start_all(&mut queue), "10 11 12 13 14 15 16 17");
        queue.push(key("Pod", "quiet", "web"));
        assert_eq!(start_all(&mut queue), "web");
    }

    #[test]
    fn namespaces_take_turns() {
        let mut queue = Queue::new(Order::Fair);
        for name in ["a1", "a2", "a3", "b1", "b2"] {
            queue.push(key("Pod", &name[..1], name));
        }
        assert_eq!(start_all(&mut queue), "a1 b1 a2 b2 a3");
    }

    #[test]
    fn children_wait_for_their_owners_and_nothing_runs_twice_at_once() {
        let (mut queue, owner) = (Queue::new(Order::Fair), key("ReplicaSet", "shop", "set"));
        queue.push(key("Pod", "shop", "pod"));
        queue.push(owner.clone());
        assert_eq!(start_all(&mut queue), "set");
        queue.push(owner.clone());
        assert_eq!(start_all(&mut queue), "");
        queue.finish(&owner);
        assert_eq!(start_all(&mut queue), "set");
        queue.finish(&owner);
        assert_eq!((start_all(&mut queue), queue.len()), ("pod".into(), 0));
    }
}
