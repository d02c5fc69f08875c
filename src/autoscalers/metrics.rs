//! An HPA's resource metrics, and `metric-unavailable`.

use super::autoscaler::Autoscaler;
use super::checker::{Checker, MAX_OFFENDERS};
use crate::findings::problem::AutoscalerFault;
use crate::json::{self, Members};
use crate::kubernetes::containers::{self, Container};
use crate::kubernetes::kinds;
use crate::kubernetes::object::Object;
use crate::lineage::target;
use crate::settings::Settings;

pub struct ResourceMetric {
    pub resource: String,
    /// `None` for all of a Pod's containers.
    pub container: Option<String>,
    /// If so, it is measured against the requests.
    pub is_utilization: bool,
}

/// Empty for any other kind than an HPA.
pub fn of(hpa: &Object) -> Vec<ResourceMetric> {
    if hpa.group_kind() != kinds::HPA {
        return Vec::new();
    }
    let metrics = json::items(hpa.field(&target::HPA_METRICS));
    // The API server's default, and all that `autoscaling/v1` can say.
    if metrics.is_empty() {
        return vec![ResourceMetric {
            resource: "cpu".into(),
            container: None,
            is_utilization: true,
        }];
    }
    let parse = |metric| {
        let source =
            json::member(metric, "resource").or(json::member(metric, "containerResource"))?;
        Some(ResourceMetric {
            resource: json::text_at(source, &["name"])?,
            container: json::text_at(source, &["container"]),
            is_utilization: json::text_at(source, &["target", "type"])
                .is_some_and(|it| it == "Utilization"),
        })
    };
    metrics.into_iter().filter_map(parse).collect()
}

pub fn check(checker: &mut Checker, object: &Object, autoscaler: &Autoscaler, target: &Object) {
    if withholds_selector(checker.review.settings, target) {
        checker.add_certain(autoscaler, AutoscalerFault::NoPublishedSelector);
    }
    let containers = containers::of(target);
    // A custom resource need not have a pod template.
    if containers.is_empty() {
        return;
    }
    let metrics = of(object);
    let faults = metrics
        .iter()
        .filter_map(|metric| fault(metric, target, &containers));
    for fault in faults.take(MAX_OFFENDERS) {
        checker.add_certain(autoscaler, fault);
    }
}

fn fault(
    metric: &ResourceMetric,
    target: &Object,
    containers: &[Container],
) -> Option<AutoscalerFault> {
    let measured = match &metric.container {
        Some(name) => match containers.iter().find(|container| container.name == *name) {
            Some(container) => std::slice::from_ref(container),
            None => return Some(AutoscalerFault::NoContainer(name.clone())),
        },
        None if containers::pod_requests(target, &metric.resource) => return None,
        None => containers,
    };
    let lacking = measured
        .iter()
        .find(|container| !container.requests(&metric.resource))?;
    metric.is_utilization.then(|| AutoscalerFault::NoRequest {
        container: lacking.name.clone(),
        resource: metric.resource.clone(),
    })
}

/// A target with no status at all has only not been seen by its operator yet.
fn withholds_selector(settings: &Settings, target: &Object) -> bool {
    let known = settings.custom_kind(target.group_kind());
    let Some(path) = known.and_then(|known| known.scale_selector.as_ref()) else {
        return false;
    };
    let has_status = target
        .field(&["status"])
        .is_some_and(|status| !Members::of(status).0.is_empty());
    has_status
        && path
            .find(target)
            .iter()
            .all(|selector| selector.get() == r#""""#)
}
