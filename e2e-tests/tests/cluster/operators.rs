//! Stand-ins for the ways of writing with which real operators turned a label into harm.

use label_consistency_e2e::objects::{object, owned, workload};
use label_consistency_e2e::stand_ins::LOAD_BALANCER_FINALIZER;
use serde_json::{Value, json};

use crate::fixture::{Fixture, fallback};

fn fixture(profile: &str, kinds: &[&str]) -> Fixture {
    let mut settings = fallback();
    settings["operators"] = json!([profile]);
    let fixture = Fixture::new(&settings, kinds);
    fixture
        .plane
        .kubectl
        .run(&["label", "namespace", "shop", "team=platform"])
        .ok();
    fixture
}

/// As OpenTelemetry and CloudWatch do.
#[test]
#[ignore = "needs an API server: make test-cluster"]
fn an_operator_that_copies_its_metadata_into_a_pod_template_rolls_nothing() {
    for (profile, kind) in [
        ("opentelemetry", "OpenTelemetryCollector"),
        ("cloudwatch-agent", "AmazonCloudWatchAgent"),
    ] {
        let fixture = fixture(profile, &[kind]);
        let kubectl = &fixture.plane.kubectl;
        kubectl.apply(&[object(kind, "shop", "agent", json!({}), Value::Null)]);
        let reconcile = || {
            let owner = kubectl.get("shop", kind).remove(0);
            let mut child = owned(workload("Deployment", "shop", "agent", json!({})), &owner);
            for field in ["labels", "annotations"]
                .into_iter()
                .filter(|field| owner["metadata"][field].is_object())
            {
                json_patch::merge(
                    &mut child["spec"]["template"]["metadata"][field],
                    &owner["metadata"][field],
                );
            }
            kubectl.apply(&[child]).remove(0)["spec"]["template"].take()
        };
        let template = reconcile();
        kubectl.settle("shop", "pods", 1);
        fixture.run(&["sync", "-A"]).ok();
        assert_eq!(reconcile(), template, "{kind}");
        assert_eq!(
            kubectl.values("shop", "deployments,replicasets,pods", "team"),
            ["platform"; 3]
        );
    }
}

/// As Percona does.
#[test]
#[ignore = "needs an API server: make test-cluster"]
fn an_operator_that_replaces_whatever_has_a_foreign_label_loses_nothing() {
    let fixture = fixture("percona-xtradb", &["PerconaXtraDBCluster"]);
    let kubectl = &fixture.plane.kubectl;
    let exposed = json!({"haproxy": {"exposePrimary": {"labels": {"exposure": "public"}}}});
    let owner = kubectl
        .apply(&[object(
            "PerconaXtraDBCluster",
            "shop",
            "db",
            json!({}),
            exposed,
        )])
        .remove(0);
    let spec = json!({"type": "LoadBalancer", "ports": [{"port": 3306}]});
    let children = [
        (
            "deployments",
            owned(
                workload("Deployment", "shop", "db-pitr", Value::Null),
                &owner,
            ),
        ),
        (
            "services",
            owned(
                object(
                    "Service",
                    "shop",
                    "db-haproxy",
                    json!({"exposure": "public"}),
                    spec,
                ),
                &owner,
            ),
        ),
    ];
    children.iter().for_each(|(_, child)| {
        drop(
            kubectl
                .feed(&["create", "-f", "-"], &child.to_string())
                .ok(),
        )
    });
    let finalizer = json!({"metadata": {"finalizers": [LOAD_BALANCER_FINALIZER]}});
    kubectl
        .run(&[
            "patch",
            "-n",
            "shop",
            "service/db-haproxy",
            "-p",
            &finalizer.to_string(),
        ])
        .ok();
    let versions = kubectl.settle("shop", "deployments,services", 2);

    fixture.run(&["sync", "-A"]).ok();
    for (kind, fresh) in &children {
        if kubectl.get("shop", kind)[0]["metadata"]["labels"] != fresh["metadata"]["labels"] {
            kubectl
                .feed(&["replace", "-f", "-"], &fresh.to_string())
                .ok();
        }
    }
    assert_eq!(
        kubectl.get("shop", "services")[0]["metadata"]["finalizers"],
        json!([LOAD_BALANCER_FINALIZER])
    );
    assert_eq!(
        kubectl.metadata("shop", "deployments,services", "resourceVersion"),
        versions
    );
    assert_eq!(
        kubectl.values("shop", "replicasets,pods", "team"),
        ["platform"; 2]
    );
}
