//! No operator draws `sync --watch` into a loop, however it undoes a write.

use label_consistency_e2e::objects::{autoscaler, object, owned, workload};
use label_consistency_e2e::rest::{Rest, collection, path};
use serde_json::{Value, json};

use crate::fixture::Fixture;

const GIVEN_UP: &str = "something keeps undoing this change";

/// Calls `undo` on a ConfigMap whenever it has the label, until `sync` gives up. Gives the number
/// of its writes.
fn writes_against(undo: impl Fn(&Rest, &Value)) -> usize {
    let fixture = Fixture::quiet(
        &json!({"rules": [{"labels": ["team"], "track": true}]}),
        &[],
    );
    let rest = Rest::new(&fixture.plane);
    let web = rest.create(&workload(
        "Deployment",
        "shop",
        "web",
        json!({"team": "cart"}),
    ));
    let notes = rest.create(&owned(
        object("ConfigMap", "shop", "notes", json!({}), Value::Null),
        &web,
    ));
    let mut watch = fixture.start(&["sync", "-n", "shop", "--watch"]);
    let log = fixture.plane.path("sync.log");
    watch.wait_until("sync gives up", || {
        let mut labelled = rest
            .get(&format!("{}?labelSelector=team", collection(&notes)))
            .unwrap();
        if let Some(child) = labelled["items"].get_mut(0) {
            json_patch::merge(child, &json!({"apiVersion": "v1", "kind": "ConfigMap"}));
            undo(&rest, child);
        }
        std::fs::read_to_string(&log).unwrap().contains(GIVEN_UP)
    });
    let reasons = || {
        fixture
            .plane
            .kubectl
            .run(&["get", "events", "-n", "shop", "-o=jsonpath={..reason}"])
            .ok()
    };
    watch.wait_until("there is an Event", || reasons() == "RelabelBackedOff");
    watch.log().matches("+ team=cart").count()
}

fn recreate(rest: &Rest, child: &Value, name: &Value) {
    rest.ok("DELETE", &path(child), &Value::Null);
    let mut metadata =
        json!({"namespace": "shop", "ownerReferences": child["metadata"]["ownerReferences"]});
    json_patch::merge(&mut metadata, name);
    rest.create(&json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata}));
}

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn not_by_undoing_it_in_steps() {
    let writes = writes_against(|rest, child| {
        for field in ["labels", "annotations"] {
            rest.ok("PATCH", &path(child), &json!({"metadata": {field: null}}));
            // Long enough for `sync` to get in between.
            std::thread::sleep(std::time::Duration::from_millis(500));
        }
    });
    assert_eq!(writes, 3);
}

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn not_by_recreating_the_object_under_any_name() {
    for name in [json!({"name": "notes"}), json!({"generateName": "notes-"})] {
        let writes = writes_against(|rest, child| recreate(rest, child, &name));
        assert!(writes <= 3, "{writes} writes with {name}");
    }
}

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn not_by_stripping_the_label_and_a_new_value_is_still_written() {
    let fixture = Fixture::new(
        &json!({"rules": [{"labels": ["team"], "to": ["HorizontalPodAutoscaler"]}]}),
        &[],
    );
    let kubectl = &fixture.plane.kubectl;
    let web = workload("Deployment", "shop", "web", json!({"team": "cart"}));
    kubectl.apply(&[autoscaler("HorizontalPodAutoscaler", "web", &web), web]);
    let mut watch = fixture.start(&["sync", "-n", "shop", "--watch"]);
    for _ in 0..3 {
        watch.wait_until("the label is there", || {
            kubectl.values("shop", "hpa", "team") == ["cart"]
        });
        kubectl.label("shop", "hpa/web", "team-");
    }
    watch.wait_for(GIVEN_UP);
    assert_eq!(kubectl.values("shop", "hpa", "team"), [""]);
    kubectl.label("shop", "deployment/web", "team=checkout");
    watch.wait_until("another change is still written", || {
        kubectl.values("shop", "hpa", "team") == ["checkout"]
    });
}
