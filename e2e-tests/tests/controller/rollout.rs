//! The README's example, and `docs/rollout.md` step by step.

use label_consistency_e2e::objects::{autoscaler, read, workload};
use label_consistency_e2e::process::{Output, eventually};
use serde_json::{Value, json};

use crate::installation::{Kubewarden, SERVER_ACCOUNT};

const HPA: &str = "HorizontalPodAutoscaler";
const CHILDREN: &str = "replicasets,pods,hpa";
const WEBHOOK: &str = "MutatingWebhookConfiguration/clusterwide-label-consistency";

fn webhooks(kubewarden: &Kubewarden) -> Vec<String> {
    kubewarden
        .our_objects()
        .into_iter()
        .filter(|name| name.contains("Webhook"))
        .collect()
}

fn create(kubewarden: &Kubewarden, object: &Value) -> Output {
    kubewarden
        .plane
        .kubectl
        .feed(&["create", "-f", "-"], &object.to_string())
}

fn go_back(kubewarden: &Kubewarden) {
    let kubectl = &kubewarden.plane.kubectl;
    let policies = [
        "clusteradmissionpolicy",
        "label-consistency",
        "label-consistency-checks",
    ];
    kubectl
        .run(&[&["delete", "--ignore-not-found"], &policies[..]].concat())
        .ok();
    kubectl
        .run(&[
            "delete",
            "--ignore-not-found",
            "-f",
            &kubewarden.plane.path("policy.yaml").to_string_lossy(),
        ])
        .ok();
}

#[test]
#[ignore = "needs Kubewarden's controller: make test-controller"]
fn the_readmes_example_runs_behind_the_controller() {
    let mut kubewarden = Kubewarden::install("kubewarden", &[]);
    kubewarden.deploy(&read("examples/basic/settings.yaml")[0]);
    let kubectl = &kubewarden.plane.kubectl;
    let web = workload(
        "Deployment",
        "shop",
        "web",
        json!({"team": "payments", "cost-center": "cc-42"}),
    );
    kubectl.apply(&[web.clone(), autoscaler(HPA, "web", &web)]);
    kubectl.settle("shop", CHILDREN, 3);
    assert_eq!(
        ["team", "cost-center"].map(|key| kubectl.values("shop", CHILDREN, key)),
        [["payments"; 3], ["cc-42"; 3]]
    );
}

#[test]
#[ignore = "needs Kubewarden's controller: make test-controller"]
fn warn_mutate_reject_and_back_leave_nothing_in_ranchers_namespace() {
    let mut kubewarden = Kubewarden::install("cattle-kubewarden-system", &[]);
    let own = kubewarden.namespace;
    let web = workload("Deployment", "shop", "web", json!({"team": "cart"}));
    kubewarden.plane.kubectl.apply(std::slice::from_ref(&web));
    // Bait: without its exclusion, `sync -A` would label Kubewarden's own objects.
    kubewarden
        .plane
        .kubectl
        .run(&["label", "namespace", own, "team=security"])
        .ok();
    let fallback =
        json!({"labels": ["team"], "from": ["Namespace"], "onConflict": "keep", "track": true});
    let mut settings =
        json!({"action": "warn", "rules": [{"labels": ["team"], "track": true}, fallback]});

    kubewarden.deploy(&settings);
    let binding = kubewarden
        .plane
        .kubectl
        .get("default", "clusterrolebinding/label-consistency")
        .remove(0);
    assert_eq!(
        binding["subjects"],
        json!([{"kind": "ServiceAccount", "name": SERVER_ACCOUNT, "namespace": own}])
    );
    let warned = create(&kubewarden, &autoscaler(HPA, "warned", &web));
    assert!(
        warned.code == 0 && warned.stderr.starts_with("Warning: [missing-label]"),
        "{warned:?}"
    );
    assert_eq!(webhooks(&kubewarden), [WEBHOOK]);
    kubewarden.plane.kubectl.settle("shop", CHILDREN, 3);
    assert_eq!(
        kubewarden.plane.kubectl.values("shop", CHILDREN, "team"),
        [""; 3]
    );

    settings["action"] = "mutate".into();
    kubewarden.deploy(&settings);
    assert_eq!(
        create(&kubewarden, &autoscaler(HPA, "mutated", &web)).stderr,
        ""
    );
    let synced = kubewarden.cli(&settings, &["sync", "-A"]);
    assert!(
        synced.stderr.is_empty() && !synced.stdout.contains(own),
        "{synced:?}"
    );
    assert_eq!(
        kubewarden.plane.kubectl.values("shop", CHILDREN, "team"),
        ["cart"; 4]
    );
    assert_eq!(webhooks(&kubewarden), [WEBHOOK]);

    settings["rules"]
        .as_array_mut()
        .unwrap()
        .push(json!({"required": ["team"], "to": ["Deployment"], "action": "reject"}));
    kubewarden.deploy(&settings);
    let refused = create(
        &kubewarden,
        &workload("Deployment", "shop", "nobodys", json!({})),
    );
    assert!(
        refused.code == 1 && refused.stderr.contains("[required-label]"),
        "{refused:?}"
    );
    assert_eq!(webhooks(&kubewarden), [WEBHOOK]);

    go_back(&kubewarden);
    kubewarden.cli(&settings, &["sync", "-A", "--remove"]).ok();
    assert_eq!(kubewarden.our_objects(), [""; 0]);
    let everything = kubewarden
        .plane
        .kubectl
        .run(&["get", "all,cm,sa", "-A", "-ojson", "--show-managed-fields"])
        .ok();
    eventually(
        "the PolicyServer's configuration has forgotten the policy",
        || {
            let configuration = kubewarden
                .plane
                .kubectl
                .get(own, "configmap/policy-server-default")
                .remove(0);
            !configuration["data"]
                .to_string()
                .contains("label-consistency")
        },
    );
    assert!(
        !everything.contains("\"label-consistency/")
            && !everything.contains("\"manager\": \"label-consistency\"")
    );
    assert_eq!(
        kubewarden.plane.kubectl.values("shop", CHILDREN, "team"),
        [""; 4]
    );
}

