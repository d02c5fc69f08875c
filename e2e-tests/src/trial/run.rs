//! The steps of a trial. It needs a network and a `/var/run` of its own: `scripts/isolated`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::journal::pod_template;
use super::{Journal, Phase, Plan, SITES, Site, Step, Variant, namespace_labels, owner_labels};
use crate::control_plane::ControlPlane;
use crate::objects::object;
use crate::policy_server::PolicyServer;
use crate::process::{self, Process};
use crate::recorder::{Recorder, resources};
use crate::{stand_ins, webhook};

const REST: Duration = Duration::from_secs(60);
/// Longer than the host's cache, and than the 5 seconds after which Percona looks again.
const QUIET: Duration = Duration::from_secs(8);
/// After this, a step counts as never settling.
const PATIENCE: Duration = Duration::from_secs(150);

struct Trial<'a> {
    plan: Plan,
    recorder: Recorder,
    operator: Process,
    journal: Journal,
    cli: &'a Path,
    /// The settings file, while the policy is installed.
    settings: Option<PathBuf>,
    plane: ControlPlane,
}

pub fn run(operator: &str, variant: Variant, cli: &Path, module: &Path) -> Journal {
    let mut trial = Trial::start(Plan::of(operator), cli);
    trial.create_resources(Step::Start);

    let installed = variant
        .settings(operator)
        .map(|settings| trial.install(&settings, module));
    trial.finish(Step::Install);
    trial.create_resources(Step::Create);

    std::thread::sleep(REST);
    trial.record(Step::Rest, true);
    if let Some(settings) = variant.settings(operator) {
        trial.check(settings);
    }
    for step in [Step::RelabelNamespaces, Step::RelabelOwners, Step::DropKey] {
        trial.relabel(step);
        trial.finish(step);
    }
    if let Some((server, watch)) = installed {
        trial.uninstall(server, watch);
    }
    trial.finish(Step::Uninstall);
    trial.journal
}

impl<'a> Trial<'a> {
    fn start(plan: Plan, cli: &'a Path) -> Self {
        let plane = ControlPlane::start();
        plane.install_upstream(&plan.groups);
        plane.share_certificate();
        webhook::create_account(&plane);
        // DaemonSets need one.
        plane
            .kubectl
            .apply(&[object("Node", "", "node", json!({}), Value::Null)]);
        let namespace = |site: Site| {
            object(
                "Namespace",
                "",
                site.namespace,
                namespace_labels(Step::Start),
                Value::Null,
            )
        };
        plane
            .kubectl
            .apply(&[&SITES.map(namespace)[..], &plan.prerequisites].concat());

        let recorder = Recorder::start(&plane, &watched_resources(&plane));
        stand_ins::start(&recorder, plan.statuses.clone());
        for (name, content) in &plan.files {
            plane.write(name, &content.to_string());
        }
        let mut command = Command::new(&plan.command[0]);
        command
            .args(&plan.command[1..])
            .envs(&plan.env)
            .current_dir(plane.path(""));
        // CloudWatch's operator makes one of its clients without looking for a kubeconfig.
        plane.connect_as_pod(&mut command);
        let operator = Process::start(
            command.env("KUBECONFIG", plane.path("admin.kubeconfig")),
            &plane.path("operator.log"),
        );
        Self {
            plan,
            recorder,
            operator,
            journal: Journal::default(),
            cli,
            settings: None,
            plane,
        }
    }

