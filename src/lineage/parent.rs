//! The links from an object to its parent.

use super::reader::Reader;
use super::unread::Unread;
use super::{claim, target};
use crate::kubernetes::label_set::Labels;
use crate::kubernetes::object::{Object, Shared};
use crate::kubernetes::reference::{OwnerReference, Reference};
use crate::settings::Settings;
use crate::settings::link::Link;

pub enum Parent<'a> {
    Owner(OwnerReference),
    Linked(&'a Link, Reference),
    Target(Reference),
    /// The StatefulSet of the claim with this name.
    SetOfClaim(String),
}

/// The links that name a parent for `object`, in the order in which they are tried.
pub fn candidates<'a>(settings: &'a Settings, object: &Object, labels: &Labels) -> Vec<Parent<'a>> {
    if let Some(owner) = object.owner() {
        return vec![Parent::Owner(owner.clone())];
    }
    let mut candidates = Vec::new();
    for link in settings.links(object.group_kind()) {
        candidates.extend(
            link.owners(object, labels)
                .into_iter()
                .map(|owner| Parent::Linked(link, owner)),
        );
    }
    if let Some(target) = target::of(settings, object) {
        candidates.push(Parent::Target(target));
    } else if claim::is_named_after_a_set(object) {
        candidates.push(Parent::SetOfClaim(object.name.clone()));
    }
    candidates
}

impl Parent<'_> {
    pub fn reference(&self) -> Option<&Reference> {
        match self {
            Self::Owner(owner) => Some(&owner.reference),
            Self::Linked(_, reference) | Self::Target(reference) => Some(reference),
            Self::SetOfClaim(_) => None,
        }
    }

    pub fn read(&self, reader: &Reader) -> Result<Shared, Unread> {
        match self {
            Self::Owner(owner) => reader.owner(owner),
            Self::Linked(link, owner) => Some(reader.get(owner)?)
                .filter(|owner| !link.is_suspended_by(owner))
                .ok_or(Unread::Absent),
            Self::Target(target) => reader.get(target),
            Self::SetOfClaim(name) => {
                match <[Shared; 1]>::try_from(claim::fitting_sets(reader, name)?) {
                    Ok([only]) => Ok(only),
                    Err(_) => Err(Unread::Absent),
                }
            }
        }
    }
}
