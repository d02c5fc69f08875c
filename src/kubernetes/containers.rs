//! The containers of a workload's pod template that run for as long as the Pod does.

use serde_json::value::RawValue;

use super::object::Object;
use super::workload;
use crate::json;

/// All that this reads of the template's `spec`.
pub const FIELDS: [&[&str]; 6] = [
    &["resources"],
    &["containers", "name"],
    &["containers", "resources"],
    &["initContainers", "name"],
    &["initContainers", "resources"],
    &["initContainers", "restartPolicy"],
];

pub struct Container<'a> {
    pub name: String,
    resources: Option<&'a RawValue>,
}

/// Empty for an object with no pod template.
pub fn of<'a>(workload: &'a Object) -> Vec<Container<'a>> {
    let items = |field| json::items(pod_spec_field(workload, field));
    let is_sidecar = |container: &&RawValue| {
        json::text_at(container, &["restartPolicy"]).is_some_and(|policy| policy == "Always")
    };
    let sidecars = items("initContainers").into_iter().filter(is_sidecar);
    let container = |raw| Container {
        name: json::text_at(raw, &["name"]).unwrap_or_default(),
        resources: json::member(raw, "resources"),
    };
    items("containers")
        .into_iter()
        .chain(sidecars)
        .map(container)
        .collect()
}

/// Whether the Pod as a whole has a request for the resource.
pub fn pod_requests(workload: &Object, resource: &str) -> bool {
    has_request(pod_spec_field(workload, "resources"), resource)
}

impl Container<'_> {
    pub fn requests(&self, resource: &str) -> bool {
        has_request(self.resources, resource)
    }
}

fn pod_spec_field<'a>(workload: &'a Object, field: &'static str) -> Option<&'a RawValue> {
    workload.field(&workload::pod_spec_path(workload.group_kind(), &[field]))
}

/// A Pod's request defaults to its limit.
fn has_request(resources: Option<&RawValue>, resource: &str) -> bool {
    let has = |field| {
        resources
            .and_then(|raw| json::at(raw, &[field, resource]))
            .is_some()
    };
    has("requests") || has("limits")
}
