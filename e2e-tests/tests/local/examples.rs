//! `examples/`.

use std::sync::Arc;

use label_consistency_e2e::fake_cluster::FakeCluster;
use label_consistency_e2e::module::POLICY;
use label_consistency_e2e::objects::read;
use label_consistency_e2e::outcome::Outcome;
use label_consistency_e2e::process::{Output, run};
use label_consistency_e2e::{cli, project, request};
use serde_json::{Value, json};

fn examples() -> Vec<String> {
    let names: Vec<_> = project("examples")
        .read_dir()
        .unwrap()
        .map(|entry| format!("examples/{}", entry.unwrap().file_name().display()))
        .collect();
    assert!(names.contains(&"examples/basic".into()));
    names
}

fn check(example: &str, format: &str) -> Output {
    run(cli().current_dir(project(example)).args([
        "check",
        "-s",
        "settings.yaml",
        "manifests.yaml",
        "-o",
        format,
    ]))
}

#[test]
fn each_example_gives_what_it_expects() {
    let output = run(cli().args(["test", "examples"]));
    let lines = examples()
        .into_iter()
        .map(|name| format!("ok      {name}\n"));
    let mut expected = Vec::from_iter(lines);
    expected.sort();
    let stdout = format!(
        "{}{} examples: 0 failed\n",
        expected.concat(),
        expected.len()
    );
    assert_eq!(
        output,
        Output {
            code: 0,
            stdout,
            stderr: String::new()
        }
    );
}

#[test]
fn each_transcript_in_the_docs_is_what_the_cli_prints() {
    let mut transcripts = 0;
    for page in ["README.md", "docs/check.md", "docs/report.md"] {
        let text = std::fs::read_to_string(project(page)).unwrap();
        let blocks = text
            .split("```console\n")
            .skip(1)
            .filter_map(|rest| rest.split("```").next());
        for transcript in blocks.flat_map(|block| block.split("$ label-consistency ").skip(1)) {
            let (command, shown) = transcript.split_once('\n').unwrap();
            let printed = run(cli()
                .current_dir(project("examples/getting-started"))
                .args(command.split(' ')));
            assert_eq!(
                printed.stdout.trim_end(),
                shown.trim_end(),
                "{page}: {command}"
            );
            transcripts += 1;
        }
    }
    assert!(transcripts >= 5, "only {transcripts} were found");
}

#[test]
fn every_recipe_in_the_docs_is_an_example() {
    let settings: Vec<Value> = examples()
        .iter()
        .map(|name| read(&format!("{name}/settings.yaml")).remove(0))
        .collect();
    let pages = project("docs")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([project("README.md")]);
    let mut recipes = 0;
    for page in pages {
        let text = std::fs::read_to_string(&page).unwrap();
        for block in text
            .split("```yaml\n")
            .skip(1)
            .filter_map(|rest| rest.split("```").next())
        {
            let recipe: Value = serde_saphyr::from_str(block).unwrap();
            if ["rules", "operators", "autoscalerChecks"]
                .iter()
                .any(|field| recipe.get(field).is_some())
            {
                assert!(
                    settings.contains(&recipe),
                    "no example has these settings of {}:\n{block}",
                    page.display()
                );
                recipes += 1;
            }
        }
    }
    assert!(recipes > 10, "only {recipes} recipes were found");
}

#[test]
fn the_module_gives_each_object_the_labels_that_check_shows() {
    for example in examples() {
        let report: Value = serde_json::from_str(&check(&example, "json").stdout).unwrap();
        let (settings, objects) = (
            read(&format!("{example}/settings.yaml")).remove(0),
            read(&format!("{example}/manifests.yaml")),
        );
        let cluster = Arc::new(FakeCluster::of(objects.clone()));
        for object in objects {
            let request = request::write(&object, None);
            let outcome = Outcome::of_module(
                &request,
                &POLICY.validate(&request, &settings, &cluster).unwrap().text,
            )
            .unwrap();
            let entry = report["objects"].as_array().unwrap().iter().find(|entry| {
                entry["kind"] == object["kind"] && entry["name"] == object["metadata"]["name"]
            });
            let findings = entry.map_or(&[][..], |entry| entry["findings"].as_array().unwrap());
            // Admission does not see manifests.
            let findings = Vec::from_iter(
                findings
                    .iter()
                    .filter(|finding| finding["code"] != "replicas-declared"),
            );
            let rejecting = findings
                .iter()
                .filter(|finding| finding["rejects"] == true)
                .count();
            let mut labels = object["metadata"]["labels"].clone();
            let edits = entry.and_then(|entry| entry["changes"]["labels"].as_object());
            edits
                .into_iter()
                .flatten()
                .for_each(|(key, value)| json_patch::merge(&mut labels, &json!({key: value})));
            assert_eq!(
                outcome.patched(&object)["metadata"]["labels"],
                labels,
                "{example}"
            );
            let said = (outcome.warnings.len(), outcome.rejection.is_some());
            assert_eq!(
                said,
                (findings.len() - rejecting, rejecting > 0),
                "{example}"
            );
        }
    }
}
