//! `label-consistency manifest`, without a cluster.

use label_consistency_e2e::cli;
use label_consistency_e2e::objects::read;
use label_consistency_e2e::process::{Output, run_with_input};
use serde_json::{Value, json};

pub fn manifest(settings: &Value, args: &[&str]) -> Output {
    run_with_input(
        cli().args(["manifest", "-s", "-"]).args(args),
        settings.to_string(),
    )
}

pub fn documents(settings: &Value, args: &[&str]) -> Vec<Value> {
    serde_saphyr::from_multiple(&manifest(settings, args).ok()).unwrap()
}

fn resources(settings: &Value) -> Vec<Value> {
    let rules = documents(settings, &["--module=m"]).pop().unwrap()["spec"]["rules"].take();
    rules
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|rule| rule["resources"].as_array().unwrap().clone())
        .collect()
}

#[test]
fn narrow_settings_get_a_narrow_and_safe_deployment() {
    let settings = json!({"action": "warn", "rules": [{"labels": ["team"], "to": ["Deployment"], "from": ["Namespace"]}]});
    let (rbac, name) = ("rbac.authorization.k8s.io", json!({"name": "labels"}));
    let of_metadata = |key| (key, read("metadata.yml")[0]["annotations"][key].clone());
    let annotations = Value::from_iter(
        [
            "io.kubewarden.policy.category",
            "io.kubewarden.policy.severity",
        ]
        .map(of_metadata),
    );
    let expected = [
        json!({"apiVersion": format!("{rbac}/v1"), "kind": "ClusterRole", "metadata": name, "rules": [{"apiGroups": [""], "resources": ["namespaces"], "verbs": ["get"]}]}),
        json!({
            "apiVersion": format!("{rbac}/v1"),
            "kind": "ClusterRoleBinding",
            "metadata": name,
            "roleRef": {"apiGroup": rbac, "kind": "ClusterRole", "name": "labels"},
            "subjects": [{"kind": "ServiceAccount", "name": "server", "namespace": "policies"}],
        }),
        json!({"apiVersion": "policies.kubewarden.io/v1", "kind": "ClusterAdmissionPolicy", "metadata": {"name": "labels", "annotations": annotations}, "spec": {
            "module": "registry://example.com/a:v1",
            "policyServer": "default",
            "mode": "protect",
            "mutating": true,
            "backgroundAudit": true,
            "failurePolicy": "Ignore",
            "matchPolicy": "Equivalent",
            "timeoutSeconds": 10,
            "timeoutEvalSeconds": 10,
            "namespaceSelector": {"matchExpressions": [{"key": "kubernetes.io/metadata.name", "operator": "NotIn", "values": ["kube-system"]}]},
            "rules": [{"apiGroups": ["apps"], "apiVersions": ["v1"], "resources": ["deployments"], "operations": ["CREATE", "UPDATE"]}],
            "contextAwareResources": [{"apiVersion": "v1", "kind": "Namespace"}],
            "settings": settings,
        }}),
    ];
    assert_eq!(
        documents(
            &settings,
            &[
                "--module=registry://example.com/a:v1",
                "--name=labels",
                "--service-account=policies:server"
            ]
        ),
        expected
    );
    assert_eq!(
        documents(&expected[2], &["--service-account=policies:server"]),
        expected,
        "a policy comes back as it went in"
    );
}

#[test]
fn settings_that_read_nothing_get_no_grant() {
    let settings = json!({"rules": [{"set": {"tier": "gold"}, "to": ["Service"]}]});
    let entry = json!({
        "module": "m", "policyMode": "monitor", "allowedToMutate": true, "timeoutEvalSeconds": 10,
        "hostCapabilities": [], "contextAwareResources": [], "settings": settings,
    });
    assert_eq!(
        documents(&settings, &["--module=m", "--monitor", "-opolicies-yml"]),
        [json!({"label-consistency": entry})]
    );
    assert_eq!(documents(&settings, &["--module=m"]).len(), 1);
}

#[test]
fn secrets_are_reviewed_only_where_they_are_named() {
    let has_secrets = |settings| resources(&settings).contains(&json!("secrets"));
    assert!(!has_secrets(
        json!({"rules": [{"labels": ["*"]}], "operators": ["keda", "grove"]})
    ));
    assert!(has_secrets(
        json!({"rules": [{"labels": ["*"], "to": ["Secret"]}]})
    ));
    assert!(has_secrets(json!({"operators": ["percona-xtradb"]})));
    assert!(!has_secrets(
        json!({"operators": ["percona-xtradb"], "excludeKinds": ["Secret"]})
    ));
}

#[test]
fn every_listed_kind_may_be_listed_and_watched() {
    let role = documents(
        &json!({"operators": ["keda"], "autoscalerChecks": {}}),
        &["--module=m"],
    )
    .remove(0);
    let listing = role["rules"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|rule| rule["verbs"] == json!(["get", "list", "watch"]));
    let listed: Vec<&Value> = listing
        .flat_map(|rule| rule["resources"].as_array().unwrap())
        .collect();
    let expected = [
        "daemonsets",
        "deployments",
        "statefulsets",
        "horizontalpodautoscalers",
        "verticalpodautoscalers",
        "cronjobs",
        "jobs",
        "scaledobjects",
    ];
    assert_eq!(listed, expected);
}

