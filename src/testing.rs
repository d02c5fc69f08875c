//! Short ways to write objects and settings in unit tests.

use serde_json::{Value, json};

use crate::kubernetes::cluster::{Cluster, LookupError, Query};
use crate::kubernetes::kinds;
use crate::kubernetes::object::{Object, Shared};
use crate::settings::Settings;

/// Of a built-in kind. `labels` reads `env=a team=b*`, where `*` puts the key in the object's record.
pub fn object(kind: &str, name: &str, labels: &str) -> Object<'static> {
    object_with(kind, name, labels, Value::Null)
}

pub fn object_with(kind: &str, name: &str, labels: &str, spec: Value) -> Object<'static> {
    let pairs = || {
        labels
            .split_whitespace()
            .filter_map(|label| label.split_once('='))
    };
    let tracked = Vec::from_iter(
        pairs()
            .filter(|(_, value)| value.ends_with('*'))
            .map(|(key, _)| key),
    );
    let labels = Value::from_iter(pairs().map(|(key, value)| (key, value.trim_end_matches('*'))));
    let record = format!("label-consistency/{}", kind.to_lowercase());
    let metadata =
        json!({"name": name, "labels": labels, "annotations": {record: tracked.join(",")}});
    let api_version = kinds::named(kind).unwrap().api_version();
    let json = json!({"apiVersion": api_version, "kind": kind, "metadata": metadata, "spec": spec});
    Object::from_json(&json.to_string()).unwrap().into_owned()
}

/// From the JSON of each rule.
pub fn settings(rules: &[&str]) -> Settings {
    Settings::from_json(&format!(r#"{{"rules":[{}]}}"#, rules.join(","))).unwrap()
}

/// A cluster of one namespace.
pub struct Objects(pub Vec<Object<'static>>);

impl Cluster for Objects {
    fn get(&self, query: &Query, name: &str) -> Result<Shared, LookupError> {
        self.list(query)?
            .into_iter()
            .find(|object| object.name == name)
            .ok_or(LookupError::NotFound)
    }

    fn list(&self, query: &Query) -> Result<Vec<Shared>, LookupError> {
        Ok(self
            .0
            .iter()
            .filter(|object| object.kind == query.kind)
            .cloned()
            .map(Shared::new)
            .collect())
    }
}

/// Makes `owner` the object's controller.
pub fn below(owner: &Object, mut object: Object<'static>) -> Object<'static> {
    let reference = json!({"apiVersion": owner.api_version, "kind": owner.kind, "name": owner.name, "controller": true});
    object.owners = vec![serde_json::from_value(reference).unwrap()];
    object
}
