//! Generated settings, chains and requests, from few keys and values so that they collide.

use std::collections::BTreeMap;
use std::sync::Arc;

use fastrand::Rng;
use label_consistency_e2e::fake_cluster::{FakeCluster, Fault};
use label_consistency_e2e::objects::{autoscaler, object, owned, workload};
use label_consistency_e2e::request;
use serde_json::{Value, json};

pub const KEYS: [&str; 5] = ["team", "env", "app", "x.io/tier", "widget"];
const VALUES: [&str; 3] = ["a", "b", "web"];
const KINDS: [&str; 7] = [
    "Pod",
    "ReplicaSet",
    "Deployment",
    "StatefulSet",
    "HorizontalPodAutoscaler",
    "PersistentVolumeClaim",
    "ConfigMap",
];

/// The kind at the top of every chain, where there is one above the workloads.
pub const ROOT: &str = "PodCliqueSet";

#[derive(Debug)]
pub struct Scenario {
    pub settings: Value,
    pub cluster: FakeCluster,
    pub object: Value,
    pub old: Option<Value>,
}

impl Scenario {
    pub fn new(seed: u64, has_root: Option<bool>) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let root = object(ROOT, "shop", "root", labels(rng), Value::Null);
        let namespace = object("Namespace", "", "shop", json!({}), Value::Null);
        let has_root = has_root.unwrap_or_else(|| rng.bool());
        let under_root = |child| if has_root { owned(child, &root) } else { child };
        let deployment = under_root(random_workload(rng, "Deployment"));
        let replica_set = owned(random_workload(rng, "ReplicaSet"), &deployment);
        let mut set = under_root(random_workload(rng, "StatefulSet"));
        set["spec"]["volumeClaimTemplates"] = json!([{"metadata": {"name": "data"}}]);
        let plain = |kind, name| object(kind, "shop", name, json!({}), Value::Null);

        let mut subject = match pick(rng, &KINDS) {
            "Pod" => owned(
                plain("Pod", "web-0"),
                if rng.bool() { &replica_set } else { &set },
            ),
            "ReplicaSet" => replica_set.clone(),
            "Deployment" => deployment.clone(),
            "StatefulSet" => set.clone(),
            "HorizontalPodAutoscaler" => autoscaler("HorizontalPodAutoscaler", "web", &deployment),
            kind => plain(kind, "data-web-0"),
        };
        subject["novel"] =
            json!({"large": u64::MAX, "small": i64::MIN, "empty": [{}, [], null], "text": "é\n"});
        let old = rng.bool().then(|| relabelled(rng, subject.clone()));
        let object = match &old {
            Some(old) if rng.bool() => edited(rng, old.clone()),
            _ => relabelled(rng, subject),
        };

        let mut objects = vec![root.clone(), deployment, replica_set, set, namespace];
        objects.extend(VALUES.map(|name| under_root(plain("Widget", name))));
        let mut objects: Vec<Value> = objects
            .into_iter()
            .map(|object| relabelled(rng, object))
            .collect();
        objects.retain(|_| rng.u8(..12) > 0);
        let mut faults = BTreeMap::new();
        if rng.u8(..4) == 0 {
            faults.insert(
                pick(
                    rng,
                    &[
                        ROOT,
                        "Deployment",
                        "ReplicaSet",
                        "StatefulSet",
                        "Namespace",
                        "Widget",
                    ],
                )
                .into(),
                Fault::Unreachable,
            );
        }
        Self {
            settings: settings(rng),
            cluster: FakeCluster {
                objects,
                faults,
                ..FakeCluster::default()
            },
            object,
            old,
        }
    }

    pub fn request(&self, object: &Value) -> Value {
        request::write(object, self.old.as_ref())
    }

    pub fn shared_cluster(&self) -> Arc<FakeCluster> {
        Arc::new(self.cluster.clone())
    }

    pub fn rules(&mut self) -> &mut Vec<Value> {
        self.settings["rules"].as_array_mut().expect("a list")
    }
}

