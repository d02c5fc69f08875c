//! What `/metrics` serves. No series stands for one object.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use anyhow::Result;
use label_consistency::Status;
use label_consistency_manifests::Key;
use prometheus::core::Collector;
use prometheus::{Gauge, IntCounter, IntGauge, IntGaugeVec, Opts, Registry, TextEncoder};

use super::plan::Standing;

#[derive(Clone)]
pub struct Metrics {
    registry: Registry,
    objects: IntGaugeVec,
    pub writes: IntCounter,
    pub failures: IntCounter,
    pub skips: IntCounter,
    pub failed_objects: IntGauge,
    pub skipped_objects: IntGauge,
    pub backed_off_objects: IntGauge,
    pub broken_kinds: IntGauge,
    pub queue_depth: IntGauge,
    pub last_event: Gauge,
    pub leader: IntGauge,
    pub active: IntGauge,
}

/// The state of each of an object's keys. Most objects share theirs.
type States = Rc<[(String, &'static str)]>;

/// Keeps `label_consistency_objects` in step with the objects.
pub struct Census {
    gauge: IntGaugeVec,
    objects: HashMap<Rc<Key>, States>,
    distinct: HashSet<States>,
}

impl Metrics {
    pub fn new() -> Result<Self> {
        let registry = Registry::new_custom(Some("label_consistency".into()), None)?;
        let counter = |name: &str, help: &str| registered(&registry, IntCounter::new(name, help)?);
        let gauge = |name: &str, help: &str| registered(&registry, IntGauge::new(name, help)?);
        let objects = Opts::new("objects", "Objects by how one of their label keys stands.");
        let last_event = Gauge::new(
            "last_event_timestamp_seconds",
            "When a watch last delivered an event.",
        )?;
        Ok(Self {
            objects: registered(
                &registry,
                IntGaugeVec::new(objects, &["key", "namespace", "kind", "state"])?,
            )?,
            writes: counter("writes_total", "Objects that were updated.")?,
            failures: counter("failures_total", "Attempts at an object that failed.")?,
            skips: counter(
                "skips_total",
                "Times that a Pod was newly skipped for a selection change.",
            )?,
            failed_objects: gauge("failed_objects", "Objects whose last attempt failed.")?,
            skipped_objects: gauge(
                "skipped_objects",
                "Pods that are skipped for a selection change.",
            )?,
            backed_off_objects: gauge(
                "backed_off_objects",
                "Objects left alone since something undoes the change.",
            )?,
            broken_kinds: gauge("broken_kinds", "Kinds that cannot be listed or watched.")?,
            queue_depth: gauge("queue_depth", "Objects that wait to be looked at.")?,
            last_event: registered(&registry, last_event)?,
            leader: gauge("leader", "1 if this replica is the one that works.")?,
            active: gauge(
                "active",
                "1 if it leads, has a policy to follow, and reaches the API server.",
            )?,
            registry,
        })
    }

    pub fn text(&self) -> Result<String> {
        Ok(TextEncoder::new().encode_to_string(&self.registry.gather())?)
    }

    /// A replica that does not work knows nothing of the objects.
    pub fn forget_objects(&self) {
        self.objects.reset();
        for gauge in [
            &self.failed_objects,
            &self.skipped_objects,
            &self.backed_off_objects,
            &self.broken_kinds,
            &self.queue_depth,
            &self.active,
        ] {
            gauge.set(0);
        }
    }
}

fn registered<T: Collector + Clone + 'static>(registry: &Registry, metric: T) -> Result<T> {
    registry.register(Box::new(metric.clone()))?;
    Ok(metric)
}

impl Census {
    pub fn new(metrics: &Metrics) -> Self {
        Self {
            gauge: metrics.objects.clone(),
            objects: HashMap::new(),
            distinct: HashSet::new(),
        }
    }

    pub fn set(&mut self, object: &Rc<Key>, standing: &Standing) {
        let states = standing
            .labels
            .iter()
            .map(|(key, status)| (key.clone(), state(*status)));
        let states: States = states.collect();
        let shared = self.distinct.get(&states).cloned().unwrap_or(states);
        self.count(object, &shared, 1);
        let earlier = if shared.is_empty() {
            self.objects.remove(object)
        } else {
            self.distinct.insert(shared.clone());
            self.objects.insert(object.clone(), shared)
        };
        if let Some(earlier) = earlier {
            self.count(object, &earlier, -1);
            // Only this and the set still hold it.
            if Rc::strong_count(&earlier) == 2 {
                self.distinct.remove(&earlier);
            }
        }
    }

    fn count(&self, object: &Key, states: &States, step: i64) {
        for (key, state) in states.iter() {
            let labels = [key.as_str(), &object.namespace, &object.kind, state];
            let series = self.gauge.with_label_values(&labels);
            series.add(step);
            // Otherwise every namespace that ever existed would keep its series.
            if series.get() == 0 {
                let _was_there = self.gauge.remove_label_values(&labels);
            }
        }
    }
}

/// As in the `coverage` of `check -o json`.
fn state(status: Status) -> &'static str {
    match status {
        Status::Consistent => "consistent",
        Status::Inconsistent => "inconsistent",
        Status::Unsupplied => "unsupplied",
        _ => "unchecked",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_series_goes_with_its_last_object() {
        let metrics = Metrics::new().unwrap();
        let mut census = Census::new(&metrics);
        let mut set = |name, status: Option<Status>| {
            let labels = status
                .map(|status| ("team".into(), status))
                .into_iter()
                .collect();
            let key = Rc::new(Key::new("", "Pod", "shop", name));
            census.set(
                &key,
                &Standing {
                    labels,
                    is_unfixable: false,
                },
            );
            let text = metrics.text().unwrap();
            let series = text
                .lines()
                .filter_map(|line| line.strip_prefix("label_consistency_objects"));
            Vec::from_iter(series).join("\n")
        };
        let series = |state, count| {
            format!(r#"{{key="team",kind="Pod",namespace="shop",state="{state}"}} {count}"#)
        };
        set("a", Some(Status::Inconsistent));
        set("b", Some(Status::Consistent));
        assert_eq!(set("a", Some(Status::Consistent)), series("consistent", 2));
        assert_eq!(set("a", None), series("consistent", 1));
        assert_eq!(set("b", None), "");
        assert!(census.distinct.is_empty());
    }
}
