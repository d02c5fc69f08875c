//! What `check` says beside its findings.

use label_consistency_e2e::cli;
use label_consistency_e2e::objects::{object, owned, workload};
use label_consistency_e2e::process::{Output, run_with_input};
use serde_json::{Value, json};

fn check(settings: &Value, objects: &[Value], format: &str) -> Output {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, settings.to_string()).unwrap();
    run_with_input(
        cli()
            .args(["check", "-o", format, "-", "-s"])
            .arg(file.path()),
        json!({"items": objects}).to_string(),
    )
}

fn shop() -> Value {
    object(
        "Namespace",
        "",
        "shop",
        json!({"team": "platform"}),
        Value::Null,
    )
}

fn from_namespace() -> Value {
    json!({"labels": ["team"], "from": ["Namespace"]})
}

#[test]
fn a_fallback_that_overwrites_is_warned_of() {
    let mut settings = json!({"rules": [{"labels": ["*"]}, from_namespace()]});
    let warning = "warning: rules[1] falls back to the Namespace for `team`, and so overwrites a workload's own value, \
        and its Pods' with it; add `onConflict: keep` to that rule\n";
    assert_eq!(check(&settings, &[shop()], "text").stderr, warning);
    settings["rules"][1]["onConflict"] = "keep".into();
    assert_eq!(check(&settings, &[shop()], "text").stderr, "");
}

#[test]
fn an_unknown_kind_whose_labels_reach_a_pod_template_is_warned_of() {
    let widget = object("Widget", "shop", "w", json!({"tier": "gold"}), Value::Null);
    let mut web = owned(workload("Deployment", "shop", "web", json!({})), &widget);
    let mut settings = json!({"rules": [from_namespace()]});
    assert_eq!(
        check(&settings, &[shop(), widget.clone(), web.clone()], "text").stderr,
        ""
    );

    web["spec"]["template"]["metadata"]["labels"]["tier"] = "gold".into();
    let objects = [shop(), widget, web];
    let warning = "warning: labelling Widget shop/w may restart Pods: its label `tier` is also in the pod template of \
        Deployment shop/web; if its operator copies labels there, add Widget to `excludeKinds`\n";
    assert_eq!(check(&settings, &objects, "text").stderr, warning);
    settings["excludeKinds"] = json!(["Widget"]);
    assert!(
        !check(&settings, &objects, "text")
            .stderr
            .contains("restart")
    );
}

#[test]
fn what_is_left_alone_is_named_with_its_reason_and_fails_nothing() {
    let objects = [
        shop(),
        object(
            "OpenTelemetryCollector",
            "shop",
            "traces",
            json!({}),
            Value::Null,
        ),
    ];
    let settings = json!({"rules": [from_namespace()]});
    let reason = "its operator copies its labels into a pod template, so labelling it would restart Pods; name its kind in \
        `to` to label it all the same";
    let text = check(&settings, &objects, "text").ok();
    assert!(
        text.starts_with(&format!(
            "OpenTelemetryCollector shop/traces\n  left alone: {reason}\n"
        )),
        "{text}"
    );
    assert!(
        text.ends_with("could not be checked (1 left alone)\n"),
        "{text}"
    );
    let report: Value = serde_json::from_str(&check(&settings, &objects, "json").ok()).unwrap();
    let entry = json!({"apiVersion": "opentelemetry.io/v1beta1", "kind": "OpenTelemetryCollector", "namespace": "shop", "name": "traces", "reason": reason});
    assert_eq!(report["leftAlone"], json!([entry]));
}

#[test]
fn what_only_the_checks_policy_sees_is_checked_and_not_labelled() {
    let settings =
        json!({"operators": ["keda"], "rules": [{"labels": ["team"]}], "autoscalerChecks": {}});
    let policies = json!({"items": crate::manifest::documents(&settings, &["--module=m"])});
    let web = workload("Deployment", "shop", "web", json!({"team": "cart"}));
    let scaled = |name| {
        object(
            "ScaledObject",
            "shop",
            name,
            json!({}),
            json!({"scaleTargetRef": {"name": "web"}}),
        )
    };
    let report = check(&policies, &[web, scaled("first"), scaled("second")], "json").stdout;
    let entry = &serde_json::from_str::<Value>(&report).unwrap()["objects"][0];
    assert_eq!(
        (&entry["changes"]["labels"], &entry["findings"][0]["code"]),
        (&json!({}), &json!("duplicate-autoscaler"))
    );
}
