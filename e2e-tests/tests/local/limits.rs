//! The module's shape, and what it does with very large or odd input.

use std::sync::Arc;

use label_consistency_e2e::fake_cluster::FakeCluster;
use label_consistency_e2e::module::{POLICY, payload};
use label_consistency_e2e::objects::{object, owned, workload};
use label_consistency_e2e::outcome::Outcome;
use label_consistency_e2e::{built, request};
use serde_json::{Value, json};

const MIB: usize = 1 << 20;

fn child_of(owner_labels: Value) -> (Value, Arc<FakeCluster>) {
    let owner = workload("Deployment", "shop", "web", owner_labels);
    (
        owned(
            object("ConfigMap", "shop", "notes", json!({}), Value::Null),
            &owner,
        ),
        Arc::new(FakeCluster::of(vec![owner])),
    )
}

fn numbered(count: usize, value: &str) -> Value {
    (0..count)
        .map(|index| (format!("k{index:05}"), value))
        .collect()
}

#[test]
fn the_module_is_small_and_needs_only_wapc() {
    assert!(built("policy.wasm").metadata().unwrap().len() <= 750_000);
    assert_eq!(POLICY.imports(), ["wapc"]);
    assert_eq!(
        POLICY
            .call("protocol_version", b"", &Arc::default())
            .unwrap()
            .text,
        r#""v1""#
    );
}

#[test]
fn a_review_of_two_mib_takes_under_sixteen() {
    let (child, cluster) = child_of(json!({"team": "cart"}));
    let settings = json!({"rules": [{"labels": ["*"], "track": true}]});
    for (path, filling) in [
        ("/data", json!({"text": "x".repeat(2 * MIB)})),
        ("/data", numbered(160_000, "")),
        ("/metadata/annotations", numbered(160_000, "")),
        ("/metadata/labels", numbered(160_000, "")),
    ] {
        let mut child = child.clone();
        *path
            .split('/')
            .skip(1)
            .fold(&mut child, |value, name| &mut value[name]) = filling;
        let needed = POLICY
            .memory_needed(&payload(&request::write(&child, None), &settings), &cluster)
            .unwrap();
        assert!(needed < 16 * MIB, "{} MiB for a large {path}", needed / MIB);
    }
}

#[test]
fn numbers_and_nesting_that_no_parser_could_hold_come_back_as_they_came() {
    let (mut child, cluster) = child_of(json!({"team": "cart"}));
    child["odd"] = "here".into();
    let odd = format!(
        "[1e999,123456789012345678901234567890,0.10,\"\\ud800\",{}{}]",
        "[".repeat(50_000),
        "]".repeat(50_000)
    );
    let payload = String::from_utf8(payload(
        &request::write(&child, None),
        &json!({"rules": [{"labels": ["team"]}]}),
    ))
    .unwrap();
    let reply = POLICY
        .call(
            "validate",
            payload.replace(r#""here""#, &odd).as_bytes(),
            &cluster,
        )
        .unwrap();
    child["metadata"]["labels"]["team"] = "cart".into();
    assert_eq!(
        serde_json::from_str::<Value>(&reply.text.replace(&odd, r#""here""#)).unwrap()["mutated_object"],
        child
    );
}

#[test]
fn thousands_of_findings_make_a_bounded_message() {
    let (child, cluster) = child_of(numbered(5000, "v"));
    let request = request::write(&child, None);
    let reply = POLICY
        .validate(
            &request,
            &json!({"action": "reject", "rules": [{"labels": ["*"]}]}),
            &cluster,
        )
        .unwrap();
    let message = Outcome::of_module(&request, &reply.text)
        .unwrap()
        .rejection
        .unwrap()
        .message;
    assert!(
        message.len() < 4096 && message.ends_with("add `k00019=v`. and 4980 more"),
        "{message}"
    );
}

/// Backtracking would not end in the lifetime of this test.
#[test]
fn a_pattern_of_many_stars_ends() {
    let (child, cluster) =
        child_of(json!({format!("{}/{}", "a".repeat(253), "a".repeat(63)): "v"}));
    let settings = json!({"rules": [{"labels": [format!("{}b", "*a".repeat(100))]}]});
    assert_eq!(
        POLICY
            .validate(&request::write(&child, None), &settings, &cluster)
            .unwrap()
            .text,
        r#"{"accepted":true}"#
    );
}

#[test]
fn an_unreadable_payload_is_a_rejection_and_no_guest_error() {
    let expected = json!({"accepted": false, "code": 500, "message": "cannot read the admission request: it is not a Kubewarden validation request in JSON"});
    for payload in [
        &b""[..],
        b"\xff\xfe",
        b"{\"request\":\"hunter2\"}",
        b"{\"request\":{\"operation\":\"CREATE\",\"object\":\"hunter2\"}}",
    ] {
        let reply = POLICY.call("validate", payload, &Arc::default()).unwrap();
        assert_eq!(
            serde_json::from_str::<Value>(&reply.text).unwrap(),
            expected
        );
    }
}
