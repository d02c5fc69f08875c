//! Two replicas, through all that a cluster does to them.

use label_consistency_e2e::control_plane::ControlPlane;
use label_consistency_e2e::objects::object;
use label_consistency_e2e::process::eventually;
use label_consistency_e2e::rest::Rest;
use serde_json::{Value, json};

use crate::deployed::{Deployed, NAMESPACE, Replica};
use crate::fixture::{is_claimed, with_pods};

const PODS: usize = 200;

fn settings(keys: &[&str]) -> Value {
    let widget =
        json!({"kind": "Widget", "group": "example.com", "plural": "widgets", "versions": ["v1"]});
    json!({"operators": [{"name": "widgets", "kinds": [widget]}], "rules": [{"labels": keys, "track": true}]})
}

pub fn deploy() -> Deployed {
    let plane = ControlPlane::without_controllers();
    plane.install(&["Widget"]);
    Deployed::new(plane, &settings(&["team"]))
}

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn everything_converges_and_nothing_is_left_behind() {
    survive(&mut deploy(), |_| {});
}

/// `inspect` sees the leader at rest.
pub fn survive(deployed: &mut Deployed, inspect: impl Fn(&Replica)) {
    let rest = Rest::new(&deployed.plane);
    let labels = json!({"team": "cart", "env": "prod"});
    let widget = with_pods(
        &rest,
        &object("Widget", "shop", "w", labels, Value::Null),
        PODS,
    );

    let mut first = deployed.start("first", &["--qps=10"]);
    first.process.wait_for("holding the Lease");
    let mut second = deployed.start("second", &["--qps=1000"]);
    kill_between_two_patches(deployed, &rest, &mut first);
    assert_eq!(
        (second.metric("leader"), second.metric("writes_total")),
        (Some(0.0), Some(0.0))
    );
    converge(deployed, "team", "cart");

    let mut third = deployed.start("third", &["--qps=1000"]);
    deployed.plane.stop_api_server();
    second.process.wait_for("no longer holding the Lease");
    assert_eq!(second.get("/healthz").0, 200);
    deployed.plane.restart_api_server();
    let rest = Rest::new(&deployed.plane);
    rest.label(&widget, "team", Some("search"));
    converge(deployed, "team", "search");

    expire_watch(deployed, &rest);
    rest.label(&widget, "team", Some("billing"));
    converge(deployed, "team", "billing");

    deployed.apply(&settings(&["team", "env"]));
    converge(deployed, "env", "prod");
    assert_eq!(
        deployed.sync_once().ok(),
        "0 updated, 0 skipped, 0 failed\n"
    );
    let leaders = Vec::from_iter(
        [&second, &third]
            .into_iter()
            .filter(|it| it.metric("leader") == Some(1.0)),
    );
    let [leader] = leaders[..] else {
        panic!("{} leaders", leaders.len())
    };
    leader.wait_for_metric(
        r#"objects{key="env",kind="Pod",namespace="shop",state="consistent"}"#,
        PODS as f64,
    );
    inspect(leader);

    let kubectl = &deployed.plane.kubectl;
    kubectl
        .run(&["delete", "clusteradmissionpolicy", "label-consistency"])
        .ok();
    leader.wait_for_metric("active", 0.0);
    rest.label(&widget, "team", Some("nobody"));
    kubectl.settle("shop", "pods", PODS);
    assert_eq!(kubectl.values("shop", "pods", "team"), ["billing"; PODS]);

    kubectl
        .feed(
            &["delete", "--ignore-not-found", "-f", "-"],
            &deployed.manifest,
        )
        .ok();
    for replica in [&mut second, &mut third] {
        assert_eq!(replica.process.terminate().code(), Some(0));
        assert!(
            replica
                .log()
                .iter()
                .all(|line| line["timestamp"].is_string() && line["level"] != "ERROR"),
            "{}",
            replica.process.log()
        );
    }
    let kinds = "serviceaccounts,roles,rolebindings,leases,services,deployments,clusterroles,clusterrolebindings";
    assert!(
        !kubectl
            .run(&["get", "-n", NAMESPACE, kinds, "-o=name"])
            .ok()
            .contains("label-consistency")
    );
    assert!(!is_claimed(&deployed.plane, "shop", "pods,widgets"));
}

fn converge(deployed: &Deployed, key: &str, value: &str) {
    eventually(
        &format!("every Pod has {key}={value}, and no field manager of ours"),
        || {
            deployed.plane.kubectl.values("shop", "pods", key) == [value; PODS]
                && !is_claimed(&deployed.plane, "shop", "pods")
        },
    );
}

/// In the middle of its backfill, and with a field manager entry still to remove.
fn kill_between_two_patches(deployed: &Deployed, rest: &Rest, leader: &mut Replica) {
    leader.process.wait_for("updated");
    loop {
        leader.process.pause();
        let labelled = rest
            .get("/api/v1/namespaces/shop/pods?labelSelector=team")
            .unwrap();
        assert!(
            labelled["items"].as_array().unwrap().len() < PODS,
            "it was never caught"
        );
        if labelled
            .to_string()
            .contains(r#""manager":"label-consistency""#)
        {
            break;
        }
        leader.process.resume();
        std::thread::sleep(std::time::Duration::from_millis(70));
    }
    leader.process.kill();
    assert!(
        deployed
            .plane
            .kubectl
            .values("shop", "pods", "team")
            .contains(&String::new())
    );
}

/// An edit of a CRD empties its watch cache, so the watch of its kind cannot resume.
fn expire_watch(deployed: &Deployed, rest: &Rest) {
    let before = rest.request_counts();
    let patch = json!({"spec": {"names": {"categories": ["things"]}}}).to_string();
    deployed
        .plane
        .kubectl
        .run(&[
            "patch",
            "crd",
            "widgets.example.com",
            "--type=merge",
            "--patch",
            &patch,
        ])
        .ok();
    eventually("the Widgets are listed again", || {
        rest.requests_since(&before).contains_key("LIST widgets")
    });
    assert!(
        !rest.requests_since(&before).contains_key("LIST configmaps"),
        "only that watch has expired"
    );
}
