//! A cluster, some settings, and the CLI as the ServiceAccount that `manifest` makes for them.

use std::path::PathBuf;
use std::process::Command;

use label_consistency_e2e::cli;
use label_consistency_e2e::control_plane::ControlPlane;
use label_consistency_e2e::objects::{object, owned, pod_spec};
use label_consistency_e2e::process::{Output, Process, run};
use label_consistency_e2e::rest::Rest;
use serde_json::{Value, json};

pub struct Fixture {
    pub plane: ControlPlane,
    pub settings: PathBuf,
    pub kubeconfig: PathBuf,
}

impl Fixture {
    pub fn new(settings: &Value, custom_kinds: &[&str]) -> Self {
        Self::on(ControlPlane::start(), settings, custom_kinds)
    }

    /// With no controllers, every request is the test's or the CLI's.
    pub fn quiet(settings: &Value, custom_kinds: &[&str]) -> Self {
        Self::on(ControlPlane::without_controllers(), settings, custom_kinds)
    }

    fn on(plane: ControlPlane, settings: &Value, custom_kinds: &[&str]) -> Self {
        if !custom_kinds.is_empty() {
            plane.install(custom_kinds);
        }
        plane.kubectl.create_namespace("kubewarden");
        plane.kubectl.create_namespace("shop");
        let settings = plane.write("settings.json", &settings.to_string());
        let rbac = run(cli()
            .args(["manifest", "-o", "sync-rbac", "-s"])
            .arg(&settings))
        .ok();
        plane.kubectl.feed(&["apply", "-f", "-"], &rbac).ok();
        Self {
            kubeconfig: plane.kubeconfig_of("kubewarden", "label-consistency-sync"),
            settings,
            plane,
        }
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = cli();
        command
            .args(args)
            .arg("-s")
            .arg(&self.settings)
            .arg("--kubeconfig")
            .arg(&self.kubeconfig);
        command
    }

    pub fn run(&self, args: &[&str]) -> Output {
        run(&mut self.command(args))
    }

    pub fn start(&self, args: &[&str]) -> Process {
        Process::start(&mut self.command(args), &self.plane.path("sync.log"))
    }
}

pub fn last_line(text: &str) -> &str {
    text.lines().last().unwrap_or_default()
}

/// The Namespace as a fallback, with `track`.
pub fn fallback() -> Value {
    label_consistency_e2e::objects::read("examples/namespace-fallback/settings.yaml").remove(0)
}

/// Creates the owner, and Pods below it that are named after it.
pub fn with_pods(rest: &Rest, owner: &Value, count: usize) -> Value {
    let owner = rest.create(owner);
    let [namespace, name] =
        ["namespace", "name"].map(|field| owner["metadata"][field].as_str().unwrap());
    let pod = |index| {
        object(
            "Pod",
            namespace,
            &format!("{name}-{index}"),
            json!({"app": name}),
            pod_spec(),
        )
    };
    let pods = Vec::from_iter((0..count).map(|index| owned(pod(index), &owner)));
    rest.in_parallel(&pods, |rest, pod| drop(rest.create(pod)));
    owner
}

/// Whether `sync` is among the field managers of any of these.
pub fn is_claimed(plane: &ControlPlane, namespace: &str, what: &str) -> bool {
    let managers = json!(plane.kubectl.metadata(namespace, what, "managedFields"));
    managers
        .to_string()
        .contains(r#""manager":"label-consistency""#)
}