    fn create_resources(&mut self, step: Step) {
        let sites: Vec<Site> = SITES
            .into_iter()
            .filter(|site| site.since == step)
            .collect();
        for site in &sites {
            let mut owners = self.plan.owners.clone();
            for owner in owners.iter_mut().filter(|_| site.has_labelled_owners) {
                json_patch::merge(&mut owner["metadata"]["labels"], &owner_labels(step));
            }
            self.apply(site, [self.plan.resources.clone(), owners].concat());
        }
        if let Some(followers) = &self.plan.followers {
            for site in &sites {
                let pods = || count_kinds(&self.recorder, site.namespace).remove("Pod");
                process::eventually("the owners have their Pods", || {
                    pods() == Some(followers.after_pods)
                });
                self.apply(site, followers.resources.clone());
            }
        }
        let start = Instant::now();
        for site in sites {
            let (recorder, expected) = (&self.recorder, &self.plan.counts);
            self.operator
                .wait_until("the operator has made its children", || {
                    let counts = count_kinds(recorder, site.namespace);
                    assert!(
                        counts == *expected || start.elapsed() < PATIENCE,
                        "{} has {counts:?}",
                        site.namespace
                    );
                    counts == *expected
                });
        }
        self.finish(step);
    }

    fn apply(&self, site: &Site, mut resources: Vec<Value>) {
        resources
            .iter_mut()
            .for_each(|resource| resource["metadata"]["namespace"] = site.namespace.into());
        self.plane.kubectl.apply(&resources);
    }

    fn install(&mut self, settings: &Value, module: &Path) -> (PolicyServer, Process) {
        self.settings = Some(self.plane.write("settings.json", &settings.to_string()));
        let module = format!("--module=file://{}", module.display());
        let (rbac, policies) =
            webhook::split(&self.run("admin", &["manifest", "--cluster", &module]));
        let server = webhook::install(
            &self.plane,
            &rbac,
            &policies,
            &webhook::policies_yml(&policies),
        );

        let sync_rbac = self.run("admin", &["manifest", "--cluster", "-o", "sync-rbac"]);
        self.plane
            .kubectl
            .feed(&["apply", "-f", "-"], &sync_rbac)
            .ok();
        self.plane.kubeconfig_of("kubewarden", SYNC);
        self.sync(&[]);
        (
            server,
            Process::start(
                &mut self.command(SYNC, &["sync", "-A", "--watch"]),
                &self.plane.path("watch.log"),
            ),
        )
    }

    fn uninstall(&mut self, mut server: PolicyServer, mut watch: Process) {
        watch.terminate();
        self.journal.sync_log += &watch.log();
        webhook::uninstall(&self.plane);
        server.process.kill();
        self.sync(&["--remove"]);
        self.settings = None;
    }

    fn sync(&mut self, flags: &[&str]) {
        let output = process::run(self.command(SYNC, &["sync", "-A"]).args(flags));
        self.journal.sync_log += &[output.stderr, output.stdout].concat();
    }

