//! Versions, rules and grants are stated in several files. They must not drift apart.

use label_consistency_e2e::module::POLICY;
use label_consistency_e2e::objects::read;
use label_consistency_e2e::project;
use serde_json::{Value, json};

use crate::manifest::documents;

fn file(path: &str) -> Value {
    read(path).remove(0)
}

fn sorted(list: &Value) -> Vec<Value> {
    let mut items = list.as_array().expect("a list").clone();
    items.iter_mut().for_each(Value::sort_all_objects);
    items.sort_by_key(Value::to_string);
    items
}

fn profiles() -> Vec<String> {
    project("operators")
        .read_dir()
        .unwrap()
        .map(|entry| {
            entry
                .unwrap()
                .path()
                .file_stem()
                .unwrap()
                .display()
                .to_string()
        })
        .collect()
}

#[test]
fn metadata_registers_the_kinds_of_a_plain_rule() {
    let policy = documents(&json!({"rules": [{"labels": ["team"]}]}), &["--module=m"])
        .pop()
        .unwrap();
    let metadata = file("metadata.yml");
    assert_eq!(sorted(&metadata["rules"]), sorted(&policy["spec"]["rules"]));
    assert_eq!(
        (&metadata["mutating"], &metadata["backgroundAudit"]),
        (&json!(true), &json!(true))
    );
}

#[test]
fn metadata_grants_all_that_the_code_can_read() {
    let rules = json!([
        {"labels": ["team"]},
        {"labels": ["team"], "from": ["Namespace"]},
        {"labels": ["team"], "to": ["PersistentVolume"]},
    ]);
    let settings = json!({
        "rules": rules,
        "operators": profiles(),
        "links": ["selector", "backend", "mount"],
        "autoscalerChecks": {"also": "all"},
    });
    let entry =
        documents(&settings, &["--module=m", "-opolicies-yml"])[0]["label-consistency"].take();
    for field in ["contextAwareResources", "hostCapabilities"] {
        assert_eq!(sorted(&file("metadata.yml")[field]), sorted(&entry[field]));
    }
}

#[test]
fn the_artifact_hub_package_follows_the_metadata() {
    let (metadata, package) = (file("metadata.yml"), file("artifacthub-pkg.yml"));
    let embedded = |name: &str| {
        serde_saphyr::from_str::<Value>(
            package["annotations"][format!("kubewarden/{name}")]
                .as_str()
                .unwrap(),
        )
        .unwrap()
    };
    for field in ["rules", "contextAwareResources"] {
        assert_eq!(
            sorted(&embedded(field)),
            sorted(&metadata[field]),
            "run `make artifacthub-pkg.yml`"
        );
    }
    assert_eq!(
        embedded("questions-ui"),
        file("questions-ui.yml"),
        "run `make artifacthub-pkg.yml`"
    );
    let annotation = |name: &str| &metadata["annotations"][format!("io.kubewarden.policy.{name}")];
    assert_eq!(
        [&package["version"], annotation("version")],
        [env!("CARGO_PKG_VERSION"); 2]
    );
    assert_eq!(
        [
            &package["name"],
            &package["description"],
            &package["license"]
        ],
        ["title", "description", "license"].map(annotation)
    );
}

#[test]
fn every_answer_to_the_questions_is_a_valid_setting() {
    fn answers(questions: &Value) -> Vec<Value> {
        let mut all = Vec::new();
        for question in questions.as_array().unwrap() {
            let values = match question["type"].as_str().unwrap() {
                "enum" => question["options"].as_array().unwrap().clone(),
                "sequence[" => answers(&question["sequence_questions"])
                    .into_iter()
                    .map(|rule| json!([with(json!({"labels": ["team"]}), &rule)]))
                    .collect(),
                _ => vec![question["default"].clone()],
            };
            let nest = |value| {
                question["variable"]
                    .as_str()
                    .unwrap()
                    .rsplit('.')
                    .fold(value, |inner, name| json!({name: inner}))
            };
            all.extend(values.into_iter().map(nest));
        }
        all
    }
    fn with(mut base: Value, answer: &Value) -> Value {
        for (name, value) in answer.as_object().unwrap() {
            base.as_object_mut()
                .unwrap()
                .entry(name)
                .or_insert(value.clone());
        }
        base
    }
    let questions = file("questions-ui.yml");
    for answer in answers(&questions["questions"]) {
        assert_eq!(
            POLICY
                .validate_settings(&with(answer, &json!({"rules": [{"labels": ["team"]}]})))
                .unwrap(),
            None
        );
    }
    assert!(
        profiles()
            .iter()
            .all(|name| questions.to_string().contains(name))
    );
}
