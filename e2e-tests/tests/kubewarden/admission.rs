//! What the webhook stores, and what it tells people.

use label_consistency_e2e::objects::{autoscaler, object, owned, pod_spec, reference, workload};
use label_consistency_e2e::outcome::Outcome;
use label_consistency_e2e::process::eventually;
use label_consistency_e2e::request;
use serde_json::{Value, json};

use crate::deployment::{NAME, cart, cluster, deploy, deploy_with, team};

const HPA: &str = "HorizontalPodAutoscaler";
const VPA: &str = "VerticalPodAutoscaler";

#[test]
#[ignore = "needs policy-server: make e2e-tests"]
fn owned_objects_and_autoscalers_are_stored_with_their_labels() {
    let plane = cluster(&[VPA]);
    let _server = deploy(&plane, &team());
    let web = workload("Deployment", "shop", "web", cart());
    let mut db = workload("StatefulSet", "shop", "db", cart());
    db["spec"]["volumeClaimTemplates"] = json!([{"metadata": {"name": "data"}, "spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}}]);
    let mut once = pod_spec();
    once["restartPolicy"] = "Never".into();
    let cron = object(
        "CronJob",
        "shop",
        "digest",
        cart(),
        json!({"schedule": "* * * * *", "concurrencyPolicy": "Forbid", "jobTemplate": {"spec": {"template": {"spec": once}}}}),
    );
    let mut scaler = autoscaler(HPA, "web", &web);
    let metric = |name| json!({"type": "Resource", "resource": {"name": name, "target": {"type": "Utilization", "averageUtilization": 70}}});
    scaler["spec"]["metrics"] = json!([metric("memory"), metric("cpu")]);
    plane.kubectl.apply(&[
        web.clone(),
        db,
        cron,
        scaler.clone(),
        autoscaler(VPA, "web", &web),
    ]);

    let children = "replicasets,jobs,pods,pvc,hpa,verticalpodautoscalers";
    plane.kubectl.settle("shop", children, 8);
    assert_eq!(plane.kubectl.values("shop", children, "team"), ["cart"; 8]);

    let mut as_v1 = plane
        .kubectl
        .get("shop", "horizontalpodautoscalers.v1.autoscaling/web")
        .remove(0);
    as_v1["metadata"]["labels"] = json!({"written-as": "v1"});
    plane
        .kubectl
        .feed(&["replace", "-f", "-"], &as_v1.to_string())
        .ok();
    let stored = plane.kubectl.get("shop", "hpa/web").remove(0);
    assert_eq!(
        (&stored["metadata"]["labels"], &stored["spec"]["metrics"]),
        (
            &json!({"written-as": "v1", "team": "cart"}),
            &scaler["spec"]["metrics"]
        )
    );
}

#[test]
#[ignore = "needs policy-server: make e2e-tests"]
fn a_child_of_each_operator_is_stored_with_its_labels() {
    let owner_kinds = [
        "Tortoise",
        "OpenTelemetryCollector",
        "AmazonCloudWatchAgent",
        "PodCliqueSet",
        "PerconaXtraDBCluster",
        "ScaledObject",
    ];
    let plane = cluster(&[&owner_kinds[..], &["PodClique"]].concat());
    let operators = [
        "tortoise",
        "opentelemetry",
        "cloudwatch-agent",
        "grove",
        "percona-xtradb",
        "keda",
    ];
    let _server = deploy(
        &plane,
        &json!({"rules": [{"labels": ["team"]}], "operators": operators, "autoscalerChecks": {}}),
    );
    let [web, worker] =
        ["web", "worker"].map(|name| workload("Deployment", "shop", name, json!({})));
    plane.kubectl.apply(&[web.clone(), worker.clone()]);
    let spec = json!({"updateMode": "Auto", "targetRefs": {"scaleTargetRef": reference(&web)}, "scaleTargetRef": {"name": "worker"}});
    let owners = plane
        .kubectl
        .apply(&owner_kinds.map(|kind| object(kind, "shop", "o", cart(), spec.clone())));

    let identity = |pairs: &[(&str, &str)]| {
        pairs
            .iter()
            .map(|(key, value)| (format!("app.kubernetes.io/{key}"), *value))
            .chain([("team".into(), "cart")])
            .collect::<Value>()
    };
    let collector = |operator, part, component| {
        identity(&[
            ("managed-by", operator),
            ("part-of", part),
            ("component", component),
            ("instance", "shop.o"),
        ])
    };
    let (pxc, agent) = ("percona-xtradb-cluster", "amazon-cloudwatch-agent");
    for (child, labels) in [
        (autoscaler(HPA, "tortoise-hpa-o", &web), cart()),
        (
            owned(autoscaler(HPA, "o-collector", &owners[1]), &owners[1]),
            collector(
                "opentelemetry-operator",
                "opentelemetry",
                "opentelemetry-collector",
            ),
        ),
        (
            owned(autoscaler(HPA, "o", &owners[2]), &owners[2]),
            collector("amazon-cloudwatch-agent-operator", agent, agent),
        ),
        (
            owned(
                object("PodClique", "shop", "o-0-a", json!({}), Value::Null),
                &owners[3],
            ),
            identity(&[("component", "pcs-podclique")]),
        ),
        (
            object("Secret", "shop", "o-ssl", json!({}), Value::Null),
            identity(&[
                ("name", pxc),
                ("part-of", pxc),
                ("managed-by", "percona-xtradb-cluster-operator"),
                ("instance", "o"),
            ]),
        ),
        (
            owned(autoscaler(HPA, "keda-hpa-o", &worker), &owners[5]),
            cart(),
        ),
    ] {
        let created = plane
            .kubectl
            .feed(&["create", "-ojson", "-f", "-"], &child.to_string());
        assert_eq!(created.stderr, "");
        assert_eq!(
            serde_json::from_str::<Value>(&created.stdout).unwrap()["metadata"]["labels"],
            labels
        );
    }
    let second = plane.kubectl.feed(
        &["create", "-f", "-"],
        &autoscaler(HPA, "second", &worker).to_string(),
    );
    assert!(
        second.stderr.starts_with(
            "Warning: [duplicate-autoscaler] HorizontalPodAutoscaler `second` and ScaledObject `o`"
        ),
        "{second:?}"
    );
}

#[test]
#[ignore = "needs policy-server: make e2e-tests"]
fn people_get_rejections_warnings_and_audits_that_say_what_to_do() {
    let plane = cluster(&[]);
    let web = workload("Deployment", "shop", "web", cart());
    plane.kubectl.apply(std::slice::from_ref(&web));
    let create = |name| {
        plane.kubectl.feed(
            &["create", "-f", "-"],
            &autoscaler(HPA, name, &web).to_string(),
        )
    };
    let finding = |name| {
        format!(
            "[missing-label] HorizontalPodAutoscaler `{name}` lacks the label `team`, which is `cart` on Deployment `web`; add `team=cart`"
        )
    };
    let with_action = |action| json!({"action": action, "rules": [{"labels": ["team"]}]});

    let _server = deploy(&plane, &with_action("reject"));
    let refused = create("refused");
    assert!(
        refused.code == 1
            && refused
                .stderr
                .ends_with(&format!("denied the request: {}\n", finding("refused"))),
        "{refused:?}"
    );

    let _server = deploy(&plane, &with_action("warn"));
    let warned = create("warned");
    assert_eq!(
        (warned.code, warned.stderr),
        (0, format!("Warning: {}\n", finding("warned")))
    );

    let server = deploy_with(&plane, &team(), &["--monitor"], |_| ());
    create("monitored").ok();
    assert_eq!(plane.kubectl.values("shop", "hpa", "team"), ["", ""]);

    let audit = || {
        server
            .ask(
                "audit",
                NAME,
                &request::audit(&plane.kubectl.get("shop", "hpa/monitored")[0]),
            )
            .unwrap()
    };
    assert_eq!(
        audit()
            .rejection
            .map(|rejection| (rejection.code, rejection.message)),
        Some((403, finding("monitored")))
    );
    plane.kubectl.label("shop", "hpa/monitored", "team=cart");
    assert_eq!(audit(), Outcome::default());
}

#[test]
#[ignore = "needs policy-server: make e2e-tests"]
fn a_thousand_pods_are_all_labelled() {
    let plane = cluster(&[]);
    let _server = deploy(&plane, &team());
    let mut web = workload("Deployment", "shop", "web", cart());
    web["spec"]["replicas"] = 1000.into();
    plane.kubectl.apply(&[web]);
    eventually("all Pods exist", || {
        plane.kubectl.get("shop", "deployment/web")[0]["status"]["replicas"] == 1000
    });
    assert_eq!(plane.kubectl.values("shop", "pods", "team"), ["cart"; 1000]);
    let metrics = plane.kubectl.run(&["get", "--raw=/metrics"]).ok();
    let of_webhook = |name: &str| {
        metrics
            .lines()
            .filter(|line| line.starts_with(&format!("apiserver_admission_webhook_{name}")))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        [of_webhook("fail_open_count"), of_webhook("rejection_count")],
        [[""; 0]; 2]
    );
    assert!(
        !of_webhook("request_total").is_empty()
            && of_webhook("request_total")
                .iter()
                .all(|line| line.contains(r#"code="200""#))
    );
}
