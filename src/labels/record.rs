//! The annotation in which `track` remembers the keys that it wrote.

use std::collections::BTreeSet;

use crate::kubernetes::object::Object;
use crate::kubernetes::{kinds, managed_fields};
use crate::settings::Settings;

pub const PREFIX: &str = "label-consistency/";

/// The field manager of `sync`.
pub const FIELD_MANAGER: &str = "label-consistency";

/// The API server refuses an object whose annotations are larger.
pub const MAX_ANNOTATION_BYTES: usize = 256 * 1024;

/// One annotation for each kind, because Deployments and KEDA copy theirs to their children.
pub fn annotation(kind: &str) -> String {
    [PREFIX, &kind.to_ascii_lowercase()].concat()
}

pub fn keys(object: &Object) -> BTreeSet<String> {
    object.annotation_items(&annotation(&object.kind))
}

/// The controller's record, on a child that got its labels and annotations from the controller.
pub fn inherited_keys(settings: &Settings, object: &Object) -> BTreeSet<String> {
    let passes_on = |kind| {
        settings
            .custom_kind(kind)
            .is_some_and(|known| known.children_inherit_metadata)
    };
    let Some(controller) = object
        .controller()
        .filter(|controller| passes_on(controller.group_kind()))
    else {
        return BTreeSet::new();
    };
    let mut keys = object.annotation_items(&annotation(&controller.reference.kind));
    keys.retain(|key| object.labels.contains_key(key));
    keys
}

/// Whether someone set the label while the webhook was away. Whoever wrote a record along with the
/// label only copied or restored both.
pub fn is_set_by_someone_else(object: &Object, key: &str) -> bool {
    let controller = object
        .controller()
        .map(|controller| controller.reference.kind.as_str());
    let records: Vec<String> = controller
        .into_iter()
        .chain([object.kind.as_str()])
        .map(annotation)
        .collect();
    managed_fields::entries(object).iter().any(|entry| {
        entry.manager != FIELD_MANAGER
            && entry.owns_label(key)
            && !records.iter().any(|record| entry.owns_annotation(record))
    })
}

/// A ReplicaSet's record that `rollout undo` has copied to its Deployment. It has to go, or the
/// controller copies it back down over every later record.
pub fn stray(settings: &Settings, object: &Object) -> Option<String> {
    if object.group_kind() != kinds::DEPLOYMENT {
        return None;
    }
    let stray = annotation(kinds::REPLICA_SET.kind);
    object.annotation(&stray)?;
    let mut origins = settings.origins_for(kinds::REPLICA_SET);
    origins
        .any(|origin| origin.tracks() && origin.mutates())
        .then_some(stray)
}

/// Whether the object has room for this text in `annotation`.
pub fn fits(object: &Object, annotation: &str, text: &str) -> bool {
    // Escapes make the JSON longer than the text, so this errs on the safe side.
    let annotations = object.annotations();
    let others = annotations.0.iter().filter(|(key, _)| key != annotation);
    let taken: usize = others
        .map(|(key, value)| key.len() + value.get().len())
        .sum();
    taken + annotation.len() + text.len() <= MAX_ANNOTATION_BYTES
}
