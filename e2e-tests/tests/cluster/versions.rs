//! Custom kinds that have several versions, or that come and go.

use label_consistency_e2e::control_plane::definition;
use label_consistency_e2e::objects::{object, owned, workload};
use label_consistency_e2e::rest::{Rest, path};
use serde_json::{Value, json};

use crate::fixture::{Fixture, is_claimed, last_line, with_pods};

fn settings() -> Value {
    let widget =
        json!({"kind": "Widget", "group": "example.com", "plural": "widgets", "versions": ["v1"]});
    json!({
        "operators": [{"name": "widgets", "kinds": [widget]}],
        "rules": [{"labels": ["team"], "to": ["Widget", "Pod"]}],
    })
}

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn a_field_that_only_the_storage_version_has_is_kept() {
    let fixture = Fixture::quiet(&settings(), &[]);
    let version = |name, is_stored, fields: &[&str]| {
        let fields = Value::from_iter(
            fields
                .iter()
                .map(|field| (*field, json!({"type": "string"}))),
        );
        let schema = json!({"type": "object", "properties": {"spec": {"type": "object", "properties": fields}}});
        json!({"name": name, "served": true, "storage": is_stored, "schema": {"openAPIV3Schema": schema}})
    };
    let mut widgets = definition("Widget");
    widgets["spec"]["versions"] = json!([
        version("v1", true, &["size", "colour"]),
        version("v2", false, &["size"])
    ]);
    fixture.plane.define(&[widgets]);
    let rest = Rest::new(&fixture.plane);
    let web = rest.create(&workload(
        "Deployment",
        "shop",
        "web",
        json!({"team": "cart"}),
    ));
    let spec = json!({"size": "large", "colour": "green"});
    let widget = rest.create(&owned(
        object("Widget", "shop", "w", json!({}), spec.clone()),
        &web,
    ));

    assert_eq!(
        fixture.run(&["sync", "-n", "shop"]).ok(),
        "Widget shop/w updated: + team=cart\n1 updated, 0 skipped, 0 failed\n"
    );
    let stored = rest.get(&path(&widget)).unwrap();
    assert_eq!(
        (&stored["spec"], &stored["metadata"]["labels"]),
        (&spec, &json!({"team": "cart"}))
    );
    assert!(!is_claimed(&fixture.plane, "shop", "widgets"));
}

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn a_crd_is_followed_from_when_it_is_installed_until_it_is_deleted() {
    let fixture = Fixture::quiet(&settings(), &[]);
    let (rest, kubectl) = (Rest::new(&fixture.plane), &fixture.plane.kubectl);
    let web = with_pods(
        &rest,
        &workload("StatefulSet", "shop", "web", json!({"team": "cart"})),
        1,
    );
    let mut watch = fixture.start(&["sync", "-n", "shop", "--watch"]);
    watch.wait_for("Pod shop/web-0 updated");

    fixture.plane.install(&["Widget"]);
    rest.create(&owned(
        object("Widget", "shop", "w", json!({}), Value::Null),
        &web,
    ));
    watch.wait_for("Widget shop/w updated");

    kubectl.run(&["delete", "crd", "widgets.example.com"]).ok();
    let log = fixture.plane.path("sync.log");
    watch.wait_until("it has noticed", || {
        std::fs::read_to_string(&log)
            .unwrap()
            .matches("kinds have changed")
            .count()
            == 2
    });
    rest.label(&web, "team", Some("search"));
    watch.wait_for("team=search");
    assert_eq!(watch.terminate().code(), Some(0));
    let log = watch.log();
    assert!(!log.contains("error") && !log.contains("cannot"), "{log}");
    assert_eq!(last_line(&log), "stopped: 0 skipped, 0 failed");
}
