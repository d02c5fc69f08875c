//! YAML takes `y`, `on` and `1.0` for a boolean or a number. The API server refuses those as label
//! values, and a selector or pod template with one would otherwise pass for empty.

use label_consistency::Object;
use serde_json::Value;

const POD_TEMPLATE: [&[&str]; 2] = [
    &["spec", "template", "metadata", "labels"],
    &[
        "spec",
        "jobTemplate",
        "spec",
        "template",
        "metadata",
        "labels",
    ],
];
const SELECTORS: [&[&str]; 2] = [&["spec", "selector"], &["spec", "podSelector"]];
/// A NetworkPolicy's rules hold further selectors.
const PEERS: [&[&str]; 2] = [&["spec", "ingress"], &["spec", "egress"]];

/// The first such key in its pod template or selectors, with the field.
pub fn in_spec(object: &Object) -> Option<(String, String)> {
    // The API server has seen a stored object.
    if !object.uid.is_empty() {
        return None;
    }
    let is_plain_map = object.group().is_empty();
    let find = |paths: [&[&str]; 2], search: fn(&Value) -> Option<&str>| {
        paths.into_iter().find_map(|path| {
            let value = object.field(path)?.get().parse().ok()?;
            Some((path.join("."), search(&value)?.to_owned()))
        })
    };
    find(POD_TEMPLATE, in_labels)
        .or_else(|| {
            find(
                SELECTORS,
                if is_plain_map {
                    in_labels
                } else {
                    in_selectors
                },
            )
        })
        .or_else(|| find(PEERS, in_selectors))
}

pub fn in_labels(labels: &Value) -> Option<&str> {
    let (key, _) = labels
        .as_object()?
        .iter()
        .find(|(_, value)| is_unquoted(value))?;
    Some(key)
}

fn in_selectors(value: &Value) -> Option<&str> {
    let expressions = value["matchExpressions"].as_array().into_iter().flatten();
    let mut unquoted = expressions.filter(|it| {
        it["values"]
            .as_array()
            .is_some_and(|all| all.iter().any(is_unquoted))
    });
    let items = value.as_array().into_iter().flatten();
    let mut below = items.chain(
        value
            .as_object()
            .into_iter()
            .flat_map(|fields| fields.values()),
    );
    in_labels(&value["matchLabels"])
        .or_else(|| unquoted.next()?["key"].as_str())
        .or_else(|| below.find_map(in_selectors))
}

fn is_unquoted(value: &Value) -> bool {
    value.is_boolean() || value.is_number()
}