#[test]
#[ignore = "needs Kubewarden's controller: make test-controller"]
fn the_upgrade_step_removes_the_webhook_of_a_policy_that_was_not_mutating() {
    let mut kubewarden = Kubewarden::install("kubewarden", &[]);
    let settings = json!({"action": "warn", "rules": [{"labels": ["team"]}]});
    let earlier = kubewarden
        .manifest(&settings)
        .ok()
        .replace("mutating: true", "mutating: false");
    kubewarden.apply(&earlier);

    let manifest = kubewarden.manifest(&settings);
    let step = manifest
        .stderr
        .split('`')
        .find_map(|part| part.strip_prefix("kubectl "))
        .expect("a warning")
        .to_owned();
    kubewarden.apply(&manifest.ok());
    assert_eq!(
        webhooks(&kubewarden),
        [
            WEBHOOK,
            "ValidatingWebhookConfiguration/clusterwide-label-consistency"
        ]
    );
    kubewarden
        .plane
        .kubectl
        .run(&Vec::from_iter(step.split(' ')))
        .ok();
    assert_eq!(webhooks(&kubewarden), [WEBHOOK]);
}

#[test]
#[ignore = "needs Kubewarden's controller: make test-controller"]
fn the_checks_run_as_a_second_policy_and_go_with_the_first() {
    let mut kubewarden = Kubewarden::install("kubewarden", &[]);
    kubewarden.deploy(&json!({"rules": [{"labels": ["team"]}], "autoscalerChecks": {}}));
    assert_eq!(
        webhooks(&kubewarden),
        [
            WEBHOOK,
            "ValidatingWebhookConfiguration/clusterwide-label-consistency-checks"
        ]
    );
    let web = workload("Deployment", "shop", "web", json!({"team": "cart"}));
    kubewarden
        .plane
        .kubectl
        .apply(&[web.clone(), autoscaler(HPA, "first", &web)]);
    let warning = "Warning: [duplicate-autoscaler] HorizontalPodAutoscaler `second` and HorizontalPodAutoscaler `first` both \
        target Deployment `web`, and would undo each other's work; delete one, and give the other both sets of metrics\n";
    assert_eq!(
        create(&kubewarden, &autoscaler(HPA, "second", &web)).stderr,
        warning
    );
    assert_eq!(
        kubewarden.plane.kubectl.values("shop", "hpa", "team"),
        ["cart"; 2]
    );
    go_back(&kubewarden);
    assert_eq!(kubewarden.our_objects(), [""; 0]);
}
