//! Which entries of an object's record can be believed, and what the record becomes.

use std::collections::BTreeSet;

use super::desired::Desired;
use super::record;
use crate::json::Edits;
use crate::kubernetes::operation::{Operation, Request};
use crate::settings::Settings;

#[derive(Default)]
pub struct Tracking {
    /// The record in the request.
    requested: BTreeSet<String>,
    /// The record in the cluster. A new object's own counts as that.
    stored: BTreeSet<String>,
    /// The entries that are believed.
    believed: BTreeSet<String>,
    /// Those of them that a rule tracks, and whose label nobody else has taken over.
    pub tracked: BTreeSet<String>,
}

impl Tracking {
    pub fn of(settings: &Settings, request: Request, desired: &Desired) -> Self {
        if !desired
            .sources
            .iter()
            .any(|sources| sources.origin.tracks())
        {
            return Self::default();
        }
        let requested = record::keys(request.object);
        let inherited = if request.is_audit() {
            BTreeSet::new()
        } else {
            record::inherited_keys(settings, request.object)
        };
        let mut claimed = requested.clone();
        claimed.extend(inherited.iter().cloned());
        let stored = match request.operation {
            Operation::Update(old) => record::keys(old),
            Operation::Create | Operation::Audit => claimed.clone(),
        };
        let mut believed = stored.clone();
        // `rollout undo` brings back old records without their labels.
        believed.extend(claimed.into_iter().filter(|key| request.updates_label(key)));

        let mut tracked = believed.clone();
        tracked.retain(|key| desired.trackers(key).next().is_some());
        // An operator can bring a dropped label back, from its resource or from its own stale copy.
        let is_copied_back = |key: &str| {
            let comes_with_entry = requested.contains(key) && !stored.contains(key);
            (inherited.contains(key) || (comes_with_entry && desired.is_dropped(key)))
                && request
                    .old_object()
                    .is_some_and(|old| !old.labels.contains_key(key))
        };
        tracked.retain(|key| is_copied_back(key) || !is_taken_over(request, desired, key, &stored));
        Self {
            requested,
            stored,
            believed,
            tracked,
        }
    }

    /// The change to the annotation that goes with the label changes `edits`.
    pub fn update(&self, request: Request, desired: &Desired, edits: &Edits) -> Edits {
        if !desired
            .sources
            .iter()
            .any(|sources| sources.origin.tracks() && sources.origin.mutates())
        {
            return Edits::new();
        }
        let mut entries = BTreeSet::new();
        for key in self.believed.iter().chain(edits.keys()) {
            if self.keeps(request, desired, edits, key) {
                entries.insert(key.clone());
            }
        }
        let annotation = record::annotation(&request.object.kind);
        let mut update = Edits::new();
        if entries.is_empty() {
            if request.object.annotation(&annotation).is_some() {
                update.insert(annotation, None);
            }
        } else if entries != self.requested {
            let text = Vec::from_iter(entries).join(",");
            if record::fits(request.object, &annotation, &text) {
                update.insert(annotation, Some(text));
            }
        }
        update
    }

    fn keeps(&self, request: Request, desired: &Desired, edits: &Edits, key: &str) -> bool {
        let value = request.object.labels.get_edited(edits, key);
        let is_as_stored = request
            .old_object()
            .is_some_and(|old| old.labels.get(key) == value);
        let is_written = edits.contains_key(key);
        // Other settings may have made the entry, so it is not ours to drop.
        if !is_written && !desired.is_recorded(key) {
            return self.requested.contains(key) || is_as_stored;
        }
        if value.is_none() {
            return false;
        }
        // Undoing a client's edit is no new write. Recording it would be, each time the client sends it.
        if is_as_stored && !self.stored.contains(key) {
            return false;
        }
        let has_tracking_source = desired
            .labels
            .get(key)
            .is_some_and(|candidate| candidate.origin.tracks());
        self.tracked.contains(key)
            || (is_written && (self.believed.contains(key) || has_tracking_source))
    }
}

/// Whether someone else has given the label a value of their own.
fn is_taken_over(
    request: Request,
    desired: &Desired,
    key: &str,
    stored: &BTreeSet<String>,
) -> bool {
    let value = request.object.labels.get(key);
    let Some(value) = value.filter(|_| desired.counts(key, value)) else {
        return false;
    };
    let candidate = desired.labels.get(key);
    // `sync` writes a label and its entry together, from a source that may be unread here.
    let might_be_synced = !stored.contains(key) && candidate.is_none() && desired.could_hide(key);
    let is_desired = candidate.is_some_and(|candidate| candidate.value == value);
    if request.updates_label(key) && !is_desired && !might_be_synced {
        return true;
    }
    let keeps_conflicts = match candidate {
        Some(candidate) => candidate.yields_to_a_label(),
        None if desired.own_tracker(key).is_some() => true,
        None => desired
            .trackers(key)
            .any(|sources| sources.origin.keeps_conflicts()),
    };
    keeps_conflicts && record::is_set_by_someone_else(request.object, key)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::labels::fixtures::{Parents, desired};
    use crate::testing::{object, settings};

    #[test]
    fn what_an_update_leaves_tracked() {
        for (stored, requested, is_tracked) in [
            ("team=old*", "team=old*", true),
            ("team=old*", "team=old", true),
            ("team=old*", "", true),
            ("team=old*", "team=a*", true),
            ("team=old*", "team=mine*", false),
            ("team=old", "team=old*", false),
            ("team=old", "team=a*", true),
        ] {
            let settings = settings(&[r#"{"labels":["team"],"track":true}"#]);
            let (old, new) = (
                object("Pod", "web", stored),
                object("Pod", "web", requested),
            );
            let request = Request {
                object: &new,
                operation: Operation::Update(&old),
            };
            let tracking = Tracking::of(
                &settings,
                request,
                &desired(&settings, "team=a", Parents::AllRead),
            );
            assert_eq!(
                tracking.tracked.contains("team"),
                is_tracked,
                "`{stored}` to `{requested}`"
            );
        }
    }
}
