//! Whatever is broken, Pods are still created.

use label_consistency_e2e::control_plane::ADMIN_TOKEN;
use label_consistency_e2e::objects::{autoscaler, object, owned, pod_spec, workload};
use label_consistency_e2e::policy_server::agent;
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
        let deployment = kubectl
            .apply(&[workload("Deployment", "shop", name, cart())])
            .remove(0);
        let pod = || {
            kubectl
                .get("shop", "pods")
                .into_iter()
                .find(|pod| pod["metadata"]["labels"]["app"] == name)
        };
        eventually(&format!("{name} has a Pod"), || pod().is_some());
        assert_eq!(pod().unwrap()["metadata"]["labels"]["team"], team, "{name}");
        deployment
    };
    let warning_for_pod_of = |owner: &Value| {
        let pod = owned(
            object("Pod", "shop", "by-hand", json!({}), pod_spec()),
            owner,
        );
        let output = kubectl.feed(&["create", "--dry-run=server", "-f", "-"], &pod.to_string());
        assert_eq!(output.code, 0, "{output:?}");
        output.stderr
    };

    let _server = deploy_with(&plane, &team(), &[], |entry| {
        entry["contextAwareResources"]
            .as_array_mut()
            .unwrap()
            .retain(|grant| grant["kind"] != "Deployment")
    });
    let warning = "Warning: [lookup-failed] cannot read Deployment `ungranted`: add {apiVersion: apps/v1, kind: Deployment} to the policy's contextAwareResources\n";
    assert_eq!(warning_for_pod_of(&runs("ungranted", Value::Null)), warning);

    let mut server = deploy(
        &plane,
        &json!({"rules": [{"labels": ["team"]}], "onLookupFailure": "reject"}),
    );
    let mut gone = runs("sound", "cart".into());
    kubectl
        .run(&[
            "delete",
            "-n",
            "shop",
            "deployment/sound",
            "--cascade=orphan",
        ])
        .ok();
    kubectl
        .run(&["delete", "-n", "shop", "pods", "-lapp=sound"])
        .ok();
    eventually("the orphaned ReplicaSet has a new Pod", || {
        kubectl
            .get("shop", "pods")
            .iter()
            .any(|pod| pod["metadata"]["labels"]["app"] == "sound")
    });
    gone["metadata"]["name"] = "gone".into();
    assert!(
        warning_for_pod_of(&gone)
            .starts_with("Warning: [owner-missing] the owner Deployment `gone` is gone")
    );

    kubectl.run(&["delete", "clusterrolebinding", NAME]).ok();
    eventually("RBAC denies lookups", || {
        warning_for_pod_of(&gone).contains("RBAC")
    });
    let warning = "Warning: [lookup-failed] cannot read Deployment `denied`: RBAC denies it; grant the service account `get` on apps/v1 Deployment\n";
    assert_eq!(warning_for_pod_of(&runs("denied", Value::Null)), warning);

    server.process.kill();
    runs("unserved", Value::Null);
}

#[test]
#[ignore = "needs policy-server: make e2e-tests"]
fn a_check_that_hangs_costs_no_object_its_labels() {
    let plane = cluster(&["VerticalPodAutoscaler"]);
    let kubectl = &plane.kubectl;
    let _server = deploy(
        &plane,
        &json!({"rules": [{"labels": ["team"]}], "autoscalerChecks": {}}),
    );
    // The host remembers the kind, and retries its list in a new namespace for ever.
    kubectl
        .run(&["delete", "crd", "verticalpodautoscalers.autoscaling.k8s.io"])
        .ok();
    let web = kubectl
        .apply(&[workload("StatefulSet", "shop", "web", cart())])
        .remove(0);
    let metrics = kubectl.run(&["get", "--raw=/metrics"]).ok();
    let timed_out: Vec<&str> = metrics
        .lines()
        .filter(|line| line.starts_with("apiserver_admission_webhook_fail_open_count"))
        .collect();
    assert!(
        matches!(timed_out[..], [only] if only.contains("label-consistency-checks")),
        "{timed_out:?}"
    );

    kubectl.apply(&[autoscaler("HorizontalPodAutoscaler", "web", &web)]);
    kubectl.settle("shop", "pods,hpa", 2);
    assert_eq!(kubectl.values("shop", "pods,hpa", "team"), ["cart"; 2]);
}

/// Each first list in a namespace opens a watch, and now and then the host queues the next list behind it.
#[test]
#[ignore = "needs policy-server: make e2e-tests"]
fn first_lists_in_a_hundred_namespaces_cost_no_autoscaler_its_labels() {
    let plane = cluster(&[]);
    let names = Vec::from_iter((0..100).map(|index| format!("shop-{index}")));
    let web = |namespace: &String| {
        let mut web = workload("Deployment", namespace, "web", cart());
        web["spec"]["replicas"] = 0.into();
        web
    };
    let namespaces = names
        .iter()
        .map(|name| object("Namespace", "", name, json!({}), Value::Null));
    plane
        .kubectl
        .apply(&Vec::from_iter(namespaces.chain(names.iter().map(web))));
    let _server = deploy(
        &plane,
        &json!({"rules": [{"labels": ["team"]}], "autoscalerChecks": {}}),
    );

    let port = plane.port;
    let create_over_one_connection = |namespaces: &[String]| {
        let agent = agent();
        for namespace in namespaces {
            let url = format!(
                "https://localhost:{port}/apis/autoscaling/v2/namespaces/{namespace}/horizontalpodautoscalers"
            );
            let request = agent
                .post(url)
                .header("authorization", format!("Bearer {ADMIN_TOKEN}"));
            let scaler = autoscaler("HorizontalPodAutoscaler", "web", &web(namespace));
            let mut response = request
                .content_type("application/json")
                .send(scaler.to_string())
                .unwrap();
            let stored: Value =
                serde_json::from_str(&response.body_mut().read_to_string().unwrap()).unwrap();
            assert_eq!(stored["metadata"]["labels"], cart(), "{stored}");
        }
    };
    std::thread::scope(|scope| {
        for quarter in names.chunks(25) {
            scope.spawn(move || create_over_one_connection(quarter));
        }
    });
}
