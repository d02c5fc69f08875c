//! Finds the selectors that could match some labels, without trying each. A selector is filed under
//! one label that it demands: its anchor.

use std::collections::HashMap;

use label_consistency::Labels;
use label_consistency::unstable::Demand;

#[derive(Default)]
pub struct Anchors<T> {
    /// By key, then by value.
    by_label: HashMap<String, HashMap<String, T>>,
    /// For those that demand no label.
    rest: T,
}

/// How many selectors demand each label, by namespace. The rarest makes the best anchor.
#[derive(Default)]
pub struct Popularity<'a>(HashMap<[&'a str; 3], usize>);

impl<T: Default> Anchors<T> {
    /// Calls `add` on each place where a selector with this anchor belongs.
    pub fn file(&mut self, anchor: Option<&Demand>, mut add: impl FnMut(&mut T)) {
        let Some(Demand { key, values }) = anchor else {
            return add(&mut self.rest);
        };
        let by_value = self.by_label.entry(key.clone()).or_default();
        values
            .iter()
            .for_each(|value| add(by_value.entry(value.clone()).or_default()));
    }

    pub fn matching<'a>(&'a self, labels: &'a Labels) -> impl Iterator<Item = &'a T> {
        let anchored = labels
            .iter()
            .filter_map(|(key, value)| self.by_label.get(key)?.get(value));
        anchored.chain([&self.rest])
    }

    pub fn all(&self) -> impl Iterator<Item = &T> {
        self.by_label
            .values()
            .flat_map(HashMap::values)
            .chain([&self.rest])
    }
}

impl<'a> Popularity<'a> {
    pub fn add(&mut self, namespace: &'a str, demands: &'a [Demand]) {
        for Demand { key, values } in demands {
            for value in values {
                *self.0.entry([namespace, key, value]).or_default() += 1;
            }
        }
    }

    pub fn rarest(&self, namespace: &'a str, demands: &'a [Demand]) -> Option<&'a Demand> {
        let count = |demand: &&'a Demand| -> usize {
            let counts = demand
                .values
                .iter()
                .filter_map(|value| self.0.get(&[namespace, &demand.key, value]));
            counts.sum()
        };
        demands.iter().min_by_key(count)
    }
}
