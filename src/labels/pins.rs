//! Labels that a controller finds its objects by. Moving one would orphan the object or drop it
//! from a Service.

use std::collections::BTreeSet;

use crate::findings::problem::{Name, Pin};
use crate::kubernetes::kinds;
use crate::kubernetes::object::{Object, Shared};
use crate::kubernetes::selector::Selector;
use crate::lineage::claim;
use crate::lineage::parent::{self, Parent, Position};
use crate::lineage::reader::Reader;
use crate::lineage::unread::Unread;
use crate::settings::Settings;

/// A Pod with one of these was made by a controller, whose selector only that controller knows.
const MARKS_OF_A_CONTROLLER: [&str; 4] = [
    "pod-template-hash",
    "controller-revision-hash",
    "controller-uid",
    "batch.kubernetes.io/controller-uid",
];

pub enum Pins {
    None,
    Keys {
        workload: Shared,
        keys: BTreeSet<String>,
    },
    /// The object has lost its controller, and the next one has to find it by these keys.
    Orphan(BTreeSet<String>),
    /// The workload is unread, so any key could be pinned.
    Unknown(Unread),
}

impl Pins {
    pub fn read(reader: &Reader, object: &Object) -> Self {
        let settings = reader.settings;
        let pins = match (object.group_kind(), object.controller()) {
            (kinds::POD | kinds::REPLICA_SET, Some(controller))
                if controller.group_kind() != kinds::NODE =>
            {
                reader
                    .owner(controller)
                    .map(|workload| Self::below(settings, workload, object))
            }
            (kinds::REPLICA_SET, None) => {
                Ok(Self::Orphan(selected_and_declared_keys(settings, object)))
            }
            (kinds::POD, None)
                if MARKS_OF_A_CONTROLLER
                    .iter()
                    .any(|key| object.labels.contains_key(key)) =>
            {
                Ok(Self::Orphan(
                    object
                        .labels
                        .iter()
                        .map(|(key, _)| key.to_owned())
                        .collect(),
                ))
            }
            (kinds::CLAIM, _) => set_of(reader, object).map(|set| {
                set.map_or(Self::None, |workload| Self::Keys {
                    keys: selector_keys(settings, &workload),
                    workload,
                })
            }),
            _ => Ok(Self::None),
        };
        pins.unwrap_or_else(Self::Unknown)
    }

    /// A controller that borrows its selector, as a Rollout can, shows it only on its ReplicaSets.
    fn below(settings: &Settings, workload: Shared, object: &Object) -> Self {
        let mut keys = selected_and_declared_keys(settings, &workload);
        if keys.is_empty() && object.group_kind() == kinds::REPLICA_SET {
            keys = selector_keys(settings, object);
        }
        Self::Keys { workload, keys }
    }

    pub fn of_controller(settings: &Settings, workload: Shared) -> Self {
        Self::Keys {
            keys: selected_and_declared_keys(settings, &workload),
            workload,
        }
    }

    pub fn contains(&self, key: &str) -> bool {
        matches!(self, Self::Keys { keys, .. } | Self::Orphan(keys) if keys.contains(key))
    }

    pub fn pin(&self, key: &str) -> Option<Pin> {
        match self {
            Self::Keys { workload, keys } if keys.contains(key) => {
                Some(Pin::HeldBy(Name::of(workload)))
            }
            Self::Orphan(keys) if keys.contains(key) => Some(Pin::Orphan),
            _ => None,
        }
    }

    pub fn unread(&self) -> Option<&Unread> {
        if let Self::Unknown(unread) = self {
            Some(unread)
        } else {
            None
        }
    }
}

fn selected_and_declared_keys(settings: &Settings, workload: &Object) -> BTreeSet<String> {
    let mut keys = selector_keys(settings, workload);
    keys.extend(
        workload
            .pod_template_labels()
            .iter()
            .map(|(key, _)| key.to_owned()),
    );
    keys
}

fn selector_keys(settings: &Settings, workload: &Object) -> BTreeSet<String> {
    let path = settings
        .custom_kind(workload.group_kind())
        .and_then(|known| known.scale_selector.as_ref());
    let published = path.and_then(|path| Selector::from_json(path.find(workload).first()?));
    let mut keys = BTreeSet::new();
    keys.extend(
        workload
            .spec_selector()
            .iter()
            .chain(&published)
            .flat_map(Selector::keys)
            .map(str::to_owned),
    );
    keys
}

/// A claim's StatefulSet pins its labels even where another link gives its parent.
fn set_of(reader: &Reader, claim: &Object) -> Result<Option<Shared>, Unread> {
    if let Some(owner) = claim
        .owner()
        .filter(|owner| owner.group_kind() == kinds::STATEFUL_SET)
    {
        return reader.owner(owner).map(Some);
    }
    let parents = parent::candidates(reader.settings, claim, &claim.labels, Position::Owner);
    if parents
        .iter()
        .any(|parent| matches!(parent, Parent::Linked(link, _) if link.is_without_stateful_set))
    {
        return Ok(None);
    }
    let mut fitting = claim::fitting_sets(reader, reader.namespace_name(), &claim.name)?;
    // A claim outlives its StatefulSet, whose successor will select it as it is.
    let is_only_link = matches!(parents[..], [Parent::SetOfClaim(_)]);
    let waits_for_set =
        is_only_link || (claim.owner().is_none() && claim::has_likely_ordinal(claim));
    match fitting.len() {
        0 if !waits_for_set => Ok(None),
        1 => Ok(fitting.pop()),
        _ => Err(Unread::Absent),
    }
}
