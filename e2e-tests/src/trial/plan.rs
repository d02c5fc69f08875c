//! How to run one operator, and what it should make: a file in `e2e-tests/operators/`.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

/// Objects are named `Kind/name`. A generated name is cut to its prefix.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Plan {
    /// The program on `PATH`, and its arguments.
    pub command: Vec<String>,
    #[serde(default)]
    pub env: BTreeMap<String, String>,
    /// Written to the program's working directory.
    #[serde(default)]
    pub files: BTreeMap<String, Value>,
    /// The API groups whose CRDs it needs.
    pub groups: Vec<String>,
    /// What it needs once in a cluster.
    #[serde(default)]
    pub prerequisites: Vec<Value>,
    /// What others would report, by the start of an object's name.
    #[serde(default)]
    pub statuses: BTreeMap<String, Value>,
    /// The resources that people label.
    pub owners: Vec<Value>,
    /// Further resources, applied as they are.
    #[serde(default)]
    pub resources: Vec<Value>,
    pub followers: Option<Followers>,
    /// How many objects of each kind a namespace ends up with, beside Kubernetes' defaults.
    pub counts: BTreeMap<String, usize>,
    /// The starts of the names of objects that do not descend from `owners`.
    #[serde(default)]
    pub bystanders: Vec<String>,
    /// Children that the profile leaves alone.
    #[serde(default)]
    pub left_alone: Vec<String>,
    /// Children of kinds that are labelled only if `to` names them.
    #[serde(default)]
    pub out_of_scope: Vec<String>,
    /// Children whose parent keeps a dropped label, since the operator never removes its own copy.
    #[serde(default)]
    pub below_stale_copies: Vec<String>,
    /// Children that get their labels from the operator and from us. Only if we are first is one
    /// tracked, and so removed.
    #[serde(default)]
    pub labelled_by_both: Vec<String>,
    /// Annotations in which the operator counts every edit of another annotation.
    #[serde(default)]
    pub counters: Vec<String>,
    /// The starts of names that go on at random.
    #[serde(default)]
    pub random_names: Vec<String>,
    /// Fields and environment variables, at any depth, that differ between two runs alone.
    #[serde(default)]
    pub random_fields: Vec<String>,
    /// The labels that the profile promises, or `null` for none, under the README's settings.
    pub promises: BTreeMap<String, BTreeMap<String, Option<String>>>,
}

/// Resources that the operator would give up on if their owner were not running yet.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Followers {
    /// They are applied once a namespace has this many Pods.
    pub after_pods: usize,
    pub resources: Vec<Value>,
}

impl Plan {
    pub fn of(operator: &str) -> Self {
        let document =
            crate::objects::read(&format!("e2e-tests/operators/{operator}.yaml")).remove(0);
        serde_json::from_value(document)
            .unwrap_or_else(|error| panic!("the plan of {operator}: {error}"))
    }
}
