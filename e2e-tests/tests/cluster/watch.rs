//! `sync --watch`.

use label_consistency_e2e::objects::{autoscaler, object, reference, workload};
use label_consistency_e2e::process::eventually;
use serde_json::json;

use crate::fixture::{Fixture, last_line};

const AUTOSCALERS: &str = "hpa,verticalpodautoscalers";

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn a_tortoises_autoscalers_follow_it_through_a_restart_of_the_api_server() {
    let settings = json!({"operators": ["tortoise"], "rules": [{"labels": ["*"], "from": ["Tortoise"], "track": true}]});
    let mut fixture = Fixture::new(&settings, &["Tortoise", "VerticalPodAutoscaler"]);
    let mut watch = fixture.start(&["sync", "-A", "--watch"]);
    let mut follows = |fixture: &Fixture, team: &str| {
        watch.wait_until(&format!("the autoscalers have team={team}"), || {
            fixture.plane.kubectl.values("shop", AUTOSCALERS, "team") == [team; 2]
        });
    };
    let web = workload("Deployment", "shop", "web", json!({}));
    let spec = json!({"updateMode": "Auto", "targetRefs": {"scaleTargetRef": reference(&web)}});
    // The children come first, so their owner is absent when they are first looked at.
    fixture.plane.kubectl.apply(&[
        autoscaler("HorizontalPodAutoscaler", "tortoise-hpa-web", &web),
        autoscaler("VerticalPodAutoscaler", "tortoise-monitor-web", &web),
        web,
    ]);
    fixture.plane.kubectl.settle("shop", AUTOSCALERS, 2);
    fixture.plane.kubectl.apply(&[object(
        "Tortoise",
        "shop",
        "web",
        json!({"team": "cart"}),
        spec,
    )]);
    follows(&fixture, "cart");
    fixture
        .plane
        .kubectl
        .label("shop", "tortoises/web", "team=checkout");
    follows(&fixture, "checkout");

    fixture.plane.restart_api_server();
    fixture
        .plane
        .kubectl
        .label("shop", "tortoises/web", "team-");
    follows(&fixture, "");
    let kubectl = &fixture.plane.kubectl;
    kubectl.settle("shop", AUTOSCALERS, 2);
    assert!(
        kubectl
            .metadata("shop", AUTOSCALERS, "annotations")
            .values()
            .all(serde_json::Value::is_null)
    );

    let lists = || {
        kubectl
            .run(&["get", "--raw=/metrics"])
            .ok()
            .lines()
            .filter(|line| {
                line.starts_with("apiserver_request_total")
                    && line.contains("tortoises")
                    && !line.contains("WATCH")
            })
            .collect::<String>()
    };
    assert!(
        lists().contains(r#"verb="LIST""#),
        "the first list has to show in the metrics"
    );
    eventually("nothing polls", || {
        let before = lists();
        std::thread::sleep(std::time::Duration::from_secs(10));
        lists() == before
    });
    assert_eq!(watch.terminate().code(), Some(0));
    assert_eq!(last_line(&watch.log()), "stopped: 0 skipped, 0 failed");
}

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn an_operator_that_keeps_stripping_a_label_starts_no_write_loop() {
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
    watch.wait_for("something keeps undoing this change");
    assert_eq!(kubectl.values("shop", "hpa", "team"), [""]);
    kubectl.label("shop", "deployment/web", "team=checkout");
    watch.wait_until("another change is still written", || {
        kubectl.values("shop", "hpa", "team") == ["checkout"]
    });
}
