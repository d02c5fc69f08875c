//! `examples/cost-attribution` on a real control plane, with only the RBAC that `manifest` prints.

use std::collections::BTreeMap;
use std::process::Command;

use label_consistency_e2e::cli;
use label_consistency_e2e::control_plane::ControlPlane;
use label_consistency_e2e::objects::read;
use label_consistency_e2e::process::{Process, run};
use serde_json::Value;

use crate::deployment::{cluster, deploy, manifest};

const BILLED: &str = "pods,hpa,services,ingresses,pdb,pvc,pv";

fn teams(web: &str) -> BTreeMap<String, String> {
    let teams = [
        ("HorizontalPodAutoscaler/web", web),
        ("Ingress/web", web),
        ("PersistentVolume/shop-uploads", web),
        ("PersistentVolumeClaim/data-index-0", "search"),
        ("PersistentVolumeClaim/orders-2", "fulfilment"),
        ("PersistentVolumeClaim/uploads", web),
        ("Pod/index", "search"),
        ("Pod/legacy", "platform"),
        ("Pod/orders", "fulfilment"),
        ("Pod/report", "finance"),
        ("Pod/web", web),
        ("PodDisruptionBudget/web", web),
        ("Service/index", "search"),
        ("Service/status", "sre"),
        ("Service/web", web),
    ];
    teams
        .map(|(name, team)| (name.to_owned(), team.to_owned()))
        .into()
}

#[test]
#[ignore = "needs policy-server: make e2e-tests"]
fn the_webhook_alone_labels_everything_whose_workload_comes_first() {
    let plane = cluster(&["Cluster"]);
    let _server = deploy(&plane, &settings());
    let mut objects = example();
    let is_late =
        |kind: &str| ["Service", "PodDisruptionBudget", "PersistentVolumeClaim"].contains(&kind);
    objects.sort_by_key(|object| match object["kind"].as_str().unwrap() {
        "Ingress" | "PersistentVolume" => 2,
        kind => u8::from(is_late(kind)),
    });
    create(&plane, objects);
    assert_eq!(actual_teams(&plane), teams("payments"));
}

#[test]
#[ignore = "needs policy-server: make e2e-tests"]
fn a_backfill_labels_everything_and_rolls_nothing() {
    let plane = cluster(&["Cluster"]);
    create(&plane, example());
    let before = pods_and_templates(&plane);
    let _server = deploy(&plane, &settings());

    run(&mut sync(&plane)).ok();
    assert_eq!(actual_teams(&plane), teams("payments"));
    assert_eq!(
        run(&mut sync(&plane)).ok(),
        "0 updated, 0 skipped, 0 failed\n"
    );
    assert_eq!(pods_and_templates(&plane), before);
}

#[test]
#[ignore = "needs policy-server: make e2e-tests"]
fn watching_picks_up_what_came_before_its_workload_and_follows_a_relabel() {
    let plane = cluster(&["Cluster"]);
    let _server = deploy(&plane, &settings());
    let mut watch = Process::start(sync(&plane).arg("--watch"), &plane.path("watch.log"));
    create(&plane, example());
    watch.wait_until("everything has its team", || {
        actual_teams(&plane) == teams("payments")
    });
    let before = pods_and_templates(&plane);

    plane
        .kubectl
        .label("shop", "deployment/web", "Team=checkout");
    watch.wait_until("everything of web follows", || {
        actual_teams(&plane) == teams("checkout")
    });
    assert_eq!(pods_and_templates(&plane), before);
    assert_eq!(watch.terminate().code(), Some(0));
    assert!(
        watch.log().ends_with("stopped: 0 skipped, 0 failed\n"),
        "{}",
        watch.log()
    );
}

fn settings() -> Value {
    read("examples/cost-attribution/settings.yaml").remove(0)
}

fn example() -> Vec<Value> {
    read("examples/cost-attribution/manifests.yaml")
}

/// One after another, so that an ownerReference can get its uid.
fn create(plane: &ControlPlane, objects: Vec<Value>) {
    let mut database = Value::Null;
    for mut object in objects {
        if let Some(reference) = object.pointer_mut("/metadata/ownerReferences/0") {
            reference["uid"] = database["metadata"]["uid"].clone();
        }
        let stored = plane.kubectl.apply(&[object]).remove(0);
        if stored["kind"] == "Cluster" {
            database = stored;
        }
    }
    plane.kubectl.settle("shop", BILLED, teams("").len());
}

fn sync(plane: &ControlPlane) -> Command {
    let rbac = manifest(plane, &settings(), &["-osync-rbac"]);
    plane.kubectl.feed(&["apply", "-f", "-"], &rbac).ok();
    let mut command = cli();
    command
        .args(["sync", "-A", "-s"])
        .arg(plane.write("settings.json", &settings().to_string()));
    command
        .arg("--kubeconfig")
        .arg(plane.kubeconfig_of("kubewarden", "label-consistency-sync"));
    command
}

/// A Pod's name is cut to its first word.
fn actual_teams(plane: &ControlPlane) -> BTreeMap<String, String> {
    let entry = |(name, labels): (String, Value)| {
        let end = name.find('-').filter(|_| name.starts_with("Pod/"));
        (
            name[..end.unwrap_or(name.len())].to_owned(),
            labels["team"].as_str().unwrap_or_default().to_owned(),
        )
    };
    plane
        .kubectl
        .metadata("shop", BILLED, "labels")
        .into_iter()
        .map(entry)
        .collect()
}

fn pods_and_templates(plane: &ControlPlane) -> Vec<[Value; 2]> {
    let objects = plane
        .kubectl
        .get("shop", "pods,replicasets,deployments,statefulsets,jobs");
    let entry = |object: &Value| {
        [
            object["metadata"]["uid"].clone(),
            object["spec"]["template"].clone(),
        ]
    };
    objects.iter().map(entry).collect()
}
