//! What a cluster has and a bare control plane lacks: a kubelet's word that Pods run, a cloud's
//! load balancers, and the statuses that other controllers would write.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::{Value, json};

use crate::recorder::Recorder;

pub const LOAD_BALANCER_FINALIZER: &str = "service.kubernetes.io/load-balancer-cleanup";

/// Runs until the process ends. `statuses` are by the start of `Kind/name`.
pub fn start(recorder: &Recorder, statuses: BTreeMap<String, Value>) {
    let recorder = recorder.clone();
    std::thread::spawn(move || {
        loop {
            for (path, patch) in recorder.view(|path, object| next_patch(path, object, &statuses)) {
                recorder.try_patch(&path, &patch);
            }
            std::thread::sleep(Duration::from_millis(400));
        }
    });
}

fn next_patch(
    path: &str,
    object: &Value,
    statuses: &BTreeMap<String, Value>,
) -> Option<(String, Value)> {
    let set_status = |status: Value| Some((format!("{path}/status"), json!({"status": status})));
    let is_load_balancer = object["kind"] == "Service" && object["spec"]["type"] == "LoadBalancer";
    if !object["metadata"]["deletionTimestamp"].is_null() {
        None
    } else if let Some(status) = status_of(object, statuses) {
        let mut merged = object["status"].clone();
        json_patch::merge(&mut merged, status);
        (merged != object["status"])
            .then(|| status.clone())
            .and_then(set_status)
    } else if object["kind"] == "Pod" {
        let waits =
            object["status"]["phase"] == "Pending" && object["spec"]["schedulingGates"].is_null();
        waits.then(|| running(object)).and_then(set_status)
    } else if is_load_balancer && object["metadata"]["finalizers"].is_null() {
        Some((
            path.into(),
            json!({"metadata": {"finalizers": [LOAD_BALANCER_FINALIZER]}}),
        ))
    } else if is_load_balancer && object["status"]["loadBalancer"]["ingress"].is_null() {
        set_status(json!({"loadBalancer": {"ingress": [{"hostname": "localhost"}]}}))
    } else {
        None
    }
}

fn status_of<'a>(object: &Value, statuses: &'a BTreeMap<String, Value>) -> Option<&'a Value> {
    let name = [
        object["kind"].as_str()?,
        object["metadata"]["name"].as_str()?,
    ]
    .join("/");
    statuses
        .iter()
        .find(|(start, _)| name.starts_with(*start))
        .map(|(_, status)| status)
}

/// The status of a Pod whose containers are all ready.
pub fn running(pod: &Value) -> Value {
    let now = &pod["metadata"]["creationTimestamp"];
    let condition = |name| json!({"type": name, "status": "True", "lastTransitionTime": now});
    let container = |container: &Value| {
        json!({
            "name": container["name"], "image": container["image"], "imageID": "", "restartCount": 0,
            "ready": true, "started": true, "state": {"running": {"startedAt": now}},
        })
    };
    let conditions = ["PodScheduled", "Initialized", "ContainersReady", "Ready"].map(condition);
    json!({
        "phase": "Running",
        "conditions": conditions,
        "containerStatuses": pod["spec"]["containers"].as_array().into_iter().flatten().map(container).collect::<Value>(),
    })
}
