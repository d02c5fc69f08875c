//! `examples/`, and `make run`.

use std::process::Command;
use std::sync::Arc;

use label_consistency_e2e::fake_cluster::FakeCluster;
use label_consistency_e2e::module::POLICY;
use label_consistency_e2e::objects::read;
use label_consistency_e2e::outcome::Outcome;
use label_consistency_e2e::process::{Output, run};
use label_consistency_e2e::{cli, project, request};
use serde_json::Value;

fn examples() -> Vec<String> {
    let names: Vec<_> = project("examples")
        .read_dir()
        .unwrap()
        .map(|entry| format!("examples/{}", entry.unwrap().file_name().display()))
        .collect();
    assert_eq!(names.len(), 9);
    names
}

fn check(example: &str, format: &str) -> Output {
    run(cli().current_dir(project(example)).args(["check", "-s", "settings.yaml", "manifests.yaml", "-o", format]))
}

#[test]
fn check_prints_what_each_example_expects() {
    for example in examples() {
        let stdout = std::fs::read_to_string(project(&format!("{example}/expected.txt"))).unwrap();
        assert_eq!(check(&example, "text"), Output { code: 1, stdout, stderr: String::new() }, "{example}");
    }
}

#[test]
fn the_module_gives_each_object_the_labels_that_check_shows() {
    for example in examples() {
        let report: Value = serde_json::from_str(&check(&example, "json").stdout).unwrap();
        let (settings, objects) =
            (read(&format!("{example}/settings.yaml")).remove(0), read(&format!("{example}/manifests.yaml")));
        let cluster = Arc::new(FakeCluster::of(objects.clone()));
        for object in objects {
            let request = request::write(&object, None);
            let outcome =
                Outcome::of_module(&request, &POLICY.validate(&request, &settings, &cluster).unwrap().text).unwrap();
            let entry = report["objects"]
                .as_array()
                .unwrap()
                .iter()
                .find(|entry| entry["kind"] == object["kind"] && entry["name"] == object["metadata"]["name"]);
            let mut labels = object["metadata"]["labels"].clone();
            let edits = entry.and_then(|entry| entry["changes"]["labels"].as_object());
            edits.into_iter().flatten().for_each(|(key, value)| labels[key] = value.clone());
            assert_eq!(outcome.patched(&object)["metadata"]["labels"], labels, "{example}");
            assert_eq!(
                outcome.warnings.len(),
                entry.map_or(0, |entry| entry["findings"].as_array().unwrap().len()),
                "{example}"
            );
        }
    }
}

#[test]
fn make_run_prints_what_the_readme_shows() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_run"));
    command.current_dir(project("examples/basic")).args([
        "--module=../../policy.wasm",
        "--settings=settings.yaml",
        "--request=request.json",
        "manifests.yaml",
    ]);
    let output = run(&mut command).ok();
    assert_eq!(
        output,
        "HorizontalPodAutoscaler web: accepted\n  set label cost-center=cc-42\n  set label team=payments\n"
    );
    assert!(std::fs::read_to_string(project("README.md")).unwrap().contains(&output));
}
