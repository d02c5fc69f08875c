//! Both webhooks on one API server, each for the Pods of one namespace.

use std::process::Command;

use label_consistency_e2e::control_plane::ControlPlane;
use label_consistency_e2e::objects::object;
use label_consistency_e2e::policy_server::PolicyServer;
use label_consistency_e2e::process::{Process, free_port, run_with_input};
use label_consistency_e2e::{built, cli, webhook};
use serde_json::{Value, json};

pub const OURS: &str = "with-label-consistency";
pub const THEIRS: &str = "with-kyverno";

pub const SETTINGS: &str = "rules:\n  - labels: [team]\n    to: [Pod]\n";

fn only(namespaces: &[&str]) -> Value {
    json!({"matchExpressions": [{"key": "kubernetes.io/metadata.name", "operator": "In", "values": namespaces}]})
}

/// What `manifest` prints, RBAC included.
pub fn our_manifest() -> String {
    let module = format!(
        "--module=file://{}",
        built("annotated-policy.wasm").display()
    );
    run_with_input(cli().args(["manifest", "-s", "-", &module]), SETTINGS).ok()
}

pub fn start_ours(plane: &ControlPlane) -> PolicyServer {
    webhook::create_account(plane);
    let (rbac, mut policies) = webhook::split(&our_manifest());
    policies[0]["spec"]["namespaceSelector"] = only(&[OURS]);
    plane.kubectl.apply(&rbac);
    let kubeconfig = plane.kubeconfig_of("kubewarden", "policy-server");
    let entries = webhook::policies_yml(&policies).to_string();
    let server = PolicyServer::start(plane, &kubeconfig, &entries, &["--log-level=warn"]);
    plane.kubectl.apply(&[server.webhook(plane, &policies[0])]);
    server
}

/// With all that it would do beside admission turned off: reports, events and metrics.
pub fn start_kyverno(plane: &ControlPlane) -> Process {
    plane.install_upstream(&[
        "kyverno.io",
        "policies.kyverno.io",
        "reports.kyverno.io",
        "wgpolicyk8s.io",
    ]);
    plane.kubectl.create_namespace("kyverno");
    let mut configuration = object("ConfigMap", "kyverno", "kyverno", json!({}), Value::Null);
    configuration["data"] =
        json!({"webhooks": json!({"namespaceSelector": only(&[THEIRS])}).to_string()});
    plane.kubectl.apply(&[
        configuration,
        object(
            "ConfigMap",
            "kyverno",
            "kyverno-metrics",
            json!({}),
            Value::Null,
        ),
    ]);

    let port = free_port();
    let mut command = Command::new("kyverno");
    for variable in [
        "KYVERNO_NAMESPACE",
        "KYVERNO_SERVICEACCOUNT_NAME",
        "KYVERNO_DEPLOYMENT",
        "KYVERNO_POD_NAME",
        "INIT_CONFIG",
    ] {
        command.env(variable, "kyverno");
    }
    command
        .env("METRICS_CONFIG", "kyverno-metrics")
        .env("KUBECONFIG", plane.path("admin.kubeconfig"));
    command
        .arg("--kubeconfig")
        .arg(plane.path("admin.kubeconfig"));
    command.args([
        &format!("--serverIP=127.0.0.1:{port}"),
        &format!("--webhookServerPort={port}"),
        "--webhookServerHost=127.0.0.1",
        "--caSecretName=ca",
        "--tlsSecretName=pair",
        "--backgroundServiceAccountName=system:serviceaccount:kyverno:background",
        "--reportsServiceAccountName=system:serviceaccount:kyverno:reports",
        "--admissionReports=false",
        "--enableReporting=",
        "--omitEvents=PolicyApplied,PolicySkipped,PolicyViolation,PolicyError",
        "--disableMetrics",
        "--v=0",
    ]);
    Process::start(&mut command, &plane.path("kyverno.log"))
}
