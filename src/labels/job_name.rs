//! Kubernetes gives a Job its template's labels, generated ones included, only while it has none of
//! its own. Any change at admission ends that, and `-l job-name=…` would no longer find the Job.

use super::outcome::Outcome;
use crate::kubernetes::operation::{Operation, Request};
use crate::kubernetes::{kinds, syntax};

const KEYS: [&str; 2] = ["job-name", "batch.kubernetes.io/job-name"];

const NO_NAME_YET: &str = "with `generateName` it has no name yet, so labelling it now would cost it `job-name`; `sync` labels it later";

pub fn keep(request: Request, outcome: &mut Outcome) {
    let job = request.object;
    if job.group_kind() != kinds::JOB
        || !matches!(request.operation, Operation::Create)
        || outcome.changes.is_empty()
    {
        return;
    }
    // The API server has already filled in the labels that the template declares.
    let has_own_labels = !job.labels.is_empty() && job.labels != job.pod_template_labels();
    let stays_unlabelled = job.labels.edited(&outcome.changes.labels).is_empty();
    let has_manual_selector = job
        .field(&["spec", "manualSelector"])
        .is_some_and(|raw| raw.get() == "true");
    if has_own_labels || stays_unlabelled || has_manual_selector {
        return;
    }
    if job.name.is_empty() {
        // A Job's template is immutable, so now is the only time to write it.
        let pod_template = std::mem::take(&mut outcome.changes.pod_template);
        outcome.leave_alone(NO_NAME_YET);
        outcome.changes.pod_template = if job.labels.is_empty() {
            pod_template
        } else {
            Default::default()
        };
    } else if syntax::is_value(&job.name) {
        let missing = KEYS.into_iter().filter(|key| !job.labels.contains_key(key));
        outcome
            .changes
            .labels
            .extend(missing.map(|key| (key.to_owned(), Some(job.name.clone()))));
    }
}
