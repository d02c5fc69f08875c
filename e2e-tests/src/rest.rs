//! Requests to the API server as its administrator, for when kubectl is too slow or asks too much.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use ureq::Agent;
use ureq::http::Request;

use crate::control_plane::{ADMIN_TOKEN, ControlPlane};
use crate::policy_server::agent;

pub const CONNECTIONS: usize = 8;

pub struct Rest {
    port: u16,
    agent: Agent,
}

impl Rest {
    pub fn new(plane: &ControlPlane) -> Self {
        Self {
            port: plane.port,
            agent: agent(),
        }
    }

    /// The status and the body. `body` is a merge patch for PATCH.
    pub fn send(&self, method: &str, path: &str, body: &Value) -> (u16, String) {
        let content_type = if method == "PATCH" {
            "application/merge-patch+json"
        } else {
            "application/json"
        };
        let request = Request::builder()
            .method(method)
            .uri(format!("https://localhost:{}{path}", self.port))
            .header("authorization", format!("Bearer {ADMIN_TOKEN}"))
            .header("content-type", content_type)
            .body(if body.is_null() {
                String::new()
            } else {
                body.to_string()
            });
        let mut response = self
            .agent
            .run(request.expect("a request"))
            .expect("an answer");
        let text = response
            .body_mut()
            .with_config()
            .limit(u64::MAX)
            .read_to_string();
        (response.status().as_u16(), text.expect("text"))
    }

    #[track_caller]
    pub fn ok(&self, method: &str, path: &str, body: &Value) -> Value {
        let (status, text) = self.send(method, path, body);
        assert!(status < 300, "{method} {path}: {text}");
        serde_json::from_str(&text).expect("JSON")
    }

    /// `None` if it does not exist.
    pub fn get(&self, path: &str) -> Option<Value> {
        let (status, text) = self.send("GET", path, &Value::Null);
        (status == 200).then(|| serde_json::from_str(&text).expect("JSON"))
    }

    #[track_caller]
    pub fn create(&self, object: &Value) -> Value {
        self.ok("POST", &collection(object), object)
    }

    /// `None` removes the label.
    #[track_caller]
    pub fn label(&self, object: &Value, key: &str, value: Option<&str>) {
        self.ok(
            "PATCH",
            &path(object),
            &json!({"metadata": {"labels": {key: value}}}),
        );
    }

    /// Calls `work` for each item, on several connections.
    pub fn in_parallel<T: Sync>(&self, items: &[T], work: impl Fn(&Self, &T) + Sync) {
        std::thread::scope(|scope| {
            for first in 0..CONNECTIONS {
                let (rest, work) = (
                    Self {
                        port: self.port,
                        agent: agent(),
                    },
                    &work,
                );
                let share = items.iter().skip(first).step_by(CONNECTIONS);
                scope.spawn(move || share.for_each(|item| work(&rest, item)));
            }
        });
    }

    /// How many requests the API server has answered since it started, by verb and resource, such
    /// as `LIST pods`. A watch counts when it ends.
    pub fn request_counts(&self) -> BTreeMap<String, u64> {
        let (_, text) = self.send("GET", "/metrics", &Value::Null);
        let mut counts = BTreeMap::new();
        for line in text
            .lines()
            .filter(|line| line.starts_with("apiserver_request_total{"))
        {
            let label = |name: &str| {
                let (_, rest) = line.split_once(&format!(",{name}=\"")).expect("a label");
                rest.split('"').next().unwrap_or_default()
            };
            let count: u64 = line
                .rsplit(' ')
                .next()
                .and_then(|it| it.parse().ok())
                .expect("a count");
            *counts
                .entry(format!("{} {}", label("verb"), label("resource")))
                .or_default() += count;
        }
        counts
    }

    /// Those that have been answered since `before`.
    pub fn requests_since(&self, before: &BTreeMap<String, u64>) -> BTreeMap<String, u64> {
        let mut counts = self.request_counts();
        counts.retain(|name, count| {
            *count -= before.get(name).unwrap_or(&0);
            *count > 0
        });
        counts
    }
}

/// For a kind whose plural only adds an `s`.
pub fn collection(object: &Value) -> String {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let (api_version, namespace) = (
        text(&object["apiVersion"]),
        text(&object["metadata"]["namespace"]),
    );
    let root = if api_version.contains('/') {
        "apis"
    } else {
        "api"
    };
    let scope = if namespace.is_empty() {
        String::new()
    } else {
        format!("/namespaces/{namespace}")
    };
    format!(
        "/{root}/{api_version}{scope}/{}s",
        text(&object["kind"]).to_lowercase()
    )
}

pub fn path(object: &Value) -> String {
    format!(
        "{}/{}",
        collection(object),
        object["metadata"]["name"].as_str().unwrap_or_default()
    )
}
