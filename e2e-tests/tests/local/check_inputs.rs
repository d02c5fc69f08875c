//! `check` on a repository as people keep one.

use label_consistency_e2e::objects::{autoscaler, workload};
use label_consistency_e2e::{cli, project};
use serde_json::json;

use crate::workspace::{Workspace, team};

const CLEAN: &str = "1 object: 1 consistent, 0 inconsistent, 0 could not be checked\n";

fn repository() -> Workspace {
    let workspace = Workspace::new(&team(), &[]);
    workspace.write(
        "repo/web.yaml",
        workload("Deployment", "shop", "web", json!({"team": "cart"})).to_string(),
    );
    workspace
}

#[test]
fn what_is_no_manifest_is_named_and_stops_nothing() {
    let workspace = repository();
    workspace.write("repo/kustomization.yaml", "resources: [web.yaml]");
    workspace.write("repo/notes.yaml", b"caf\xe9: au lait");
    workspace.write("repo/my chart/Chart.yaml", "apiVersion: v2\nname: web");
    workspace.write(
        "repo/my chart/templates/web.yaml",
        "apiVersion: v1\n{{- if .Values.on }}\nkind: [",
    );
    workspace.write(
        "repo/prod/kustomization.yaml",
        "resources: [..]\npatches: [{path: web.yaml}]",
    );
    workspace.write(
        "repo/prod/web.yaml",
        workload("Deployment", "shop", "web", json!({})).to_string(),
    );
    let output = workspace.run("check -s settings.yaml repo");
    assert_eq!(
        output.stderr,
        "warning: skipped repo/my chart, which is a Helm chart; pipe in `helm template 'repo/my chart'`, with `-` for the path\n\
         warning: skipped repo/notes.yaml: stream did not contain valid UTF-8\n\
         warning: skipped repo/prod, which is a kustomize overlay; pipe in `kubectl kustomize repo/prod`, with `-` for the path\n"
    );
    assert!(output.ok().ends_with(CLEAN));
    let for_ci = workspace.run("check -s settings.yaml repo -o junit").ok();
    assert!(for_ci.contains(r#"tests="3" skipped="2""#), "{for_ci}");
    let output = workspace
        .run("check -s settings.yaml repo --exclude my* --exclude prod/ --exclude repo/notes.*");
    assert_eq!((output.code, &*output.stderr), (0, ""));
    let output = workspace.run("check -s settings.yaml repo/prod");
    assert!(
        output.code == 2 && output.stderr.contains("`kubectl kustomize repo/prod`"),
        "{output:?}"
    );
}

#[test]
fn a_broken_manifest_never_passes_and_the_rest_is_still_checked() {
    for broken in [
        &b"apiVersion: v1\nkind: [Pod"[..],
        b"apiVersion: v1\nkind: ConfigMap\nmetadata: {name: caf\xe9}",
        b"apiversion: v1\nkind: Pod\nmetadata: {name: a}",
        b"apiVersion: v1\nkind: Pod\nmetadata: {name: a}\n---\nspec: {}",
        b"apiVersion: v1\nkind: List\nitems: [{metadata: {name: a}}]",
        b"apiVersion: v1\nkind: Pod\nmetadata: {name: a}\napiVersion: v1\nkind: Pod\nmetadata: {name: b}",
        b"apiVersion: v1\nkind: Service\nmetadata: {name: a}\nspec: {selector: {debug: y}}",
    ] {
        let workspace = repository();
        workspace.write("repo/broken.yaml", broken);
        let output = workspace.run("check -s settings.yaml repo --fail-on reject");
        assert!(
            output.code == 2 && output.stdout.ends_with(CLEAN),
            "{output:?}"
        );
        assert!(
            output.stderr.starts_with("error: repo/broken.yaml:"),
            "{output:?}"
        );
        assert!(
            workspace
                .run("check -s settings.yaml repo -o github")
                .stdout
                .starts_with("::error file=repo/broken.yaml,line=")
        );
        assert_eq!(workspace.run("report -s settings.yaml repo").code, 2);
    }
}

#[test]
fn a_guess_at_a_namespace_is_said() {
    let mut web = workload("Deployment", "models", "web", json!({"team": "cart"}));
    let scaler = autoscaler("HorizontalPodAutoscaler", "web", &web);
    web["metadata"].as_object_mut().unwrap().remove("namespace");
    let workspace = Workspace::new(&team(), &[web, scaler]);
    assert_eq!(
        workspace.on_files("check").stderr,
        "warning: objects without a namespace, such as Deployment `web`, are taken to be in models with the others, \
         though kubectl would use its context's; say which with -n\n"
    );
    assert_eq!(workspace.on_files("check -n models").stderr, "");
}

#[test]
fn a_custom_kind_has_the_scope_of_its_crd_or_a_guess_that_is_said() {
    let settings = json!({"rules": [{"set": {"team": "cart"}, "to": ["Tenant"]}]});
    let tenant = json!({"apiVersion": "a.io/v1", "kind": "Tenant", "metadata": {"name": "t"}});
    let spec = json!({"group": "a.io", "names": {"kind": "Tenant"}, "scope": "Cluster"});
    let crd = json!({"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "tenants.a.io"}, "spec": spec});
    let with_crd = Workspace::new(&settings, &[tenant.clone(), crd]);
    assert_eq!(
        (
            &with_crd.json("check")["objects"][0]["namespace"],
            &*with_crd.on_files("check").stderr
        ),
        (&json!(""), "")
    );
    assert_eq!(
        Workspace::new(&settings, &[tenant])
            .on_files("check")
            .stderr,
        "warning: Tenant is taken to be namespaced; to be sure, add its CRD to the input, or --cluster\n"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_standard_error_changes_no_exit_code() {
    let full = std::fs::File::options()
        .write(true)
        .open("/dev/full")
        .unwrap();
    let mut command = cli();
    command
        .args(["check", "-s", "examples/basic/settings.yaml"])
        .arg(project("examples/basic"));
    assert_eq!(
        command.stderr(full).output().unwrap().status.code(),
        Some(1)
    );
}
