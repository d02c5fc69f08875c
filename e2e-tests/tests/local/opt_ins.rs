//! Adds to a scenario what settings have to ask for: `keys`, `namespaceSelector`, `links`, more
//! checks, and a link into another namespace. The objects get what those read.

use fastrand::Rng;
use label_consistency_e2e::objects::object;
use serde_json::{Value, json};

use crate::scenario::{KEYS, Scenario, edited, pick, relabelled};

const ANNOTATION: &str = "x.io/says";

pub fn add(seed: u64, scenario: &mut Scenario) {
    let rng = &mut Rng::with_seed(seed.rotate_left(32));
    add_keys(rng, scenario);
    for rule in scenario.rules() {
        if rng.u8(..4) == 0 {
            let requirement = json!({"key": pick(rng, &KEYS), "operator": pick(rng, &["Exists", "DoesNotExist"])});
            rule["namespaceSelector"] = json!({"matchExpressions": [requirement]});
        }
    }
    if let Some(checks) = scenario.settings["autoscalerChecks"].as_object_mut() {
        checks.insert("also".into(), "all".into());
    }
    if let Some(link) = scenario
        .settings
        .pointer_mut("/operators/0/links/0")
        .filter(|_| rng.bool())
    {
        link["namespace"] = json!({"byLabel": "env"});
        let widget = |namespace| object("Widget", namespace, "a", json!({}), Value::Null);
        let elsewhere = ["a", "b"].map(|namespace| relabelled(rng, widget(namespace)));
        scenario.cluster.objects.extend(elsewhere);
    }
    if rng.u8(..3) == 0 {
        add_links(rng, scenario);
    }
    let subjects = [&mut scenario.object].into_iter().chain(&mut scenario.old);
    for object in subjects.chain(&mut scenario.cluster.objects) {
        if rng.u8(..4) == 0 {
            object["metadata"]["annotations"][ANNOTATION] =
                pick(rng, &["a", "b", "not a value"]).into();
        }
        if rng.u8(..6) == 0 {
            object["metadata"]["labels"][pick(rng, &KEYS)] = "".into();
        }
    }
}

/// Each key's aliases are other keys that rules write, so that one write can lead to the next.
fn add_keys(rng: &mut Rng, scenario: &mut Scenario) {
    let writes_templates = scenario
        .rules()
        .iter()
        .any(|rule| rule["podTemplate"] == true);
    for key in KEYS {
        if rng.bool() {
            continue;
        }
        let aliases = Vec::from_iter(
            KEYS.into_iter()
                .filter(|alias| *alias != key && rng.u8(..4) == 0),
        );
        scenario.settings["keys"][key] = json!({
            "aliases": aliases,
            "annotations": rng.bool().then_some([ANNOTATION]),
            "fromPodTemplate": !writes_templates && rng.bool(),
            "rename": (rng.u8(..3) == 0).then(|| json!({"web": "a"})),
        });
        match rng.u8(..6) {
            0 => scenario.settings["keys"][key]["values"] = json!(["a"]),
            1 => scenario.settings["keys"][key]["pattern"] = "[ab]".into(),
            _ => {}
        }
    }
}

/// The subject becomes one of the kinds that have such a link.
fn add_links(rng: &mut Rng, scenario: &mut Scenario) {
    scenario.settings["links"] = json!(["selector", "backend", "mount"]);
    // Only the Deployment fits, so that the chain goes on above it.
    for workload in &mut scenario.cluster.objects {
        if workload["kind"] == "StatefulSet" {
            workload["spec"]["template"]["metadata"]["labels"]["app"] = "db".into();
        } else if workload["kind"] == "Deployment" {
            workload["spec"]["template"]["metadata"]["labels"]["app"] = "web".into();
            workload["spec"]["template"]["spec"]["volumes"] =
                json!([{"persistentVolumeClaim": {"claimName": "files"}}]);
        }
    }
    let of = |kind, namespace, name, spec| object(kind, namespace, name, json!({}), spec);
    let linked = [
        of(
            "Service",
            "shop",
            "front",
            json!({"selector": {"app": "web"}}),
        ),
        of(
            "PodDisruptionBudget",
            "shop",
            "web",
            json!({"selector": {"matchLabels": {"app": "web"}}}),
        ),
        of(
            "Ingress",
            "shop",
            "front",
            json!({"defaultBackend": {"service": {"name": "front"}}}),
        ),
        of("PersistentVolumeClaim", "shop", "files", Value::Null),
        of(
            "PersistentVolume",
            "",
            "disk",
            json!({"claimRef": {"namespace": "shop", "name": "files"}}),
        ),
    ]
    .map(|object| relabelled(rng, object));
    let stored = linked[rng.usize(..linked.len())].clone();
    scenario.object = edited(rng, stored.clone());
    scenario.old = rng.bool().then_some(stored);
    scenario.cluster.objects.extend(linked);
}
