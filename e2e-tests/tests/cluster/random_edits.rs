//! Whatever people do to owners while the controller runs, it leaves nothing for `sync` to do.

use std::time::Duration;

use fastrand::Rng;
use label_consistency_e2e::control_plane::ControlPlane;
use label_consistency_e2e::objects::{autoscaler, object, workload};
use label_consistency_e2e::process::eventually;
use label_consistency_e2e::rest::{Rest, path};
use serde_json::{Value, json};

use crate::deployed::Deployed;
use crate::fixture::is_claimed;

const NAMESPACES: [&str; 2] = ["shop", "default"];
const KINDS: &str = "deployments,statefulsets,replicasets,pods,hpa,services";
const EDITS: usize = 150;

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn a_later_pass_has_nothing_to_do() {
    let copy = json!({"labels": ["team", "env"], "track": true});
    // Not for the owners: removing what a fallback wrote, again and again, is a loop to back off from.
    let fallback = json!({"labels": ["team"], "from": ["Namespace"], "to": ["Pod", "Service"], "track": true, "onConflict": "keep"});
    let settings = json!({"links": ["selector"], "rules": [copy, fallback]});
    let deployed = Deployed::new(ControlPlane::start(), &settings);
    let rest = Rest::new(&deployed.plane);
    let replica = deployed.start("only", &["--qps=200"]);
    replica.wait_for_metric("active", 1.0);

    let seeds = std::env::var("SEEDS").map_or(1, |seeds| seeds.parse().expect("a number"));
    for seed in 0..seeds {
        let mut rng = Rng::with_seed(seed);
        let owners = Vec::from_iter((0..8).map(|index| create_app(&rest, seed, index)));
        for index in 0..EDITS {
            match index {
                // Each only once, since recreating children again and again is such a loop too.
                20 | 60 | 100 => recreate(&rest, &owners[index / 20]),
                _ => edit(&mut rng, &rest, &owners, index),
            }
            std::thread::sleep(Duration::from_millis(rng.u64(..60)));
        }
        let versions = || {
            NAMESPACES.map(|name| {
                deployed
                    .plane
                    .kubectl
                    .metadata(name, KINDS, "resourceVersion")
            })
        };
        eventually("everything is at rest", || {
            let before = versions();
            std::thread::sleep(Duration::from_secs(3));
            versions() == before && replica.metric("queue_depth") == Some(0.0)
        });
        assert_eq!(
            deployed.sync_once().ok(),
            "0 updated, 0 skipped, 0 failed\n",
            "seed {seed}"
        );
        assert!(
            !NAMESPACES
                .iter()
                .any(|name| is_claimed(&deployed.plane, name, KINDS))
        );
    }
    assert!(replica.metric("writes_total") > Some(EDITS as f64));
}

/// A workload with its HPA and its Service.
fn create_app(rest: &Rest, seed: u64, index: usize) -> Value {
    let (kind, name) = (
        ["Deployment", "StatefulSet"][index / 2 % 2],
        format!("app-{seed}-{index}"),
    );
    let namespace = NAMESPACES[index % 2];
    let owner = workload(kind, namespace, &name, json!({}));
    let spec = json!({"selector": {"app": name}, "ports": [{"port": 80}]});
    rest.create(&object("Service", namespace, &name, json!({}), spec));
    rest.create(&autoscaler("HorizontalPodAutoscaler", &name, &owner));
    rest.create(&owner);
    owner
}

fn recreate(rest: &Rest, owner: &Value) {
    rest.ok("DELETE", &path(owner), &Value::Null);
    rest.create(owner);
}

fn edit(rng: &mut Rng, rest: &Rest, owners: &[Value], index: usize) {
    let owner = rng.choice(owners).unwrap();
    let key = rng.choice(["team", "env"]).unwrap();
    let value = rng.choice([Some("a"), Some("b"), Some("c"), None]).unwrap();
    match rng.u8(..10) {
        0 => {
            let scale_up = json!({"spec": {"replicas": 1 + index / 40}});
            rest.ok("PATCH", &path(owner), &scale_up);
        }
        1 | 2 => {
            let name = owner["metadata"]["namespace"].as_str().unwrap();
            rest.label(
                &object("Namespace", "", name, json!({}), Value::Null),
                key,
                value,
            );
        }
        _ => rest.label(owner, key, value),
    }
}
