//! `make run`.

use std::process::Command;

use label_consistency_kit::{built, project};

#[test]
fn it_prints_what_the_readme_shows() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_run"));
    command
        .current_dir(project("examples/basic"))
        .arg("--module")
        .arg(built("policy.wasm"));
    let output = command
        .args([
            "--settings=settings.yaml",
            "--request=request.json",
            "manifests.yaml",
        ])
        .output()
        .unwrap();
    let expected = "HorizontalPodAutoscaler web: accepted\n  set label cost-center=cc-42\n  set label team=payments\n";
    assert_eq!(
        String::from_utf8_lossy(&output.stdout),
        expected,
        "{output:?}"
    );
    assert!(
        std::fs::read_to_string(project("README.md"))
            .unwrap()
            .contains(expected)
    );
}
