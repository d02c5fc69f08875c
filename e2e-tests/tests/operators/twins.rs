//! Apart from labels and the record, each object equals its twin from the run alone.

use std::collections::BTreeMap;

use label_consistency_e2e::outcome::diff;
use label_consistency_e2e::trial::{Phase, Plan, twin_name, without_uid};
use serde_json::{Value, json};

use crate::Comparison;

/// The API server chooses these. A Deployment's generation also counts changes of its annotations.
const CHOSEN: [&str; 10] = [
    "uid",
    "resourceVersion",
    "generation",
    "creationTimestamp",
    "managedFields",
    "clusterIP",
    "clusterIPs",
    "nodePort",
    "controller-uid",
    "batch.kubernetes.io/controller-uid",
];

pub fn problems(
    &Comparison {
        plan,
        with_us,
        alone,
        ..
    }: &Comparison,
) -> Vec<String> {
    let mut problems = Vec::new();
    for (step, phase) in &with_us.phases {
        let [twins, ours] = [&alone.phases[step], phase].map(|phase| json!(by_name(plan, phase)));
        problems.extend(
            diff(&twins, &ours)
                .iter()
                .map(|operation| format!("{step:?}: differs from its twin: {operation}")),
        );
    }
    problems
}

fn by_name(plan: &Plan, phase: &Phase) -> BTreeMap<String, Vec<Value>> {
    let mut objects: BTreeMap<String, Vec<Value>> = BTreeMap::new();
    for object in &phase.objects {
        let name = format!(
            "{} {}",
            object["metadata"]["namespace"].as_str().unwrap(),
            twin_name(plan, object)
        );
        objects
            .entry(name.replace('/', " "))
            .or_default()
            .push(comparable(plan, object.clone()));
    }
    objects
        .values_mut()
        .for_each(|alike| alike.sort_by_key(Value::to_string));
    objects
}

fn comparable(plan: &Plan, mut object: Value) -> Value {
    object["status"].take();
    object["metadata"]["labels"].take();
    object["metadata"]["name"].take();
    let annotations = object["metadata"]["annotations"].take();
    let others = annotations
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(key, _)| !key.starts_with("label-consistency/") && !plan.counters.contains(key));
    object["metadata"]["annotations"] = others.map(|(key, value)| (key, value.clone())).collect();
    if object["kind"] == "Secret" {
        // Passwords and keys are random, but none may be lost.
        object["data"]
            .as_object_mut()
            .into_iter()
            .flatten()
            .for_each(|(_, value)| *value = Value::Null);
    }
    without_random_parts(plan, &mut object);
    object.sort_all_objects();
    object
}

fn without_random_parts(plan: &Plan, value: &mut Value) {
    match value {
        Value::Object(fields) => {
            if plan
                .random_fields
                .iter()
                .any(|random| fields.get("name").is_some_and(|name| name == random))
            {
                fields.remove("value");
            }
            *fields = std::mem::take(fields)
                .into_iter()
                .map(|(name, field)| (without_uid(&name), field))
                .collect();
            for (name, field) in fields {
                if CHOSEN.contains(&name.as_str()) || plan.random_fields.contains(name) {
                    field.take();
                }
                without_random_parts(plan, field);
            }
        }
        Value::Array(items) => items
            .iter_mut()
            .for_each(|item| without_random_parts(plan, item)),
        Value::String(text) => {
            *text = without_uid(text);
            let mut starts = plan
                .random_names
                .iter()
                .filter_map(|name| Some(name.split_once('/')?.1));
            if let Some(start) = starts.find(|start| text.starts_with(start)) {
                *text = start.into();
            }
        }
        _ => {}
    }
}
