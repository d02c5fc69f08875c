//! The benchmark's cluster: apps whose Pods are as large as a real one.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use label_consistency_e2e::control_plane::ControlPlane;
use label_consistency_e2e::objects::{object, owned, read, workload};
use label_consistency_e2e::policy_server::agent;
use label_consistency_e2e::process::{Process, free_port};
use label_consistency_e2e::rest::{Rest, path};
use serde_json::{Value, json};

const NAMESPACES: usize = 100;

pub struct Cluster {
    pub rest: Rest,
    plane: ControlPlane,
    cli: PathBuf,
    pod: Value,
}

pub struct App {
    pub deployment: Value,
    /// The API paths of its ReplicaSet and its Pods.
    children: Vec<String>,
}

impl Cluster {
    pub fn start(cli: &Path) -> Self {
        let plane = ControlPlane::without_controllers();
        plane.kubectl.create_namespace("sync");
        for command in [
            "create serviceaccount sync -n sync",
            "create clusterrolebinding sync --clusterrole=cluster-admin --serviceaccount=sync:sync",
        ] {
            plane.kubectl.run(&Vec::from_iter(command.split(' '))).ok();
        }
        let pod = read("e2e-tests/captured/pod.json").remove(0);
        Self {
            rest: Rest::new(&plane),
            plane,
            cli: cli.into(),
            pod,
        }
    }

    pub fn create_app(&self, namespace: &str, name: &str, pods: usize) -> App {
        self.plane.kubectl.create_namespace(namespace);
        self.create_with(&self.rest, namespace, name, pods)
    }

    pub fn create_apps(&self, count: usize, pods: usize) {
        let namespace = |index: usize| format!("team-{}", index % NAMESPACES);
        for index in 0..NAMESPACES {
            self.rest.create(&object(
                "Namespace",
                "",
                &namespace(index),
                json!({}),
                Value::Null,
            ));
        }
        self.rest
            .in_parallel(&Vec::from_iter(0..count), |rest, index| {
                self.create_with(rest, &namespace(*index), &format!("app-{index}"), pods);
            });
    }

    fn create_with(&self, rest: &Rest, namespace: &str, name: &str, pods: usize) -> App {
        let of_kind = |kind, labels| {
            let mut workload = workload(kind, namespace, name, labels);
            workload["spec"]["template"]["spec"] = self.pod["spec"].clone();
            workload
        };
        let deployment = rest.create(&of_kind(
            "Deployment",
            json!({"team": "cart", "cost-center": "cc-1"}),
        ));
        let set = rest.create(&owned(of_kind("ReplicaSet", json!({})), &deployment));
        let mut children = vec![path(&set)];
        for index in 0..pods {
            let labels = self.pod["metadata"]["labels"].clone();
            let pod = object(
                "Pod",
                namespace,
                &format!("{name}-{index}"),
                labels,
                self.pod["spec"].clone(),
            );
            children.push(path(&rest.create(&owned(pod, &set))));
        }
        App {
            deployment,
            children,
        }
    }

    /// Returns once it has nothing left to do.
    pub fn start_at_rest(&self, flags: &[&str]) -> Process {
        let settings = json!({"rules": [{"labels": ["team", "cost-center"], "track": true}]});
        let address = format!("127.0.0.1:{}", free_port());
        let mut command = Command::new(&self.cli);
        command
            .args(["sync", "-A", "--watch", "--listen", &address])
            .args(flags);
        command
            .arg("-s")
            .arg(self.plane.write("settings.json", &settings.to_string()));
        command
            .arg("--kubeconfig")
            .arg(self.plane.kubeconfig_of("sync", "sync"));
        let sync = Process::start(&mut command, &self.plane.path("sync.log"));
        let metrics = || {
            agent()
                .get(format!("http://{address}/metrics"))
                .call()?
                .body_mut()
                .read_to_string()
        };
        let mut last = String::new();
        loop {
            std::thread::sleep(Duration::from_secs(2));
            let now = metrics().expect("metrics");
            if now == last && now.contains("_active 1\n") && now.contains("_queue_depth 0\n") {
                return sync;
            }
            last = now;
        }
    }

    /// The two that `sync` sends for each child.
    pub fn send_only_patches(&self, app: &App, team: &str) {
        self.rest.in_parallel(&app.children, |rest, path| {
            let url = format!("{path}?fieldManager=bare");
            let mut stored = rest.ok(
                "PATCH",
                &url,
                &json!({"metadata": {"labels": {"team": team}}}),
            );
            let mut managers = stored["metadata"]["managedFields"].take();
            managers
                .as_array_mut()
                .expect("a list")
                .retain(|entry| entry["manager"] != "bare");
            let (status, text) = rest.send(
                "PATCH",
                &url,
                &json!({"metadata": {"managedFields": managers}}),
            );
            assert_eq!(status, 200, "{text}");
        });
    }

    /// Those of `sync` since the API server started, without watches. It is the only ServiceAccount.
    pub fn requests(&self) -> u64 {
        let (_, metrics) = self.rest.send("GET", "/metrics", &Value::Null);
        let start = r#"apiserver_flowcontrol_request_execution_seconds_count{flow_schema="service-accounts","#;
        let line = metrics
            .lines()
            .find(|line| line.starts_with(start) && line.contains(r#"type="regular""#));
        line.and_then(|line| line.rsplit(' ').next()?.parse().ok())
            .expect("a count")
    }
}
