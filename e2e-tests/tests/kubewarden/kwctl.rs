//! kwctl, with no cluster.

use label_consistency_e2e::case::{check_all, same};
use label_consistency_e2e::fake_cluster::Exchange;
use label_consistency_e2e::module::POLICY;
use label_consistency_e2e::objects::read;
use label_consistency_e2e::outcome::Outcome;
use label_consistency_e2e::process::run;
use label_consistency_e2e::{built, kwctl, project};
use serde_json::{Value, json};
use tempfile::TempDir;

pub fn basic_outcome() -> Outcome {
    Outcome {
        patch: vec![
            json!({"op": "add", "path": "/metadata/labels", "value": {"team": "payments", "cost-center": "cc-42"}}),
        ],
        ..Outcome::default()
    }
}

/// The arguments of the README's `kwctl run`, as they are typed there.
pub fn readme_arguments() -> Vec<String> {
    let readme = std::fs::read_to_string(project("README.md"))
        .unwrap()
        .replace("\\\n", "");
    readme
        .lines()
        .find(|line| line.starts_with("kwctl run "))
        .expect("an example")
        .split_whitespace()
        .skip(1)
        .map(str::to_owned)
        .collect()
}

#[test]
#[ignore = "needs kwctl: make e2e-tests"]
fn every_case_has_the_same_outcome_under_kwctl() {
    let home = TempDir::new().unwrap();
    let write = |name: &str, value: &Value| {
        std::fs::write(home.path().join(name), value.to_string()).map(|()| home.path().join(name))
    };
    check_all(|case| {
        let request = case.admission_request();
        let exchanges = POLICY
            .validate(&request, &case.settings, &case.fake_cluster())?
            .exchanges;
        let is_granted = |exchange: &&Exchange| !matches!(&exchange.reply, Err(failure) if failure.error == label_consistency::LookupError::NotGranted);
        let grants: Value = exchanges
            .iter()
            .filter(is_granted)
            .map(|exchange| json!({"apiVersion": exchange.lookup.api_version, "kind": exchange.lookup.kind}))
            .collect();
        let module = format!("file://{}", built("annotated-policy.wasm").display());
        let spec = json!({"module": module, "settings": case.settings, "mutating": true, "rules": [], "contextAwareResources": grants});
        let policy = json!({"apiVersion": "policies.kubewarden.io/v1", "kind": "ClusterAdmissionPolicy", "metadata": {"name": "case"}, "spec": spec});
        let mut command = kwctl::command(home.path());
        command
            .args(["run", "--request-path"])
            .arg(write("request.json", &request)?);
        command
            .arg("--replay-host-capabilities-interactions")
            .arg(write("session.yml", &kwctl::session(&exchanges))?)
            .arg(write("policy.yml", &policy)?);
        same("outcome", &kwctl::outcome(&mut command)?, &case.expect)
    });
}

#[test]
#[ignore = "needs kwctl: make e2e-tests"]
fn the_readme_example_works_as_typed_and_a_wrong_replay_is_noticed() {
    let home = TempDir::new().unwrap();
    assert_eq!(
        kwctl::outcome(kwctl::command(home.path()).args(readme_arguments())).unwrap(),
        basic_outcome()
    );

    let session = "examples/basic/session.yml";
    let wrong = home.path().join("wrong.yml");
    std::fs::write(
        &wrong,
        std::fs::read_to_string(project(session))
            .unwrap()
            .replace("disable_cache: false", "disable_cache: true"),
    )
    .unwrap();
    let arguments = readme_arguments()
        .into_iter()
        .map(|argument| argument.replace(session, &wrong.display().to_string()));
    assert!(
        kwctl::outcome(kwctl::command(home.path()).args(arguments))
            .unwrap_err()
            .to_string()
            .starts_with("the lookups differ")
    );
}

#[test]
#[ignore = "needs kwctl: make e2e-tests"]
fn annotate_does_not_warn_and_inspect_and_scaffold_show_the_metadata() {
    let home = TempDir::new().unwrap();
    let kwctl = |line: &str| run(kwctl::command(home.path()).args(line.split(' ')));
    let annotated = kwctl(&format!(
        "annotate -m metadata.yml -u docs/usage.md -o {} policy.wasm",
        home.path().join("out.wasm").display()
    ));
    assert_eq!((annotated.code, annotated.stderr.as_str()), (0, ""));

    let metadata = read("metadata.yml").remove(0);
    let inspected: Value =
        serde_saphyr::from_str(&kwctl("inspect -o yaml annotated-policy.wasm").ok()).unwrap();
    assert_eq!(
        inspected["annotations"]["io.kubewarden.policy.usage"],
        std::fs::read_to_string(project("docs/usage.md")).unwrap()
    );
    let scaffold = "scaffold manifest -t ClusterAdmissionPolicy --allow-context-aware -s examples/basic/settings.yaml annotated-policy.wasm";
    let spec = serde_saphyr::from_str::<Value>(&kwctl(scaffold).ok()).unwrap()["spec"].take();
    assert_eq!(
        (&spec["rules"], &spec["mutating"], &spec["settings"]),
        (
            &metadata["rules"],
            &json!(true),
            &read("examples/basic/settings.yaml")[0]
        )
    );
    assert_eq!(
        spec["contextAwareResources"].as_array().unwrap().len(),
        metadata["contextAwareResources"].as_array().unwrap().len()
    );
}