#[test]
fn a_custom_kind_has_to_be_described() {
    let settings = json!({"rules": [{"labels": ["team"], "to": ["Service"], "from": ["Gateway"]}]});
    let stderr = "error: the settings name the kind Gateway, which is unknown; describe it with --kind GROUP/VERSION/KIND, or add --cluster\n".into();
    assert_eq!(
        manifest(&settings, &["--module=m"]),
        Output {
            code: 2,
            stdout: String::new(),
            stderr
        }
    );
    let role = documents(
        &settings,
        &[
            "--module=m",
            "--kind=example.com/v1/Gateway",
            "--owner-kind=example.com/v1/Mesh=meshes",
        ],
    )
    .remove(0);
    assert_eq!(
        role["rules"],
        json!([{"apiGroups": ["example.com"], "resources": ["gateways", "meshes"], "verbs": ["get"]}])
    );
}

#[test]
fn its_own_output_comes_back_as_it_went_in() {
    let owners = [
        "argoproj.io/v1alpha1/Rollout",
        "x.example.com/v1/Redis=redis",
        "x.example.com/v1/RedisSentinel",
        "v1/ConfigMap",
    ];
    let flags: Vec<String> = owners
        .iter()
        .map(|owner| format!("--owner-kind={owner}"))
        .collect();
    let flags = Vec::from_iter(
        flags
            .iter()
            .map(String::as_str)
            .chain(["--module=m", "--service-account=a:b"]),
    );
    for settings in [
        json!({"rules": [{"labels": ["team"]}]}),
        json!({"rules": [{"labels": ["team"], "to": ["Service"]}]}),
        json!({"rules": [{"labels": ["team"]}], "operators": ["keda"], "autoscalerChecks": {"action": "reject"}}),
    ] {
        let first = manifest(&settings, &flags).ok();
        assert_eq!(
            run_with_input(cli().args(["manifest", "-s", "-"]), &first),
            Output {
                code: 0,
                stdout: first.clone(),
                stderr: String::new()
            }
        );
    }
}

#[test]
fn what_is_assumed_or_idle_is_said() {
    let given = |settings: Value, spec: Value| {
        let mut policy = documents(&settings, &["--module=m"]).pop().unwrap();
        json_patch::merge(&mut policy["spec"], &spec);
        policy
    };
    let to = |kinds: Value| json!({"rules": [{"labels": ["team"], "to": kinds}]});
    let account = "--service-account=a:b";
    for (input, flag, warning) in [
        (
            to(json!(["Pod"])),
            "--name=n",
            "assuming that the PolicyServer runs as kubewarden:policy-server (add --cluster to look); --service-account names another account",
        ),
        (
            to(json!(["Service", "ConfigMap"])),
            account,
            "no kind is known to own a ConfigMap or Service, so none is granted and nothing can be copied; name the owners in `ownerKinds`, or add --cluster",
        ),
        (
            given(
                to(json!(["Pod"])),
                json!({"settings": to(json!(["Pod", "Job"]))}),
            ),
            account,
            "the settings name Job in `to`, but the policy's `rules` leave it out",
        ),
        (
            given(to(json!(["Pod"])), json!({"mutating": false})),
            account,
            "the policy had `mutating: false`, and Kubewarden will leave that webhook behind; once this is active, run `kubectl delete validatingwebhookconfiguration clusterwide-label-consistency`",
        ),
        (
            given(
                to(json!(["Pod"])),
                json!({"contextAwareResources": [{"apiVersion": "x.io/v1", "kind": "Redis"}]}),
            ),
            account,
            "assuming that the plural of Redis is redises; add --cluster to look, or give --owner-kind",
        ),
    ] {
        assert_eq!(
            manifest(&input, &["--module=m", flag]).stderr,
            format!("warning: {warning}\n")
        );
    }
    let mut wider = to(json!(["HorizontalPodAutoscaler"]));
    wider["rules"]
        .as_array_mut()
        .unwrap()
        .push(json!({"labels": ["env"]}));
    let policy = given(
        to(json!(["HorizontalPodAutoscaler"])),
        json!({"settings": wider}),
    );
    assert_eq!(
        manifest(&policy, &[account]).stderr,
        "",
        "`Pod` is only a part of the kind that is named"
    );
}

