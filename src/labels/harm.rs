//! Objects that a label would harm. They are left alone, and their children are labelled all the same.

use super::Status;
use crate::changes::Changes;
use crate::decision::Decision;
use crate::json;
use crate::kubernetes::kinds;
use crate::kubernetes::object::{Object, Shared};
use crate::review::Review;
use crate::settings::leave_alone::LeaveAlone;

const RESTARTS_PODS: &str = "its operator copies its labels into a pod template, so labelling it would restart Pods; \
    name its kind in `to` to label it all the same";

/// What `decide` gives, unless that would do harm.
pub fn avoid(review: Review, decide: fn(Review) -> Decision) -> Decision {
    if belongs_to_helm_or_kubernetes(review.object) {
        return Decision::default();
    }
    if review.settings.labels_restart_pods(review.object.group_kind()) {
        let mut decision = decide(Review { needs_naming: true, ..review });
        if review.explains && inconsistent_keys(&decide(review)).ne(inconsistent_keys(&decision)) {
            decision.left_alone = Some(RESTARTS_PODS.into());
        }
        return decision;
    }
    let Some((entry, controller)) = find_entry(review) else { return decide(review) };
    let mut decision = decide(Review { explains: true, ..review });
    if !is_tolerated(&decision, entry, controller.as_deref()) {
        leave_alone(&mut decision, entry.because.clone());
    }
    decision
}

pub fn leave_alone(decision: &mut Decision, reason: String) {
    decision.changes = Changes::default();
    decision.findings.clear();
    decision.labels.retain(|_, status| *status != Status::Inconsistent);
    decision.left_alone = Some(reason);
}

/// Helm takes a stored release's labels for the release's own, and a token is a credential that
/// Kubernetes manages. Metadata alone has to tell, since the CLI reads no more of a Secret.
fn belongs_to_helm_or_kubernetes(object: &Object) -> bool {
    let is_release = || object.name.starts_with("sh.helm.release.v1.");
    match object.group_kind() {
        kinds::CONFIG_MAP => is_release(),
        kinds::SECRET => {
            let secret_type: String = object.field(&["type"]).and_then(json::parse).unwrap_or_default();
            is_release()
                || object.annotation("kubernetes.io/service-account.name").is_some()
                || ["helm.sh/release.v1", "kubernetes.io/service-account-token"].contains(&secret_type.as_str())
        }
        _ => false,
    }
}

/// The `leaveAlone` entry that holds, with the controller if the entry needed it and it was read.
fn find_entry(review: Review<'_>) -> Option<(&LeaveAlone, Option<Shared>)> {
    let reference = review.object.controller()?;
    // An operator's fresh copy lacks what others added, such as a finalizer.
    let versions: Vec<&Object> = review.old().into_iter().chain([review.object]).collect();
    review.settings.leave_alone(reference.group_kind()).find_map(|entry| {
        if !versions.iter().any(|object| entry.covers(object, &reference.reference.name)) {
            return None;
        }
        let controller = entry.reads_controller().then(|| review.reader.owner(reference).ok()).flatten();
        // An unread controller might meet the conditions.
        controller.as_deref().is_none_or(|controller| entry.holds_under(controller)).then_some((entry, controller))
    })
}

/// Whether the controller has told its operator to ignore every key at stake.
fn is_tolerated(decision: &Decision, entry: &LeaveAlone, controller: Option<&Object>) -> bool {
    let (labels, annotations) = controller.map(|controller| entry.ignored_keys(controller)).unwrap_or_default();
    decision.changes.labels.keys().chain(inconsistent_keys(decision)).all(|key| labels.contains(key))
        && decision.changes.annotations.keys().all(|key| annotations.contains(key))
}

fn inconsistent_keys(decision: &Decision) -> impl Iterator<Item = &String> {
    decision.labels.iter().filter(|(_, status)| **status == Status::Inconsistent).map(|(key, _)| key)
}
