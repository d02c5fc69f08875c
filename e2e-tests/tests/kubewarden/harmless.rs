//! The webhook causes no rollout, no write loop and no stuck namespace.

use std::time::Duration;

use label_consistency_e2e::cli;
use label_consistency_e2e::objects::{autoscaler, pod_spec, workload};
use label_consistency_e2e::process::run;
use serde_json::{Value, json};

use crate::deployment::{cart, cluster, deploy};

const ALL: &str = "deployments,replicasets,pods,hpa";

#[test]
#[ignore = "needs policy-server: make e2e-tests"]
fn relabelling_stripping_and_syncing_cause_no_rollout_and_no_loop() {
    let plane = cluster(&[]);
    let kubectl = &plane.kubectl;
    let [older, newer] =
        ["older", "newer"].map(|name| workload("Deployment", "shop", name, cart()));
    kubectl.apply(&[
        autoscaler("HorizontalPodAutoscaler", "older", &older),
        older,
    ]);
    kubectl.settle("shop", ALL, 4);
    let settings = json!({"rules": [{"labels": ["team"], "track": true, "podTemplate": true}]});
    let _server = deploy(&plane, &settings);
    assert_eq!(
        kubectl.apply(std::slice::from_ref(&newer))[0]["spec"]["template"]["metadata"]["labels"]["team"],
        "cart"
    );
    kubectl.settle("shop", ALL, 7);
    let replica_sets = kubectl.metadata("shop", "replicasets", "uid");

    // The webhook's cache still holds the old value when sync writes the new one.
    let file = plane.write("settings.json", &settings.to_string());
    let sync = || {
        run(cli()
            .args(["sync", "-nshop", "-s"])
            .arg(&file)
            .arg("--kubeconfig")
            .arg(plane.path("admin.kubeconfig")))
        .ok()
    };
    for team in ["checkout", "billing"] {
        kubectl.label("shop", "deployments", &format!("team={team}"));
        sync();
        // The newer template declares the label, which pins it on that ReplicaSet and its Pod.
        assert_eq!(
            kubectl.values("shop", "replicasets,pods,hpa", "team"),
            ["cart", team, "cart", team, team]
        );
        assert_eq!(sync(), "0 updated, 0 skipped, 0 failed\n");
    }

    let versions = kubectl.settle("shop", ALL, 7);
    for _ in 0..5 {
        let mut scaler = kubectl.get("shop", "hpa/older").remove(0);
        scaler["metadata"] = json!({"name": "older", "namespace": "shop"});
        let mut deployment = kubectl.get("shop", "deployment/newer").remove(0);
        deployment["spec"]["template"] = newer["spec"]["template"].clone();
        kubectl
            .feed(&["replace", "-f", "-"], &format!("{scaler}\n{deployment}"))
            .ok();
    }
    assert_eq!(
        kubectl
            .metadata("shop", "deployment/newer", "generation")
            .into_values()
            .collect::<Vec<Value>>(),
        [1]
    );
    assert_eq!(
        kubectl.metadata("shop", ALL, "resourceVersion"),
        versions,
        "a stripped label that is put back is no write"
    );
    std::thread::sleep(Duration::from_secs(30));
    assert_eq!(
        kubectl.metadata("shop", ALL, "resourceVersion"),
        versions,
        "nothing is written at rest"
    );
    assert_eq!(kubectl.metadata("shop", "replicasets", "uid"), replica_sets);
}

#[test]
#[ignore = "needs policy-server: make e2e-tests"]
fn a_namespace_with_violations_still_deletes() {
    let plane = cluster(&[]);
    plane.kubectl.create_namespace("doomed");
    let web = workload("Deployment", "doomed", "web", cart());
    let mut scaler = autoscaler("HorizontalPodAutoscaler", "web", &web);
    scaler["metadata"]["finalizers"] = json!(["foregroundDeletion"]);
    plane.kubectl.apply(&[web, scaler]);
    plane.kubectl.settle("doomed", ALL, 4);
    let rule = json!({"labels": ["team"], "required": ["owner"], "to": ["Deployment", "ReplicaSet", "Pod", "HorizontalPodAutoscaler"]});
    let _server = deploy(
        &plane,
        &json!({"action": "reject", "onLookupFailure": "reject", "rules": [rule]}),
    );
    plane
        .kubectl
        .run(&[
            "delete",
            "-n",
            "doomed",
            "deployment/web",
            "--cascade=foreground",
            "--timeout=300s",
        ])
        .ok();
    plane
        .kubectl
        .run(&["delete", "namespace", "doomed", "--timeout=300s"])
        .ok();
}

#[test]
#[ignore = "needs policy-server: make e2e-tests"]
fn jobs_are_still_found_by_name_and_orphans_still_adopted() {
    let plane = cluster(&[]);
    let kubectl = &plane.kubectl;
    kubectl
        .run(&["label", "namespace", "shop", "team=platform"])
        .ok();
    let _server = deploy(
        &plane,
        &json!({"rules": [{"labels": ["team"], "from": ["Namespace"]}]}),
    );
    let job = |metadata: Value, pod_labels: Value| {
        let mut spec = pod_spec();
        spec["restartPolicy"] = "Never".into();
        let template = json!({"metadata": {"labels": pod_labels}, "spec": spec});
        let job = json!({"apiVersion": "batch/v1", "kind": "Job", "metadata": metadata, "spec": {"template": template}});
        let stored: Value = serde_json::from_str(
            &kubectl
                .feed(&["create", "-nshop", "-ojson", "-f", "-"], &job.to_string())
                .ok(),
        )
        .unwrap();
        let (name, labels) = (&stored["metadata"]["name"], &stored["metadata"]["labels"]);
        assert_eq!(
            [&labels["job-name"], &labels["batch.kubernetes.io/job-name"]],
            [name; 2],
            "{labels}"
        );
        labels["team"].clone()
    };
    assert_eq!(job(json!({"name": "bare"}), Value::Null), "platform");
    assert_eq!(
        job(json!({"name": "declared"}), json!({"app": "digest"})),
        "platform"
    );
    assert_eq!(
        job(json!({"generateName": "generated-"}), Value::Null),
        Value::Null
    );

    let mut db = workload("Deployment", "shop", "db", json!({}));
    db["spec"]["selector"]["matchLabels"]["team"] = "storage".into();
    db["spec"]["template"]["metadata"]["labels"]["team"] = "storage".into();
    kubectl.apply(std::slice::from_ref(&db));
    kubectl.settle("shop", "replicasets", 1);
    let replica_sets = kubectl.metadata("shop", "replicasets", "uid");
    kubectl
        .run(&["delete", "-n", "shop", "deployment/db", "--cascade=orphan"])
        .ok();
    assert_eq!(kubectl.values("shop", "replicasets", "team"), ["storage"]);
    kubectl.apply(&[db]);
    kubectl.settle("shop", "deployments,replicasets", 2);
    assert_eq!(kubectl.metadata("shop", "replicasets", "uid"), replica_sets);
}