    fn check(&mut self, mut settings: Value) {
        settings["autoscalerChecks"] = json!({});
        let file = self.plane.write("checks.json", &settings.to_string());
        let mut command = Command::new(self.cli);
        command
            .args(["check", "--cluster", "-A", "-ojson", "-s"])
            .arg(file);
        let output = process::run(
            command
                .arg("--kubeconfig")
                .arg(self.plane.path("admin.kubeconfig")),
        );
        self.journal.check =
            serde_json::from_str(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"));
    }

    fn relabel(&self, step: Step) {
        let patch = |target: &[&str], labels: Value| {
            let patch = json!({"metadata": {"labels": labels}}).to_string();
            self.plane
                .kubectl
                .run(&[&["patch", "--type=merge", "-p", &patch], target].concat())
                .ok();
        };
        for site in SITES {
            if step != Step::RelabelOwners {
                patch(&["namespace", site.namespace], namespace_labels(step));
            }
            for owner in self
                .plan
                .owners
                .iter()
                .filter(|_| step != Step::RelabelNamespaces && site.has_labelled_owners)
            {
                patch(
                    &["-n", site.namespace, &super::twin_name(&self.plan, owner)],
                    owner_labels(step),
                );
            }
        }
    }

    /// Waits until nothing but statuses changes any more, and `sync` has caught up.
    fn finish(&mut self, step: Step) {
        let start = Instant::now();
        let (mut shape, mut since) = (Vec::new(), Instant::now());
        while start.elapsed() < PATIENCE {
            std::thread::sleep(Duration::from_millis(500));
            let now = self.recorder.view(|path, object| {
                let metadata = &object["metadata"];
                let fields = [
                    &metadata["labels"],
                    &metadata["finalizers"],
                    &metadata["generation"],
                ];
                Some(json!([path, fields, pod_template(object)]))
            });
            if now != shape {
                (shape, since) = (now, Instant::now());
            } else if since.elapsed() > QUIET && self.is_synced() {
                return self.record(step, true);
            }
        }
        self.record(step, false);
    }

    fn is_synced(&self) -> bool {
        let dry_run = || process::run(&mut self.command(SYNC, &["sync", "-A", "--dry-run"])).stdout;
        self.settings.is_none() || !dry_run().contains(" would be updated: ")
    }

    fn record(&mut self, step: Step, has_settled: bool) {
        self.operator.wait_until("the operator still runs", || true);
        let objects = self
            .recorder
            .objects()
            .into_values()
            .filter(is_of_trial)
            .collect();
        let mut phase = Phase {
            objects,
            has_settled,
            ..Phase::default()
        };
        self.recorder
            .take_writes()
            .iter()
            .for_each(|write| phase.count(&self.plan, write));
        self.journal.phases.insert(step, phase);
    }

    fn command(&self, account: &str, args: &[&str]) -> Command {
        let mut command = Command::new(self.cli);
        command.args(args).arg("-s").args(&self.settings);
        command
            .arg("--kubeconfig")
            .arg(self.plane.path(&format!("{account}.kubeconfig")));
        command
    }

    fn run(&self, account: &str, args: &[&str]) -> String {
        process::run(&mut self.command(account, args)).ok()
    }
}

const SYNC: &str = "label-consistency-sync";

/// The built-in kinds that operators make, and every custom one.
fn watched_resources(plane: &ControlPlane) -> Vec<(String, String)> {
    let mut watched = [
        resources(
            "v1",
            &[
                "pods",
                "services",
                "configmaps",
                "secrets",
                "serviceaccounts",
                "persistentvolumeclaims",
            ],
        ),
        resources(
            "apps/v1",
            &["deployments", "replicasets", "statefulsets", "daemonsets"],
        ),
        resources("batch/v1", &["jobs", "cronjobs"]),
        resources("autoscaling/v2", &["horizontalpodautoscalers"]),
        resources("policy/v1", &["poddisruptionbudgets"]),
        resources("networking.k8s.io/v1", &["ingresses", "networkpolicies"]),
        resources("rbac.authorization.k8s.io/v1", &["roles", "rolebindings"]),
    ]
    .concat();
    for definition in plane.kubectl.get("default", "customresourcedefinitions") {
        let (spec, version) = (
            &definition["spec"],
            &definition["status"]["storedVersions"][0],
        );
        let [group, version, plural] = [&spec["group"], version, &spec["names"]["plural"]]
            .map(|text| text.as_str().expect("a CRD"));
        watched.push((format!("{group}/{version}"), plural.into()));
    }
    watched
}

/// Not what Kubernetes puts in every namespace.
fn is_of_trial(object: &Value) -> bool {
    let metadata = &object["metadata"];
    SITES
        .iter()
        .any(|site| metadata["namespace"] == site.namespace)
        && !["default", "kube-root-ca.crt"]
            .iter()
            .any(|name| metadata["name"] == *name)
}

fn count_kinds(recorder: &Recorder, namespace: &str) -> BTreeMap<String, usize> {
    let kinds = recorder.view(|_, object| {
        let is_counted = is_of_trial(object) && object["metadata"]["namespace"] == namespace;
        object["kind"]
            .as_str()
            .filter(|_| is_counted)
            .map(str::to_owned)
    });
    let mut counts = BTreeMap::new();
    kinds
        .into_iter()
        .for_each(|kind| *counts.entry(kind).or_default() += 1);
    counts
}
