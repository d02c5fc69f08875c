//! From the desired labels to the outcome: stages 3 to 5, and the record that goes with them.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use super::desired::Desired;
use super::guards::Guards;
use super::outcome::{Outcome, Status};
use super::pins::Pins;
use super::tracking::Tracking;
use super::{changes, differences, disallowed, pod_template, reasons, required, statuses};
use crate::findings::observation::{Enforcement, Observation};
use crate::findings::problem::Pin;
use crate::kubernetes::kinds;
use crate::kubernetes::object::Object;
use crate::review::{Detail, Review};

pub fn run<'a>(
    review: Review<'a>,
    desired: &'a Desired<'a>,
    also_pinned: &BTreeMap<String, Pin>,
) -> Outcome {
    let (request, object) = (review.request, review.request.object);
    let tracking = Tracking::of(review.settings, request, desired);
    let differences = differences::find(object, desired, &tracking.tracked);
    let omissions = differences::omissions(request, desired, &tracking.tracked);

    // Pins can cost a lookup, so they are read only when something would move.
    let pins_once = OnceCell::new();
    let read_pins = || pins_once.get_or_init(|| Pins::read(review.reader, object));
    let needs_pins = !omissions.is_empty()
        || differences
            .iter()
            .any(|it| !also_pinned.contains_key(it.key));
    let pins = if needs_pins { read_pins() } else { &Pins::None };
    let plan = Guards {
        object,
        pins,
        also_pinned,
    }
    .plan(differences, omissions);

    let mut outcome = Outcome::default();
    let edits = changes::edits(&plan);
    outcome.observations = changes::observations(request, &plan);
    outcome.observations.extend(required::observations(
        request,
        desired,
        &tracking.tracked,
        &edits,
    ));
    outcome
        .observations
        .extend_from_slice(&desired.observations);

    let record = tracking.update(request, desired, &edits);
    // While its controller is unread, a Pod or ReplicaSet gets a record only beside restored labels.
    let needs_controller =
        edits.is_empty() && [kinds::POD, kinds::REPLICA_SET].contains(&object.group_kind());
    if !record.is_empty() && (!needs_controller || read_pins().unread().is_none()) {
        outcome.changes.annotations = record;
    }

    outcome.incomplete = desired.sources.iter().any(|sources| !sources.is_complete());
    if let Some(unread) = pins_once.get().and_then(Pins::unread) {
        outcome.incomplete = true;
        outcome.observations.extend(Observation::of_unread(
            unread,
            strictest_at_stake(object, desired),
        ));
    }
    if review.detail >= Detail::Statuses {
        outcome.statuses = statuses::of(object, desired, &tracking.tracked, &plan, &edits);
    }
    for spelling in &review.settings.spellings {
        if let Some(observation) = disallowed::observation(request, desired, spelling, &edits) {
            outcome.observations.push(observation);
            outcome
                .statuses
                .insert(spelling.key.clone(), Status::Inconsistent);
        }
    }
    if review.detail >= Detail::Reasons {
        outcome.reasons = reasons::of(desired);
    }
    outcome.changes.labels = edits;
    pod_template::decide(request, desired, &mut outcome);
    outcome
}

/// Among the rules whose value the object does not have.
fn strictest_at_stake(object: &Object, desired: &Desired) -> Enforcement {
    let unmet = desired
        .labels
        .iter()
        .filter(|(key, candidate)| object.labels.get(key) != Some(&candidate.value));
    unmet
        .map(|(_, candidate)| Enforcement::of(candidate.origin))
        .max()
        .unwrap_or(Enforcement::Warn)
}
