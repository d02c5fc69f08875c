//! The links from an object to its parent.

use super::reader::Reader;
use super::unread::Unread;
use super::{claim, ingress, target, volume, workloads};
use crate::kubernetes::kinds;
use crate::kubernetes::label_set::Labels;
use crate::kubernetes::object::{Object, Shared};
use crate::kubernetes::reference::{OwnerReference, Reference};
use crate::kubernetes::selector::Selector;
use crate::settings::Settings;
use crate::settings::inferred_link::InferredLink;
use crate::settings::link::{Link, LinkedOwner};

pub enum Parent<'a> {
    Owner(OwnerReference),
    Linked(&'a Link, LinkedOwner),
    Target(Reference),
    /// The StatefulSet of the claim with this name.
    SetOfClaim(String),
    /// The same or, if none fits, the workload that mounts the claim.
    UserOfClaim(String),
    ClaimOfVolume(OwnerReference),
    SelectedWorkload(Selector),
    /// `None` where the backends do not agree on a Service.
    Backend(Option<Reference>),
}

/// Where in a chain an object stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Position {
    /// The object that is written, its Service or its claim.
    Start,
    /// No link from here lists, so that the write of a Pod or a workload never does.
    Owner,
}

/// The links that name a parent for `object`, in the order in which they are tried.
pub fn candidates<'a>(
    settings: &'a Settings,
    object: &Object,
    labels: &Labels,
    position: Position,
) -> Vec<Parent<'a>> {
    let mut candidates = Vec::new();
    for link in profile_links(settings, object) {
        let owners = link.owners(object, labels);
        candidates.extend(owners.into_iter().map(|owner| Parent::Linked(link, owner)));
    }
    if let Some(owner) = object.owner() {
        candidates.push(Parent::Owner(owner.clone()));
    } else if let Some(target) = target::of(settings, object) {
        candidates.push(Parent::Target(target));
    } else if position == Position::Start
        && let Some(parent) = inferred(settings, object)
    {
        candidates.push(parent);
    } else if claim::is_named_after_a_set(object) {
        candidates.push(Parent::SetOfClaim(object.name.clone()));
    }
    candidates
}

/// Those for the object's kind that its ownerReferences do not overrule.
pub fn profile_links<'a>(settings: &'a Settings, object: &Object) -> Vec<&'a Link> {
    let (kind, owner) = (object.group_kind(), object.owner());
    if owner.is_some_and(|owner| owner.controller) {
        return Vec::new();
    }
    let links = settings.links(kind).filter(|link| link.applies_to(kind));
    links
        .filter(|link| owner.is_none() || link.precedes_owner_reference)
        .collect()
}

fn inferred(settings: &Settings, object: &Object) -> Option<Parent<'static>> {
    match object.group_kind() {
        kinds::VOLUME => volume::claim(object).map(Parent::ClaimOfVolume),
        kinds::CLAIM if settings.follows(InferredLink::Mount) => {
            Some(Parent::UserOfClaim(object.name.clone()))
        }
        kinds::INGRESS if settings.follows(InferredLink::Backend) => {
            Some(Parent::Backend(ingress::only_service(object)))
        }
        // An empty selector gives a Service no Pods, and a budget all of them.
        kinds::SERVICE if settings.follows(InferredLink::Selector) => {
            let selector = object
                .spec_selector()
                .filter(|selector| !selector.0.is_empty());
            selector.map(Parent::SelectedWorkload)
        }
        kinds::DISRUPTION_BUDGET if settings.follows(InferredLink::Selector) => {
            object.spec_selector().map(Parent::SelectedWorkload)
        }
        _ => None,
    }
}

impl Parent<'_> {
    /// `None` for one that has to be searched for.
    pub fn reference(&self) -> Option<&Reference> {
        match self {
            Self::Owner(owner) | Self::ClaimOfVolume(owner) => Some(&owner.reference),
            Self::Linked(_, owner) => Some(&owner.reference),
            Self::Target(reference) => Some(reference),
            Self::Backend(reference) => reference.as_ref(),
            Self::SetOfClaim(_) | Self::UserOfClaim(_) | Self::SelectedWorkload(_) => None,
        }
    }

    /// `None` for that of its child.
    pub fn namespace(&self) -> Option<&str> {
        match self {
            Self::Linked(_, owner) => owner.namespace.as_deref(),
            _ => None,
        }
    }

    pub fn position(&self) -> Position {
        match self {
            Self::ClaimOfVolume(_) | Self::Backend(_) => Position::Start,
            _ => Position::Owner,
        }
    }

    /// Only links at the start of a chain list, and there `namespace` is the reader's own.
    pub fn read(&self, reader: &Reader, namespace: &str) -> Result<Shared, Unread> {
        match self {
            Self::Owner(owner) => reader.owner_in(namespace, owner),
            Self::Linked(link, owner) => Some(reader.get_in(namespace, &owner.reference)?)
                .filter(|owner| !link.is_suspended_by(owner))
                .ok_or(Unread::Absent),
            Self::Target(reference) | Self::Backend(Some(reference)) => {
                reader.get_in(namespace, reference)
            }
            Self::Backend(None) => Err(Unread::Absent),
            Self::SetOfClaim(name) => only_one(claim::fitting_sets(reader, namespace, name)?),
            Self::UserOfClaim(name) => match claim::fitting_sets(reader, namespace, name)? {
                sets if sets.is_empty() => workloads::mounting(reader, name),
                sets => only_one(sets),
            },
            // A volume outlives its claim, so one that is gone is no finding.
            Self::ClaimOfVolume(claim) => match reader.owner_in(namespace, claim) {
                Err(Unread::OwnerMissing(_)) => Err(Unread::Absent),
                result => result,
            },
            Self::SelectedWorkload(selector) => workloads::selected_by(reader, selector),
        }
    }
}

fn only_one(mut sets: Vec<Shared>) -> Result<Shared, Unread> {
    sets.pop().filter(|_| sets.is_empty()).ok_or(Unread::Absent)
}
