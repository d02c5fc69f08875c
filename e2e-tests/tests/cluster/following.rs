//! `sync --watch --policy` writes only what the webhook would.

use label_consistency_e2e::control_plane::ControlPlane;
use label_consistency_e2e::objects::workload;
use label_consistency_e2e::process::eventually;
use label_consistency_e2e::rest::Rest;
use serde_json::{Value, json};

use crate::deployed::{Deployed, NAMESPACE, Replica};
use crate::fixture::with_pods;

fn deploy() -> Deployed {
    Deployed::new(
        ControlPlane::without_controllers(),
        &json!({"rules": [{"labels": ["team"]}]}),
    )
}

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn nothing_is_written_while_the_policy_cannot_be_followed() {
    let deployed = deploy();
    let (rest, kubectl) = (Rest::new(&deployed.plane), &deployed.plane.kubectl);
    let set = with_pods(&rest, &workload("StatefulSet", "shop", "db", json!({})), 1);
    let mut replica = deployed.start("only", &[]);
    let condition = json!([{"name": "never", "expression": "false"}]);
    let elsewhere = json!({"matchExpressions": [{"key": "managed", "operator": "Exists"}]});
    for (index, (field, broken, cause)) in [
        ("mode", json!("monitor"), "is in monitor mode"),
        ("mutating", json!(false), "is not mutating"),
        ("settings", json!({"action": "mutat"}), "is invalid: "),
        (
            "matchConditions",
            condition,
            "`matchConditions` cannot be evaluated",
        ),
        ("namespaceSelector", elsewhere, ""),
    ]
    .into_iter()
    .enumerate()
    {
        let (before, team) = (
            kubectl.values("shop", "pods", "team"),
            format!("team-{index}"),
        );
        let starts = |replica: &Replica| {
            replica
                .process
                .log()
                .matches("following the policy")
                .count()
        };
        replica.wait_for_metric("active", 1.0);
        let earlier_starts = starts(&replica);
        deployed.edit_policy(&json!({field: broken}));
        if cause.is_empty() {
            eventually("it follows the edit", || starts(&replica) > earlier_starts);
        } else {
            replica.process.wait_for(cause);
        }
        rest.label(&set, "team", Some(&team));
        kubectl.settle("shop", "pods", 1);
        assert_eq!(
            kubectl.values("shop", "pods", "team"),
            before,
            "with another {field}"
        );
        assert_eq!(replica.get("/readyz"), (200, "ok\n".into()));

        deployed.edit_policy(&json!({field: null}));
        kubectl.feed(&["apply", "-f", "-"], &deployed.manifest).ok();
        replica.process.wait_until("it goes on", || {
            kubectl.values("shop", "pods", "team") == [&*team]
        });
    }
    let mut line = replica
        .log()
        .into_iter()
        .find(|line| line["result"] == "updated")
        .unwrap();
    assert!(line["timestamp"].take().is_string());
    let expected = json!({
        "timestamp": null,
        "level": "INFO",
        "message": "+ team=team-0",
        "kind": "Pod",
        "namespace": "shop",
        "name": "db-0",
        "result": "updated",
    });
    assert_eq!(line, expected);
}

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn its_pod_passes_the_restricted_level() {
    let deployed = deploy();
    let kubectl = &deployed.plane.kubectl;
    kubectl.label(
        "",
        &format!("namespace/{NAMESPACE}"),
        "pod-security.kubernetes.io/enforce=restricted",
    );
    let mut pod = json!({"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "controller", "namespace": NAMESPACE}});
    pod["spec"] = deployed.pod_template()["spec"].take();
    let create =
        |pod: &Value| kubectl.feed(&["create", "--dry-run=server", "-f", "-"], &pod.to_string());
    create(&pod).ok();
    pod["spec"]["securityContext"] = json!({});
    assert!(
        create(&pod).stderr.contains("violates PodSecurity"),
        "the level is enforced"
    );
}
