//! A `set` value and a profile's path, evaluated on an owner with every shape of JSON in it.
#![no_main]

use std::sync::{Arc, LazyLock};

use label_consistency::{Object, Operation, Settings, decide};
use label_consistency_manifests::Store;
use serde_json::json;

const OWNER: &str = r#"{"apiVersion":"a.io/v1","kind":"W","metadata":{"name":"w","labels":{"a.b/c":"d"}},
    "x":[{"a":[1,[2],{"b":null}],"b":{"*":"s","a b":true,"$":{},"]":1}},[],"s",1e3]}"#;
const CHILD: &str = r#"{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"w"}}"#;

static STORE: LazyLock<Store> = LazyLock::new(|| {
    [Arc::new(Object::from_json(OWNER).expect("an object"))]
        .into_iter()
        .collect()
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    for (template, path) in [(text, ".absent"), ("constant", text)] {
        let link = json!({"owner": "W", "children": ["ConfigMap"], "byName": ["{owner}"], "suspendWhen": [{"paths": [path], "anyIn": ["s"]}]});
        let profile = json!({"name": "p", "kinds": [{"kind": "W", "group": "a.io", "plural": "ws", "versions": ["v1"]}], "links": [link]});
        let settings =
            json!({"operators": [profile], "rules": [{"from": ["W"], "set": {"key": template}}]});
        let Ok(settings) = Settings::from_json(&settings.to_string()) else {
            continue;
        };
        let decision = decide(
            &settings,
            &Object::from_json(CHILD).expect("an object"),
            Operation::Create,
            &*STORE,
        );
        for value in decision.changes.labels.values().flatten() {
            assert!(
                value.len() <= 63
                    && value
                        .bytes()
                        .all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
            );
        }
    }
});
