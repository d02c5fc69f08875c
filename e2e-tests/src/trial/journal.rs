//! What a trial saw.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Plan;
use crate::recorder::Write;

/// In order. The run alone has them all, without the policy's part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
pub enum Step {
    /// The operator makes its first children.
    Start,
    /// The webhook, a backfill, and `sync --watch`.
    Install,
    /// More resources, now behind the webhook.
    Create,
    Rest,
    RelabelNamespaces,
    RelabelOwners,
    /// `cost-center` goes from the owners and the Namespaces.
    DropKey,
    Uninstall,
}

#[derive(Default, Deserialize, Serialize)]
pub struct Journal {
    pub phases: BTreeMap<Step, Phase>,
    /// What `check --cluster -o json` said at rest, with `autoscalerChecks`.
    pub check: Value,
    /// What `sync` printed.
    pub sync_log: String,
}

/// One step. Objects are counted as `namespace/Kind/name`.
#[derive(Default, Deserialize, Serialize)]
pub struct Phase {
    /// As they were at its end.
    pub objects: Vec<Value>,
    pub writes: BTreeMap<String, usize>,
    /// The writes that change more than a status.
    pub edits: BTreeMap<String, usize>,
    pub template_changes: BTreeMap<String, usize>,
    pub deletions: BTreeMap<String, usize>,
    /// Whether the objects' labels, templates and finalizers stopped changing.
    pub has_settled: bool,
}

impl Phase {
    pub fn count(&mut self, plan: &Plan, Write { before, after }: &Write) {
        let Some(object) = after.as_ref().or(before.as_ref()) else {
            return;
        };
        let name = format!(
            "{}/{}",
            object["metadata"]["namespace"].as_str().unwrap_or_default(),
            twin_name(plan, object)
        );
        let add =
            |counts: &mut BTreeMap<String, usize>| *counts.entry(name.clone()).or_default() += 1;
        add(&mut self.writes);
        if before.as_ref().map(without_status) != after.as_ref().map(without_status) {
            add(&mut self.edits);
        }
        match (before, after) {
            (Some(before), Some(after)) if pod_template(before) != pod_template(after) => {
                add(&mut self.template_changes)
            }
            (_, None) => add(&mut self.deletions),
            _ => {}
        }
    }
}

fn without_status(object: &Value) -> Value {
    let mut object = object.clone();
    object["status"].take();
    object["metadata"]["resourceVersion"].take();
    object["metadata"]["managedFields"].take();
    object
}

/// Wherever the kinds in the trials keep one.
pub fn pod_template(object: &Value) -> [&Value; 3] {
    let spec = &object["spec"];
    [&spec["template"], &spec["podSpec"], &spec["jobTargetRef"]]
}

/// `Kind/name`, without the part of the name that differs between runs.
pub fn twin_name(plan: &Plan, object: &Value) -> String {
    let metadata = &object["metadata"];
    let name = metadata["generateName"]
        .as_str()
        .or(metadata["name"].as_str())
        .unwrap_or_default();
    let name = without_uid(name);
    let whole = format!("{}/{name}", object["kind"].as_str().unwrap_or_default());
    plan.random_names
        .iter()
        .find(|start| whole.starts_with(*start))
        .cloned()
        .unwrap_or(whole)
}

/// Operators put uids into the names of Jobs and of files.
pub fn without_uid(text: &str) -> String {
    const LENGTH: usize = 36;
    let is_uid = |text: &str| {
        text.split('-').map(str::len).eq([8, 4, 4, 4, 12])
            && text.chars().all(|c| c == '-' || c.is_ascii_hexdigit())
    };
    let mut parts = (0..text.len()).filter_map(|start| text.get(start..start + LENGTH));
    parts
        .find(|part| is_uid(part))
        .map_or(text.to_owned(), |uid| text.replace(uid, "uid"))
}
