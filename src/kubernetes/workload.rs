//! Where workloads keep their pod template and selector.

use super::kinds::{self, GroupKind};
use super::label_set::Labels;
use super::object::Object;
use super::selector::Selector;

/// Where most custom resources publish their scale selector.
pub const STATUS_SELECTOR: [&str; 2] = ["status", "selector"];
/// A workload that lends its pod template to a custom one.
pub const WORKLOAD_REF: [&str; 2] = ["spec", "workloadRef"];
/// In the pod template's `spec`, and through a list.
pub const CLAIM_OF_VOLUME: [&str; 3] = ["volumes", "persistentVolumeClaim", "claimName"];

/// The path of the pod template's labels. Custom workloads follow the Deployment.
pub fn template_labels_path(kind: GroupKind) -> &'static [&'static str] {
    if kind == kinds::CRON_JOB {
        &[
            "spec",
            "jobTemplate",
            "spec",
            "template",
            "metadata",
            "labels",
        ]
    } else {
        &["spec", "template", "metadata", "labels"]
    }
}

pub fn template_path(kind: GroupKind) -> &'static [&'static str] {
    let labels = template_labels_path(kind);
    &labels[..labels.len() - 2]
}

/// The path of a field in the pod template's `spec`.
pub fn pod_spec_path(kind: GroupKind, field: &[&'static str]) -> Vec<&'static str> {
    [template_path(kind), &["spec"], field].concat()
}

pub fn selector_path(kind: GroupKind) -> &'static [&'static str] {
    if kind == kinds::CRON_JOB {
        &["spec", "jobTemplate", "spec", "selector"]
    } else {
        &["spec", "selector"]
    }
}

/// The labels that the kind's controllers give each Pod, beyond its template's.
pub fn controller_label_keys(kind: GroupKind) -> &'static [&'static str] {
    match kind {
        kinds::DEPLOYMENT => &["pod-template-hash"],
        kinds::STATEFUL_SET => &[
            "controller-revision-hash",
            "statefulset.kubernetes.io/pod-name",
            "apps.kubernetes.io/pod-index",
        ],
        kinds::DAEMON_SET => &["controller-revision-hash", "pod-template-generation"],
        kinds::JOB | kinds::CRON_JOB => &[
            "job-name",
            "controller-uid",
            "batch.kubernetes.io/job-name",
            "batch.kubernetes.io/controller-uid",
        ],
        _ => &[],
    }
}

impl Object<'_> {
    /// The labels that the object's pod template declares.
    pub fn pod_template_labels(&self) -> Labels {
        self.field(template_labels_path(self.group_kind()))
            .and_then(Labels::parse)
            .unwrap_or_default()
    }

    pub(crate) fn spec_selector(&self) -> Option<Selector> {
        Selector::from_json(self.field(selector_path(self.group_kind()))?)
    }
}