fn settings(rng: &mut Rng) -> Value {
    let rules: Vec<Value> = (0..rng.usize(1..4)).map(|_| rule(rng)).collect();
    let widgets = json!({
        "name": "widgets",
        "kinds": [{"kind": "Widget", "group": "example.com", "plural": "widgets", "versions": ["v1"]}],
        "links": [{"owner": "Widget", "children": ["ConfigMap", "PersistentVolumeClaim"], "byLabel": "widget"}],
        "identity": [{"to": ["ConfigMap"], "from": ["Widget"], "set": {"x.io/tier": "{.owner.metadata.name}"}}],
    });
    json!({"rules": rules, "operators": rng.bool().then_some([widgets]), "onLookupFailure": pick(rng, &["allow", "allow", "reject"]), "autoscalerChecks": (rng.u8(..8) == 0).then(|| json!({}))})
}

pub fn rule(rng: &mut Rng) -> Value {
    let mut rule = json!({
        "labels": [pick(rng, &KEYS), pick(rng, &["*", "x.io/*", "team", "env"])],
        "action": pick(rng, &["mutate", "mutate", "mutate", "warn", "reject"]),
        "onConflict": pick(rng, &["overwrite", "overwrite", "keep", "reject"]),
        "track": rng.bool(),
        "podTemplate": rng.bool(),
        "exclude": some(rng, &KEYS, 8),
    });
    if rng.u8(..3) == 0 {
        rule["from"] = some(
            rng,
            &[ROOT, "Deployment", "ReplicaSet", "Namespace", "Widget"],
            2,
        )
        .into();
    }
    if rng.u8(..4) == 0 {
        let has_owner = rule["from"].get(0).is_some();
        rule["set"][pick(rng, &KEYS)] = if has_owner {
            "{.owner.metadata.labels.env}"
        } else {
            pick(rng, &VALUES)
        }
        .into();
    }
    if rng.u8(..4) == 0 {
        rule["to"] = some(rng, &KINDS, 2).into_iter().chain(["Pod"]).collect();
        rule["required"] = some(rng, &KEYS, 6).into();
    }
    rule
}

fn random_workload(rng: &mut Rng, kind: &str) -> Value {
    let mut workload = workload(kind, "shop", "web", json!({}));
    if rng.u8(..3) == 0 {
        workload["spec"]["selector"]["matchExpressions"] =
            json!([{"key": pick(rng, &KEYS), "operator": "NotIn", "values": ["z"]}]);
    }
    workload
}

pub fn relabelled(rng: &mut Rng, mut object: Value) -> Value {
    object["metadata"]["labels"] = labels(rng);
    if rng.bool() {
        let record = format!(
            "label-consistency/{}",
            object["kind"].as_str().unwrap_or_default().to_lowercase()
        );
        object["metadata"]["annotations"] =
            json!({record: some(rng, &KEYS, 2).join(","), "note": "kept"});
    }
    if let Some(template) = object.pointer_mut("/spec/template/metadata/labels") {
        some(rng, &KEYS, 5)
            .into_iter()
            .for_each(|key| template[key] = pick(rng, &VALUES).into());
    }
    object
}

/// As a client that drops what it does not know would write it back.
pub fn edited(rng: &mut Rng, mut object: Value) -> Value {
    for path in [
        "/metadata/labels",
        "/metadata/annotations",
        "/spec/template/metadata/labels",
    ] {
        object
            .pointer_mut(path)
            .and_then(Value::as_object_mut)
            .into_iter()
            .for_each(|map| map.retain(|_, _| rng.u8(..3) > 0));
    }
    object
}

fn labels(rng: &mut Rng) -> Value {
    some(rng, &KEYS, 2)
        .into_iter()
        .map(|key| (key, pick(rng, &VALUES)))
        .collect()
}

pub fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

/// Each with a chance of one in `odds`.
fn some<'a>(rng: &mut Rng, choices: &[&'a str], odds: u8) -> Vec<&'a str> {
    choices
        .iter()
        .copied()
        .filter(|_| rng.u8(..odds) == 0)
        .collect()
}
