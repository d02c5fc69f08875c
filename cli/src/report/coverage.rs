//! Counts the objects that have each key, and weighs the Pods among them.

use std::collections::BTreeMap;

use label_consistency::Object;
use serde::Serialize;

use super::requests::{self, Requests};
use super::study::Value;
use crate::args::Grouping;

pub struct Coverage {
    pub by: Option<Grouping>,
    keys: BTreeMap<String, OfKey>,
}

#[derive(Default)]
struct OfKey {
    all: Tally,
    /// An empty name is for no namespace, or no value.
    groups: BTreeMap<String, Tally>,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Tally {
    pub objects: Share<usize>,
    /// In cores.
    pub cpu: Share<f64>,
    /// In bytes.
    pub memory: Share<f64>,
}

#[derive(Clone, Copy, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Share<T> {
    pub total: T,
    pub now: T,
    pub with_settings: T,
}

pub struct KeyCoverage<'a> {
    pub key: &'a str,
    pub all: Tally,
    pub groups: Vec<(&'a str, Tally)>,
}

/// Which sums an object goes into: the total, now, and with the settings.
type Counted = [bool; 3];

impl Coverage {
    pub fn new(by: Option<Grouping>) -> Self {
        Self {
            by,
            keys: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, object: &Object, values: &[Value]) {
        let requests = if values.is_empty() {
            Requests::default()
        } else {
            requests::of(object)
        };
        for Value {
            key,
            now,
            with_settings,
        } in values
        {
            let OfKey { all, groups } = self.keys.entry(key.clone()).or_default();
            let counted = [true, now.is_some(), with_settings.is_some()];
            all.add(requests, counted);
            let mut add = |group: &str, counted| {
                groups
                    .entry(group.into())
                    .or_default()
                    .add(requests, counted)
            };
            match self.by {
                None => {}
                Some(Grouping::Namespace) => add(&object.namespace, counted),
                Some(Grouping::Kind) => add(&object.kind, counted),
                Some(Grouping::Value) => {
                    add(now.as_deref().unwrap_or_default(), [false, true, false]);
                    add(
                        with_settings.as_deref().unwrap_or_default(),
                        [false, false, true],
                    );
                }
            }
        }
    }

    /// Values come by their share, and other groups by how much they would still lack.
    pub fn keys(&self) -> impl Iterator<Item = KeyCoverage<'_>> {
        self.keys.iter().map(|(key, OfKey { all, groups })| {
            let mut groups = Vec::from_iter(
                groups
                    .iter()
                    .map(|(name, tally)| (name.as_str(), tally.rounded())),
            );
            let all = all.rounded();
            if self.by == Some(Grouping::Value) {
                groups
                    .iter_mut()
                    .for_each(|(_, tally)| tally.take_totals(&all));
                groups.sort_by_key(|(_, tally)| std::cmp::Reverse(tally.objects.with_settings));
            } else {
                groups.sort_by_key(|(_, Tally { objects, .. })| {
                    std::cmp::Reverse(objects.total - objects.with_settings)
                });
            }
            KeyCoverage { key, all, groups }
        })
    }

    /// With no object at all it does not, so that a wrong path cannot pass.
    pub fn reaches(&self, percent: f64) -> bool {
        let is_enough = |of_key: &OfKey| {
            let Share {
                total,
                with_settings,
                ..
            } = of_key.all.objects;
            with_settings as f64 * 100.0 >= percent * total as f64
        };
        self.keys.values().all(is_enough) && (!self.keys.is_empty() || percent == 0.0)
    }
}

impl Tally {
    fn add(&mut self, requests: Requests, counted: Counted) {
        self.objects.add(1, counted);
        self.cpu.add(requests.cpu, counted);
        self.memory.add(requests.memory, counted);
    }

    /// A value's share is of all the key's objects.
    fn take_totals(&mut self, all: &Self) {
        self.objects.total = all.objects.total;
        self.cpu.total = all.cpu.total;
        self.memory.total = all.memory.total;
    }

    /// To the thousandth in which Kubernetes counts, so that 0.1 and 0.2 make 0.3.
    fn rounded(mut self) -> Self {
        for amount in [
            &mut self.cpu.total,
            &mut self.cpu.now,
            &mut self.cpu.with_settings,
        ] {
            *amount = (*amount * 1000.0).round() / 1000.0;
        }
        self
    }
}

impl<T: Copy + std::ops::AddAssign> Share<T> {
    fn add(&mut self, amount: T, counted: Counted) {
        for (sum, is_counted) in [&mut self.total, &mut self.now, &mut self.with_settings]
            .into_iter()
            .zip(counted)
        {
            if is_counted {
                *sum += amount;
            }
        }
    }
}
