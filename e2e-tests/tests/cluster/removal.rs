//! `sync --prune`, and a `sync --remove` that something undoes.

use label_consistency_e2e::objects::workload;
use label_consistency_e2e::rest::Rest;
use serde_json::{Value, json};

use crate::fixture::{Fixture, with_pods};

fn tracking(keys: &[&str]) -> Value {
    json!({"rules": [{"labels": keys, "track": true}]})
}

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn prune_takes_off_a_key_that_the_settings_have_dropped() {
    let fixture = Fixture::quiet(&tracking(&["team", "env"]), &[]);
    let (rest, kubectl) = (Rest::new(&fixture.plane), &fixture.plane.kubectl);
    with_pods(
        &rest,
        &workload(
            "StatefulSet",
            "shop",
            "db",
            json!({"team": "cart", "env": "prod"}),
        ),
        2,
    );
    fixture.run(&["sync", "-n", "shop"]).ok();
    kubectl.label("shop", "pod/db-1", "env=mine");
    fixture
        .plane
        .write("settings.json", &tracking(&["team"]).to_string());

    let sync = |flags: &[&str]| fixture.run(&[&["sync", "-n", "shop"], flags].concat()).ok();
    assert_eq!(sync(&[]), "0 updated, 0 skipped, 0 failed\n");
    assert!(
        sync(&["--prune", "--dry-run"])
            .ends_with("2 would be updated, 0 skipped, 0 failed (dry run)\n")
    );
    assert_eq!(
        sync(&["--prune"]),
        "Pod shop/db-0 updated: - env, + annotation label-consistency/pod=team\n\
         Pod shop/db-1 updated: + annotation label-consistency/pod=team\n\
         2 updated, 0 skipped, 0 failed\n"
    );
    assert_eq!(
        kubectl.values("shop", "pods,statefulsets", "env"),
        ["", "mine", "prod"]
    );
    assert_eq!(sync(&["--prune"]), "0 updated, 0 skipped, 0 failed\n");
}

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn remove_says_so_when_a_watch_puts_the_labels_back() {
    let fixture = Fixture::quiet(&tracking(&["team"]), &[]);
    let rest = Rest::new(&fixture.plane);
    with_pods(
        &rest,
        &workload("StatefulSet", "shop", "db", json!({"team": "cart"})),
        2,
    );
    let mut watch = fixture.start(&["sync", "-n", "shop", "--watch"]);
    watch.wait_until("both are labelled", || {
        fixture.plane.kubectl.values("shop", "pods", "team") == ["cart"; 2]
    });

    // Slow, so that the watch has time on any machine.
    let output = fixture.run(&["sync", "-n", "shop", "--remove", "--qps=1"]);
    assert!(
        output.code == 1 && output.stderr.contains("the labels are coming back"),
        "{output:?}"
    );
    watch.terminate();
    fixture.run(&["sync", "-n", "shop", "--remove"]).ok();
    assert_eq!(
        fixture.plane.kubectl.values("shop", "pods", "team"),
        [""; 2]
    );
}
