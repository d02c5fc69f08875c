//! policy-server as the webhook of a real API server, set up from what `manifest` prints and with
//! only that RBAC.

use label_consistency_e2e::control_plane::ControlPlane;
use label_consistency_e2e::objects::workload;
use label_consistency_e2e::policy_server::PolicyServer;
use label_consistency_e2e::process::{eventually, run_with_input};
use label_consistency_e2e::{cli, project};
use serde_json::{Value, json};

pub const NAME: &str = "label-consistency";

pub fn cluster(custom_kinds: &[&str]) -> ControlPlane {
    let plane = ControlPlane::start();
    if !custom_kinds.is_empty() {
        plane.install(custom_kinds);
    }
    ["kubewarden", "shop"].into_iter().for_each(|name| plane.kubectl.create_namespace(name));
    plane.kubectl.run(&["create", "serviceaccount", "-n", "kubewarden", "policy-server"]).ok();
    plane
}

pub fn manifest(plane: &ControlPlane, settings: &Value, args: &[&str]) -> String {
    let mut command = cli();
    command.args([
        "manifest",
        "--cluster",
        "-s",
        "-",
        &format!("--module=file://{}", project("annotated-policy.wasm").display()),
    ]);
    run_with_input(command.args(args).arg("--kubeconfig").arg(plane.path("admin.kubeconfig")), settings.to_string())
        .ok()
}

pub fn deploy(plane: &ControlPlane, settings: &Value) -> PolicyServer {
    deploy_with(plane, settings, &[], |_| ())
}

/// `edit` may change the entry of `policies.yml`. Returns once the API server calls the webhook.
pub fn deploy_with(
    plane: &ControlPlane,
    settings: &Value,
    args: &[&str],
    edit: impl FnOnce(&mut Value),
) -> PolicyServer {
    let mut documents: Vec<Value> = serde_saphyr::from_multiple(&manifest(plane, settings, args)).unwrap();
    let policy = documents.pop().unwrap();
    plane.kubectl.apply(&documents);
    let mut policies: Value =
        serde_saphyr::from_str(&manifest(plane, settings, &[args, &["-opolicies-yml"]].concat())).unwrap();
    edit(&mut policies[NAME]);
    let server =
        PolicyServer::start(plane, &plane.kubeconfig_of("kubewarden", "policy-server"), &policies.to_string(), &[]);
    plane.kubectl.run(&["delete", "mutatingwebhookconfigurations,validatingwebhookconfigurations", "--all"]).ok();
    plane.kubectl.apply(&[server.webhook(plane, &policy)]);
    let probe = workload("Deployment", "shop", "probe", json!({})).to_string();
    eventually("the webhook is called", || {
        plane.kubectl.feed(&["create", "--dry-run=server", "-f", "-"], &probe);
        server.process.log().contains("/validate/")
    });
    server
}

pub fn team() -> Value {
    json!({"rules": [{"labels": ["team"]}]})
}

pub fn cart() -> Value {
    json!({"team": "cart"})
}
