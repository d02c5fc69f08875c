//! The policies, objects and requests that are measured.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use label_consistency_e2e::objects::{autoscaler, object, owned, read, workload};
use label_consistency_e2e::{built, request};
use serde_json::{Value, json};

pub const FLOOR: &str = "floor";
pub const LOOKUP: &str = "lookup";
pub const PLAIN: &str = "plain";
pub const SHOP: &str = "shop";
pub const CROWDED: &str = "crowded";

pub struct Policy {
    pub module: PathBuf,
    pub settings: Value,
}

pub type Policies = BTreeMap<&'static str, Policy>;

pub struct Scenario {
    pub name: &'static str,
    pub policy: &'static str,
    pub request: Value,
    pub mutates: bool,
    pub has_plain_baseline: bool,
}

impl Scenario {
    /// The name of the baseline that does only what this request needs of the host.
    pub fn least(&self) -> Option<&'static str> {
        Some(match self.name {
            "consistent" => "least-consistent",
            "mutated" | "large, mutated" => "least-mutated",
            "nothing matches" => "least-no-match",
            "consistent, six profiles and 20 rules" => "least-everything",
            name if name.starts_with("checks of an HPA") => "lists-of-hpa",
            name if name.starts_with("checks of a workload") => "lists-of-workload",
            _ => return None,
        })
    }
}

pub fn policies(folder: &Path) -> Policies {
    // Every rule applies to the request, and each names a key of its own.
    let rules = |count| {
        (0..count).map(|index| json!({"labels": [if index == 0 { "team".into() } else { format!("example.com/key-{index}") }]})).collect::<Value>()
    };
    let operators = [
        "cloudwatch-agent",
        "grove",
        "keda",
        "opentelemetry",
        "percona-xtradb",
        "tortoise",
    ];
    let own = [
        ("one-rule", json!({"rules": rules(1)})),
        (
            "no-match",
            json!({"rules": [{"labels": ["team"], "to": ["HorizontalPodAutoscaler"]}]}),
        ),
        (
            "everything",
            json!({"rules": rules(20), "operators": operators}),
        ),
        (
            "keys",
            json!({"rules": rules(1), "keys": {"team": {"aliases": ["Team", "owner", "squad"], "pattern": "[a-z][a-z0-9-]+"}}}),
        ),
        ("links", json!({"rules": rules(1), "links": ["selector"]})),
        ("twenty-rules", json!({"rules": rules(20)})),
        ("two-hundred-rules", json!({"rules": rules(200)})),
        ("wildcard", json!({"rules": [{"labels": ["*"]}]})),
        ("checks", json!({"autoscalerChecks": {}})),
        (
            "checks-and-rule",
            json!({"autoscalerChecks": {}, "rules": rules(1)}),
        ),
    ];
    let own = own.map(|(name, settings)| {
        (
            name,
            Policy {
                module: built("policy.wasm"),
                settings,
            },
        )
    });
    // The host passes the settings with every request, so their size counts.
    let least = |like: &str, looks_up: bool, mutates: bool| {
        let (_, policy) = own
            .iter()
            .find(|(name, _)| *name == like)
            .expect("a policy");
        let mut settings = policy.settings.clone();
        settings["looks_up"] = looks_up.into();
        settings["mutates"] = mutates.into();
        settings
    };
    let baselines = [
        (FLOOR, FLOOR, json!({})),
        (LOOKUP, LOOKUP, json!({})),
        (PLAIN, PLAIN, json!({})),
        ("least-consistent", "least", least("one-rule", true, false)),
        ("least-mutated", "least", least("one-rule", true, true)),
        ("least-no-match", "least", least("no-match", false, false)),
        (
            "least-everything",
            "least",
            least("everything", true, false),
        ),
        ("lists-of-hpa", "lists", json!({})),
        ("lists-of-workload", "lists", json!({"workload": true})),
    ];
    let baselines = baselines.map(|(name, module, settings)| {
        let module = folder.join(format!("baseline_{module}.wasm"));
        (name, Policy { module, settings })
    });
    own.into_iter().chain(baselines).collect()
}

fn set(name: &str, labels: usize) -> Value {
    let labels = (1..labels)
        .map(|index| (format!("label-{index}"), "value"))
        .chain([("team".into(), "cart")]);
    workload("StatefulSet", SHOP, name, labels.collect())
}

fn chain() -> [Value; 3] {
    let widget = object("Widget", SHOP, "web", json!({"team": "cart"}), Value::Null);
    let deployment = owned(workload("Deployment", SHOP, "web", json!({})), &widget);
    let replica_set = owned(workload("ReplicaSet", SHOP, "web", json!({})), &deployment);
    [widget, deployment, replica_set]
}

