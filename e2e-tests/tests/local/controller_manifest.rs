//! `manifest --controller-image`, without a cluster.

use serde_json::{Value, json};

use crate::manifest::{documents, manifest};

const FLAGS: [&str; 3] = [
    "--module=m",
    "--service-account=policies:server",
    "--controller-image=example.com/cli:v1",
];

fn settings() -> Value {
    json!({"rules": [{"labels": ["team"], "to": ["Deployment"], "from": ["Namespace"]}]})
}

fn outline(documents: &[Value]) -> Vec<String> {
    let line = |document: &Value| {
        let metadata = &document["metadata"];
        let wave = &metadata["annotations"]["argocd.argoproj.io/sync-wave"];
        let parts = [
            wave,
            &document["kind"],
            &metadata["namespace"],
            &metadata["name"],
        ];
        Vec::from_iter(parts.into_iter().filter_map(Value::as_str)).join(" ")
    };
    documents.iter().map(line).collect()
}

#[test]
fn rbac_comes_a_wave_before_the_policy_and_grants_no_more_than_is_read() {
    let printed = documents(&settings(), &FLAGS);
    assert_eq!(
        outline(&printed),
        [
            "-1 ClusterRole label-consistency",
            "-1 ClusterRoleBinding label-consistency",
            "-1 ServiceAccount policies label-consistency-controller",
            "-1 ClusterRole label-consistency-controller",
            "-1 ClusterRoleBinding label-consistency-controller",
            "-1 Role policies label-consistency-controller",
            "-1 RoleBinding policies label-consistency-controller",
            "-1 Lease policies label-consistency-controller",
            "0 ClusterAdmissionPolicy label-consistency",
            "0 Service policies label-consistency-controller",
            "0 Deployment policies label-consistency-controller",
        ]
    );
    let rule = |group, resource, verbs: &[&str]| json!({"apiGroups": [group], "resources": [resource], "verbs": verbs});
    let mut of_policy = rule(
        "policies.kubewarden.io",
        "clusteradmissionpolicies",
        &["list", "watch"],
    );
    of_policy["resourceNames"] = json!(["label-consistency"]);
    assert_eq!(
        printed[3]["rules"],
        json!([
            rule("", "namespaces", &["get", "list", "watch"]),
            rule(
                "apiextensions.k8s.io",
                "customresourcedefinitions",
                &["list", "watch"]
            ),
            rule("apps", "deployments", &["get", "list", "patch", "watch"]),
            rule("events.k8s.io", "events", &["create"]),
            of_policy,
        ])
    );
}

#[test]
fn its_output_can_be_fed_back_and_a_policy_keeps_its_wave() {
    let mut printed = documents(&settings(), &FLAGS);
    let again =
        |printed: &[Value]| documents(&json!({"kind": "List", "items": printed}), &FLAGS[2..]);
    assert_eq!(again(&printed), printed);

    printed[8]["metadata"]["annotations"]["argocd.argoproj.io/sync-wave"] = "-5".into();
    let waves = outline(&again(&printed))
        .into_iter()
        .map(|line| line[..2].to_owned());
    assert_eq!(Vec::from_iter(waves), [&["-6"; 8][..], &["-5"; 3]].concat());
}

#[test]
fn what_cannot_work_is_refused_with_its_cause() {
    let checks = json!({"autoscalerChecks": {}});
    for (settings, flag, cause) in [
        (
            settings(),
            "-opolicies-yml",
            "--controller-image needs `-o policy`",
        ),
        (
            settings(),
            "--name=a.b",
            "a.b-controller is no name for the controller's Service",
        ),
        (checks, "--monitor", "there is nothing to sync"),
    ] {
        let output = manifest(&settings, &[&FLAGS[..], &[flag]].concat());
        assert!(
            output.code == 2 && output.stdout.is_empty() && output.stderr.contains(cause),
            "{output:?}"
        );
    }
}
