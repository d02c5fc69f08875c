//! Whatever is broken, Pods are still created.

use label_consistency_e2e::objects::{object, owned, pod_spec, workload};
use label_consistency_e2e::process::eventually;
use serde_json::{Value, json};

use crate::deployment::{NAME, cart, cluster, deploy, deploy_with, team};

#[test]
#[ignore = "needs policy-server: make e2e-tests"]
fn pods_are_created_without_a_grant_rbac_an_owner_or_the_server() {
    let plane = cluster(&[]);
    let kubectl = &plane.kubectl;
    // Gives the Deployment as it is stored, once it has a Pod with this team.
    let runs = |name: &str, team: Value| {
        let deployment = kubectl.apply(&[workload("Deployment", "shop", name, cart())]).remove(0);
        let pod = || kubectl.get("shop", "pods").into_iter().find(|pod| pod["metadata"]["labels"]["app"] == name);
        eventually(&format!("{name} has a Pod"), || pod().is_some());
        assert_eq!(pod().unwrap()["metadata"]["labels"]["team"], team, "{name}");
        deployment
    };
    let warning_for_pod_of = |owner: &Value| {
        let pod = owned(object("Pod", "shop", "by-hand", json!({}), pod_spec()), owner);
        let output = kubectl.feed(&["create", "--dry-run=server", "-f", "-"], &pod.to_string());
        assert_eq!(output.code, 0, "{output:?}");
        output.stderr
    };

    let _server = deploy_with(&plane, &team(), &[], |entry| {
        entry["contextAwareResources"].as_array_mut().unwrap().retain(|grant| grant["kind"] != "Deployment")
    });
    let warning = "Warning: [lookup-failed] cannot read Deployment `ungranted`: add {apiVersion: apps/v1, kind: Deployment} to the policy's contextAwareResources\n";
    assert_eq!(warning_for_pod_of(&runs("ungranted", Value::Null)), warning);

    let mut server = deploy(&plane, &json!({"rules": [{"labels": ["team"]}], "onLookupFailure": "reject"}));
    let mut gone = runs("sound", "cart".into());
    kubectl.run(&["delete", "-n", "shop", "deployment/sound", "--cascade=orphan"]).ok();
    kubectl.run(&["delete", "-n", "shop", "pods", "-lapp=sound"]).ok();
    eventually("the orphaned ReplicaSet has a new Pod", || {
        kubectl.get("shop", "pods").iter().any(|pod| pod["metadata"]["labels"]["app"] == "sound")
    });
    gone["metadata"]["name"] = "gone".into();
    assert!(warning_for_pod_of(&gone).starts_with("Warning: [owner-missing] the owner Deployment `gone` is gone"));

    kubectl.run(&["delete", "clusterrolebinding", NAME]).ok();
    eventually("RBAC denies lookups", || warning_for_pod_of(&gone).contains("RBAC"));
    let warning = "Warning: [lookup-failed] cannot read Deployment `denied`: RBAC denies it; grant the service account `get` on apps/v1 Deployment\n";
    assert_eq!(warning_for_pod_of(&runs("denied", Value::Null)), warning);

    server.process.kill();
    runs("unserved", Value::Null);
}
