//! A profile that links Secrets.

use label_consistency_e2e::objects::object;
use serde_json::{Value, json};

use crate::fixture::{Fixture, fallback, last_line};
use crate::meddler::Meddler;

fn fixture() -> Fixture {
    let mut settings = fallback();
    settings["operators"] = json!(["percona-xtradb"]);
    let fixture = Fixture::new(&settings, &[]);
    let secret = |name, fields: Value| {
        let mut secret = object("Secret", "shop", name, json!({}), Value::Null);
        json_patch::merge(&mut secret, &json!({"data": {"password": "aHVudGVyMg=="}}));
        json_patch::merge(&mut secret, &fields);
        secret
    };
    let account = json!({"annotations": {"kubernetes.io/service-account.name": "default"}});
    fixture
        .plane
        .kubectl
        .run(&["label", "namespace", "shop", "team=platform"])
        .ok();
    fixture.plane.kubectl.apply(&[
        secret("plain", json!({})),
        secret(
            "sh.helm.release.v1.web.v1",
            json!({"type": "helm.sh/release.v1"}),
        ),
        secret(
            "token",
            json!({"type": "kubernetes.io/service-account-token", "metadata": account}),
        ),
    ]);
    fixture
}

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn sync_reads_no_data_and_writes_no_release_or_token() {
    let mut fixture = fixture();
    let (direct, meddler) = (
        fixture.kubeconfig.clone(),
        Meddler::new(&fixture.plane, &fixture.kubeconfig),
    );
    fixture.kubeconfig = meddler.kubeconfig.clone();
    meddler.during(|_| false, || fixture.run(&["sync", "-A"]).ok());
    let replies = meddler.replies.lock().unwrap().concat();
    assert!(replies.contains("sh.helm.release.v1.web.v1") && !replies.contains("aHVudGVyMg=="));
    let kubectl = &fixture.plane.kubectl;
    assert_eq!(
        kubectl.values("shop", "secrets", "team"),
        ["platform", "", ""]
    );
    assert_eq!(
        kubectl.get("shop", "secret/plain")[0]["data"],
        json!({"password": "aHVudGVyMg=="})
    );

    fixture.kubeconfig = direct;
    let mut watch = fixture.start(&["sync", "-A", "--watch"]);
    for name in ["later", "last"] {
        kubectl.apply(&[object("Secret", "shop", name, json!({}), Value::Null)]);
        watch.wait_for(&format!("Secret shop/{name} updated"));
    }
}

#[test]
#[ignore = "needs an API server: make test-cluster"]
fn check_goes_on_for_someone_who_may_only_view() {
    let mut fixture = fixture();
    let kubectl = &fixture.plane.kubectl;
    kubectl.run(&["create", "serviceaccount", "viewer"]).ok();
    kubectl
        .run(&[
            "create",
            "clusterrolebinding",
            "viewer",
            "--clusterrole=view",
            "--serviceaccount=default:viewer",
        ])
        .ok();
    kubectl.settle("shop", "configmaps,serviceaccounts", 2);
    label_consistency_e2e::process::eventually("`view` has its rules", || {
        kubectl
            .run(&[
                "auth",
                "can-i",
                "list",
                "pods",
                "--as=system:serviceaccount:default:viewer",
            ])
            .code
            == 0
    });
    fixture.kubeconfig = fixture.plane.kubeconfig_of("default", "viewer");
    let output = fixture.run(&["check", "--cluster", "-n", "shop"]);
    let warning = output
        .stderr
        .lines()
        .find(|line| line.contains("secrets"))
        .unwrap_or_default();
    assert!(
        warning.starts_with("warning: cannot list secrets: ")
            && warning.ends_with("; they are not checked"),
        "{output:?}"
    );
    assert_eq!(
        (output.code, last_line(&output.stdout)),
        (
            1,
            "2 objects: 0 consistent, 2 inconsistent, 0 could not be checked"
        )
    );
}
