//! Objects that a label would harm. They are left alone, and their children are labelled all the same.

use super::gather::Applicable;
use super::outcome::Outcome;
use crate::json;
use crate::kubernetes::object::{Object, Shared};
use crate::kubernetes::{kinds, well_known};
use crate::review::{Detail, Review};
use crate::settings::leave_alone::LeaveAlone;

const RESTARTS_PODS: &str = "its operator copies its labels into a pod template, so labelling it would restart Pods; \
    name its kind in `to` to label it all the same";

/// What `decide` gives, unless that would do harm.
pub fn avoid(review: Review, decide: fn(Review, Applicable) -> Outcome) -> Outcome {
    let object = review.request.object;
    if belongs_to_helm_or_kubernetes(object) {
        return Outcome::default();
    }
    if review.settings.labels_restart_pods(object.group_kind()) {
        let mut outcome = decide(review, Applicable::NamingTheKind);
        let is_withheld = || {
            decide(review, Applicable::All)
                .inconsistent_keys()
                .ne(outcome.inconsistent_keys())
        };
        if review.detail >= Detail::Statuses && is_withheld() {
            outcome.left_alone = Some(RESTARTS_PODS.into());
        }
        return outcome;
    }
    let Some((entry, controller)) = find_entry(review) else {
        return decide(review, Applicable::All);
    };
    // The statuses tell which keys are at stake where a rule only warns or rejects.
    let detail = review.detail.max(Detail::Statuses);
    let mut outcome = decide(Review { detail, ..review }, Applicable::All);
    if !is_tolerated(&outcome, entry, controller.as_deref()) {
        outcome.leave_alone(&entry.because);
    }
    outcome
}

/// Helm takes a stored release's labels for the release's own, and a token is a credential that
/// Kubernetes manages. Metadata alone has to tell, since the CLI reads no more of a Secret.
fn belongs_to_helm_or_kubernetes(object: &Object) -> bool {
    let is_release = || object.name.starts_with("sh.helm.release.v1.");
    match object.group_kind() {
        kinds::CONFIG_MAP => is_release(),
        kinds::SECRET => {
            let secret_type: String = object
                .field(&["type"])
                .and_then(json::parse)
                .unwrap_or_default();
            is_release()
                || object
                    .annotation(well_known::SERVICE_ACCOUNT_NAME)
                    .is_some()
                || ["helm.sh/release.v1", "kubernetes.io/service-account-token"]
                    .contains(&secret_type.as_str())
        }
        _ => false,
    }
}

/// The `leaveAlone` entry that holds, with the controller if the entry needed it and it was read.
fn find_entry(review: Review<'_>) -> Option<(&LeaveAlone, Option<Shared>)> {
    let reference = review.request.object.controller()?;
    // An operator's fresh copy lacks what others added, such as a finalizer.
    let versions: Vec<&Object> = review
        .request
        .old_object()
        .into_iter()
        .chain([review.request.object])
        .collect();
    review
        .settings
        .leave_alone(reference.group_kind())
        .find_map(|entry| {
            if !versions
                .iter()
                .any(|object| entry.covers(object, &reference.reference.name))
            {
                return None;
            }
            let controller = entry
                .reads_controller()
                .then(|| review.reader.owner(reference).ok())
                .flatten();
            // An unread controller might meet the conditions.
            controller
                .as_deref()
                .is_none_or(|controller| entry.holds_under(controller))
                .then_some((entry, controller))
        })
}

/// Whether the controller has told its operator to ignore every key at stake.
fn is_tolerated(outcome: &Outcome, entry: &LeaveAlone, controller: Option<&Object>) -> bool {
    let (labels, annotations) = controller
        .map(|controller| entry.ignored_keys(controller))
        .unwrap_or_default();
    outcome
        .changes
        .labels
        .keys()
        .chain(outcome.inconsistent_keys())
        .all(|key| labels.contains(key))
        && outcome
            .changes
            .annotations
            .keys()
            .all(|key| annotations.contains(key))
}
