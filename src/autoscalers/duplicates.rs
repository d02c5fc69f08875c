//! `duplicate-autoscaler`.

use super::{Autoscaler, Checker, MAX_OFFENDERS};
use crate::finding::Code;
use crate::kubernetes::kinds;
use crate::kubernetes::object::Shared;
use crate::kubernetes::reference::Reference;

impl Checker<'_> {
    pub(super) fn check_duplicates(&mut self, own: &Autoscaler) {
        if !own.is_active {
            return;
        }
        let settings = self.review.settings;
        let rival = |object: &Shared| {
            Autoscaler::of(settings, object).filter(|other| {
                other.is_active && other.target.same(&own.target) && !other.reference.same(&own.reference)
            })
        };
        let kinds = if own.is_horizontal { settings.horizontal_kinds() } else { vec![kinds::VPA] };
        let listed = self.list(&kinds);
        let rivals: Vec<(&Shared, Autoscaler)> =
            listed.iter().filter_map(|object| Some((object, rival(object)?))).collect();
        let adopters: Vec<&Autoscaler> = [own]
            .into_iter()
            .chain(rivals.iter().map(|(_, rival)| rival))
            .filter(|one| one.hpa_name.is_some())
            .collect();

        let mut counted = vec![counts_as(own, &adopters).clone()];
        for (object, as_listed) in &rivals {
            let is_counted = |one: &Autoscaler| counted.iter().any(|known| known.same(counts_as(one, &adopters)));
            if counted.len() > MAX_OFFENDERS || is_counted(as_listed) {
                continue;
            }
            let Some((current, is_sure)) = self.confirm(object) else { continue };
            let Some(other) = rival(&current).filter(|other| !is_counted(other)) else { continue };
            let fix = if own.is_horizontal {
                "delete one, and give the other both sets of metrics"
            } else {
                "delete one, or set its `updateMode` to `Off`"
            };
            let message = format!(
                "{} and {current} both target {}, and would undo each other's work; {fix}",
                own.reference, own.target
            );
            self.report(Code::DuplicateAutoscaler, message, is_sure);
            counted.push(counts_as(&other, &adopters).clone());
        }
    }
}

/// An HPA counts as the autoscaler that owns or adopts it.
fn counts_as<'a>(one: &'a Autoscaler, adopters: &[&'a Autoscaler]) -> &'a Reference {
    if one.reference.group_kind() != kinds::HPA {
        return &one.reference;
    }
    let adopter = || {
        adopters
            .iter()
            .find(|adopter| adopter.hpa_name.as_ref() == Some(&one.reference.name))
            .map(|adopter| &adopter.reference)
    };
    one.owner.as_ref().or_else(adopter).unwrap_or(&one.reference)
}
