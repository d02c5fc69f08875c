//! `--controller-image`: `sync --watch` as a Deployment, and the order in which to apply it all.

use serde_json::{Value, json};

use crate::policy::Account;

const PORT: u16 = 8080;
/// As in the image.
const USER: u32 = 65532;
/// A Service's name is a DNS label.
pub const MAX_NAME_LENGTH: usize = 63;

const SYNC_WAVE: &str = "argocd.argoproj.io/sync-wave";

/// They bear the name of the account, and stand in its namespace.
pub fn workload(account: &Account, image: &str, policy_name: &str) -> Vec<Value> {
    let (namespace, name) = account;
    let labels =
        json!({"app.kubernetes.io/name": "label-consistency", "app.kubernetes.io/instance": name});
    let metadata = json!({"name": name, "namespace": namespace, "labels": labels});
    // Printed, so that it is deleted with the rest, and the controller need not create Leases.
    let lease =
        json!({"apiVersion": "coordination.k8s.io/v1", "kind": "Lease", "metadata": metadata});
    let service = json!({
        "apiVersion": "v1",
        "kind": "Service",
        "metadata": metadata,
        "spec": {
            "selector": labels,
            "ports": [{"name": "metrics", "port": PORT, "targetPort": "metrics"}],
            // Its metrics matter most when it is not ready.
            "publishNotReadyAddresses": true,
        },
    });
    let deployment = json!({
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": metadata,
        "spec": {
            "replicas": 2,
            "selector": {"matchLabels": labels},
            "template": {"metadata": {"labels": labels}, "spec": pod_spec(name, &labels, image, policy_name)},
        },
    });
    vec![lease, service, deployment]
}

fn pod_spec(account: &str, labels: &Value, image: &str, policy_name: &str) -> Value {
    let probe = |path| json!({"httpGet": {"path": path, "port": "metrics"}, "timeoutSeconds": 5});
    let container = json!({
        "name": "controller",
        "image": image,
        "args": [
            "sync",
            "--watch",
            format!("--policy={policy_name}"),
            "--leader-elect",
            "--log-format=json",
            format!("--listen=:{PORT}"),
        ],
        "ports": [{"name": "metrics", "containerPort": PORT}],
        "livenessProbe": probe("/healthz"),
        "readinessProbe": probe("/readyz"),
        "resources": {"requests": {"cpu": "50m", "memory": "128Mi"}, "limits": {"memory": "512Mi"}},
        "securityContext": {
            "allowPrivilegeEscalation": false,
            "capabilities": {"drop": ["ALL"]},
            "readOnlyRootFilesystem": true,
        },
    });
    json!({
        "serviceAccountName": account,
        "nodeSelector": {"kubernetes.io/os": "linux"},
        "securityContext": {
            "runAsNonRoot": true,
            "runAsUser": USER,
            "runAsGroup": USER,
            "seccompProfile": {"type": "RuntimeDefault"},
        },
        "topologySpreadConstraints": [{
            "maxSkew": 1,
            "topologyKey": "kubernetes.io/hostname",
            "whenUnsatisfiable": "ScheduleAnyway",
            "labelSelector": {"matchLabels": labels},
        }],
        "containers": [container],
    })
}

/// Argo CD applies by waves and deletes in reverse, so RBAC comes before the policy and goes after it.
pub fn put_in_waves(documents: &mut [Value]) {
    let wave_of = |document: &Value| {
        let given = document["metadata"]["annotations"][SYNC_WAVE].as_str();
        given.and_then(|wave| wave.parse::<i64>().ok())
    };
    let is_policy = |document: &Value| document["kind"] == "ClusterAdmissionPolicy";
    // A policy that was given keeps its own wave.
    let of_policies = documents
        .iter()
        .filter(|it| is_policy(it))
        .map(|it| wave_of(it).unwrap_or(0));
    let first = of_policies.min().unwrap_or(0);
    for document in &mut *documents {
        let wave = match document["kind"].as_str() {
            Some("ClusterAdmissionPolicy") => wave_of(document).unwrap_or(0),
            Some("Deployment" | "Service") => first,
            _ => first.saturating_sub(1),
        };
        document["metadata"]["annotations"][SYNC_WAVE] = wave.to_string().into();
    }
    documents.sort_by_key(wave_of);
}
