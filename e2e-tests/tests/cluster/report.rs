//! `report`, `explain` and `check` against a live cluster.

use label_consistency_e2e::advice::{self, Subject};
use label_consistency_e2e::objects::{autoscaler, object, owned, pod_spec, workload};
use serde_json::{Value, json};

use crate::fixture::Fixture;

const KINDS: &str = "deployments,replicasets,statefulsets,pods,hpa,services,secrets";

/// As an administrator, since new settings need other rights.
fn fixture(settings: &Value) -> Fixture {
    let mut fixture = Fixture::new(settings, &[]);
    fixture.kubeconfig = fixture.plane.path("admin.kubeconfig");
    fixture
}

struct Cluster {
    fixture: Fixture,
    settings: Value,
}

impl Subject for Cluster {
    /// What it says that the settings would give is what `sync` then gives.
    fn report(&mut self) -> Value {
        let report = || {
            serde_json::from_str::<Value>(
                &self
                    .fixture
                    .run(&["report", "--cluster", "-n", "shop", "-ojson"])
                    .ok(),
            )
            .unwrap()
        };
        let promised = report()["keys"][0]["objects"]["withSettings"].take();
        self.fixture.run(&["sync", "-n", "shop", "--qps=1000"]).ok();
        let after = report();
        assert_eq!(after["keys"][0]["objects"]["now"], promised);
        after
    }

    fn label(&mut self, entry: &Value, key: &str) {
        let [kind, name] = ["kind", "name"].map(|field| entry[field].as_str().unwrap());
        self.fixture
            .plane
            .kubectl
            .label("shop", &format!("{kind}/{name}"), &format!("{key}=ops"));
    }

    fn replace_settings(&mut self, fields: &Value) {
        self.settings
            .as_object_mut()
            .unwrap()
            .extend(fields.as_object().unwrap().clone());
        self.fixture
            .plane
            .write("settings.json", &self.settings.to_string());
    }
}

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn following_the_advice_labels_everything() {
    let fallback = json!({"labels": ["team"], "from": ["Namespace"], "to": ["ConfigMap", "ServiceAccount"], "onConflict": "keep"});
    let settings = json!({"rules": [{"labels": ["team"]}, fallback]});
    let fixture = fixture(&settings);
    let kubectl = &fixture.plane.kubectl;
    let web = workload("Deployment", "shop", "web", json!({"Team": "cart"}));
    let service = object(
        "Service",
        "shop",
        "web",
        json!({}),
        json!({"selector": {"app": "web"}, "ports": [{"port": 80}]}),
    );
    let mut db = workload("StatefulSet", "shop", "db", json!({}));
    db["spec"]["replicas"] = 2.into();
    db["spec"]["podManagementPolicy"] = "Parallel".into();
    let stored = kubectl.apply(&[
        autoscaler("HorizontalPodAutoscaler", "web", &web),
        web,
        service,
        db,
    ]);
    kubectl.apply(&[owned(
        object("Secret", "shop", "key", json!({}), Value::Null),
        &stored[3],
    )]);
    kubectl.settle("shop", &format!("{KINDS},configmaps,serviceaccounts"), 11);

    let explained = fixture
        .run(&["explain", "po/db-0", "--cluster", "-n", "shop"])
        .ok();
    let expected = "Pod shop/db-0\n└─ StatefulSet db (by ownerReference)\n\nteam is missing\n  \
        why       nothing above it has that label\n  fix       label StatefulSet shop/db with `team`\n";
    assert_eq!(explained, expected);

    let mut cluster = Cluster { fixture, settings };
    let steps = advice::follow(&mut cluster);
    assert_eq!(
        steps,
        [
            "alias +4",
            "StatefulSet/db +3",
            "Namespace/shop +2",
            "link +1",
            "kind +1"
        ]
    );
    assert!(
        !cluster
            .fixture
            .plane
            .kubectl
            .values("shop", KINDS, "team")
            .contains(&String::new())
    );
}

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn files_are_judged_against_the_clusters_owners_and_selectors() {
    let fixture = fixture(&json!({"rules": [{"labels": ["team"]}]}));
    let web = workload("Deployment", "shop", "web", json!({"team": "cart"}));
    let by_team = object(
        "Service",
        "shop",
        "by-team",
        json!({}),
        json!({"selector": {"team": "batch"}, "ports": [{"port": 80}]}),
    );
    let mut template = json!({"spec": pod_spec()});
    template["spec"]["restartPolicy"] = "Never".into();
    let spec = json!({"schedule": "0 0 1 1 *", "jobTemplate": {"spec": {"template": template}}});
    let job = object("CronJob", "shop", "nightly", json!({"team": "batch"}), spec);
    fixture.plane.kubectl.apply(&[web.clone(), by_team]);

    let check = |objects: &[Value]| {
        let file = fixture
            .plane
            .write("manifests.json", &json!({"items": objects}).to_string());
        let output = fixture.run(&["check", "--cluster", "-ojson", &file.to_string_lossy()]);
        serde_json::from_str::<Value>(&output.stdout).unwrap()
    };
    let scaler = autoscaler("HorizontalPodAutoscaler", "web", &web);
    let result = check(&[scaler.clone(), job.clone()]);
    assert_eq!(
        (
            &result["summary"]["objects"],
            &result["objects"][0]["changes"]["labels"]
        ),
        (&json!(2), &json!({"team": "cart"}))
    );
    assert_eq!(result["selectionChanges"][0]["gains"][0]["name"], "nightly");
    let relabelled = workload("Deployment", "shop", "web", json!({"team": "search"}));
    assert_eq!(
        check(&[scaler, relabelled])["objects"][0]["changes"]["labels"],
        json!({"team": "search"})
    );

    fixture.plane.kubectl.apply(&[job]);
    let in_cluster = fixture.run(&["check", "--cluster", "-n", "shop"]).stdout;
    assert!(
        in_cluster.contains("would start selecting the Pods of CronJob shop/nightly"),
        "{in_cluster}"
    );
}
