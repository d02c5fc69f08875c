//! A `validate` payload, with the objects that lookups find in an extra field, `cluster`.
#![no_main]

use std::sync::Arc;

use label_consistency::Object;
use label_consistency::unstable::validate;
use label_consistency_manifests::Store;
use serde_json::Value;

libfuzzer_sys::fuzz_target!(|payload: &[u8]| {
    let parsed = serde_json::from_slice::<Value>(payload).ok();
    let objects = parsed
        .iter()
        .filter_map(|parsed| parsed.get("cluster")?.as_array())
        .flatten();
    let store: Store = objects
        .filter_map(|object| {
            Some(Arc::new(
                Object::from_json(&object.to_string()).ok()?.into_owned(),
            ))
        })
        .collect();
    assert!(validate(payload, &store).starts_with(br#"{"accepted":"#));
    // Hosts send what they have parsed, which has no repeated keys.
    let Some(mut parsed) = parsed else { return };
    let response: Value =
        serde_json::from_slice(&validate(parsed.to_string().as_bytes(), &store)).expect("JSON");
    if let Some(mutated) = response
        .get("mutated_object")
        .filter(|_| parsed["request"].is_object())
    {
        parsed["request"]["object"] = mutated.clone();
        let again: Value =
            serde_json::from_slice(&validate(parsed.to_string().as_bytes(), &store)).expect("JSON");
        assert_eq!(
            again.get("mutated_object"),
            None,
            "a second pass changes the result"
        );
    }
});
