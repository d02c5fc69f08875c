//! A cluster with the policy as its webhook.

use label_consistency_e2e::control_plane::ControlPlane;
use label_consistency_e2e::policy_server::PolicyServer;
use label_consistency_e2e::process::run_with_input;
use label_consistency_e2e::{built, cli, webhook};
use serde_json::{Value, json};

pub const NAME: &str = "label-consistency";

pub fn cluster(custom_kinds: &[&str]) -> ControlPlane {
    let plane = ControlPlane::start();
    if !custom_kinds.is_empty() {
        plane.install(custom_kinds);
    }
    plane.kubectl.create_namespace("shop");
    webhook::create_account(&plane);
    plane
}

pub fn manifest(plane: &ControlPlane, settings: &Value, args: &[&str]) -> String {
    let mut command = cli();
    command.args([
        "manifest",
        "--cluster",
        "-s",
        "-",
        &format!(
            "--module=file://{}",
            built("annotated-policy.wasm").display()
        ),
    ]);
    run_with_input(
        command
            .args(args)
            .arg("--kubeconfig")
            .arg(plane.path("admin.kubeconfig")),
        settings.to_string(),
    )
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
    let (rbac, policies) = webhook::split(&manifest(plane, settings, args));
    let mut entries: Value = match policies.len() {
        1 => serde_saphyr::from_str(&manifest(
            plane,
            settings,
            &[args, &["-opolicies-yml"]].concat(),
        ))
        .unwrap(),
        _ => webhook::policies_yml(&policies),
    };
    edit(&mut entries[NAME]);
    webhook::install(plane, &rbac, &policies, &entries)
}

pub fn team() -> Value {
    json!({"rules": [{"labels": ["team"]}]})
}

pub fn cart() -> Value {
    json!({"team": "cart"})
}
