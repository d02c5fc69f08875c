//! `duplicate-autoscaler`.

use super::autoscaler::Autoscaler;
use super::checker::{Checker, MAX_OFFENDERS};
use crate::findings::problem::{AutoscalerFault, Name};
use crate::kubernetes::kinds;
use crate::kubernetes::object::Shared;
use crate::kubernetes::reference::Reference;

pub fn check(checker: &mut Checker, own: &Autoscaler) {
    if !own.is_active {
        return;
    }
    let settings = checker.review.settings;
    let as_rival = |object: &Shared| {
        let other = Autoscaler::of(settings, object)?;
        let is_rival = other.is_active
            && other.target.same(&own.target)
            && !other.reference.same(&own.reference);
        is_rival.then_some(other)
    };
    let kinds = if own.is_horizontal {
        settings.horizontal_kinds()
    } else {
        vec![kinds::VPA]
    };
    let listed = checker.list(&kinds, std::slice::from_ref(&own.target.name));
    let rivals = Vec::from_iter(
        listed
            .iter()
            .filter_map(|object| Some((object, as_rival(object)?))),
    );
    let mut adopters = vec![own];
    adopters.extend(rivals.iter().map(|(_, rival)| rival));
    adopters.retain(|autoscaler| autoscaler.hpa_name.is_some());

    let mut counted = vec![counts_as(own, &adopters).clone()];
    for (object, as_listed) in &rivals {
        let is_counted = |one: &Autoscaler| {
            counted
                .iter()
                .any(|known| known.same(counts_as(one, &adopters)))
        };
        if counted.len() > MAX_OFFENDERS || is_counted(as_listed) {
            continue;
        }
        let Some(current) = checker.confirm(object) else {
            continue;
        };
        let Some(other) = as_rival(&current.object).filter(|other| !is_counted(other)) else {
            continue;
        };
        let name = Name::of(&current.object);
        let fault = if own.is_horizontal {
            AutoscalerFault::DuplicateHorizontal(name)
        } else {
            AutoscalerFault::DuplicateVertical(name)
        };
        checker.add(
            (&own.reference).into(),
            (&own.target).into(),
            fault,
            current.certainty,
        );
        counted.push(counts_as(&other, &adopters).clone());
    }
}

/// An HPA counts as the autoscaler that owns or adopts it.
fn counts_as<'a>(one: &'a Autoscaler, adopters: &[&'a Autoscaler]) -> &'a Reference {
    if one.reference.group_kind() != kinds::HPA {
        return &one.reference;
    }
    if let Some(owner) = &one.owner {
        return owner;
    }
    let adopter = adopters
        .iter()
        .find(|adopter| adopter.hpa_name.as_ref() == Some(&one.reference.name));
    adopter.map_or(&one.reference, |adopter| &adopter.reference)
}
