//! The annotation in which `track` remembers the keys that it wrote.

use std::collections::BTreeSet;

use super::supply::Supply;
use crate::json::Edits;
use crate::kubernetes::object::Object;
use crate::kubernetes::{kinds, managed_fields};
use crate::review::{Operation, Review};
use crate::settings::rule::OnConflict;

pub const PREFIX: &str = "label-consistency/";

/// The field manager of `sync`.
pub const FIELD_MANAGER: &str = "label-consistency";

/// The API server refuses an object whose annotations are larger.
const MAX_ANNOTATION_BYTES: usize = 256 * 1024;

/// One annotation for each kind, because Deployments and KEDA copy theirs to their children.
fn annotation(kind: &str) -> String {
    [PREFIX, &kind.to_ascii_lowercase()].concat()
}

pub fn keys(object: &Object) -> BTreeSet<String> {
    listed_in(object, &annotation(&object.kind))
}

/// The controller's record, on a child that got its labels and annotations from the controller.
fn inherited_keys(review: Review) -> BTreeSet<String> {
    let passes_on = |kind| review.settings.profile_kind(kind).is_some_and(|known| known.children_inherit_metadata);
    let controller = review.object.controller().filter(|controller| passes_on(controller.group_kind()));
    let mut keys = controller
        .map(|controller| listed_in(review.object, &annotation(&controller.reference.kind)))
        .unwrap_or_default();
    keys.retain(|key| review.object.labels.contains_key(key));
    keys
}

/// Whether someone set the label while the webhook was away. Whoever wrote a record along with the
/// label only copied or restored both.
pub fn is_set_by_someone_else(object: &Object, key: &str) -> bool {
    let controller = object.controller().map(|controller| controller.reference.kind.as_str());
    let records: Vec<String> = controller.into_iter().chain([object.kind.as_str()]).map(annotation).collect();
    managed_fields::entries(object).iter().any(|entry| {
        entry.manager != FIELD_MANAGER
            && entry.owns_label(key)
            && !records.iter().any(|record| entry.owns_annotation(record))
    })
}

/// The removal of a ReplicaSet's record that `rollout undo` copied to its Deployment. The controller
/// would copy it back down over every later record.
pub fn remove_stray(review: Review) -> Edits {
    if review.object.group_kind() != kinds::DEPLOYMENT {
        return Edits::new();
    }
    let stray = annotation(kinds::REPLICA_SET.kind);
    let is_tracked = review.settings.rules_for(kinds::REPLICA_SET).any(|rule| rule.keeps_record());
    if is_tracked && review.object.annotation(&stray).is_some() { Edits::from([(stray, None)]) } else { Edits::new() }
}

pub fn listed_in(object: &Object, annotation: &str) -> BTreeSet<String> {
    let mut keys = BTreeSet::new();
    keys.extend(
        object
            .annotation(annotation)
            .unwrap_or_default()
            .split(',')
            .map(str::trim)
            .filter(|key| !key.is_empty())
            .map(str::to_owned),
    );
    keys
}

/// An object's record, as far as it can be believed.
#[derive(Default)]
pub struct Record {
    requested: BTreeSet<String>,
    stored: BTreeSet<String>,
    /// The entries that count.
    counted: BTreeSet<String>,
    /// Those of them that a rule tracks, and whose label nobody else has taken over.
    pub tracked: BTreeSet<String>,
}

impl Record {
    pub fn read(review: Review, supply: &Supply) -> Self {
        if !supply.sources.iter().any(|sources| sources.rule.track) {
            return Self::default();
        }
        let requested = keys(review.object);
        let claimed = if review.is_audit() { requested.clone() } else { &requested | &inherited_keys(review) };
        let stored = match review.operation {
            Operation::Create => claimed.clone(),
            Operation::Update(old) => keys(old),
            Operation::Audit => requested.clone(),
        };
        let mut record = Self::default();
        for key in stored.union(&claimed) {
            let value = review.object.labels.get(key);
            let changed = review.old().is_some_and(|old| old.labels.get(key) != value);
            // `rollout undo` brings back old records without their labels.
            if !changed && !stored.contains(key) {
                continue;
            }
            let offered = supply.offers.get(key).map(|offer| offer.value.as_str());
            let unknown = !stored.contains(key) && offered.is_none() && supply.could_hide(key);
            let is_kept = match supply.offers.get(key) {
                Some(offer) => offer.rule.on_conflict == OnConflict::Keep,
                None => supply.trackers(key).any(|sources| sources.rule.on_conflict == OnConflict::Keep),
            };
            let set_by_request = changed && value != offered && !unknown;
            let taken_over =
                value.is_some() && (set_by_request || (is_kept && is_set_by_someone_else(review.object, key)));
            record.tracked.extend((!taken_over && supply.trackers(key).next().is_some()).then(|| key.clone()));
            record.counted.insert(key.clone());
        }
        Self { requested, stored, ..record }
    }

    /// The change to the annotation that goes with the label changes `edits`.
    pub fn update(&self, review: Review, supply: &Supply, edits: &Edits) -> Edits {
        if !supply.sources.iter().any(|sources| sources.rule.keeps_record()) {
            return Edits::new();
        }
        let mut entries = BTreeSet::new();
        entries.extend(
            self.counted.iter().chain(edits.keys()).filter(|key| self.keeps(review, supply, edits, key)).cloned(),
        );
        let annotation = annotation(&review.object.kind);
        let is_current = if entries.is_empty() {
            review.object.annotation(&annotation).is_none()
        } else {
            entries == self.requested
        };
        let text = Vec::from_iter(entries).join(",");
        let mut update = Edits::new();
        if !is_current && fits(review.object, &annotation, &text) {
            update.insert(annotation, Some(text).filter(|text| !text.is_empty()));
        }
        update
    }

    fn keeps(&self, review: Review, supply: &Supply, edits: &Edits, key: &str) -> bool {
        let value = edits.get(key).map_or(review.object.labels.get(key), Option::as_deref);
        let as_stored = review.old().is_some_and(|old| old.labels.get(key) == value);
        let is_written = edits.contains_key(key);
        if !is_written && !supply.is_recorded(key) {
            return self.requested.contains(key) || as_stored;
        }
        let by_tracker = || supply.offers.get(key).is_some_and(|offer| offer.rule.track);
        let is_ours = self.tracked.contains(key) || (is_written && (self.counted.contains(key) || by_tracker()));
        value.is_some() && is_ours && (!as_stored || self.stored.contains(key))
    }
}

fn fits(object: &Object, annotation: &str, text: &str) -> bool {
    // Escapes make the JSON longer than the text, so this errs on the safe side.
    let annotations = object.annotations();
    let others =
        annotations.0.iter().filter(|(key, _)| key != annotation).map(|(key, value)| key.len() + value.get().len());
    text.is_empty() || others.sum::<usize>() + annotation.len() + text.len() <= MAX_ANNOTATION_BYTES
}
