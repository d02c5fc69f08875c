//! Finding the cluster, and what it serves.

use std::ffi::OsString;

use label_consistency_e2e::cli;
use label_consistency_e2e::control_plane::ControlPlane;
use label_consistency_e2e::process::{Output, eventually, run};
use serde_json::{Value, json};

fn check(variables: &[(&str, OsString)]) -> Output {
    let mut command = cli();
    command.args(["check", "--cluster", "-s", "examples/basic/settings.yaml"]);
    run(command.envs(variables.iter().cloned()))
}

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn kubeconfigs_are_found_as_kubectl_finds_them_and_a_broken_one_is_an_error() {
    let plane = ControlPlane::without_controllers();
    let (good, missing) = (plane.path("admin.kubeconfig"), plane.path("missing"));
    assert_eq!(
        check(&[(
            "KUBECONFIG",
            std::env::join_paths([&missing, &good]).unwrap()
        )])
        .code,
        0
    );

    let broken = plane.write("broken", "clusters: [");
    let without_context = plane.write("empty", "kind: Config");
    for (file, start) in [
        (&missing, "error: none of the files in KUBECONFIG exists"),
        (&broken, "error: cannot read the kubeconfig"),
        (&without_context, "error: cannot use the kubeconfig"),
    ] {
        let in_a_pod = [
            ("KUBERNETES_SERVICE_HOST", "127.0.0.1".into()),
            ("KUBERNETES_SERVICE_PORT", plane.port.to_string().into()),
        ];
        let output = check(&[&in_a_pod[..], &[("KUBECONFIG", file.into())]].concat());
        assert!(
            output.code == 2 && output.stderr.starts_with(start),
            "{output:?}"
        );
    }
}

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn an_expired_oidc_token_is_refreshed_from_its_issuer() {
    let plane = ControlPlane::without_controllers();
    let mut config: Value =
        serde_json::from_slice(&std::fs::read(plane.path("admin.kubeconfig")).unwrap()).unwrap();
    // Its claims are {"exp":1}. With no issuer to ask, the refresh has to fail before anything is sent.
    config["users"][0]["user"] =
        json!({"auth-provider": {"name": "oidc", "config": {"id-token": "e30.eyJleHAiOjF9.e30"}}});
    let output = check(&[(
        "KUBECONFIG",
        plane.write("oidc", &config.to_string()).into(),
    )]);
    assert!(
        output.code == 2 && output.stderr.contains("refresh"),
        "{output:?}"
    );
}

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn a_broken_api_service_is_never_asked() {
    let plane = ControlPlane::without_controllers();
    let spec = json!({
        "group": "metrics.example.com", "version": "v1", "groupPriorityMinimum": 1, "versionPriority": 1,
        "service": {"namespace": "default", "name": "gone"}, "insecureSkipTLSVerify": true,
    });
    let metadata = json!({"name": "v1.metrics.example.com"});
    plane.kubectl.apply(&[
        json!({"apiVersion": "apiregistration.k8s.io/v1", "kind": "APIService", "metadata": metadata, "spec": spec}),
    ]);
    let check = || check(&[("KUBECONFIG", plane.path("admin.kubeconfig").into())]);
    eventually("it is warned of", || {
        check()
            .stderr
            .starts_with("warning: cannot discover metrics.example.com/v1;")
    });
    let refusals = || {
        let metrics = plane.kubectl.run(&["get", "--raw=/metrics"]).ok();
        metrics
            .lines()
            .filter(|line| line.contains("metrics.example.com") && line.contains("\"503\""))
            .collect::<String>()
    };
    let before = refusals();
    assert_eq!((check().code, refusals()), (0, before.clone()));
    plane
        .kubectl
        .run(&["get", "--raw=/apis/metrics.example.com/v1"]);
    assert_ne!(refusals(), before, "asking it would have shown");
}
