//! `sync --watch`.

use label_consistency_e2e::objects::{autoscaler, object, reference, workload};
use label_consistency_e2e::process::eventually;
use label_consistency_e2e::rest::{Rest, path};
use serde_json::json;

use crate::fixture::{Fixture, last_line, with_pods};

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
fn an_owner_that_is_edited_while_its_patch_waits_still_reaches_its_children() {
    let rules = json!([{"labels": ["team"]}, {"set": {"env": "prod"}, "to": ["Deployment"]}]);
    let fixture = Fixture::quiet(&json!({"rules": rules}), &[]);
    let kubectl = &fixture.plane.kubectl;
    let [first, web] = ["a", "web"].map(|name| workload("Deployment", "shop", name, json!({})));
    kubectl.apply(&[
        autoscaler("HorizontalPodAutoscaler", "web", &web),
        first,
        web,
    ]);
    let mut watch = fixture.start(&["sync", "-n", "shop", "--watch", "--qps=1"]);
    watch.wait_for("shop/a updated");
    kubectl.label("shop", "deployment/web", "team=cart");
    watch.wait_until("the HPA follows", || {
        kubectl.values("shop", "hpa", "team") == ["cart"]
    });
}

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn skipped_pods_cost_no_request_until_their_service_lets_go() {
    let fixture = Fixture::quiet(&json!({"rules": [{"labels": ["team"]}]}), &[]);
    let (rest, kubectl) = (Rest::new(&fixture.plane), &fixture.plane.kubectl);
    let service = |name, selector| {
        let spec = json!({"selector": selector, "ports": [{"port": 80}]});
        object("Service", "shop", name, json!({}), spec)
    };
    let by_team = rest.create(&service("by-team", json!({"team": "cart"})));
    let set = with_pods(
        &rest,
        &workload("StatefulSet", "shop", "db", json!({"team": "cart"})),
        30,
    );
    let web = rest.create(&workload("Deployment", "default", "web", json!({})));
    rest.create(&autoscaler("HorizontalPodAutoscaler", "web", &web));
    let mut watch = fixture.start(&["sync", "-A", "--watch"]);
    watch.wait_until("each Pod has its Event", || {
        kubectl.get("shop", "events").len() == 30
    });

    let before = rest.request_counts();
    rest.create(&service("other", json!({"app": "db"})));
    let status = json!({"status": {"replicas": 30}});
    rest.ok("PATCH", &format!("{}/status", path(&set)), &status);
    rest.label(&web, "team", Some("search"));
    watch.wait_for("HorizontalPodAutoscaler default/web updated");
    let mut requests = rest.requests_since(&before);
    requests.retain(|name, _| {
        [
            "pods",
            "statefulsets",
            "deployments",
            "events",
            "autoscalers",
        ]
        .iter()
        .any(|it| name.ends_with(it))
    });
    let expected = json!({"PATCH deployments": 1, "PATCH horizontalpodautoscalers": 2, "PATCH statefulsets": 1});
    assert_eq!(
        (json!(requests), watch.log().matches("skipped:").count()),
        (expected, 30)
    );

    assert_eq!(watch.terminate().code(), Some(0));
    assert_eq!(last_line(&watch.log()), "stopped: 30 skipped, 0 failed");
    let mut watch = fixture.start(&["sync", "-A", "--watch"]);
    watch.wait_until("it has tried each Event again", || {
        rest.request_counts()["POST events"] >= 60
    });
    let events = kubectl.get("shop", "events");
    assert_eq!(
        (events.len(), &events[0]["reason"]),
        (30, &json!("RelabelSkipped"))
    );

    rest.ok("DELETE", &path(&by_team), &json!(null));
    watch.wait_until("the Pods are labelled", || {
        kubectl.values("shop", "pods", "team") == ["cart"; 30]
    });
}

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn a_busy_namespace_does_not_hold_up_another() {
    let fixture = Fixture::quiet(&json!({"rules": [{"labels": ["team"]}]}), &[]);
    let rest = Rest::new(&fixture.plane);
    with_pods(
        &rest,
        &workload("StatefulSet", "default", "db", json!({"team": "cart"})),
        500,
    );
    let web = with_pods(&rest, &workload("StatefulSet", "shop", "web", json!({})), 1);
    let mut watch = fixture.start(&["sync", "-A", "--watch", "--qps=10"]);
    watch.wait_for("updated");
    rest.label(&web, "team", Some("search"));
    watch.wait_for("Pod shop/web-0 updated");
    let earlier = watch
        .log()
        .lines()
        .position(|line| line.contains("shop/web-0"));
    assert!(earlier < Some(250), "{earlier:?} Pods came first");
}
