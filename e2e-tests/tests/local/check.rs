//! `label-consistency check`, on files.

use label_consistency_e2e::objects::{autoscaler, object, owned, read, workload};
use label_consistency_e2e::process::{Output, run, run_with_input};
use label_consistency_e2e::{cli, project};
use serde_json::{Value, json};

const SETTINGS: &str = "examples/basic/settings.yaml";

fn check(input: impl AsRef<[u8]> + Send) -> Output {
    run_with_input(cli().args(["check", "-s", SETTINGS, "-"]), input)
}

fn report(settings: &Value, objects: &[Value], args: &[&str]) -> Value {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, settings.to_string()).unwrap();
    let output = run_with_input(
        cli()
            .args(["check", "-ojson", "-", "-s"])
            .arg(file.path())
            .args(args),
        json!({"items": objects}).to_string(),
    );
    serde_json::from_str(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

fn team() -> Value {
    json!({"rules": [{"labels": ["team"]}]})
}

fn name(kind: &str, name: &str) -> Value {
    json!({"apiVersion": label_consistency_e2e::objects::api_version(kind), "kind": kind, "namespace": "shop", "name": name})
}

#[test]
fn every_way_to_save_the_same_objects_gives_the_same_result() {
    let yaml = std::fs::read_to_string(project("examples/basic/manifests.yaml")).unwrap();
    let objects = read("examples/basic/manifests.yaml");
    let list = json!({"apiVersion": "v1", "kind": "List", "items": objects});
    let without_lines = |output: Output| {
        (
            output.code,
            output
                .stdout
                .lines()
                .map(|line| line.split(" (<stdin>").next().unwrap().to_owned())
                .collect::<Vec<_>>(),
        )
    };
    let expected = without_lines(check(&yaml));
    assert_eq!(expected.0, 1);
    for variant in [
        format!("\u{feff}{}", yaml.replace('\n', "\r\n")).into_bytes(),
        format!("\u{feff}{yaml}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
        format!("---\n# Source: chart/empty.yaml\n---\n\n---\n{yaml}...\n---\n").into_bytes(),
        yaml.replacen("  namespace: shop\n", "", 1).into_bytes(),
        serde_saphyr::to_string(&list).unwrap().into_bytes(),
        format!("\u{feff}{list:#}").into_bytes(),
        format!("{}\n{}", objects[0], objects[1]).into_bytes(),
    ] {
        assert_eq!(
            without_lines(check(&variant)),
            expected,
            "{}",
            String::from_utf8_lossy(&variant)
        );
    }
}

#[test]
fn an_error_names_file_line_and_cause() {
    let bomb: String = (1..12)
        .map(|level| {
            format!(
                "a{level}: &a{level} [{}]\n",
                vec![format!("*a{}", level - 1); 9].join(",")
            )
        })
        .collect();
    for (input, start) in [
        (
            "kind: Pod\napiVersion: v1\nmetadata:\n\tname: a\n".to_owned(),
            "<stdin>:4: ",
        ),
        (
            "# one\n---\nkind: Pod\napiVersion: v1\nmetadata: {name: a, labels: {version: 1.0}}"
                .into(),
            "<stdin>:3: `metadata.labels` must map keys to text; quote numbers and booleans, as for `version`",
        ),
        (
            "{\"items\": [\n{\"apiVersion\": \"v1\"}]}".into(),
            "<stdin>:2: no Kubernetes object: it has no `kind`",
        ),
        (
            "just text".into(),
            "<stdin>:1: expected a Kubernetes object",
        ),
        (
            "a: 1\nb:\u{a0}2\nc: 3".into(),
            "<stdin>:2: simple key expected ':' at line 2, column 1; line 2 has a no-break space",
        ),
        (String::new(), "the input holds no Kubernetes objects"),
        (
            format!("a: {}{}", "[".repeat(5000), "]".repeat(5000)),
            "<stdin>:1: ",
        ),
        (format!("a0: &a0 x\n{bomb}"), "<stdin>:"),
    ] {
        let output = check(&input);
        assert!(
            output.code == 2
                && output.stdout.is_empty()
                && output.stderr.starts_with(&format!("error: {start}")),
            "{output:?}"
        );
    }
}

#[test]
fn a_folder_is_searched_and_what_is_no_object_is_passed_over() {
    let output = run(cli().args(["check", "-s", SETTINGS, "examples/tortoise"]));
    let skipped = ["expected", "settings"].map(|name| {
        format!("warning: skipped examples/tortoise/{name}.yaml:1: no Kubernetes object: it has no `kind`\n")
    });
    assert!(output.stderr.starts_with(&skipped.concat()), "{output:?}");
    assert_eq!(
        (output.code, output.stdout.as_str().lines().last()),
        (
            0,
            Some("4 objects: 4 consistent, 0 inconsistent, 0 could not be checked")
        )
    );
}

#[test]
fn json_counts_what_could_not_be_checked_apart() {
    let web = workload("Deployment", "shop", "web", json!({"team": "cart"}));
    let orphan = autoscaler(
        "HorizontalPodAutoscaler",
        "orphan",
        &workload("Deployment", "shop", "gone", json!({})),
    );
    let entry = |object: &str, status, chain, labels| {
        let mut entry = name("HorizontalPodAutoscaler", object);
        let changes = json!({"labels": labels, "annotations": {}, "podTemplate": {}});
        json_patch::merge(
            &mut entry,
            &json!({"file": "<stdin>", "line": 1, "status": status, "chain": chain, "changes": changes, "findings": []}),
        );
        if status == "unchecked" {
            entry["unread"] = json!(["Deployment `gone` is not in the input"]);
        }
        entry
    };
    assert_eq!(
        report(
            &team(),
            &[
                autoscaler("HorizontalPodAutoscaler", "web", &web),
                orphan,
                web
            ],
            &[]
        ),
        json!({
            "objects": [entry("web", "inconsistent", json!([name("Deployment", "web")]), json!({"team": "cart"})), entry("orphan", "unchecked", json!([]), json!({}))],
            "selectionChanges": [],
            "coverage": {"team": {"consistent": 0, "inconsistent": 1, "unchecked": 1, "unsupplied": 1}},
            "summary": {"objects": 3, "consistent": 1, "inconsistent": 1, "unchecked": 1},
        })
    );
}

#[test]
fn children_are_shown_with_the_labels_that_their_owners_will_get() {
    let web = workload("Deployment", "shop", "web", json!({}));
    let objects = [
        autoscaler("HorizontalPodAutoscaler", "web", &web),
        web,
        object(
            "Namespace",
            "",
            "shop",
            json!({"team": "retail"}),
            Value::Null,
        ),
    ];
    let settings = json!({"rules": [{"labels": ["team"], "to": ["Deployment"], "from": ["Namespace"]}, {"labels": ["team"]}]});
    assert_eq!(
        report(&settings, &objects, &[])["objects"][0]["changes"]["labels"],
        json!({"team": "retail"})
    );
}

#[test]
fn the_blast_radius_names_each_selection_that_changes() {
    let web = workload("StatefulSet", "shop", "web", json!({"team": "cart"}));
    let others = json!({"matchExpressions": [{"key": "team", "operator": "DoesNotExist"}]});
    let mut policy = object(
        "NetworkPolicy",
        "shop",
        "peers",
        json!({}),
        json!({"podSelector": {}, "egress": [{"to": [{"podSelector": others}]}]}),
    );
    policy["apiVersion"] = "networking.k8s.io/v1".into();
    let mut objects = vec![
        object(
            "Service",
            "shop",
            "by-team",
            json!({}),
            json!({"selector": {"team": "cart"}}),
        ),
        object(
            "Service",
            "shop",
            "by-app",
            json!({}),
            json!({"selector": {"app": "web"}}),
        ),
        object(
            "Service",
            "other",
            "by-team",
            json!({}),
            json!({"selector": {"team": "cart"}}),
        ),
        object(
            "PodDisruptionBudget",
            "shop",
            "unowned",
            json!({}),
            json!({"selector": others}),
        ),
        policy,
        web.clone(),
    ];
    let summary = |objects: &[Value]| -> Vec<Value> {
        let changes = report(&team(), objects, &[])["selectionChanges"].take();
        changes
            .as_array()
            .unwrap()
            .iter()
            .map(|change| {
                json!([
                    change["code"],
                    change["name"],
                    change["gains"],
                    change["loses"]
                ])
            })
            .collect()
    };
    let expected = |pods: Value| {
        [
            json!(["selection-change", "by-team", [pods], []]),
            json!(["selection-change", "peers", [], [pods]]),
            json!(["selection-change", "unowned", [], [pods]]),
        ]
    };
    assert_eq!(
        summary(&objects),
        expected(name("StatefulSet", "web")),
        "a workload stands for its Pods"
    );
    objects.push(object(
        "Pod",
        "shop",
        "test-connection",
        json!({}),
        Value::Null,
    ));
    assert_eq!(
        summary(&objects),
        expected(name("StatefulSet", "web")),
        "a chart's test Pod changes nothing"
    );
    objects.push(owned(
        object("Pod", "shop", "web-0", json!({"app": "web"}), Value::Null),
        &web,
    ));
    assert_eq!(summary(&objects), expected(name("Pod", "web-0")));
}

#[test]
fn a_policy_and_the_flags_set_the_scope() {
    let mut objects = vec![object(
        "Namespace",
        "",
        "shop",
        json!({"env": "prod"}),
        Value::Null,
    )];
    for namespace in ["shop", "lab"] {
        let web = workload("Deployment", namespace, "web", json!({"team": "cart"}));
        let mut skipped = autoscaler("HorizontalPodAutoscaler", "skipped", &web);
        skipped["metadata"]["labels"]["skip"] = "".into();
        objects.extend([
            autoscaler("HorizontalPodAutoscaler", "hpa", &web),
            autoscaler("VerticalPodAutoscaler", "vpa", &web),
            skipped,
            web,
        ]);
    }
    let policy = json!({"kind": "ClusterAdmissionPolicy", "spec": {
        "settings": team(),
        "contextAwareResources": [{"apiVersion": "apps/v1", "kind": "Deployment"}],
        "rules": [{"apiGroups": ["autoscaling"], "apiVersions": ["v2"], "resources": ["horizontalpodautoscalers"], "operations": ["CREATE"]}],
        "namespaceSelector": {"matchExpressions": [{"key": "env", "operator": "Exists"}]},
        "objectSelector": {"matchExpressions": [{"key": "skip", "operator": "DoesNotExist"}]},
    }});
    let shown = |settings, args| -> Value {
        report(settings, &objects, args)["objects"]
            .as_array()
            .unwrap()
            .iter()
            .map(|entry| json!([entry["namespace"], entry["name"]]))
            .collect()
    };
    assert_eq!(shown(&policy, &[]), json!([["shop", "hpa"]]));
    assert_eq!(
        shown(&team(), &["-n", "lab", "-l", "!skip"]),
        json!([["lab", "hpa"], ["lab", "vpa"]])
    );
}

#[test]
fn names_and_labels_reach_the_terminal_as_text() {
    let web = workload("Deployment", "shop", "web", json!({"team": "cart"}));
    let mut scaler = autoscaler("HorizontalPodAutoscaler", "a\u{1b}[2J\n", &web);
    scaler["metadata"]["labels"]["team"] = "\u{202e}\r".into();
    let stdout = check(json!({"items": [web, scaler]}).to_string()).stdout;
    assert!(stdout.starts_with("HorizontalPodAutoscaler shop/a\\u{1b}[2J\\n <- Deployment web (<stdin>:1)\n  ~ team=cart (was \\u{202e}\\r)\n"), "{stdout}");
}

#[test]
fn what_would_make_a_clean_result_misleading_is_warned_of() {
    let manifests = "examples/basic/manifests.yaml";
    let stderr = |settings: Value, args: &[&str]| {
        run_with_input(
            cli().args(["check", "-s", "-", manifests]).args(args),
            settings.to_string(),
        )
        .stderr
    };
    assert!(stderr(team(), &[manifests]).starts_with(&format!(
        "warning: Deployment shop/web is at {manifests}:1 and at {manifests}:1, and the later"
    )));
    assert!(stderr(team(), &["-n", "shpo"]).starts_with("warning: no object is in scope"));
    assert_eq!(
        stderr(
            json!({"rules": [{"labels": ["team"], "to": ["Gadget"]}]}),
            &[]
        ),
        "warning: the settings name the kind Gadget, which is neither built in nor in the input\n\
         warning: no rule has a label for any of these objects\n"
    );
}

#[test]
fn completions_know_the_flags() {
    assert!(
        run(cli().args(["completion", "bash"]))
            .ok()
            .contains("--all-namespaces")
    );
}
