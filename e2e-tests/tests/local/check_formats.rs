//! `check` for CI: its formats, `--fail-on` and `--against`.

use label_consistency_e2e::objects::{autoscaler, object, workload};
use serde_json::{Value, json};

use crate::workspace::{Workspace, team};

const HPA: &str = "HorizontalPodAutoscaler";

/// An HPA with an awkward name, in a file with one.
fn awkward() -> Workspace {
    let web = workload("Deployment", "shop", "web", json!({"team": "cart"}));
    let mut scaler = autoscaler(HPA, "<a>[b]{0}%\n::c\u{9b}\u{202e}", &web);
    scaler["metadata"]["labels"]["team"] = "old".into();
    let workspace = Workspace::new(&team(), &[web]);
    workspace.write("a,b:é.yaml", format!("\n{scaler}"));
    workspace
}

const TITLE: &str = r"HorizontalPodAutoscaler shop/<a>[b]{0}%\n::c\u{9b}\u{202e}";

#[test]
fn github_gets_one_command_for_each_note() {
    let stdout = awkward().on_files("check -o github ./a,b:é.yaml").stdout;
    let lines = Vec::from_iter(stdout.lines());
    let title = TITLE.replace('%', "%25");
    assert_eq!(
        lines[0],
        format!(
            "::notice file=a%2Cb%3Aé.yaml,line=2,title=label-change::{title}: ~ team=cart (was old)"
        )
    );
    assert!(
        lines[1].starts_with("::warning file=a%2Cb%3Aé.yaml,line=2,title=conflicting-label::"),
        "{stdout}"
    );
    assert!(
        lines.len() == 2 && lines[1].contains("it would be overwritten"),
        "{stdout}"
    );
}

#[test]
fn sarif_has_the_place_and_neither_links_nor_placeholders() {
    let sarif: Value =
        serde_json::from_str(&awkward().on_files("check -o sarif a,b:é.yaml").stdout).unwrap();
    let location = json!({
        "physicalLocation": {"artifactLocation": {"uri": "a%2Cb%3A%C3%A9.yaml"}, "region": {"startLine": 2}},
        "logicalLocations": [{"fullyQualifiedName": TITLE, "kind": "resource"}],
    });
    let text = r"HorizontalPodAutoscaler shop/<a>\[b\]{{0}}%\\n::c\\u{{9b}}\\u{{202e}}: ~ team=cart (was old)";
    let run = &sarif["runs"][0];
    assert_eq!(
        run["results"][0],
        json!({"ruleId": "label-change", "level": "note", "message": {"text": text}, "locations": [location]})
    );
    assert_eq!(
        run["tool"]["driver"]["rules"],
        json!([{"id": "conflicting-label"}, {"id": "label-change"}])
    );
}

#[test]
fn junit_fails_the_objects_that_reach_the_level() {
    for (level, failures) in [("warning", 1), ("reject", 0)] {
        let output = awkward().on_files(&format!("check -o junit --fail-on {level} a,b:é.yaml"));
        let counts = format!(r#"tests="2" skipped="0" errors="0" failures="{failures}""#);
        assert!(
            output.code == failures && output.stdout.contains(&counts),
            "{output:?}"
        );
        assert!(
            output.stdout.contains("shop/&lt;a&gt;[b]") && !output.stdout.contains("<a>"),
            "{output:?}"
        );
    }
}

#[test]
fn json_holds_nothing_that_a_terminal_acts_on() {
    let stdout = awkward().on_files("check -o json a,b:é.yaml").stdout;
    let name = serde_json::from_str::<Value>(&stdout).unwrap()["objects"][0]["name"].take();
    assert!(
        stdout.is_ascii() && name == "<a>[b]{0}%\n::c\u{9b}\u{202e}",
        "{stdout}"
    );
}

#[test]
fn fail_on_names_the_least_that_fails() {
    let web = workload("Deployment", "shop", "web", json!({"team": "cart"}));
    let objects = [autoscaler(HPA, "web", &web), web];
    for (action, expected) in [
        ("mutate", [1, 1, 0, 0]),
        ("warn", [1, 1, 1, 0]),
        ("reject", [1, 1, 1, 1]),
    ] {
        let workspace = Workspace::new(
            &json!({"action": action, "rules": [{"labels": ["team"]}]}),
            &objects,
        );
        let flags = [
            "",
            " --fail-on change",
            " --fail-on warning",
            " --fail-on reject",
        ];
        assert_eq!(
            flags.map(|flag| workspace.on_files(&format!("check{flag}")).code),
            expected,
            "{action}"
        );
    }
}

#[test]
fn against_shows_only_what_the_new_settings_would_do_differently() {
    let web = workload(
        "Deployment",
        "shop",
        "web",
        json!({"team": "cart", "env": "prod", "tier": "gold"}),
    );
    let by_env = object(
        "Service",
        "shop",
        "by-env",
        json!({}),
        json!({"selector": {"env": "prod"}}),
    );
    let workspace = Workspace::new(
        &json!({"rules": [{"labels": ["team", "tier"]}]}),
        &[autoscaler(HPA, "web", &web), web, by_env],
    );
    let required = json!({"required": ["tier"], "to": ["Service"], "action": "warn"});
    workspace.write(
        "old.yaml",
        json!({"rules": [{"labels": ["team", "env"]}, required]}).to_string(),
    );
    let expected = "\
HorizontalPodAutoscaler shop/web <- Deployment web (manifests.yaml:1)
  - env
  + tier=gold

Service shop/by-env (manifests.yaml:5)
  no longer: [required-label] Service `by-env` lacks the required label `tier`; add it to its metadata

Service shop/by-env
  warning: [selection-change] it would stop selecting the Pods of Deployment shop/web; change its selector, or exclude the key

3 objects: 2 would differ, and so would 1 selection
";
    let output = workspace.on_files("check --against old.yaml");
    assert_eq!((output.code, &*output.stdout), (1, expected));
    assert_eq!(
        workspace.on_files("check --against settings.yaml").ok(),
        "3 objects: 0 would differ\n"
    );
}
