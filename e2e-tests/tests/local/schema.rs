//! The JSON Schema names the fields, choices and types that the parser takes. Given nonsense, the
//! parser lists what it expects, so this needs no third list.

use std::collections::BTreeSet;

use label_consistency::unstable::settings_problems;
use label_consistency_e2e::cli;
use label_consistency_e2e::process::run;
use serde_json::{Value, json};

const NONSENSE: &str = "zzzzzzzzzz";

/// Makes settings with a value in one place.
type Place<'a> = &'a dyn Fn(Value) -> Value;

fn schema(of: &str) -> Value {
    serde_json::from_str(&run(cli().args(["schema", of])).ok()).unwrap()
}

#[test]
fn it_is_in_step_with_the_parser() {
    let root = schema("settings");
    let compared = compare(&root, &root, &|value| value);
    assert!(compared > 120, "only {compared} places were compared");
    assert_eq!(
        schema("profile")["properties"],
        root["definitions"]["profile"]["properties"]
    );
}

fn problems(settings: &Value) -> String {
    settings_problems(settings.to_string().as_bytes()).unwrap_or_default()
}

/// What the parser offers in place of the nonsense.
fn offered(settings: &Value) -> BTreeSet<String> {
    let problems = problems(settings);
    let after = problems
        .split_once(NONSENSE)
        .and_then(|(_, rest)| rest.split_once("expected one of "));
    let (_, list) = after.unwrap_or_else(|| panic!("{settings}: {problems}"));
    let names = list
        .split(", ")
        .map_while(|word| word.strip_prefix('`')?.split_once('`'));
    let mut offered = BTreeSet::new();
    for (name, rest) in names {
        offered.insert(name.to_owned());
        if !rest.is_empty() {
            break;
        }
    }
    offered
}

/// Gives the number of places.
fn compare(root: &Value, schema: &Value, place: Place) -> usize {
    if let Some(reference) = schema["$ref"].as_str() {
        return compare(root, root.pointer(&reference[1..]).unwrap(), place);
    }
    if let Some(parts) = schema["allOf"].as_array().or(schema["oneOf"].as_array()) {
        return parts.iter().map(|part| compare(root, part, place)).sum();
    }
    if let Some(choices) = schema["enum"].as_array() {
        let names = choices.iter().filter_map(Value::as_str).map(str::to_owned);
        assert_eq!(offered(&place(NONSENSE.into())), names.collect());
        return 1;
    }
    let sample = match schema["type"].as_str().or(schema["type"][0].as_str()) {
        Some("object") => json!({}),
        Some("array") => json!([]),
        Some("boolean") => json!(true),
        Some("string") => json!("a"),
        _ => schema["const"].clone(),
    };
    assert_takes_type(&sample, place);
    let mut compared = 1;
    if let Some(properties) = schema["properties"].as_object() {
        assert_eq!(
            offered(&place(json!({NONSENSE: 1}))),
            properties.keys().cloned().collect()
        );
        for (name, below) in properties {
            compared += compare(root, below, &|value| place(json!({name: value})));
        }
    }
    if schema["additionalProperties"].is_object() {
        compared += compare(root, &schema["additionalProperties"], &|value| {
            place(json!({"a": value}))
        });
    }
    if schema["items"].is_object() {
        compared += compare(root, &schema["items"], &|value| place(json!([value])));
    }
    compared
}

/// A complaint about the type is one that a number gets too, and that an absent value does not.
fn assert_takes_type(sample: &Value, place: Place) {
    let [of_number, of_null, of_sample] =
        [json!(1), Value::Null, sample.clone()].map(|value| problems(&place(value)));
    let complaints = of_number
        .split(['\n', ';'])
        .filter(|part| part.contains(": expected") && !of_null.contains(part));
    for complaint in complaints {
        assert!(
            !of_sample.contains(complaint),
            "{}: {complaint}",
            place(sample.clone())
        );
    }
}
