//! policy-server as the webhook of a real API server, set up from what `manifest` prints and with
//! only that RBAC. It does by hand what Kubewarden's controller would.

use serde_json::{Value, json};

use crate::control_plane::ControlPlane;
use crate::objects::workload;
use crate::policy_server::PolicyServer;
use crate::process::eventually;

/// The namespace and the account that `manifest` assumes.
pub fn create_account(plane: &ControlPlane) {
    plane.kubectl.create_namespace("kubewarden");
    plane
        .kubectl
        .run(&[
            "create",
            "serviceaccount",
            "-n",
            "kubewarden",
            "policy-server",
        ])
        .ok();
}

/// The RBAC and the ClusterAdmissionPolicies in what `manifest` printed.
pub fn split(manifest: &str) -> (Vec<Value>, Vec<Value>) {
    let documents: Vec<Value> = serde_saphyr::from_multiple(manifest).expect("YAML");
    documents
        .into_iter()
        .partition(|document| document["kind"] != "ClusterAdmissionPolicy")
}

/// The `policies.yml` that stands for these ClusterAdmissionPolicies.
pub fn policies_yml(policies: &[Value]) -> Value {
    let entry = |policy: &Value| {
        let spec = &policy["spec"];
        let mut entry = json!({"policyMode": spec["mode"], "allowedToMutate": spec["mutating"], "hostCapabilities": ["*"]});
        for field in [
            "module",
            "settings",
            "contextAwareResources",
            "timeoutEvalSeconds",
        ] {
            entry[field] = spec[field].clone();
        }
        (
            policy["metadata"]["name"]
                .as_str()
                .expect("a name")
                .to_owned(),
            entry,
        )
    };
    policies.iter().map(entry).collect()
}

/// Returns once the API server calls the webhook.
pub fn install(
    plane: &ControlPlane,
    rbac: &[Value],
    policies: &[Value],
    policies_yml: &Value,
) -> PolicyServer {
    plane.kubectl.apply(rbac);
    let kubeconfig = plane.kubeconfig_of("kubewarden", "policy-server");
    let server = PolicyServer::start(plane, &kubeconfig, &policies_yml.to_string(), &[]);
    uninstall(plane);
    plane.kubectl.apply(&Vec::from_iter(
        policies.iter().map(|policy| server.webhook(plane, policy)),
    ));
    let probe = workload("Deployment", "default", "probe", json!({})).to_string();
    eventually("the webhook is called", || {
        plane
            .kubectl
            .feed(&["create", "--dry-run=server", "-f", "-"], &probe);
        let log = server.process.log();
        let mut names = policies
            .iter()
            .filter_map(|policy| policy["metadata"]["name"].as_str());
        names.all(|name| log.contains(&format!("/validate/{name}?")))
    });
    server
}

pub fn uninstall(plane: &ControlPlane) {
    plane
        .kubectl
        .run(&[
            "delete",
            "mutatingwebhookconfigurations,validatingwebhookconfigurations",
            "--all",
        ])
        .ok();
}
