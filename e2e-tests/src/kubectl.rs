//! kubectl, as a test's way into its cluster.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;

use serde_json::{Value, json};

use crate::process::{self, Output};

pub struct Kubectl {
    kubeconfig: PathBuf,
}

/// A Kubernetes program, from `KUBEBUILDER_ASSETS`.
pub fn asset(program: &str) -> PathBuf {
    let folder = std::env::var_os("KUBEBUILDER_ASSETS")
        .expect("KUBEBUILDER_ASSETS is not set; run this test through make");
    PathBuf::from(folder).join(program)
}

impl Kubectl {
    pub fn new(kubeconfig: PathBuf) -> Self {
        Self { kubeconfig }
    }

    pub fn run(&self, args: &[&str]) -> Output {
        self.feed(args, "")
    }

    pub fn feed(&self, args: &[&str], input: &str) -> Output {
        let mut command = Command::new(asset("kubectl"));
        command
            .arg("--kubeconfig")
            .arg(&self.kubeconfig)
            .arg("--cache-dir")
            .arg(self.kubeconfig.with_file_name("cache"));
        process::run_with_input(command.args(args), input)
    }

    /// A server-side apply that has to succeed. Returns the objects as they are stored.
    #[track_caller]
    pub fn apply(&self, objects: &[Value]) -> Vec<Value> {
        let list = json!({"apiVersion": "v1", "kind": "List", "items": objects});
        items(
            &self
                .feed(
                    &["apply", "--server-side", "-o", "json", "-f", "-"],
                    &list.to_string(),
                )
                .ok(),
        )
    }

    pub fn create_namespace(&self, name: &str) {
        self.run(&["create", "namespace", name]).ok();
    }

    #[track_caller]
    pub fn get(&self, namespace: &str, what: &str) -> Vec<Value> {
        items(
            &self
                .run(&[
                    "get",
                    "-n",
                    namespace,
                    what,
                    "-o",
                    "json",
                    "--show-managed-fields",
                ])
                .ok(),
        )
    }

    #[track_caller]
    pub fn label(&self, namespace: &str, what: &str, change: &str) {
        let all = if what.contains('/') {
            "--all=false"
        } else {
            "--all"
        };
        self.run(&["label", "--overwrite", "-n", namespace, what, all, change])
            .ok();
    }

    /// One label of each object; empty where it is missing.
    #[track_caller]
    pub fn values(&self, namespace: &str, what: &str, key: &str) -> Vec<String> {
        self.get(namespace, what)
            .iter()
            .map(|object| {
                object["metadata"]["labels"][key]
                    .as_str()
                    .unwrap_or_default()
                    .into()
            })
            .collect()
    }

    /// A field of each object's metadata, by kind and name.
    #[track_caller]
    pub fn metadata(&self, namespace: &str, what: &str, field: &str) -> BTreeMap<String, Value> {
        let entry = |object: &Value| {
            (
                format!(
                    "{}/{}",
                    text(&object["kind"]),
                    text(&object["metadata"]["name"])
                ),
                object["metadata"][field].clone(),
            )
        };
        self.get(namespace, what).iter().map(entry).collect()
    }

    /// Waits until there are `count` objects and the controllers have stopped writing them.
    #[track_caller]
    pub fn settle(&self, namespace: &str, what: &str, count: usize) -> BTreeMap<String, Value> {
        let mut versions = BTreeMap::new();
        process::eventually(
            &format!("{count} of {what} in {namespace} are at rest"),
            || {
                std::thread::sleep(std::time::Duration::from_millis(700));
                let earlier = std::mem::replace(
                    &mut versions,
                    self.metadata(namespace, what, "resourceVersion"),
                );
                versions.len() == count && versions == earlier
            },
        );
        versions
    }
}

fn items(json: &str) -> Vec<Value> {
    let value: Value = serde_json::from_str(json).expect("kubectl prints JSON");
    value["items"]
        .as_array()
        .cloned()
        .unwrap_or_else(|| vec![value])
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
