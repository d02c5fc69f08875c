//! `hpa-vpa-conflict`: a VPA moves the requests that an HPA measures against.

use serde_json::value::RawValue;

use super::autoscaler::Autoscaler;
use super::checker::{Checker, MAX_OFFENDERS};
use super::metrics;
use crate::findings::problem::{AutoscalerFault, Name};
use crate::json;
use crate::kubernetes::object::Object;
use crate::kubernetes::{containers, kinds};
use crate::lineage::target;

/// The `containerName` of the policy for containers that have none of their own.
const OTHER_CONTAINERS: &str = "*";

pub fn check(checker: &mut Checker, object: &Object, own: &Autoscaler, target: Option<&Object>) {
    let is_hpa = object.group_kind() == kinds::HPA;
    let other_kind = match object.group_kind() {
        kinds::HPA
            if metrics::of(object)
                .iter()
                .any(|metric| metric.is_utilization) =>
        {
            kinds::VPA
        }
        kinds::VPA if own.is_active => kinds::HPA,
        _ => return,
    };
    let settings = checker.review.settings;
    let containers = Vec::from_iter(
        target
            .into_iter()
            .flat_map(containers::of)
            .map(|container| container.name),
    );
    let conflict = |other: &Object| {
        Autoscaler::of(settings, other)
            .filter(|other| other.is_active && other.target.same(&own.target))?;
        let (hpa, vpa) = if is_hpa {
            (object, other)
        } else {
            (other, object)
        };
        shared_resource(hpa, vpa, &containers)
    };
    let listed = checker.list(&[other_kind], std::slice::from_ref(&own.target.name));
    for other in listed
        .iter()
        .filter(|other| conflict(other).is_some())
        .take(MAX_OFFENDERS)
    {
        if let Some(current) = checker.confirm(other)
            && let Some(resource) = conflict(&current.object)
        {
            let fault = AutoscalerFault::SharesResource {
                other: Name::of(&current.object),
                resource,
            };
            checker.add(
                (&own.reference).into(),
                (&own.target).into(),
                fault,
                current.certainty,
            );
        }
    }
}

/// `containers` is empty where the target's are not known.
fn shared_resource(hpa: &Object, vpa: &Object, containers: &[String]) -> Option<String> {
    let policies = json::items(vpa.field(&target::VPA_CONTAINER_POLICIES));
    let names = Vec::from_iter(
        policies
            .iter()
            .map(|policy| json::text_at(policy, &["containerName"]).unwrap_or_default()),
    );
    let policy_of =
        |container: &str| Some(policies[names.iter().position(|name| name == container)?]);
    let is_controlled = |container: &str, resource: &str| {
        controls(
            policy_of(container).or(policy_of(OTHER_CONTAINERS)),
            resource,
        )
    };
    let is_shared = |metric: &metrics::ResourceMetric| {
        let any = |containers: &[String]| {
            containers
                .iter()
                .any(|name| is_controlled(name, &metric.resource))
        };
        match &metric.container {
            Some(container) => is_controlled(container, &metric.resource),
            None if containers.is_empty() => {
                any(&names) || is_controlled(OTHER_CONTAINERS, &metric.resource)
            }
            None => any(containers),
        }
    };
    let mut metrics = metrics::of(hpa).into_iter();
    metrics
        .find(|metric| metric.is_utilization && is_shared(metric))
        .map(|metric| metric.resource)
}

fn controls(policy: Option<&RawValue>, resource: &str) -> bool {
    let field = |name| policy.and_then(|policy| json::member(policy, name));
    if field("mode")
        .and_then(json::parse::<String>)
        .is_some_and(|mode| mode == "Off")
    {
        return false;
    }
    match field("controlledResources") {
        None => ["cpu", "memory"].contains(&resource),
        listed => json::items(listed)
            .into_iter()
            .filter_map(json::parse::<String>)
            .any(|name| name == resource),
    }
}
