//! Nothing hides a selection change, and nothing is called clean without a word.

use label_consistency_e2e::objects::{autoscaler, object, owned, pod_spec, workload};
use serde_json::{Value, json};

use crate::manifest::documents;
use crate::workspace::{Workspace, team};

#[test]
fn a_cron_job_that_a_service_would_start_selecting_is_always_seen() {
    let job = |labels| {
        let template = json!({"metadata": {"labels": labels}, "spec": pod_spec()});
        object(
            "CronJob",
            "shop",
            "nightly",
            json!({"team": "a"}),
            json!({"jobTemplate": {"spec": {"template": template}}}),
        )
    };
    let service = object(
        "Service",
        "shop",
        "by-team",
        json!({}),
        json!({"selector": {"team": "a"}}),
    );
    let db = workload("StatefulSet", "shop", "db", json!({}));
    let unrelated = owned(object("Pod", "shop", "db-0", json!({}), Value::Null), &db);
    for action in ["mutate", "warn", "reject"] {
        for labels in [json!({"app": "nightly"}), Value::Null] {
            let settings = json!({"action": action, "rules": [{"labels": ["team"]}]});
            let workspace = Workspace::new(
                &settings,
                &[job(labels), service.clone(), db.clone(), unrelated.clone()],
            );
            assert_eq!(
                workspace.json("check")["selectionChanges"][0]["gains"][0]["name"],
                "nightly",
                "{action}"
            );
            assert_eq!(workspace.on_files("check").code, 1);
        }
    }
}

#[test]
fn a_peer_is_found_by_the_name_or_the_labels_of_its_namespace() {
    let shop = object("Namespace", "", "shop", json!({"env": "prod"}), Value::Null);
    for (namespaces, with_namespace, expected) in [
        (json!({"kubernetes.io/metadata.name": "shop"}), false, 1),
        (json!({"kubernetes.io/metadata.name": "lab"}), false, 0),
        (json!({"env": "prod"}), true, 1),
        (json!({"env": "test"}), true, 0),
        (json!({"env": "test"}), false, 1),
        (json!({}), true, 1),
    ] {
        let peer = json!({"namespaceSelector": {"matchLabels": namespaces}, "podSelector": {"matchLabels": {"team": "a"}}});
        let mut policy = object(
            "NetworkPolicy",
            "bank",
            "open",
            json!({}),
            json!({"ingress": [{"from": [peer]}]}),
        );
        policy["apiVersion"] = "networking.k8s.io/v1".into();
        let mut objects = vec![
            policy,
            workload("Deployment", "shop", "web", json!({"team": "a"})),
        ];
        objects.extend(with_namespace.then(|| shop.clone()));
        let changes = Workspace::new(&team(), &objects).json("check")["selectionChanges"].take();
        assert_eq!(
            changes.as_array().unwrap().len(),
            expected,
            "{namespaces} {with_namespace}"
        );
    }
}

#[test]
fn a_key_that_nothing_has_is_not_clean_without_a_word() {
    let web = workload("Deployment", "shop", "web", json!({"team": "cart"}));
    let output =
        Workspace::new(&json!({"rules": [{"labels": ["taem"]}]}), &[web]).on_files("check");
    assert_eq!(
        output.stderr,
        "warning: no object has the label `taem`, or would get it; did you mean `team`?\n"
    );
    assert!(
        output
            .ok()
            .contains("\n1 of the consistent objects has no `taem`, since nothing supplies it;")
    );
}

#[test]
fn a_policys_grants_count() {
    let web = workload("Deployment", "shop", "web", json!({"team": "cart"}));
    let objects = [autoscaler("HorizontalPodAutoscaler", "web", &web), web];
    let mut policy = documents(&team(), &["--module=m"]).pop().unwrap();
    assert_eq!(
        Workspace::new(&policy, &objects).json("check")["objects"][0]["changes"]["labels"],
        json!({"team": "cart"})
    );
    assert_eq!(
        Workspace::new(&policy, &[])
            .run("validate settings.yaml")
            .stderr,
        ""
    );

    policy["spec"]["contextAwareResources"]
        .as_array_mut()
        .unwrap()
        .retain(|grant| grant["kind"] != "Deployment");
    let workspace = Workspace::new(&policy, &objects);
    assert_eq!(
        workspace.json("check")["objects"][0]["findings"][0]["code"],
        "lookup-failed"
    );
    let output = workspace.run("validate -s settings.yaml");
    let warning = "warning: `contextAwareResources` lacks Deployment, so such an owner cannot be read; `manifest` adds them\n";
    assert_eq!(
        (output.code, &*output.stdout, &*output.stderr),
        (0, "settings.yaml is valid\n", warning)
    );
}
