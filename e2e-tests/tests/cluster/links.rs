//! Parents that an object does not name.

use label_consistency_e2e::objects::{object, workload};
use serde_json::json;

use crate::fixture::{Fixture, last_line};

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn a_service_follows_a_workload_that_comes_later_until_a_second_one_fits() {
    let settings =
        json!({"links": ["selector"], "rules": [{"labels": ["team"], "to": ["Service"]}]});
    let fixture = Fixture::new(&settings, &[]);
    let kubectl = &fixture.plane.kubectl;
    let service = |name| {
        let spec = json!({"selector": {"app": name}, "ports": [{"port": 80}]});
        object("Service", "shop", name, json!({}), spec)
    };
    let team = |name| json!({"team": name});
    kubectl.apply(&[
        service("db"),
        service("web"),
        workload("StatefulSet", "shop", "db", team("data")),
    ]);
    let mut watch = fixture.start(&["sync", "-n", "shop", "--watch"]);
    let mut expect = |teams: [&str; 2]| {
        watch.wait_until(&format!("the Services have {teams:?}"), || {
            kubectl.values("shop", "services", "team") == teams
        });
    };
    expect(["data", ""]);
    kubectl.apply(&[workload("Deployment", "shop", "web", team("cart"))]);
    expect(["data", "cart"]);

    kubectl.apply(&[workload("StatefulSet", "shop", "web", team("search"))]);
    // Events of one kind come in order, so once this has arrived, the second workload has too.
    kubectl.label("shop", "statefulset/db", "team=storage");
    expect(["storage", "cart"]);
    kubectl
        .run(&["delete", "-n", "shop", "deployment/web"])
        .ok();
    expect(["storage", "search"]);
}

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn one_namespace_is_synced_from_an_owner_in_another() {
    let link = json!({"owner": "Deployment", "children": ["ConfigMap"], "byLabel": "for", "namespace": {"name": "shop"}});
    let settings = json!({
        "operators": [{"name": "copies", "links": [link]}],
        "rules": [{"labels": ["team"], "to": ["ConfigMap"]}],
    });
    let fixture = Fixture::new(&settings, &[]);
    let kubectl = &fixture.plane.kubectl;
    kubectl.apply(&[
        workload("Deployment", "shop", "web", json!({"team": "cart"})),
        workload("Deployment", "default", "web", json!({"team": "wrong"})),
        object(
            "ConfigMap",
            "default",
            "copy",
            json!({"for": "web"}),
            json!(null),
        ),
    ]);
    let output = fixture.run(&["sync", "-n", "default"]).ok();
    assert_eq!(last_line(&output), "1 updated, 0 skipped, 0 failed");
    assert_eq!(
        kubectl.values("default", "configmap/copy", "team"),
        ["cart"]
    );
}
