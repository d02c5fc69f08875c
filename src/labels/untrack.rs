//! The way back: taking the tracked labels and their records off a stored object.

use super::pins::Pins;
use super::record;
use super::sources::Sources;
use crate::kubernetes::changes::Changes;
use crate::kubernetes::object::Object;
use crate::kubernetes::well_known;
use crate::lineage::reader::Reader;
use crate::lineage::unread::Unread;
use crate::settings::Settings;

/// `None` when the pins cannot be read.
pub fn changes(reader: &Reader, object: &Object) -> Option<Changes> {
    let settings = reader.settings;
    let mut changes = Changes::default();
    if would_restart_pods(settings, object) {
        return Some(changes);
    }
    // A ReplicaSet also carries its Deployment's record, which `rollout undo` would bring back.
    for (key, _) in object
        .annotations()
        .0
        .iter()
        .filter(|(key, _)| key.starts_with(record::PREFIX))
    {
        changes.annotations.insert(key.to_string(), None);
    }
    let mut ours = record::keys(object);
    ours.retain(|key| object.labels.contains_key(key) && !well_known::is_never_copied(key));
    ours.retain(|key| !is_kept_for_someone(settings, object, key));
    if ours.is_empty() {
        return Some(changes);
    }
    let pins = Pins::read(reader, object);
    if pins.unread().is_some_and(Unread::is_failure) {
        return None;
    }
    changes.labels.extend(
        ours.into_iter()
            .filter(|key| !pins.contains(key))
            .map(|key| (key, None)),
    );
    Some(changes)
}

/// Taking a label off restarts Pods as adding one does, and needs the same consent.
pub fn would_restart_pods(settings: &Settings, object: &Object) -> bool {
    let kind = object.group_kind();
    let is_named = settings
        .origins_for(kind)
        .any(|origin| origin.names_kinds());
    settings.labels_restart_pods(kind) && !is_named
}

fn is_kept_for_someone(settings: &Settings, object: &Object, key: &str) -> bool {
    let mut keeping = settings
        .origins_for(object.group_kind())
        .filter(|origin| origin.keeps_conflicts());
    keeping.any(|origin| Sources::none(settings, origin).could_write(key).is_some())
        && record::is_set_by_someone_else(object, key)
}
