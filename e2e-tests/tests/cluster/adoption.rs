//! What people and Kubernetes' own controllers do while no webhook is there to see it.

use label_consistency_e2e::objects::workload;
use serde_json::json;

use crate::fixture::{Fixture, fallback};

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn orphans_are_adopted_again() {
    let fixture = Fixture::new(
        &json!({"rules": [{"labels": ["team"], "from": ["Namespace"]}]}),
        &[],
    );
    let kubectl = &fixture.plane.kubectl;
    let workloads = [("Deployment", "web"), ("StatefulSet", "db")].map(|(kind, name)| {
        let mut workload = workload(kind, "shop", name, json!({}));
        workload["spec"]["selector"]["matchLabels"]["team"] = "storage".into();
        workload["spec"]["template"]["metadata"]["labels"]["team"] = "storage".into();
        workload
    });
    kubectl
        .run(&["label", "namespace", "shop", "team=platform"])
        .ok();
    kubectl.apply(&workloads);
    kubectl.settle("shop", "replicasets,pods", 3);
    let uids = kubectl.metadata("shop", "replicasets,pods", "uid");

    kubectl
        .run(&[
            "delete",
            "-n",
            "shop",
            "deployments,statefulsets",
            "--all",
            "--cascade=orphan",
        ])
        .ok();
    fixture.run(&["sync", "-A"]).ok();
    assert_eq!(
        kubectl.values("shop", "replicasets,pods", "team"),
        ["storage"; 3]
    );
    kubectl.apply(&workloads);
    label_consistency_e2e::process::eventually("all are adopted", || {
        kubectl
            .metadata("shop", "replicasets,pods", "ownerReferences")
            .values()
            .all(|owners| owners.is_array())
    });
    assert_eq!(kubectl.metadata("shop", "replicasets,pods", "uid"), uids);
}

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn keep_keeps_a_label_that_someone_set_by_hand() {
    let fixture = Fixture::new(&fallback(), &[]);
    let kubectl = &fixture.plane.kubectl;
    kubectl
        .run(&["label", "namespace", "shop", "team=platform"])
        .ok();
    kubectl.apply(
        &["synced", "removed"]
            .map(|name| workload("Deployment", "shop", name, json!({"name": name}))),
    );
    kubectl.settle("shop", "pods", 2);
    fixture.run(&["sync", "-A"]).ok();
    kubectl.label("shop", "deployments", "team=mine");
    fixture.run(&["sync", "-A", "-lname=synced"]).ok();
    fixture.run(&["sync", "-A", "--remove"]).ok();
    assert_eq!(kubectl.values("shop", "deployments", "team"), ["mine"; 2]);
}

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn rollout_undo_strands_no_label() {
    let fixture = Fixture::new(
        &json!({"rules": [{"labels": ["team", "cost-center"], "track": true}]}),
        &[],
    );
    let kubectl = &fixture.plane.kubectl;
    let mut watch = fixture.start(&["sync", "-A", "--watch"]);
    let mut all_have = |key: &str, value: &str| {
        watch.wait_until(&format!("both ReplicaSets have {key}={value}"), || {
            kubectl.values("shop", "replicasets", key) == [value; 2]
        });
        kubectl.settle("shop", "deployments,replicasets", 3);
    };
    kubectl.apply(&[workload(
        "Deployment",
        "shop",
        "web",
        json!({"team": "cart"}),
    )]);
    kubectl.settle("shop", "replicasets", 1);
    kubectl
        .run(&[
            "set",
            "image",
            "-n",
            "shop",
            "deployment/web",
            "app=example.com/app:2",
        ])
        .ok();
    all_have("team", "cart");
    kubectl
        .run(&["rollout", "undo", "-n", "shop", "deployment/web"])
        .ok();
    kubectl.label("shop", "deployment/web", "cost-center=cc-1");
    all_have("cost-center", "cc-1");
    kubectl.label("shop", "deployment/web", "cost-center-");
    all_have("cost-center", "");
    assert_eq!(
        fixture.run(&["sync", "-A", "--dry-run"]).ok(),
        "0 would be updated, 0 skipped, 0 failed (dry run)\n"
    );
}
