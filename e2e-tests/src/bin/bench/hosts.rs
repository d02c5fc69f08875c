//! The two hosts that the benchmark can run under.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use label_consistency_e2e::control_plane::ControlPlane;
use label_consistency_e2e::fake_cluster::FakeCluster;
use label_consistency_e2e::module::{Module, payload};
use label_consistency_e2e::objects::api_version;
use label_consistency_e2e::outcome::Outcome;
use label_consistency_e2e::policy_server::{PolicyServer, agent, post};
use label_consistency_e2e::request;
use serde_json::{Value, json};
use ureq::Agent;

use crate::workloads::{CROWDED, Policies, SHOP};

pub type Call<'a> = Box<dyn Fn() -> Result<()> + 'a>;

pub trait Host: Sync {
    fn outcome(&self, policy: &str, request: &Value) -> Result<Outcome>;

    /// A call with nothing left to do but send the request.
    fn prepare<'a>(&'a self, policy: &str, request: &Value) -> Call<'a>;

    /// The minor page faults of the host's process so far, where Linux tells.
    fn page_faults(&self) -> Option<u64>;
}

fn page_faults_of(process: u32) -> Option<u64> {
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    stat.rsplit_once(')')?
        .1
        .split_whitespace()
        .nth(7)?
        .parse()
        .ok()
}

pub struct Server {
    server: PolicyServer,
    _plane: ControlPlane,
}

impl Server {
    pub fn start(policies: &Policies, objects: &[Value]) -> Self {
        let plane = ControlPlane::without_controllers();
        plane.install(&["Widget"]);
        [SHOP, CROWDED]
            .into_iter()
            .for_each(|namespace| plane.kubectl.create_namespace(namespace));
        // Owners name each other by uid, and a reference without one is refused.
        let mut stored = BTreeMap::new();
        for chunk in objects.chunk_by(|a, b| a["kind"] == b["kind"]) {
            let mut chunk = chunk.to_vec();
            for reference in chunk
                .iter_mut()
                .filter_map(|object| object.pointer_mut("/metadata/ownerReferences/0"))
            {
                reference["uid"] = Value::clone(&stored[&reference["kind"].to_string()]);
            }
            let first = plane.kubectl.apply(&chunk).remove(0);
            stored.insert(first["kind"].to_string(), first["metadata"]["uid"].clone());
        }
        let kinds = [
            "Namespace",
            "Widget",
            "Deployment",
            "ReplicaSet",
            "StatefulSet",
            "DaemonSet",
            "Job",
            "CronJob",
            "HorizontalPodAutoscaler",
            "VerticalPodAutoscaler",
        ];
        let grants = kinds.map(|kind| json!({"apiVersion": api_version(kind), "kind": kind}));
        let entries = policies.iter().map(|(name, policy)| {
            let module = plane.path(&format!("{name}.wasm"));
            std::fs::write(&module, annotated(&policy.module)).expect("a temporary file");
            let module = format!("file://{}", module.display());
            let entry = json!({"module": module, "settings": policy.settings, "allowedToMutate": true, "contextAwareResources": grants, "hostCapabilities": ["*"], "timeoutEvalSeconds": 10});
            (*name, entry)
        });
        Self {
            server: PolicyServer::start(
                &plane,
                &plane.path("admin.kubeconfig"),
                &entries.collect::<Value>().to_string(),
                &[],
            ),
            _plane: plane,
        }
    }
}

/// With the least metadata that policy-server takes, in a custom section, so that kwctl is not needed.
fn annotated(module: &Path) -> Vec<u8> {
    let (name, metadata) = (
        b"io.kubewarden.metadata",
        br#"{"protocolVersion":"v1","rules":[],"mutating":true}"#,
    );
    let header = [0, (1 + name.len() + metadata.len()) as u8, name.len() as u8];
    [
        &std::fs::read(module).expect("a built module")[..],
        &header,
        name,
        metadata,
    ]
    .concat()
}

impl Host for Server {
    fn page_faults(&self) -> Option<u64> {
        page_faults_of(self.server.process.id())
    }

    fn outcome(&self, policy: &str, request: &Value) -> Result<Outcome> {
        self.server.ask("validate", policy, request)
    }

    fn prepare<'a>(&'a self, policy: &str, request: &Value) -> Call<'a> {
        thread_local!(static CONNECTION: Agent = agent());
        let (url, body) = (
            self.server.url("validate", policy),
            request::review(request).to_string(),
        );
        Box::new(move || {
            CONNECTION
                .with(|agent| post(agent, &url, body.as_bytes()))
                .map(drop)
        })
    }
}

pub struct Embedded {
    policies: BTreeMap<&'static str, (Arc<Module>, Value)>,
    clusters: BTreeMap<&'static str, Arc<FakeCluster>>,
}

impl Embedded {
    pub fn load(policies: &Policies, objects: &[Value]) -> Result<Self> {
        let (mut modules, mut loaded) = (BTreeMap::new(), BTreeMap::new());
        for (name, policy) in policies {
            if !modules.contains_key(&policy.module) {
                modules.insert(&policy.module, Arc::new(Module::load(&policy.module)?));
            }
            loaded.insert(
                *name,
                (modules[&policy.module].clone(), policy.settings.clone()),
            );
        }
        // The fake cluster searches all that it has.
        let of = |namespace| {
            Arc::new(FakeCluster::of(
                objects
                    .iter()
                    .filter(|object| object["metadata"]["namespace"] == namespace)
                    .cloned()
                    .collect(),
            ))
        };
        Ok(Self {
            policies: loaded,
            clusters: [SHOP, CROWDED]
                .map(|namespace| (namespace, of(namespace)))
                .into(),
        })
    }

    fn cluster(&self, request: &Value) -> &Arc<FakeCluster> {
        &self.clusters[request["namespace"].as_str().unwrap_or_default()]
    }
}

impl Host for Embedded {
    fn page_faults(&self) -> Option<u64> {
        page_faults_of(std::process::id())
    }

    fn outcome(&self, policy: &str, request: &Value) -> Result<Outcome> {
        let (module, settings) = &self.policies[policy];
        Outcome::of_module(
            request,
            &module
                .validate(request, settings, self.cluster(request))?
                .text,
        )
    }

    fn prepare<'a>(&'a self, policy: &str, request: &Value) -> Call<'a> {
        let ((module, settings), cluster) = (&self.policies[policy], self.cluster(request));
        let payload = payload(request, settings);
        Box::new(move || module.call("validate", &payload, cluster).map(drop))
    }
}
