//! Creates Pods as a ReplicaSet's controller would, and times it.

use std::time::{Duration, Instant};

use label_consistency_e2e::control_plane::{ADMIN_TOKEN, ControlPlane};
use label_consistency_e2e::objects::{owned, read, workload};
use label_consistency_e2e::policy_server::agent;
use serde_json::{Value, json};
use ureq::Agent;

const DEPLOYMENTS: usize = 100;
const CONNECTIONS: usize = 8;

pub struct Namespace {
    url: String,
    /// One for each Deployment.
    pods: Vec<String>,
}

pub struct Created {
    pub time: Duration,
    pub is_labelled: bool,
}

impl Namespace {
    pub fn create(plane: &ControlPlane, name: &str) -> Self {
        plane.kubectl.create_namespace(name);
        let names = Vec::from_iter((0..DEPLOYMENTS).map(|index| format!("app-{index}")));
        let deployment = |app: &String| workload("Deployment", name, app, json!({"team": "cart"}));
        let deployments = plane
            .kubectl
            .apply(&Vec::from_iter(names.iter().map(deployment)));
        let replica_set =
            |(app, owner): (&String, _)| owned(workload("ReplicaSet", name, app, json!({})), owner);
        let replica_sets = plane.kubectl.apply(&Vec::from_iter(
            names.iter().zip(&deployments).map(replica_set),
        ));

        let spec = read("e2e-tests/captured/pod.json").remove(0)["spec"].take();
        let pod = |owner: &Value| {
            let metadata =
                json!({"generateName": "pod-", "labels": {"app": owner["metadata"]["name"]}});
            owned(
                json!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}),
                owner,
            )
            .to_string()
        };
        let url = format!(
            "https://localhost:{}/api/v1/namespaces/{name}/pods",
            plane.port
        );
        Self {
            url,
            pods: replica_sets.iter().map(pod).collect(),
        }
    }

    /// Ten in a row belong to one Deployment, as when it scales up.
    pub fn create_pod(&self, agent: &Agent, index: usize) -> Created {
        let request = agent
            .post(&self.url)
            .header("authorization", format!("Bearer {ADMIN_TOKEN}"));
        let start = Instant::now();
        let response = request
            .content_type("application/json")
            .send(&self.pods[index / 10 % DEPLOYMENTS]);
        let text = response
            .expect("an answer")
            .body_mut()
            .read_to_string()
            .expect("text");
        let time = start.elapsed();
        let stored: Value = serde_json::from_str(&text).expect("JSON");
        Created {
            time,
            is_labelled: stored["metadata"]["labels"]["team"] == "cart",
        }
    }

    /// How long it takes, and how many are labelled.
    pub fn create_at_once(&self, count: usize) -> (Duration, usize) {
        let start = Instant::now();
        let labelled = std::thread::scope(|scope| {
            let client = |first: usize| {
                let agent = agent();
                let indexes = (first..count).step_by(CONNECTIONS);
                indexes
                    .filter(|index| self.create_pod(&agent, *index).is_labelled)
                    .count()
            };
            let threads =
                Vec::from_iter((0..CONNECTIONS).map(|first| scope.spawn(move || client(first))));
            threads
                .into_iter()
                .map(|thread| thread.join().expect("no panic"))
                .sum()
        });
        (start.elapsed(), labelled)
    }
}
