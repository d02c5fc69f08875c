//! Watches kinds of objects, and keeps every write that the API server stores.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::sync::{Arc, Mutex, MutexGuard};

use serde_json::Value;
use ureq::Agent;

use crate::control_plane::{ADMIN_TOKEN, ControlPlane};
use crate::policy_server::agent;
use crate::process::eventually;

#[derive(Clone)]
pub struct Recorder {
    url: String,
    agent: Agent,
    log: Arc<Mutex<Log>>,
}

#[derive(Default)]
struct Log {
    /// By API path.
    objects: BTreeMap<String, Value>,
    writes: Vec<Write>,
}

/// `before` is absent for a creation, and `after` for a deletion.
pub struct Write {
    pub before: Option<Value>,
    pub after: Option<Value>,
}

impl Recorder {
    /// `resources` are pairs of an API version and a plural.
    pub fn start(plane: &ControlPlane, resources: &[(String, String)]) -> Self {
        let recorder = Self {
            url: format!("https://localhost:{}", plane.port),
            agent: agent(),
            log: Arc::default(),
        };
        for (api_version, plural) in resources {
            let root = if api_version.contains('/') {
                "apis"
            } else {
                "api"
            };
            let prefix = format!("/{root}/{api_version}");
            let url = format!(
                "{}{prefix}/{plural}?watch=true&resourceVersion=0",
                recorder.url
            );
            let watch = || {
                recorder
                    .agent
                    .get(&url)
                    .header("authorization", format!("Bearer {ADMIN_TOKEN}"))
                    .call()
            };
            let mut response = None;
            // A new CRD's watches are refused until its cache has filled.
            eventually(&format!("{plural} can be watched"), || {
                response = watch().ok().filter(|response| response.status() == 200);
                response.is_some()
            });
            let response = response.expect("a watch");
            let (recorder, events) = (
                recorder.clone(),
                BufReader::new(response.into_body().into_reader()),
            );
            let plural = plural.clone();
            std::thread::spawn(move || {
                for line in events.lines().map_while(Result::ok) {
                    recorder.record(
                        &prefix,
                        &plural,
                        serde_json::from_str(&line).expect("a watch event"),
                    );
                }
            });
        }
        recorder
    }

    fn record(&self, prefix: &str, plural: &str, mut event: Value) {
        let object = event["object"].take();
        let mut log = self.log();
        // This poisons the lock, so the test that reads the log fails too.
        assert_ne!(
            event["type"], "ERROR",
            "the watch of {plural} broke: {object}"
        );
        let [namespace, name] = ["namespace", "name"]
            .map(|field| object["metadata"][field].as_str().unwrap_or_default());
        let path = format!("{prefix}/namespaces/{namespace}/{plural}/{name}");
        let write = if event["type"] == "DELETED" {
            Write {
                before: log.objects.remove(&path),
                after: None,
            }
        } else {
            Write {
                before: log.objects.insert(path, object.clone()),
                after: Some(object),
            }
        };
        log.writes.push(write);
    }

    /// The objects as they are now, by API path.
    pub fn objects(&self) -> BTreeMap<String, Value> {
        self.log().objects.clone()
    }

    /// What `view` makes of each object, without copying any.
    pub fn view<T>(&self, view: impl Fn(&str, &Value) -> Option<T>) -> Vec<T> {
        self.log()
            .objects
            .iter()
            .filter_map(|(path, object)| view(path, object))
            .collect()
    }

    /// The writes since the last call.
    pub fn take_writes(&self) -> Vec<Write> {
        std::mem::take(&mut self.log().writes)
    }

    /// A merge patch that may fail, as when the object has gone.
    pub fn try_patch(&self, path: &str, patch: &Value) {
        let request = self
            .agent
            .patch(format!("{}{path}?fieldManager=stand-in", self.url));
        let request = request.header("authorization", format!("Bearer {ADMIN_TOKEN}"));
        if let Ok(mut response) = request
            .content_type("application/merge-patch+json")
            .send(patch.to_string())
        {
            let _read_so_that_the_connection_is_reused = response.body_mut().read_to_vec();
        }
    }

    fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().expect("no thread panics while it records")
    }
}

/// Pairs for [`Recorder::start`].
pub fn resources(api_version: &str, plurals: &[&str]) -> Vec<(String, String)> {
    plurals
        .iter()
        .map(|plural| (api_version.into(), (*plural).into()))
        .collect()
}
