//! A decision lists a namespace's workloads or autoscalers to find the few whose selectors concern it.
//! This leaves the others out, or a namespace would cost the square of its size.

use std::cell::{LazyCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use label_consistency::unstable::{self, Demand, ScaleTarget};
use label_consistency::{Cluster, LookupError, Object, Query, Selector, Settings};
use label_consistency_manifests::Key;

use super::subject::{Shared, distinct};
use crate::anchors::{Anchors, Popularity};

/// Each by kind and namespace.
#[derive(Default)]
pub struct Neighbours {
    workloads: RefCell<HashMap<Key, Rc<ByTemplateLabel>>>,
    autoscalers: RefCell<HashMap<Key, Rc<Anchors<Vec<Scaling>>>>>,
}

type ByTemplateLabel = HashMap<(String, String), Vec<Shared>>;

#[derive(Clone)]
struct Scaling {
    autoscaler: Shared,
    /// `None` if it cannot be read.
    target: Option<Shared>,
}

/// The cluster for the decision about one object.
pub struct Around<'a> {
    neighbours: &'a Neighbours,
    centre: &'a Object<'a>,
    settings: &'a Settings,
    cluster: &'a dyn Cluster,
    /// The same before any owner is admitted.
    stored: &'a dyn Cluster,
    /// Of the autoscalers that were listed for a workload.
    targets: RefCell<Vec<Shared>>,
}

impl Neighbours {
    pub fn around<'a>(
        &'a self,
        centre: &'a Object,
        settings: &'a Settings,
        cluster: &'a dyn Cluster,
        stored: &'a dyn Cluster,
    ) -> Around<'a> {
        Around {
            neighbours: self,
            centre,
            settings,
            cluster,
            stored,
            targets: RefCell::default(),
        }
    }
}

impl Cluster for Around<'_> {
    fn get(&self, query: &Query, name: &str) -> Result<Shared, LookupError> {
        self.cluster.get(query, name)
    }

    fn list(&self, query: &Query) -> Result<Vec<Shared>, LookupError> {
        let wants_workloads = unstable::is_workload(query.group(), query.kind);
        let is_workload = unstable::is_workload(self.centre.group(), &self.centre.kind);
        let demands = LazyCell::new(|| self.demands());
        match (is_workload, wants_workloads) {
            (true, false) => self.autoscalers_of_its_pods(query),
            (true, true) => {
                let mut targets = self.targets.borrow().clone();
                targets
                    .retain(|target| target.kind == query.kind && target.group() == query.group());
                Ok(distinct(targets))
            }
            // Only a search by selector says what the workloads have to mention.
            (false, true) if !unstable::mentioning(query).is_empty() && !demands.is_empty() => {
                self.workloads_that_meet(query, &demands)
            }
            _ => self.cluster.list(query),
        }
    }

    fn has_cache(&self) -> bool {
        false
    }
}

impl Around<'_> {
    /// Of the selector by which the centre finds workloads.
    fn demands(&self) -> Vec<Demand> {
        if let ScaleTarget::Found(_, demands) =
            unstable::scale_target(self.settings, self.centre, self.cluster)
        {
            return demands;
        }
        let selects = [("", "Service"), ("policy", "PodDisruptionBudget")]
            .contains(&(self.centre.group(), &self.centre.kind));
        let selector = self
            .centre
            .field(&["spec", "selector"])
            .filter(|_| selects)
            .and_then(Selector::from_json);
        selector.as_ref().map(unstable::demands).unwrap_or_default()
    }

    fn workloads_that_meet(
        &self,
        query: &Query,
        demands: &[Demand],
    ) -> Result<Vec<Shared>, LookupError> {
        let index = indexed(&self.neighbours.workloads, query, || {
            let mut index = ByTemplateLabel::new();
            for workload in self.cluster.list(&unstable::whole_list(query))? {
                for (key, value) in workload.pod_template_labels().iter() {
                    index
                        .entry((key.into(), value.into()))
                        .or_default()
                        .push(workload.clone());
                }
            }
            Ok(index)
        })?;
        let meeting = |demand: &Demand| {
            let lists = demand
                .values
                .iter()
                .filter_map(|value| index.get(&(demand.key.clone(), value.clone())));
            Vec::from_iter(lists)
        };
        let fewest = demands
            .iter()
            .map(meeting)
            .min_by_key(|lists| lists.iter().map(|list| list.len()).sum::<usize>());
        Ok(distinct(
            fewest.into_iter().flatten().flatten().cloned().collect(),
        ))
    }

    fn autoscalers_of_its_pods(&self, query: &Query) -> Result<Vec<Shared>, LookupError> {
        let index = indexed(&self.neighbours.autoscalers, query, || {
            Ok(self.anchor(self.cluster.list(&unstable::whole_list(query))?))
        })?;
        let labels = self.centre.pod_template_labels();
        let near = Vec::from_iter(index.matching(&labels).flatten());
        self.targets
            .borrow_mut()
            .extend(near.iter().filter_map(|scaling| scaling.target.clone()));
        Ok(distinct(
            near.iter()
                .map(|scaling| scaling.autoscaler.clone())
                .collect(),
        ))
    }

    fn anchor(&self, autoscalers: Vec<Shared>) -> Anchors<Vec<Scaling>> {
        let mut all = Vec::new();
        for autoscaler in autoscalers {
            // As stored, like every listed object. Admitting it would check it, and so come back here.
            match unstable::scale_target(self.settings, &autoscaler, self.stored) {
                ScaleTarget::None => {}
                ScaleTarget::Unreadable => all.push((
                    Scaling {
                        autoscaler,
                        target: None,
                    },
                    Vec::new(),
                )),
                ScaleTarget::Found(target, demands) => all.push((
                    Scaling {
                        autoscaler,
                        target: Some(target),
                    },
                    demands,
                )),
            }
        }
        let (mut popularity, mut index) =
            (Popularity::default(), Anchors::<Vec<Scaling>>::default());
        all.iter()
            .for_each(|(_, demands)| popularity.add("", demands));
        for (scaling, demands) in &all {
            index.file(popularity.rarest("", demands), |place| {
                place.push(scaling.clone())
            });
        }
        index
    }
}

fn indexed<T>(
    cache: &RefCell<HashMap<Key, Rc<T>>>,
    query: &Query,
    build: impl FnOnce() -> Result<T, LookupError>,
) -> Result<Rc<T>, LookupError> {
    let key = Key::new(query.group(), query.kind, query.namespace, "");
    if let Some(index) = cache.borrow().get(&key) {
        return Ok(index.clone());
    }
    let index = Rc::new(build()?);
    cache.borrow_mut().insert(key, index.clone());
    Ok(index)
}
