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

pub enum Pins {
    None,
    Keys {
        holder: Shared,
        keys: BTreeSet<String>,
    },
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
            (kinds::CLAIM, _) => set_of(review).map(|set| {
                set.map_or(Self::None, |holder| Self::Keys { keys: selector_keys(settings, &holder), holder })
            }),
            _ => Ok(Self::None),
        };
        pins.unwrap_or_else(Self::Unknown)
    }

    pub fn of_controller(settings: &Settings, holder: Shared) -> Self {
        let mut keys = selector_keys(settings, &holder);
        keys.extend(holder.pod_template_labels().iter().map(|(key, _)| key.to_owned()));
        Self::Keys { holder, keys }
    }

    /// The object that pins the key.
    pub fn holder_of(&self, key: &str) -> Option<&Shared> {
        match self {
            Self::Keys { holder, keys } if keys.contains(key) => Some(holder),
            _ => None,
        }
    }

    pub fn unread(&self) -> Option<&Unread> {
        if let Self::Unknown(unread) = self { Some(unread) } else { None }
    }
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
    if fitting.len() > 1 || (fitting.is_empty() && is_only_link) { Err(Unread::Absent) } else { Ok(fitting.pop()) }
}
