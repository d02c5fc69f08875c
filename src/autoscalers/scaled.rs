//! On a workload's write: would an existing autoscaler measure its Pods by mistake?

use std::collections::BTreeSet;

use super::autoscaler::Autoscaler;
use super::checker::{Checker, MAX_OFFENDERS};
use super::ownership::{self, Ownership};
use super::pods::{self, Pods};
use crate::findings::problem::{AutoscalerFault, Name};
use crate::kubernetes::kinds;
use crate::kubernetes::object::Shared;
use crate::kubernetes::reference::Reference;
use crate::lineage::unread::Unread;

pub fn check(checker: &mut Checker, workload: &Shared) {
    let review = checker.review;
    let pods = Pods::of(workload);
    let matching_selector = |target: &Shared| {
        pods::scale_selector(review.settings, target)
            .filter(|selector| pods.are_selected_by(selector, review))
    };
    let signs = pods.signs_of_their_selectors(review.settings);
    let mut reported = BTreeSet::new();
    for (listed, reference) in autoscalers_with_targets(checker) {
        let key = [
            reference.group_kind().group,
            &reference.kind,
            &reference.name,
        ]
        .join("/");
        if reported.len() == MAX_OFFENDERS || reported.contains(&key) || workload.is(&reference) {
            continue;
        }
        let Some(target) = find_target(checker, &reference, &signs) else {
            continue;
        };
        if matching_selector(&target).is_none() {
            continue;
        }
        let ownership = ownership::of(checker, workload, &target);
        if ownership == Ownership::Own {
            continue;
        }
        let Some(autoscaler) = checker.confirm(&listed) else {
            continue;
        };
        let still_targets_it = Autoscaler::of(review.settings, &autoscaler.object)
            .is_some_and(|now| now.target.same(&reference));
        if still_targets_it
            && let Some(target) = checker.confirm(&target)
            && let Some(selector) = matching_selector(&target.object)
        {
            let fault = AutoscalerFault::SelectorOverlaps {
                selector,
                workload: Name::of(workload),
            };
            let certainty = ownership
                .certainty()
                .min(autoscaler.certainty)
                .min(target.certainty);
            checker.add(
                Name::of(&autoscaler.object),
                Name::of(&target.object),
                fault,
                certainty,
            );
            reported.insert(key);
        }
    }
}

/// Those of built-in workloads come first, since the others can use up the pass's lookups.
fn autoscalers_with_targets(checker: &mut Checker) -> Vec<(Shared, Reference)> {
    let settings = checker.review.settings;
    let mut kinds = settings.horizontal_kinds();
    kinds.push(kinds::VPA);
    let (mut of_workloads, mut others) = (Vec::new(), Vec::new());
    for listed in checker.list(&kinds, &[]) {
        let Some(Autoscaler { target, .. }) = Autoscaler::of(settings, &listed) else {
            continue;
        };
        if kinds::WORKLOADS.contains(&target.group_kind()) {
            of_workloads.push((listed, target));
        } else {
            others.push((listed, target));
        }
    }
    of_workloads.append(&mut others);
    of_workloads
}

/// A list that RBAC denies hangs the host, so a kind that the settings do not foresee is read one
/// object at a time.
fn find_target(
    checker: &mut Checker,
    reference: &Reference,
    mentioning: &[String],
) -> Option<Shared> {
    let (reader, kind) = (checker.review.reader, reference.group_kind());
    let found = if kinds::WORKLOADS.contains(&kind) {
        reader.list(kind, mentioning).and_then(|items| {
            let index = items
                .binary_search_by(|item| item.name.cmp(&reference.name))
                .map_err(|_| Unread::Absent)?;
            Ok(items[index].clone())
        })
    } else {
        reader.get(reference)
    };
    match found {
        Ok(target) if !target.is_terminating() => return Some(target),
        Ok(_) | Err(Unread::Absent) => {}
        Err(unread) => checker.note_unread(&unread),
    }
    None
}
