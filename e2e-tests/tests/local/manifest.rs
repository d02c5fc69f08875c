//! `label-consistency manifest`, without a cluster.

use label_consistency_e2e::cli;
use label_consistency_e2e::process::{Output, run_with_input};
use serde_json::{Value, json};

fn manifest(settings: &Value, args: &[&str]) -> Output {
    run_with_input(cli().args(["manifest", "-s", "-"]).args(args), settings.to_string())
}

pub fn documents(settings: &Value, args: &[&str]) -> Vec<Value> {
    serde_saphyr::from_multiple(&manifest(settings, args).ok()).unwrap()
}

fn resources(settings: &Value) -> Vec<Value> {
    let rules = documents(settings, &["--module=m"]).pop().unwrap()["spec"]["rules"].take();
    rules.as_array().unwrap().iter().flat_map(|rule| rule["resources"].as_array().unwrap().clone()).collect()
}

#[test]
fn narrow_settings_get_a_narrow_and_safe_deployment() {
    let settings =
        json!({"action": "warn", "rules": [{"labels": ["team"], "to": ["Deployment"], "from": ["Namespace"]}]});
    let (rbac, name) = ("rbac.authorization.k8s.io", json!({"name": "labels"}));
    let expected = [
        json!({"apiVersion": format!("{rbac}/v1"), "kind": "ClusterRole", "metadata": name, "rules": [{"apiGroups": [""], "resources": ["namespaces"], "verbs": ["get"]}]}),
        json!({
            "apiVersion": format!("{rbac}/v1"),
            "kind": "ClusterRoleBinding",
            "metadata": name,
            "roleRef": {"apiGroup": rbac, "kind": "ClusterRole", "name": "labels"},
            "subjects": [{"kind": "ServiceAccount", "name": "server", "namespace": "policies"}],
        }),
        json!({"apiVersion": "policies.kubewarden.io/v1", "kind": "ClusterAdmissionPolicy", "metadata": name, "spec": {
            "module": "registry://example.com/a:v1",
            "policyServer": "default",
            "mode": "protect",
            "mutating": false,
            "backgroundAudit": true,
            "failurePolicy": "Ignore",
            "matchPolicy": "Equivalent",
            "timeoutSeconds": 10,
            "timeoutEvalSeconds": 10,
            "namespaceSelector": {"matchExpressions": [{"key": "kubernetes.io/metadata.name", "operator": "NotIn", "values": ["kube-system"]}]},
            "rules": [{"apiGroups": ["apps"], "apiVersions": ["v1"], "resources": ["deployments"], "operations": ["CREATE", "UPDATE"]}],
            "contextAwareResources": [{"apiVersion": "v1", "kind": "Namespace"}],
            "settings": settings,
        }}),
    ];
    assert_eq!(
        documents(
            &settings,
            &["--module=registry://example.com/a:v1", "--name=labels", "--service-account=policies:server"]
        ),
        expected
    );
    assert_eq!(
        documents(&expected[2], &["--service-account=policies:server"]),
        expected,
        "a policy comes back as it went in"
    );
}

#[test]
fn settings_that_read_nothing_get_no_grant() {
    let settings = json!({"rules": [{"set": {"tier": "gold"}, "to": ["Service"]}]});
    let entry = json!({
        "module": "m", "policyMode": "monitor", "allowedToMutate": true, "timeoutEvalSeconds": 10,
        "hostCapabilities": [], "contextAwareResources": [], "settings": settings,
    });
    assert_eq!(
        documents(&settings, &["--module=m", "--monitor", "-opolicies-yml"]),
        [json!({"label-consistency": entry})]
    );
    assert_eq!(documents(&settings, &["--module=m"]).len(), 1);
}

#[test]
fn secrets_are_reviewed_only_where_they_are_named() {
    let has_secrets = |settings| resources(&settings).contains(&json!("secrets"));
    assert!(!has_secrets(json!({"rules": [{"labels": ["*"]}], "operators": ["keda", "grove"]})));
    assert!(has_secrets(json!({"rules": [{"labels": ["*"], "to": ["Secret"]}]})));
    assert!(has_secrets(json!({"operators": ["percona-xtradb"]})));
}

#[test]
fn every_listed_kind_may_be_listed_and_watched() {
    let role = documents(&json!({"operators": ["keda"], "autoscalerChecks": {}}), &["--module=m"]).remove(0);
    let listing =
        role["rules"].as_array().unwrap().iter().filter(|rule| rule["verbs"] == json!(["get", "list", "watch"]));
    let listed: Vec<&Value> = listing.flat_map(|rule| rule["resources"].as_array().unwrap()).collect();
    let expected = [
        "daemonsets",
        "deployments",
        "statefulsets",
        "horizontalpodautoscalers",
        "verticalpodautoscalers",
        "cronjobs",
        "jobs",
        "scaledobjects",
    ];
    assert_eq!(listed, expected);
}

#[test]
fn a_custom_kind_has_to_be_described() {
    let settings = json!({"rules": [{"labels": ["team"], "to": ["Service"], "from": ["Gateway"]}]});
    let stderr = "error: the settings name the kind Gateway, which is unknown; describe it with --kind GROUP/VERSION/KIND, or add --cluster\n".into();
    assert_eq!(manifest(&settings, &["--module=m"]), Output { code: 2, stdout: String::new(), stderr });
    let role = documents(
        &settings,
        &["--module=m", "--kind=example.com/v1/Gateway", "--owner-kind=example.com/v1/Mesh=meshes"],
    )
    .remove(0);
    assert_eq!(
        role["rules"],
        json!([{"apiGroups": ["example.com"], "resources": ["gateways", "meshes"], "verbs": ["get"]}])
    );
}

#[test]
fn its_own_output_keeps_the_grants_and_the_account() {
    let first = manifest(
        &json!({"rules": [{"labels": ["team"]}]}),
        &["--module=m", "--owner-kind=argoproj.io/v1alpha1/Rollout", "--service-account=a:b"],
    )
    .ok();
    assert_eq!(
        run_with_input(cli().args(["manifest", "-s", "-"]), &first),
        Output { code: 0, stdout: first.clone(), stderr: String::new() }
    );
}

#[test]
fn text_in_the_settings_stays_text() {
    let values = json!({"a": "yes", "b": "010", "c": "null", "d": "1e3", "e": "", "f": "Off", "g": "{.child.metadata.name}", "y": "1_0"});
    let settings = json!({"rules": [{"name": "x\n---\nkind: Secret # \u{1b}", "set": values}]});
    assert_eq!(documents(&settings, &["--module=a: b"]).pop().unwrap()["spec"]["settings"], settings);
}
