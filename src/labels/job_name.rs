//! Kubernetes gives a Job its template's labels, generated ones included, only while it has none of
//! its own. Any change at admission ends that, and `-l job-name=…` would no longer find the Job.

use super::harm;
use crate::decision::Decision;
use crate::kubernetes::{kinds, label};
use crate::review::{Operation, Review};

const KEYS: [&str; 2] = ["job-name", "batch.kubernetes.io/job-name"];

const NO_NAME_YET: &str =
    "with `generateName` it has no name yet, so labelling it now would cost it `job-name`; `sync` labels it later";

pub fn keep(review: Review, decision: &mut Decision) {
    let job = review.object;
    if job.group_kind() != kinds::JOB || !matches!(review.operation, Operation::Create) || decision.changes.is_empty() {
        return;
    }
    // The API server has already filled in the labels that the template declares.
    let has_own_labels = !job.labels.is_empty() && job.labels != job.pod_template_labels();
    let stays_unlabelled = job.labels.edited(&decision.changes.labels).is_empty();
    let has_manual_selector = job.field(&["spec", "manualSelector"]).is_some_and(|raw| raw.get() == "true");
    if has_own_labels || stays_unlabelled || has_manual_selector {
        return;
    }
    if job.name.is_empty() {
        // A Job's template is immutable, so now is the only time to write it.
        let pod_template = std::mem::take(&mut decision.changes.pod_template);
        harm::leave_alone(decision, NO_NAME_YET.into());
        decision.changes.pod_template = if job.labels.is_empty() { pod_template } else { Default::default() };
    } else if label::is_value(&job.name) {
        let missing = KEYS.into_iter().filter(|key| !job.labels.contains_key(key));
        decision.changes.labels.extend(missing.map(|key| (key.to_owned(), Some(job.name.clone()))));
    }
}