#[test]
fn the_checks_get_a_policy_and_a_role_of_their_own() {
    let rules = json!([{"labels": ["team"], "to": ["Pod"]}]);
    let all = documents(
        &json!({"rules": rules, "autoscalerChecks": {}}),
        &["--module=m", "--checks-policy-server=other"],
    );
    let names = Vec::from_iter(
        all.iter()
            .map(|document| json!([document["kind"], document["metadata"]["name"]])),
    );
    let (labels, checks, audit) = (
        "label-consistency",
        "label-consistency-checks",
        "label-consistency-audit",
    );
    let expected = json!([
        ["ClusterRole", checks],
        ["ClusterRoleBinding", checks],
        ["ClusterRole", labels],
        ["ClusterRoleBinding", labels],
        ["ClusterRole", audit],
        ["ClusterRoleBinding", audit],
        ["ClusterAdmissionPolicy", checks],
        ["ClusterAdmissionPolicy", labels],
    ]);
    assert_eq!(json!(names), expected);
    let choices = |policy: &Value| {
        json!(["mutating", "policyServer", "settings"].map(|field| &policy["spec"][field]))
    };
    assert_eq!(
        choices(&all[6]),
        json!([false, "other", {"rules": rules, "autoscalerChecks": {"only": true}}])
    );
    assert_eq!(choices(&all[7]), json!([true, "default", {"rules": rules}]));
    assert!(
        !all[2].to_string().contains("list")
            && !all[6]["spec"]["rules"].to_string().contains("\"pods\"")
    );
}

#[test]
fn the_audit_scanner_may_list_what_view_leaves_out_but_secrets() {
    let all = documents(
        &json!({"operators": ["percona-xtradb"]}),
        &["--module=m", "--service-account=security:server"],
    );
    let rules = json!([
        {"apiGroups": ["cert-manager.io"], "resources": ["certificates", "issuers"], "verbs": ["list"]},
        {"apiGroups": ["pxc.percona.com"], "resources": ["perconaxtradbclusterbackups", "perconaxtradbclusterrestores"], "verbs": ["list"]},
    ]);
    let subjects =
        json!([{"kind": "ServiceAccount", "name": "audit-scanner", "namespace": "security"}]);
    assert_eq!((&all[2]["rules"], &all[3]["subjects"]), (&rules, &subjects));
}

#[test]
fn text_in_the_settings_stays_text() {
    let values = json!({"a": "yes", "b": "010", "c": "null", "d": "1e3", "e": "", "f": "Off", "g": "{.child.metadata.name}", "y": "1_0"});
    let settings = json!({"rules": [{"name": "x\n---\nkind: Secret # \u{1b}", "set": values}]});
    assert_eq!(
        documents(&settings, &["--module=a: b"]).pop().unwrap()["spec"]["settings"],
        settings
    );
}

/// Each rule of the PolicyServer's role, as `verbs: resources`.
fn granted(settings: &Value) -> Vec<String> {
    let words = |list: &Value| {
        Vec::from_iter(list.as_array().unwrap().iter().filter_map(Value::as_str)).join(" ")
    };
    let role = documents(settings, &["--module=m"]).remove(0);
    let rules = role["rules"].as_array().unwrap().iter();
    rules
        .map(|rule| format!("{}: {}", words(&rule["verbs"]), words(&rule["resources"])))
        .collect()
}

#[test]
fn only_what_a_link_or_a_setting_needs_is_granted() {
    let workloads = [
        "get list watch: daemonsets deployments statefulsets",
        "get list watch: cronjobs jobs",
    ];
    let redis =
        json!([{"kind": "Redis", "group": "example.com", "plural": "redis", "versions": ["v1"]}]);
    let links = json!(["selector", "backend", "mount"]);
    for (to, field, value, expected) in [
        ("Service", "links", &links, &workloads[..]),
        ("Ingress", "links", &json!(["backend"]), &["get: services"]),
        (
            "Ingress",
            "links",
            &links,
            &["get: services", workloads[0], workloads[1]],
        ),
        ("Job", "links", &links, &["get: cronjobs"]),
        (
            "Job",
            "ownerKinds",
            &redis,
            &["get: cronjobs", "get: redis"],
        ),
    ] {
        let settings = json!({"rules": [{"labels": ["team"], "to": [to]}], field: value});
        assert_eq!(granted(&settings), expected, "{settings}");
    }
    let selector = json!({"matchLabels": {"enforce": "yes"}});
    let rule = json!({"required": ["team"], "to": ["Job"], "namespaceSelector": selector});
    assert_eq!(granted(&json!({"rules": [rule]})), ["get: namespaces"]);
}

#[test]
fn a_required_key_that_an_alias_can_fill_needs_leave_to_mutate() {
    for (team, mutates) in [(json!({"aliases": ["Team"]}), true), (json!({}), false)] {
        let settings =
            json!({"keys": {"team": team}, "rules": [{"required": ["team"], "to": ["Job"]}]});
        let entry = documents(&settings, &["--module=m", "-opolicies-yml"]).remove(0);
        assert_eq!(entry["label-consistency"]["allowedToMutate"], mutates);
    }
}

#[test]
fn a_volume_is_registered_only_by_name_and_a_gateway_is_only_read() {
    let usual = resources(&json!({"rules": [{"labels": ["team"]}]}));
    assert!(!usual.contains(&json!("persistentvolumes")));
    let with_profile = json!({"operators": ["envoy-gateway"], "rules": [{"labels": ["team"]}]});
    assert_eq!(resources(&with_profile), usual);
    assert!(granted(&with_profile).contains(&"get: gatewayclasses gateways".into()));
}
