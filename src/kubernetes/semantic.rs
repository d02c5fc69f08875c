//! Kubernetes' semantic equality, by which a controller decides whether a pod template changed.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::quantity;
use crate::json::{Members, Text};

/// No host passes on anything deeper.
const MAX_DEPTH: usize = 128;

/// The fields of a pod template that map resource names to quantities.
const RESOURCE_LISTS: [&str; 3] = ["requests", "limits", "overhead"];
const QUANTITIES: [&str; 2] = ["sizeLimit", "divisor"];

#[derive(Clone, Copy, Default)]
struct Place<'a> {
    parent: &'a str,
    field: &'a str,
    depth: usize,
}

/// Ignores key order, empty fields, and how a quantity is spelt.
pub fn equal(a: Option<&RawValue>, b: Option<&RawValue>) -> bool {
    equal_at(
        a.map_or("null", RawValue::get),
        b.map_or("null", RawValue::get),
        Place::default(),
    )
}

fn equal_at(a: &str, b: &str, place: Place) -> bool {
    // Past the limit, "equal" is the answer that writes nothing.
    if a == b || place.depth == MAX_DEPTH {
        return true;
    }
    let below = |field| Place {
        parent: place.field,
        field,
        depth: place.depth + 1,
    };
    if let (Some(a), Some(b)) = (or_empty::<Members>(a), or_empty::<Members>(b)) {
        let mut pairs: BTreeMap<&str, [&str; 2]> = BTreeMap::new();
        for (side, members) in [&a, &b].into_iter().enumerate() {
            for (key, value) in &members.0 {
                pairs.entry(key).or_insert(["null"; 2])[side] = value.get();
            }
        }
        return pairs
            .iter()
            .all(|(field, [a, b])| equal_at(a, b, Place { field, ..below("") }));
    }
    if let (Some(a), Some(b)) = (or_empty::<Vec<&RawValue>>(a), or_empty::<Vec<&RawValue>>(b)) {
        return a.len() == b.len()
            && a.iter()
                .zip(b)
                .all(|(a, b)| equal_at(a.get(), b.get(), below("")));
    }
    let is_quantity = RESOURCE_LISTS.contains(&place.parent) || QUANTITIES.contains(&place.field);
    if is_quantity && quantity::same_amount(a.trim_matches('"'), b.trim_matches('"')) {
        return true;
    }
    matches!((or_empty::<Text>(a), or_empty::<Text>(b)), (Some(a), Some(b)) if a.0 == b.0)
}

fn or_empty<'a, T: Deserialize<'a> + Default>(json: &'a str) -> Option<T> {
    serde_json::from_str::<Option<T>>(json)
        .ok()
        .map(Option::unwrap_or_default)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equality() {
        for (a, b, expected) in [
            (r#"{"a":1,"b":"é"}"#, r#"{"b":"\u00e9", "a":1}"#, true),
            (r#"{"a":null,"b":{},"c":[]}"#, "{}", true),
            (r#"{"a":[1,2]}"#, r#"{"a":[2,1]}"#, false),
            (r#"{"a":[1]}"#, r#"{"a":[1,1]}"#, false),
            (r#"{"a":{"b":0}}"#, "{}", false),
            (r#"{"a":"1"}"#, r#"{"a":1}"#, false),
            (
                r#"{"limits":{"cpu":"500m"}}"#,
                r#"{"limits":{"cpu":0.5}}"#,
                true,
            ),
            (
                r#"{"limits":{"cpu":"500m"}}"#,
                r#"{"limits":{"cpu":"1"}}"#,
                false,
            ),
            (
                r#"[{"emptyDir":{"sizeLimit":"1Ki"}}]"#,
                r#"[{"emptyDir":{"sizeLimit":"1024"}}]"#,
                true,
            ),
            (
                r#"{"env":[{"value":"1Ki"}]}"#,
                r#"{"env":[{"value":"1024"}]}"#,
                false,
            ),
        ] {
            let raw = |json| serde_json::from_str(json).ok();
            assert_eq!(equal(raw(a), raw(b)), expected, "{a} and {b}");
        }
    }
}
