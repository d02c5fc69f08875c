//! Invalid settings, and what people are told about them.

use std::sync::Arc;

use label_consistency_e2e::module::POLICY;
use label_consistency_e2e::objects::{read, workload};
use label_consistency_e2e::outcome::{Outcome, Rejection};
use label_consistency_e2e::request;
use serde_json::{Value, json};

fn problems(settings: &Value) -> Vec<String> {
    let message = POLICY
        .validate_settings(settings)
        .unwrap()
        .unwrap_or_default();
    let request = request::write(&workload("Deployment", "shop", "web", json!({})), None);
    let outcome = Outcome::of_module(
        &request,
        &POLICY
            .validate(&request, settings, &Arc::default())
            .unwrap()
            .text,
    )
    .unwrap();
    assert_eq!(
        outcome.rejection,
        Some(Rejection {
            code: 500,
            message: message.clone()
        })
    );
    message
        .trim_start_matches("invalid settings:")
        .split("\n- ")
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .map(str::to_owned)
        .collect()
}

#[test]
fn every_problem_is_named_with_its_place_and_fix() {
    for case in read("e2e-tests/invalid-settings.yaml") {
        assert_eq!(json!(problems(&case["settings"])), case["problems"]);
    }
}

#[test]
fn settings_past_a_limit_are_refused() {
    let rule = json!({"labels": ["team"]});
    for (settings, problem) in [
        (
            json!({"rules": vec![&rule; 257]}),
            "rules: 257 entries, over the limit of 256",
        ),
        (
            json!({"rules": [{"labels": ["*".repeat(513)]}]}),
            "rules[0].labels[0]: 513 bytes long, over the limit of 512",
        ),
        (
            json!({"exclude": ["x".repeat(300_000)]}),
            "300016 bytes of JSON, over the limit of 262144",
        ),
    ] {
        assert_eq!(problems(&settings), [problem]);
    }
    let deep = format!("{{.owner{}}}", ".a".repeat(32));
    let settings = json!({"rules": [{"from": ["Deployment"], "set": {"a": deep}}]});
    assert_eq!(
        problems(&settings),
        [format!(
            "rules[0].set.a: `{}`: the path is over the limit of 32 steps",
            deep.trim_matches(['{', '}'])
        )]
    );
}

#[test]
fn a_built_in_profile_is_valid_inline() {
    for name in [
        "cloudwatch-agent",
        "grove",
        "keda",
        "opentelemetry",
        "percona-xtradb",
        "tortoise",
    ] {
        assert_eq!(
            POLICY
                .validate_settings(&json!({"operators": read(&format!("operators/{name}.yaml"))}))
                .unwrap(),
            None
        );
    }
}
