//! An API server that goes away, and a list that expires.

use label_consistency_e2e::objects::workload;
use label_consistency_e2e::rest::Rest;
use serde_json::json;

use crate::fixture::{Fixture, is_claimed, last_line, with_pods};
use crate::meddler::Meddler;

fn with_unlabelled_pods(count: usize) -> Fixture {
    let fixture = Fixture::quiet(
        &json!({"rules": [{"labels": ["team"], "to": ["Pod"]}]}),
        &[],
    );
    let set = workload("StatefulSet", "shop", "db", json!({"team": "cart"}));
    with_pods(&Rest::new(&fixture.plane), &set, count);
    fixture
}

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn an_outage_is_said_once_and_the_next_run_finishes_the_work() {
    let mut fixture = with_unlabelled_pods(300);
    let mut sync = fixture.start(&["sync", "-n", "shop", "--qps=10"]);
    sync.wait_for("updated");
    fixture.plane.stop_api_server();
    assert_eq!(sync.wait().code(), Some(1));
    let log = sync.log();
    let said = Vec::from_iter(log.lines().filter(|line| !line.contains(" updated: ")));
    let [warning, error, summary] = said[..] else {
        panic!("{said:?}")
    };
    assert!(warning.starts_with("warning: cannot reach the API server, and will keep trying: "));
    assert_eq!(error, "error: gave up on the API server after 30 seconds");
    assert!(
        summary.contains(" 0 failed; interrupted with "),
        "{summary}"
    );

    fixture.plane.restart_api_server();
    fixture.run(&["sync", "-n", "shop", "--qps=1000"]).ok();
    assert_eq!(
        fixture.plane.kubectl.values("shop", "pods", "team"),
        ["cart"; 300]
    );
    assert!(!is_claimed(&fixture.plane, "shop", "pods"));
}

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn a_list_that_expires_between_its_pages_starts_again() {
    let mut fixture = with_unlabelled_pods(501);
    let mut meddler = Meddler::new(&fixture.plane, &fixture.kubeconfig);
    fixture.kubeconfig = meddler.kubeconfig.clone();
    for (command, expected) in [
        (
            ["sync", "--dry-run"],
            "501 would be updated, 0 skipped, 0 failed (dry run)",
        ),
        (
            ["check", "--cluster"],
            "501 objects: 0 consistent, 501 inconsistent, 0 could not be checked",
        ),
    ] {
        *meddler.expires_next_page.get_mut() = true;
        let (output, _) = meddler.during(
            |_| false,
            || fixture.run(&[command[0], command[1], "-n", "shop"]),
        );
        assert_eq!(last_line(&output.stdout), expected, "{}", output.stderr);
        assert!(
            !*meddler.expires_next_page.get_mut(),
            "no second page was asked for"
        );
    }
}
