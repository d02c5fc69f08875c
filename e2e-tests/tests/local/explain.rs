//! `label-consistency explain`, on files.

use label_consistency_e2e::objects::{autoscaler, object, owned, workload};
use serde_json::{Value, json};

use crate::workspace::{Workspace, team};

fn store() -> Workspace {
    let mut web = workload(
        "Deployment",
        "shop",
        "web",
        json!({"Team": "cart", "app": "store"}),
    );
    web["metadata"]["uid"] = "1".into();
    let set = owned(
        workload("ReplicaSet", "shop", "web", json!({"app": "web"})),
        &web,
    );
    let pod = owned(
        object("Pod", "shop", "web-a", json!({"app": "web"}), Value::Null),
        &set,
    );
    let stray = autoscaler(
        "HorizontalPodAutoscaler",
        "stray",
        &workload("Deployment", "shop", "gone", json!({})),
    );
    let shop = object(
        "Namespace",
        "",
        "shop",
        json!({"team": "platform"}),
        Value::Null,
    );
    let fallback =
        json!({"name": "default", "labels": ["team"], "from": ["Namespace"], "onConflict": "keep"});
    let settings = json!({"keys": {"team": {"aliases": ["Team"]}}, "rules": [{"labels": ["team", "app", "env"]}, fallback]});
    Workspace::new(&settings, &[web, set, pod, stray, shop])
}

#[test]
fn it_shows_the_chain_and_for_each_key_the_source_or_the_fix() {
    let expected = "\
Pod shop/web-a (manifests.yaml:5)
├─ ReplicaSet web (by ownerReference)
│  └─ Deployment web (by ownerReference)
└─ Namespace shop (by namespace)

app=web
  from      its own label
  offered   `store` from Deployment web, by rules[0]
  outranks  `web` from ReplicaSet web, by rules[0]
  pinned    the selector or pod template of ReplicaSet `web` holds it; change it
            there, or exclude the key
  why       it is pinned

env is missing
  why       nothing above it has that label
  fix       label Deployment shop/web with `env` (manifests.yaml:1)

team=cart (would be added)
  from      Deployment web, by rules[0]
  that from its label `Team`, by rules[0]
  outranks  `platform` from Namespace shop, by rules[1] (default)

warning: [pinned-label] Pod `web-a` has the label `app=web`, but it is `store`
         on Deployment `web`; it is left alone because the selector or pod
         template of ReplicaSet `web` holds it; change it there, or exclude the
         key
";
    assert_eq!(store().on_files("explain po/web-a").ok(), expected);
}

#[test]
fn json_names_what_was_not_read() {
    let account = store().json("explain hpa/stray");
    let gap = "Deployment `gone` is not in the input";
    let namespace = json!({"link": "namespace", "apiVersion": "v1", "kind": "Namespace", "namespace": "", "name": "shop"});
    assert_eq!(
        account["chain"],
        json!([{"link": "scale target", "unread": gap}, namespace])
    );
    let env = json!({
        "key": "env", "now": null, "value": null, "covered": false, "supplied": null, "outranked": [], "pinned": null,
        "why": gap, "fix": "label HorizontalPodAutoscaler shop/stray with `env` (manifests.yaml:7)",
    });
    assert_eq!(account["labels"][1], env);
}

#[test]
fn it_takes_kubectls_names_and_says_what_is_ambiguous() {
    let objects =
        ["shop", "lab"].map(|namespace| workload("Deployment", namespace, "web", json!({})));
    let workspace = Workspace::new(&team(), &objects);
    for kind in [
        "deploy",
        "Deployment",
        "deployments",
        "deployment.apps",
        "deployments.v1.apps",
    ] {
        assert_eq!(
            workspace.json(&format!("explain {kind}/web -n lab"))["line"],
            3,
            "{kind}"
        );
    }
    for (object, error) in [
        (
            "deploy/web",
            "deploy/web could be Deployment lab/web in apps/v1 or Deployment shop/web in apps/v1; say which with -n, or write KIND.GROUP/NAME",
        ),
        ("deploy/wbe", "deploy/wbe is not in the input"),
        ("widget/web", "no kind is called `widget` in the input"),
    ] {
        let output = workspace.on_files(&format!("explain {object}"));
        assert_eq!(
            (output.code, output.stderr),
            (2, format!("error: {error}\n"))
        );
    }
}
