//! Labels that a controller finds its objects by. Moving one would orphan the object or drop it
//! from a Service.

use std::collections::BTreeSet;

use crate::kubernetes::kinds;
use crate::kubernetes::object::{Object, Shared};
use crate::kubernetes::selector::Selector;
use crate::lineage::parent::{self, Parent};
use crate::lineage::{Unread, claim};
use crate::review::Review;
use crate::settings::Settings;

/// A Pod with one of these was made by a controller, whose selector only that controller knows.
const MARKS_OF_A_CONTROLLER: [&str; 4] =
    ["pod-template-hash", "controller-revision-hash", "controller-uid", "batch.kubernetes.io/controller-uid"];

pub enum Pins {
    None,
    Keys {
        holder: Shared,
        keys: BTreeSet<String>,
    },
    /// The object has lost its controller, and the next one has to find it by these keys.
    Orphan(BTreeSet<String>),
    /// The holder is unread, so any key could be pinned.
    Unknown(Unread),
}

impl Pins {
    pub fn read(review: Review) -> Self {
        let Review { object, reader, settings, .. } = review;
        let pins = match (object.group_kind(), object.controller()) {
            (kinds::POD | kinds::REPLICA_SET, Some(controller)) if controller.group_kind() != kinds::NODE => {
                reader.owner(controller).map(|holder| Self::of_controller(settings, holder))
            }
            (kinds::REPLICA_SET, None) => Ok(Self::Orphan(selected_and_declared_keys(settings, object))),
            (kinds::POD, None) if MARKS_OF_A_CONTROLLER.iter().any(|key| object.labels.contains_key(key)) => {
                Ok(Self::Orphan(object.labels.iter().map(|(key, _)| key.to_owned()).collect()))
            }
            (kinds::CLAIM, _) => set_of(review).map(|set| {
                set.map_or(Self::None, |holder| Self::Keys { keys: selector_keys(settings, &holder), holder })
            }),
            _ => Ok(Self::None),
        };
        pins.unwrap_or_else(Self::Unknown)
    }

    pub fn of_controller(settings: &Settings, holder: Shared) -> Self {
        Self::Keys { keys: selected_and_declared_keys(settings, &holder), holder }
    }

    pub fn contains(&self, key: &str) -> bool {
        matches!(self, Self::Keys { keys, .. } | Self::Orphan(keys) if keys.contains(key))
    }

    /// Why the key is pinned, and what to do about it.
    pub fn reason(&self, key: &str) -> Option<String> {
        match self {
            _ if !self.contains(key) => None,
            Self::Keys { holder, .. } => {
                Some(format!("the selector or pod template of {holder} holds it; change it there, or exclude the key"))
            }
            _ => {
                Some("it has no controller, and the next one adopts it by that label; apply its workload again".into())
            }
        }
    }

    pub fn unread(&self) -> Option<&Unread> {
        if let Self::Unknown(unread) = self { Some(unread) } else { None }
    }
}

fn selected_and_declared_keys(settings: &Settings, workload: &Object) -> BTreeSet<String> {
    let mut keys = selector_keys(settings, workload);
    keys.extend(workload.pod_template_labels().iter().map(|(key, _)| key.to_owned()));
    keys
}

fn selector_keys(settings: &Settings, holder: &Object) -> BTreeSet<String> {
    let path = settings.profile_kind(holder.group_kind()).and_then(|known| known.scale_selector.as_ref());
    let published = path.and_then(|path| Selector::from_json(path.find(holder).first()?));
    let mut keys = BTreeSet::new();
    keys.extend(holder.spec_selector().iter().chain(&published).flat_map(Selector::keys).map(str::to_owned));
    keys
}

/// A claim's StatefulSet pins its labels even where another link gives its parent.
fn set_of(review: Review) -> Result<Option<Shared>, Unread> {
    let claim = review.object;
    if let Some(owner) = claim.owner().filter(|owner| owner.group_kind() == kinds::STATEFUL_SET) {
        return review.reader.owner(owner).map(Some);
    }
    let mut fitting = claim::fitting_sets(review.reader, &claim.name)?;
    let is_only_link = matches!(parent::candidates(review.settings, claim, &claim.labels)[..], [Parent::SetOfClaim(_)]);
    let waits_for_set = is_only_link || (claim.owner().is_none() && claim::has_likely_ordinal(claim));
    if fitting.len() > 1 || (fitting.is_empty() && waits_for_set) { Err(Unread::Absent) } else { Ok(fitting.pop()) }
}
