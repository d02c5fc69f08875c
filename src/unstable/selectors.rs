//! What selectors demand, so that the CLI can index them and need not try each on every Pod.

use crate::autoscalers::autoscaler::Autoscaler;
use crate::autoscalers::pods;
use crate::kubernetes::cluster::Cluster;
use crate::kubernetes::object::{Object, Shared};
use crate::kubernetes::selector::{Operator, Selector};
use crate::labels::new_pod;
use crate::lineage::reader::Reader;
use crate::lineage::unread::Unread;
use crate::settings::Settings;

/// A selector matches only what has this key with one of these values.
#[derive(Clone)]
pub struct Demand {
    pub key: String,
    pub values: Vec<String>,
}

pub enum ScaleTarget {
    /// The object is no autoscaler, or its target is absent or has no selector.
    None,
    Unreadable,
    /// With the demands that only a pod template can meet, since no rule adds their keys.
    Found(Shared, Vec<Demand>),
}

pub fn demands(selector: &Selector) -> Vec<Demand> {
    let mut demands = Vec::new();
    for requirement in &selector.0 {
        if let Operator::In(values) = &requirement.operator {
            demands.push(Demand {
                key: requirement.key.clone(),
                values: values.clone(),
            });
        }
    }
    demands
}

pub fn scale_target(settings: &Settings, object: &Object, cluster: &dyn Cluster) -> ScaleTarget {
    let Some(autoscaler) = Autoscaler::of(settings, object) else {
        return ScaleTarget::None;
    };
    let target = match Reader::new(settings, cluster, object).get(&autoscaler.target) {
        Ok(target) => target,
        Err(Unread::Absent) => return ScaleTarget::None,
        Err(_) => return ScaleTarget::Unreadable,
    };
    let Some(selector) = pods::scale_selector(settings, &target) else {
        return ScaleTarget::None;
    };
    let mut demands = demands(&selector);
    demands.retain(|demand| !new_pod::may_gain(settings, &demand.key));
    ScaleTarget::Found(target, demands)
}
