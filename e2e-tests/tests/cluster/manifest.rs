//! `manifest --cluster`.

use label_consistency_e2e::control_plane::ControlPlane;
use label_consistency_e2e::objects::{object, owned, workload};
use label_consistency_e2e::process::run_with_input;
use label_consistency_e2e::{cli, webhook};
use serde_json::{Value, json};

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn the_manifest_fits_what_the_cluster_serves_and_names() {
    let plane = ControlPlane::start();
    plane.install(&["Widget", "PodClique"]);
    let widget = plane
        .kubectl
        .apply(&[object("Widget", "default", "w", json!({}), Value::Null)])
        .remove(0);
    plane.kubectl.apply(&[owned(
        workload("Deployment", "default", "web", json!({})),
        &widget,
    )]);
    let settings = json!({"operators": ["tortoise"], "rules": [{"labels": ["team"], "to": ["Deployment", "VerticalPodAutoscaler"]}], "autoscalerChecks": {}});
    let mut command = cli();
    command
        .args([
            "manifest",
            "--cluster",
            "--module=m",
            "-s",
            "-",
            "--kubeconfig",
        ])
        .arg(plane.path("admin.kubeconfig"));
    let (rbac, policies) = webhook::split(&run_with_input(&mut command, settings.to_string()).ok());
    plane.kubectl.apply(&rbac);

    // The checks' policy sees and reads all that the other does.
    let spec = &policies[0]["spec"];
    let resources: Value = spec["rules"]
        .as_array()
        .unwrap()
        .iter()
        .map(|rule| json!([rule["apiVersions"][0], rule["resources"]]))
        .collect();
    assert_eq!(
        resources,
        json!([
            ["v1", ["daemonsets", "deployments", "statefulsets"]],
            ["v2", ["horizontalpodautoscalers"]],
            ["v1", ["cronjobs", "jobs"]]
        ])
    );
    let grants = spec["contextAwareResources"].as_array().unwrap().iter();
    let grants: Vec<String> = grants
        .map(|grant| {
            format!(
                "{}/{}",
                grant["apiVersion"].as_str().unwrap(),
                grant["kind"].as_str().unwrap()
            )
        })
        .collect();
    let expected = [
        "v1/ReplicationController",
        "apps/v1/DaemonSet",
        "apps/v1/Deployment",
        "apps/v1/ReplicaSet",
        "apps/v1/StatefulSet",
        "autoscaling/v2/HorizontalPodAutoscaler",
        // Not installed, but listed or linked to.
        "autoscaling.k8s.io/v1/VerticalPodAutoscaler",
        "autoscaling.mercari.com/v1beta3/Tortoise",
        "batch/v1/CronJob",
        "batch/v1/Job",
        "example.com/v1/Widget",
    ];
    assert_eq!(grants, expected);
}
