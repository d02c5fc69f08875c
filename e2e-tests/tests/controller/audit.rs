//! The real audit scanner, with the chart's RBAC and what `manifest` adds to it.

use std::collections::BTreeMap;
use std::process::Command;

use label_consistency_e2e::objects::{autoscaler, object, owned, workload};
use label_consistency_e2e::process::run;
use serde_json::{Value, json};

use crate::installation::Kubewarden;

const VPA: &str = "VerticalPodAutoscaler";

#[test]
#[ignore = "needs Kubewarden's audit scanner: make test-controller"]
fn drift_is_a_failure_and_a_clean_object_a_pass() {
    let mut kubewarden = Kubewarden::install(
        "security",
        &["autoscaling.k8s.io", "pxc.percona.com", "wgpolicyk8s.io"],
    );
    let (kubectl, namespace) = (&kubewarden.plane.kubectl, kubewarden.namespace);
    for line in [
        format!("create serviceaccount -n {namespace} audit-scanner"),
        format!(
            "create clusterrolebinding viewer --clusterrole=view --serviceaccount={namespace}:audit-scanner"
        ),
        "create clusterrole scanner --verb=get,list,watch --resource=*.policies.kubewarden.io"
            .into(),
        "create clusterrole reporter --verb=* --resource=policyreports".into(),
        format!(
            "create clusterrolebinding reporter --clusterrole=reporter --serviceaccount={namespace}:audit-scanner"
        ),
        format!(
            "create clusterrolebinding scanner --clusterrole=scanner --serviceaccount={namespace}:audit-scanner"
        ),
    ] {
        kubectl.run(&Vec::from_iter(line.split(' '))).ok();
    }
    let cart = || json!({"team": "cart"});
    let mut web = workload("Deployment", "shop", "web", cart());
    web["spec"]["replicas"] = 0.into();
    let mut clean = autoscaler(VPA, "clean", &web);
    clean["metadata"]["labels"] = cart();
    let mut backup = object(
        "PerconaXtraDBClusterBackup",
        "shop",
        "drifted",
        json!({}),
        json!({"pxcCluster": "orders"}),
    );
    backup["apiVersion"] = "pxc.percona.com/v1".into();
    let cluster = object("PerconaXtraDBCluster", "shop", "orders", cart(), json!({}));
    let stored = kubectl.apply(&[
        web.clone(),
        clean,
        autoscaler(VPA, "drifted", &web),
        backup,
        cluster,
    ]);
    kubectl.apply(&[owned(
        object("ConfigMap", "shop", "drifted", json!({}), Value::Null),
        &stored[0],
    )]);

    kubewarden.deploy(&json!({"operators": ["percona-xtradb"], "rules": [{"labels": ["team"]}]}));
    let mut command = Command::new("audit-scanner");
    command.env(
        "KUBECONFIG",
        kubewarden.plane.kubeconfig_of(namespace, "audit-scanner"),
    );
    command.args(["--namespace=shop", "--insecure-ssl", "--loglevel=info"]);
    command.args([
        "--kubewarden-namespace",
        namespace,
        "--policy-server-url",
        &format!("https://{}", kubewarden.server_address()),
    ]);
    let log = run(&mut command).ok();

    let mut results = BTreeMap::new();
    for report in kubewarden.plane.kubectl.get("shop", "policyreports") {
        let (scope, result) = (&report["scope"], &report["results"][0]);
        if ["clean", "drifted", "web"]
            .iter()
            .any(|name| scope["name"] == *name)
        {
            assert_eq!(
                [&result["severity"], &result["category"]],
                ["low", "Resource validation"],
                "{report}"
            );
            let name = format!(
                "{}/{}",
                scope["kind"].as_str().unwrap(),
                scope["name"].as_str().unwrap()
            );
            results.insert(name, result["result"].clone());
        }
    }
    let expected = json!({
        "ConfigMap/drifted": "fail",
        "Deployment/web": "pass",
        "PerconaXtraDBClusterBackup/drifted": "fail",
        "VerticalPodAutoscaler/clean": "pass",
        "VerticalPodAutoscaler/drifted": "fail",
    });
    assert_eq!(json!(results), expected, "{log}");
}