fn crowd(index: usize) -> Value {
    workload(
        "Deployment",
        CROWDED,
        &format!("app-{index}"),
        json!({"team": "cart"}),
    )
}

/// Owners come before what they own.
pub fn cluster() -> Vec<Value> {
    let scalers = (0..500).map(|index| {
        autoscaler(
            "HorizontalPodAutoscaler",
            &format!("app-{index}"),
            &crowd(index),
        )
    });
    chain()
        .into_iter()
        .chain([set("db", 1), set("hundred", 100), set("thousand", 1000)])
        .chain((0..2000).map(crowd))
        .chain(scalers)
        .collect()
}

/// A captured Pod, with variables added until its review has this many bytes.
fn pod(owner: &Value, bytes: usize, team: Option<&str>) -> Value {
    let mut pod = owned(read("e2e-tests/captured/pod.json").remove(0), owner);
    if let Some(team) = team {
        pod["metadata"]["labels"]["team"] = team.into();
    }
    let variable =
        |index| json!({"name": format!("SETTING_{index:05}"), "value": "a value of usual length"});
    let missing = bytes.saturating_sub(request::write(&pod, None).to_string().len());
    pod["spec"]["containers"][0]["env"] = (0..missing / (variable(0).to_string().len() + 1))
        .map(variable)
        .collect();
    pod
}

pub fn scenarios() -> Vec<Scenario> {
    let db = set("db", 1);
    let create = |owner: &Value, bytes, team| request::write(&pod(owner, bytes, team), None);
    let (consistent, small) = (create(&db, 4000, Some("cart")), create(&db, 4000, None));
    let stripped = request::write(&pod(&db, 4000, None), Some(&pod(&db, 4000, Some("cart"))));
    let scaler = request::write(
        &autoscaler("HorizontalPodAutoscaler", "new", &crowd(1999)),
        None,
    );
    let service = object(
        "Service",
        CROWDED,
        "new",
        json!({}),
        json!({"selector": {"app": "app-1999"}}),
    );
    let table = [
        ("consistent", "one-rule", consistent.clone(), false, true),
        ("mutated", "one-rule", small.clone(), true, true),
        (
            "large, mutated",
            "one-rule",
            create(&db, 96_000, None),
            true,
            true,
        ),
        (
            "nothing matches",
            "no-match",
            consistent.clone(),
            false,
            false,
        ),
        (
            "consistent, six profiles and 20 rules",
            "everything",
            consistent.clone(),
            false,
            false,
        ),
        (
            "mutated, six profiles and 20 rules",
            "everything",
            small.clone(),
            true,
            false,
        ),
        (
            "consistent, three aliases and a pattern",
            "keys",
            consistent.clone(),
            false,
            false,
        ),
        (
            "mutated, three aliases and a pattern",
            "keys",
            small.clone(),
            true,
            false,
        ),
        (
            "mutated, three ancestors",
            "one-rule",
            create(&chain()[2], 4000, None),
            true,
            false,
        ),
        (
            "UPDATE with a fresh read",
            "one-rule",
            stripped,
            true,
            false,
        ),
        (
            "ten times as large, mutated",
            "one-rule",
            create(&db, 960_000, None),
            true,
            false,
        ),
        ("20 rules", "twenty-rules", consistent.clone(), false, false),
        ("200 rules", "two-hundred-rules", consistent, false, false),
        (
            "100 labels copied",
            "wildcard",
            create(&set("hundred", 1), 4000, None),
            true,
            false,
        ),
        (
            "1,000 labels copied",
            "wildcard",
            create(&set("thousand", 1), 4000, None),
            true,
            false,
        ),
        (
            "checks of an HPA among 2,000 workloads and 500 HPAs",
            "checks",
            scaler,
            false,
            false,
        ),
        (
            "checks of a workload among the same",
            "checks",
            request::write(&crowd(2000), None),
            false,
            false,
        ),
        (
            "checks of a workload, with a rule for `team`",
            "checks-and-rule",
            request::write(&crowd(2000), None),
            false,
            false,
        ),
        (
            "a Service among 2,000 workloads, mutated",
            "links",
            request::write(&service, None),
            true,
            false,
        ),
    ];
    table
        .into_iter()
        .map(
            |(name, policy, request, mutates, has_plain_baseline)| Scenario {
                name,
                policy,
                request,
                mutates,
                has_plain_baseline,
            },
        )
        .collect()
}
