//! Builders for the objects that tests and benchmarks generate.

use serde_json::{Value, json};

use crate::repository::project;

pub fn api_version(kind: &str) -> &'static str {
    match kind {
        "Deployment" | "ReplicaSet" | "StatefulSet" | "DaemonSet" => "apps/v1",
        "Job" | "CronJob" => "batch/v1",
        "HorizontalPodAutoscaler" => "autoscaling/v2",
        "VerticalPodAutoscaler" => "autoscaling.k8s.io/v1",
        "PodDisruptionBudget" => "policy/v1",
        "Ingress" => "networking.k8s.io/v1",
        "Tortoise" => "autoscaling.mercari.com/v1beta3",
        "OpenTelemetryCollector" => "opentelemetry.io/v1beta1",
        "AmazonCloudWatchAgent" => "cloudwatch.aws.amazon.com/v1alpha1",
        "PodCliqueSet" | "PodClique" => "grove.io/v1alpha1",
        "PerconaXtraDBCluster" => "pxc.percona.com/v1",
        "ScaledObject" => "keda.sh/v1alpha1",
        "Cluster" => "postgresql.cnpg.io/v1",
        "ClusterAdmissionPolicy" => "policies.kubewarden.io/v1",
        "Widget" | "Gadget" => "example.com/v1",
        _ => "v1",
    }
}

/// `spec` is left out when it is null.
pub fn object(kind: &str, namespace: &str, name: &str, labels: Value, spec: Value) -> Value {
    let mut object = json!({"apiVersion": api_version(kind), "kind": kind, "metadata": {"name": name, "labels": labels}});
    if !namespace.is_empty() {
        object["metadata"]["namespace"] = namespace.into();
    }
    if !spec.is_null() {
        object["spec"] = spec;
    }
    object
}

pub fn pod_spec() -> Value {
    json!({"containers": [{"name": "app", "image": "example.com/app:1"}]})
}

/// A workload that selects `app=<name>`.
pub fn workload(kind: &str, namespace: &str, name: &str, labels: Value) -> Value {
    let spec = json!({"selector": {"matchLabels": {"app": name}}, "template": {"metadata": {"labels": {"app": name}}, "spec": pod_spec()}});
    object(kind, namespace, name, labels, spec)
}

pub fn reference(object: &Value) -> Value {
    json!({"apiVersion": object["apiVersion"], "kind": object["kind"], "name": object["metadata"]["name"]})
}

/// An HPA or a VPA.
pub fn autoscaler(kind: &str, name: &str, target: &Value) -> Value {
    let spec = if kind == "VerticalPodAutoscaler" {
        json!({"targetRef": reference(target)})
    } else {
        json!({"scaleTargetRef": reference(target), "maxReplicas": 5})
    };
    object(
        kind,
        target["metadata"]["namespace"].as_str().unwrap_or_default(),
        name,
        json!({}),
        spec,
    )
}

pub fn owned(mut child: Value, owner: &Value) -> Value {
    let mut reference = reference(owner);
    reference["controller"] = true.into();
    if let Some(uid) = owner["metadata"].get("uid") {
        reference["uid"] = uid.clone();
    }
    child["metadata"]["ownerReferences"] = json!([reference]);
    child
}

/// The objects in a file of the repository.
pub fn read(path: &str) -> Vec<Value> {
    let documents = label_consistency_manifests::read_document(&project(path))
        .unwrap_or_else(|error| panic!("{error:#}"));
    documents
        .into_iter()
        .flat_map(|document| {
            document["items"]
                .as_array()
                .cloned()
                .unwrap_or_else(|| vec![document])
        })
        .collect()
}
