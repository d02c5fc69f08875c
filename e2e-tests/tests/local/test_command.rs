//! `label-consistency test`.

use label_consistency_e2e::objects::{autoscaler, workload};
use serde_json::json;

use crate::workspace::Workspace;

fn example() -> Workspace {
    let web = workload(
        "Deployment",
        "shop",
        "web",
        json!({"team": "cart", "env": "prod"}),
    );
    let mut scaler = autoscaler("HorizontalPodAutoscaler", "web", &web);
    scaler["metadata"]["labels"]["team"] = "old".into();
    Workspace::new(
        &json!({"rules": [{"labels": ["team", "env"]}]}),
        &[web, scaler],
    )
}

#[test]
fn whatever_is_not_as_stated_is_a_difference() {
    let workspace = example();
    workspace.write(
        "expected.yaml",
        "Deployment shop/web: {labels: {team: cart, tier: null}, findings: [pinned-label]}\n\
         Deployment shop/wbe: {}\n\
         HorizontalPodAutoscaler shop/web: {labels: {team: search}}",
    );
    let expected = "\
FAILED  .
  Deployment shop/wbe: no such object is in scope
  Deployment shop/web: expected the finding pinned-label
  HorizontalPodAutoscaler shop/web: expected no env, and got env=prod
  HorizontalPodAutoscaler shop/web: expected team=search, and got team=cart
  HorizontalPodAutoscaler shop/web: did not expect the finding conflicting-label
1 example: 1 failed
";
    let output = workspace.run("test .");
    assert_eq!((output.code, &*output.stdout), (1, expected));
    assert_eq!(
        workspace.run("test . --update").ok(),
        "updated .\n1 example: 0 failed\n"
    );
    assert_eq!(
        workspace.run("test .").ok(),
        "ok      .\n1 example: 0 failed\n"
    );
}

#[test]
fn an_example_that_cannot_run_is_an_error() {
    let workspace = example();
    assert!(
        workspace
            .run("test .")
            .stderr
            .starts_with("error: . has no expected.yaml; --update writes one\n")
    );
    for (text, cause) in [
        (
            "Deployment shop/web: {lables: {}}",
            "unknown field `lables`",
        ),
        ("Deployment shop/web: {labels: {a: 1}}", "quote numbers"),
    ] {
        workspace.write("expected.yaml", text);
        let output = workspace.run("test .");
        assert!(
            output.code == 2 && output.stderr.contains(cause),
            "{output:?}"
        );
    }
    workspace.write("empty/notes.txt", "");
    assert_eq!(workspace.run("test empty").code, 2);
}
