//! From `make push-image`, through a real registry, to a controller with a Pod's credentials.

use std::process::Command;

use label_consistency_e2e::process::{run, run_with_input};
use label_consistency_e2e::{project, registry};
use serde_json::{Value, json};

use crate::deployed::{Deployed, Image, Replica};
use crate::failover;

#[test]
#[ignore = "needs an API server and tools for images: make test-image"]
fn the_pulled_image_survives_a_failover() {
    let mut deployed = failover::deploy();
    let image = push_and_pull(&deployed);
    let mut files = Vec::from_iter(
        std::fs::read_dir(&image.root)
            .unwrap()
            .map(|file| file.unwrap().file_name()),
    );
    files.sort();
    assert_eq!(files, ["LICENSE", "label-consistency"]);
    let security = &deployed.pod_template()["spec"]["securityContext"];
    assert_eq!(
        image.config["User"],
        format!("{}:{}", security["runAsUser"], security["runAsGroup"])
    );

    deployed.image = Some(image);
    failover::survive(&mut deployed, check_with_promtool);
}

fn push_and_pull(deployed: &Deployed) -> Image {
    let (_registry, host) = registry::start(&deployed.plane);
    let mut make = Command::new("make");
    make.current_dir(project(".")).env_remove("MAKEFLAGS");
    // Build scripts notice what cargo sets for this test, and would run again.
    for (name, _) in
        std::env::vars().filter(|(name, _)| name.starts_with("CARGO_") && name != "CARGO_HOME")
    {
        make.env_remove(name);
    }
    let flags = [
        format!("REGISTRY={host}"),
        "SKOPEO_FLAGS=--dest-tls-verify=false".into(),
    ];
    run(make.arg("push-image").args(flags)).ok();

    let pushed = format!(
        "docker://{host}/label-consistency-cli:v{}",
        env!("CARGO_PKG_VERSION")
    );
    let pulled = format!("{}:latest", deployed.plane.path("pulled").display());
    let (layout, bundle) = (format!("oci:{pulled}"), deployed.plane.path("bundle"));
    run(Command::new("skopeo").args(["copy", "--src-tls-verify=false", &pushed, &layout])).ok();
    run(Command::new("umoci")
        .args(["unpack", "--rootless", "--image", &pulled])
        .arg(&bundle))
    .ok();
    let described = run(Command::new("skopeo").args(["inspect", "--config", &layout])).ok();
    Image {
        root: bundle.join("rootfs"),
        config: serde_json::from_str::<Value>(&described).unwrap()["config"].take(),
    }
}

/// The metrics, and the alert rules of the docs against them.
fn check_with_promtool(leader: &Replica) {
    let (_, metrics) = leader.get("/metrics");
    run_with_input(
        Command::new("promtool").args(["check", "metrics"]),
        &metrics,
    )
    .ok();

    let page = std::fs::read_to_string(project("docs/controller.md")).unwrap();
    let block = page
        .split("```yaml\n")
        .find(|block| block.starts_with("groups:"))
        .unwrap();
    let rules = block.split("```").next().unwrap();
    let words = rules.split(|c: char| !c.is_alphanumeric() && c != '_');
    for name in words.filter(|word| word.starts_with("label_consistency_")) {
        assert!(
            metrics.contains(&format!("# TYPE {name} ")),
            "there is no metric {name}"
        );
    }

    let folder = tempfile::tempdir().unwrap();
    let test = |gauges: [(&str, u8); 2], firing: &[&str]| {
        let series = gauges.map(|(name, value)| json!({"series": format!("label_consistency_{name}"), "values": format!("{value}+0x60")}));
        let samples = Vec::from_iter(
            firing
                .iter()
                .map(|name| json!({"labels": format!("{{alertname=\"{name}\"}}"), "value": 1})),
        );
        let query = json!({"expr": "count by (alertname) (ALERTS{alertstate='firing'})", "eval_time": "1h", "exp_samples": samples});
        json!({"interval": "1m", "input_series": series, "promql_expr_test": [query]})
    };
    let tests = [
        test([("active", 1), ("failed_objects", 0)], &[]),
        test(
            [("active", 0), ("failed_objects", 0)],
            &["LabelControllerIdle"],
        ),
        test(
            [("active", 1), ("broken_kinds", 1)],
            &["LabelControllerFailing"],
        ),
        test(
            [("active", 1), ("backed_off_objects", 2)],
            &["LabelsBeingUndone"],
        ),
    ];
    let suite = json!({"rule_files": ["rules.yaml"], "tests": tests});
    std::fs::write(folder.path().join("rules.yaml"), rules).unwrap();
    std::fs::write(folder.path().join("tests.yaml"), suite.to_string()).unwrap();
    run(Command::new("promtool")
        .current_dir(&folder)
        .args(["test", "rules", "tests.yaml"]))
    .ok();
}
