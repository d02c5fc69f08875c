//! `sync` and `check --cluster`.

use label_consistency_e2e::objects::{autoscaler, object, owned, workload};
use serde_json::{Value, json};

use crate::fixture::{Fixture, last_line};
use crate::meddler::Meddler;

const CHILDREN: &str = "replicasets,pods,hpa,pvc";
const HPA: &str = "HorizontalPodAutoscaler";

fn tracked() -> Value {
    json!({"rules": [{"labels": ["team"], "track": true, "podTemplate": true}]})
}

fn deployments(count: usize, team: &str) -> Vec<Value> {
    (0..count)
        .map(|index| {
            workload(
                "Deployment",
                "shop",
                &format!("web-{index}"),
                json!({"team": team}),
            )
        })
        .collect()
}

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn sync_backfills_once_and_remove_is_the_way_back() {
    let fixture = Fixture::new(&tracked(), &[]);
    let kubectl = &fixture.plane.kubectl;
    let web = workload("Deployment", "shop", "web", json!({"team": "cart"}));
    let mut db = workload("StatefulSet", "shop", "db", json!({"team": "cart"}));
    db["spec"]["volumeClaimTemplates"] = json!([{"metadata": {"name": "data"}, "spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}}]);
    let mut scaler = autoscaler(HPA, "web", &web);
    kubectl.apply(&[web, db, scaler.clone()]);
    let versions = kubectl.settle("shop", CHILDREN, 5);
    let stored =
        || ["labels", "annotations"].map(|field| kubectl.metadata("shop", CHILDREN, field));
    let (original, specs) = (
        stored(),
        kubectl.metadata("shop", "deployments,statefulsets,replicasets", "generation"),
    );

    let check = fixture.run(&["check", "--cluster", "-A"]);
    assert!(
        check.code == 1
            && last_line(&check.stdout).ends_with(" 5 inconsistent, 0 could not be checked"),
        "{check:?}"
    );
    assert_eq!(
        last_line(&fixture.run(&["sync", "-A", "--dry-run"]).ok()),
        "5 would be updated, 0 skipped, 0 failed (dry run)"
    );
    assert_eq!(
        fixture.run(&["sync"]).ok(),
        "0 updated, 0 skipped, 0 failed\n",
        "the context's namespace is the default"
    );
    assert_eq!(
        kubectl.metadata("shop", CHILDREN, "resourceVersion"),
        versions
    );

    assert_eq!(
        last_line(&fixture.run(&["sync", "-n", "shop", "-l", "app=db"]).ok()),
        "2 updated, 0 skipped, 0 failed"
    );
    assert_eq!(
        last_line(&fixture.run(&["sync", "-A", "--context", "test"]).ok()),
        "3 updated, 0 skipped, 0 failed"
    );
    assert_eq!(kubectl.values("shop", CHILDREN, "team"), ["cart"; 5]);
    let versions = kubectl.settle("shop", CHILDREN, 5);
    assert_eq!(
        fixture.run(&["sync", "-A"]).ok(),
        "0 updated, 0 skipped, 0 failed\n"
    );
    assert_eq!(
        kubectl.metadata("shop", CHILDREN, "resourceVersion"),
        versions
    );
    fixture.run(&["check", "--cluster", "-A"]).ok();

    assert_eq!(
        last_line(&fixture.run(&["sync", "-A", "--remove"]).ok()),
        "5 updated, 0 skipped, 0 failed"
    );
    assert_eq!(stored(), original);
    assert_eq!(
        kubectl.metadata("shop", "deployments,statefulsets,replicasets", "generation"),
        specs
    );

    // Without --force-conflicts, this fails while another field manager owns the label.
    fixture.run(&["sync", "-A"]).ok();
    scaler["metadata"]["labels"]["team"] = "theirs".into();
    assert_eq!(
        kubectl.apply(&[scaler])[0]["metadata"]["labels"]["team"],
        "theirs"
    );
}

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn a_selection_change_is_skipped_and_a_failure_stops_nothing_else() {
    let fixture = Fixture::new(&tracked(), &["Widget"]);
    let kubectl = &fixture.plane.kubectl;
    let service = object(
        "Service",
        "shop",
        "by-team",
        json!({}),
        json!({"selector": {"team": "cart"}, "ports": [{"port": 80}]}),
    );
    let stored = kubectl.apply(&[
        workload("StatefulSet", "shop", "db", json!({"team": "cart"})),
        service,
        object("Widget", "shop", "w", json!({}), Value::Null),
    ]);
    let notes = |name, owner| {
        owned(
            object("ConfigMap", "shop", name, json!({}), Value::Null),
            owner,
        )
    };
    kubectl.apply(&[
        notes("a-unreadable", &stored[2]),
        notes("b-fine", &stored[0]),
    ]);
    kubectl.settle("shop", "pods", 1);

    let output = fixture.run(&["sync", "-A"]);
    let lines: Vec<&str> = output.stdout.lines().collect();
    assert!(lines[0].starts_with("ConfigMap shop/a-unreadable failed: [lookup-failed] cannot read Widget `w`: widgets.example.com is forbidden"), "{output:?}");
    let rest = [
        "ConfigMap shop/b-fine updated: + team=cart, + annotation label-consistency/configmap=team",
        "Pod shop/db-0 skipped: [selection-change] Service shop/by-team would start selecting it; add --force to relabel it all the same",
        "1 updated, 1 skipped, 1 failed",
    ];
    assert_eq!((output.code, &lines[1..]), (1, &rest[..]));
    assert_eq!(kubectl.values("shop", "pods", "team"), [""]);
    fixture.run(&["sync", "-A", "--force"]);
    assert_eq!(kubectl.values("shop", "pods", "team"), ["cart"]);
}

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn a_network_policy_of_another_namespace_counts() {
    let fixture = Fixture::new(&tracked(), &[]);
    let peer = json!({"namespaceSelector": {}, "podSelector": {"matchLabels": {"team": "cart"}}});
    let mut policy = object(
        "NetworkPolicy",
        "default",
        "open",
        json!({}),
        json!({"podSelector": {}, "ingress": [{"from": [peer]}]}),
    );
    policy["apiVersion"] = "networking.k8s.io/v1".into();
    fixture.plane.kubectl.apply(&[
        workload("StatefulSet", "shop", "db", json!({"team": "cart"})),
        policy,
    ]);
    fixture.plane.kubectl.settle("shop", "pods", 1);
    let skipped = "Pod shop/db-0 skipped: [selection-change] NetworkPolicy default/open would start selecting it; add --force to relabel it all the same";
    assert_eq!(
        fixture.run(&["sync", "-n", "shop"]).ok(),
        format!("{skipped}\n0 updated, 1 skipped, 0 failed\n")
    );
}

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn a_429_is_retried_and_a_concurrent_edit_is_respected() {
    let mut fixture = Fixture::new(
        &json!({"rules": [{"labels": ["team", "env"], "onConflict": "keep", "to": [HPA]}]}),
        &[],
    );
    let web = workload(
        "Deployment",
        "shop",
        "web",
        json!({"team": "cart", "env": "prod"}),
    );
    fixture
        .plane
        .kubectl
        .apply(&[autoscaler(HPA, "web", &web), web]);
    let meddler = Meddler::new(&fixture.plane, &fixture.kubeconfig);
    fixture.kubeconfig = meddler.kubeconfig.clone();
    let kubectl = &fixture.plane.kubectl;

    let (output, statuses) = meddler.during(
        |patches| {
            if patches == 2 {
                kubectl.label("shop", "hpa/web", "team=theirs");
            }
            patches < 2
        },
        || fixture.run(&["sync", "-n", "shop"]),
    );
    assert_eq!(
        output.ok(),
        "HorizontalPodAutoscaler shop/web updated: + env=prod\n1 updated, 0 skipped, 0 failed\n"
    );
    assert_eq!(statuses, [429, 429, 409, 200, 200]);
    assert_eq!(
        kubectl.get("shop", "hpa")[0]["metadata"]["labels"],
        json!({"team": "theirs", "env": "prod"})
    );
}

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn four_hundred_relabelled_deployments_converge_through_an_interruption() {
    let fixture = Fixture::new(&tracked(), &[]);
    let kubectl = &fixture.plane.kubectl;
    let mut objects = deployments(400, "cart");
    // More than a page of one kind.
    objects
        .iter_mut()
        .take(150)
        .for_each(|deployment| deployment["spec"]["replicas"] = 2.into());
    kubectl.apply(&objects);
    kubectl.settle("shop", "replicasets,pods", 950);
    let replica_sets = kubectl.metadata("shop", "replicasets", "uid");

    let mut first = fixture.start(&["sync", "-A", "--qps", "20"]);
    first.wait_for("updated");
    assert_eq!(first.terminate().code(), Some(1));
    assert!(
        last_line(&first.log()).contains("interrupted"),
        "{}",
        first.log()
    );
    // What a run that was killed between its two patches leaves behind.
    kubectl
        .run(&[
            "label",
            "-n",
            "shop",
            "deployment/web-399",
            "left=over",
            "--field-manager=label-consistency",
        ])
        .ok();

    fixture.run(&["sync", "-A", "--qps", "1000"]).ok();
    assert_eq!(
        kubectl.values("shop", "replicasets,pods", "team"),
        ["cart"; 950]
    );
    kubectl.label("shop", "deployments", "team=checkout");
    assert_eq!(
        last_line(&fixture.run(&["sync", "-A", "--qps", "1000"]).ok()),
        "950 updated, 0 skipped, 0 failed"
    );
    assert_eq!(
        kubectl.values("shop", "replicasets,pods", "team"),
        ["checkout"; 950]
    );
    assert_eq!(
        fixture.run(&["sync", "-A"]).ok(),
        "0 updated, 0 skipped, 0 failed\n"
    );
    assert_eq!(kubectl.metadata("shop", "replicasets", "uid"), replica_sets);
    assert!(
        !json!(kubectl.metadata("shop", "deployments,replicasets,pods", "managedFields"))
            .to_string()
            .contains(r#""manager":"label-consistency""#)
    );
}
