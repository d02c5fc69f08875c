//! Scenarios with all that can go wrong around a request: stale caches, audits, built-in profiles,
//! unread controllers and autoscaler checks. Half grow from the cases, which have the operators' objects.

use std::sync::{Arc, LazyLock};

use fastrand::Rng;
use label_consistency_e2e::case::Case;
use label_consistency_e2e::fake_cluster::{FakeCluster, Fault};
use label_consistency_e2e::request;
use serde_json::{Value, json};

use crate::scenario::{Scenario, edited, pick, relabelled, rule};

static CASES: LazyLock<Vec<Case>> = LazyLock::new(Case::all);

const PROFILES: [&str; 6] = [
    "cloudwatch-agent",
    "grove",
    "keda",
    "opentelemetry",
    "percona-xtradb",
    "tortoise",
];

pub struct WideScenario {
    pub settings: Value,
    pub request: Value,
    pub cluster: Arc<FakeCluster>,
}

impl WideScenario {
    pub fn new(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(!seed);
        let Scenario {
            mut settings,
            mut cluster,
            mut object,
            old,
        } = if rng.bool() {
            Scenario::new(seed, None)
        } else {
            from_case(rng)
        };
        widen_settings(rng, &mut settings);
        disturb(rng, &mut cluster);
        let request = if rng.u8(..8) == 0 {
            object["metadata"]["uid"] = "audited".into();
            request::audit(&object)
        } else {
            request::write(&object, old.as_ref())
        };
        Self {
            settings,
            request,
            cluster: Arc::new(cluster),
        }
    }
}

fn from_case(rng: &mut Rng) -> Scenario {
    let case = &CASES[rng.usize(..CASES.len())];
    let mut cluster = (*case.fake_cluster()).clone();
    cluster.objects = cluster
        .objects
        .into_iter()
        .map(|object| perhaps_relabelled(rng, object))
        .collect();
    let object = perhaps_relabelled(rng, case.object.clone());
    let (object, old) = match rng.u8(..4) {
        0 => (edited(rng, object.clone()), Some(object)),
        1 => (object.clone(), Some(perhaps_relabelled(rng, object))),
        _ => (object, case.old_object.clone()),
    };
    Scenario {
        settings: case.settings.clone(),
        cluster,
        object,
        old,
    }
}

/// It keeps its other labels, by which a profile may link it.
fn perhaps_relabelled(rng: &mut Rng, mut object: Value) -> Value {
    if rng.u8(..3) == 0 {
        let other = relabelled(rng, object.clone());
        json_patch::merge(&mut object["metadata"], &other["metadata"]);
    }
    object
}

fn widen_settings(rng: &mut Rng, settings: &mut Value) {
    let mut rules = settings["rules"].as_array().cloned().unwrap_or_default();
    if rng.bool() {
        let mut added = rule(rng);
        if rng.u8(..4) == 0 {
            added["labels"] = json!(["app.kubernetes.io/*", "*"]);
        }
        rules.insert(rng.usize(..=rules.len()), added);
    }
    settings["rules"] = rules.into();

    let mut operators = settings["operators"]
        .as_array()
        .cloned()
        .unwrap_or_default();
    let is_inline = |name: &str| settings["operators"].to_string().contains(name);
    operators.extend(
        PROFILES
            .into_iter()
            .filter(|name| rng.u8(..4) == 0 && !is_inline(name))
            .map(Value::from),
    );
    settings["operators"] = operators.into();

    if rng.u8(..4) == 0 {
        settings["action"] = pick(rng, &["warn", "reject"]).into();
    }
    if rng.u8(..4) == 0 {
        settings["onLookupFailure"] = "reject".into();
    }
    if rng.u8(..6) == 0 {
        settings["autoscalerChecks"] = json!({"action": pick(rng, &["warn", "reject"])});
    }
}

/// Makes objects stale in the cache, unreadable, recreated or absent.
fn disturb(rng: &mut Rng, cluster: &mut FakeCluster) {
    for mut object in std::mem::take(&mut cluster.objects) {
        if rng.u8(..4) == 0 {
            cluster.cached.push(perhaps_relabelled(rng, object.clone()));
        }
        match rng.u8(..24) {
            0 => continue,
            1 => object["metadata"]["uid"] = "recreated".into(),
            2 | 3 => {
                let faults = [
                    Fault::NotGranted,
                    Fault::NotServed,
                    Fault::Forbidden,
                    Fault::Unreachable,
                ];
                cluster.faults.insert(
                    object["kind"].as_str().unwrap().into(),
                    rng.choice(faults).unwrap(),
                );
            }
            _ => {}
        }
        cluster.objects.push(object);
    }
}
