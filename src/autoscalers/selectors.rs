//! On an autoscaler's write: does its target's selector match the right Pods?

use super::autoscaler::Autoscaler;
use super::checker::{Checker, Confirmed, MAX_OFFENDERS};
use super::ownership::{self, Ownership};
use super::pods::{self, Pods};
use crate::code::Code;
use crate::findings::observation::Certainty;
use crate::findings::problem::{AutoscalerFault, Name};
use crate::kubernetes::kinds::{self, GroupKind};
use crate::kubernetes::object::{Object, Shared};
use crate::kubernetes::selector::Selector;
use crate::kubernetes::{well_known, workload};
use crate::settings::Settings;

/// CronJobs come before Jobs, so that one stands for all its runs.
const OWNERS_FIRST: [GroupKind; 5] = [
    kinds::DEPLOYMENT,
    kinds::STATEFUL_SET,
    kinds::DAEMON_SET,
    kinds::CRON_JOB,
    kinds::JOB,
];

pub fn check(checker: &mut Checker, autoscaler: &Autoscaler, target: &Shared) {
    let Some(selector) = pods::scale_selector(checker.review.settings, target) else {
        return;
    };
    let mut faults = Vec::new();
    if checker.checks.wants(Code::SelectorMissesPods) {
        if let Some((key, value)) = unmet_demand(checker.review.settings, target, &selector) {
            faults.push((
                AutoscalerFault::SelectorLacks {
                    selector: selector.clone(),
                    key,
                    value,
                },
                Certainty::Certain,
            ));
        } else if let Some(missed) = missed_workload(checker, target, &selector) {
            let workload = Name::of(&missed.object);
            faults.push((
                AutoscalerFault::SelectorMissesTemplate {
                    selector: selector.clone(),
                    workload,
                },
                missed.certainty,
            ));
        }
    }
    if checker.checks.wants(Code::SelectorOverlap) {
        for foreign in foreign_workloads(checker, target, &selector) {
            let workload = Name::of(&foreign.object);
            faults.push((
                AutoscalerFault::SelectorOverlaps {
                    selector: selector.clone(),
                    workload,
                },
                foreign.certainty,
            ));
        }
    }
    for (fault, certainty) in faults {
        checker.add(
            (&autoscaler.reference).into(),
            Name::of(target),
            fault,
            certainty,
        );
    }
}

/// A label that the target's profile says its selector has to demand, and that it does not.
fn unmet_demand(
    settings: &Settings,
    target: &Object,
    selector: &Selector,
) -> Option<(String, String)> {
    let demands = &settings
        .custom_kind(target.group_kind())?
        .scale_selector_requires;
    demands.iter().find_map(|(key, template)| {
        let value = template.render(target, Some(target)).text()?;
        (!selector.demands(key, &value)).then(|| (key.to_owned(), value))
    })
}

/// One of the target's own workloads, if the selector matches the Pods of none.
fn missed_workload(
    checker: &mut Checker,
    target: &Shared,
    selector: &Selector,
) -> Option<Confirmed> {
    let mut selector = selector.clone();
    // Controllers add these keys to Pods themselves.
    selector
        .0
        .retain(|requirement| !well_known::is_never_copied(&requirement.key));
    let review = checker.review;
    let matches = |workload: &Shared| Pods::of(workload).are_selected_by(&selector, review);

    if kinds::find(target.group_kind()).is_some() {
        target.field(workload::template_path(target.group_kind()))?;
        return (!matches(target)).then(|| Confirmed {
            object: target.clone(),
            certainty: Certainty::Certain,
        });
    }
    let listed = checker.list(&kinds::WORKLOADS, &[]);
    let has_matching_template = !target.pod_template_labels().is_empty() && matches(target);
    if checker.report.incomplete || has_matching_template {
        return None;
    }
    let owned = ownership::descendants(review.reader, &listed, target);
    if owned.is_empty() {
        return None;
    }
    if listed.iter().any(|workload| {
        matches(workload) && ownership::of(checker, workload, target) != Ownership::Foreign
    }) {
        return None;
    }
    let current: Vec<Confirmed> = owned
        .iter()
        .filter_map(|workload| checker.confirm(workload))
        .collect();
    if current.iter().any(|workload| matches(&workload.object)) {
        return None;
    }
    let certainty = current.iter().map(|workload| workload.certainty).min()?;
    Some(Confirmed {
        object: current.first()?.object.clone(),
        certainty,
    })
}

/// The workloads whose Pods the selector matches, though they are not the target's.
fn foreign_workloads(
    checker: &mut Checker,
    target: &Object,
    selector: &Selector,
) -> Vec<Confirmed> {
    let review = checker.review;
    let matches = |workload: &Shared| Pods::of(workload).are_selected_by(selector, review);
    let mut found: Vec<Confirmed> = Vec::new();
    for listed in &checker.list(
        &OWNERS_FIRST,
        pods::values_to_declare(review.settings, selector),
    ) {
        if found.len() == MAX_OFFENDERS {
            break;
        }
        let is_below_found = found.iter().any(|known| listed.is_owned_by(&known.object));
        if is_below_found
            || !matches(listed)
            || ownership::of(checker, listed, target) == Ownership::Own
        {
            continue;
        }
        let Some(current) = checker
            .confirm(listed)
            .filter(|current| matches(&current.object))
        else {
            continue;
        };
        let ownership = ownership::of(checker, &current.object, target);
        if ownership != Ownership::Own {
            found.push(Confirmed {
                certainty: current.certainty.min(ownership.certainty()),
                ..current
            });
        }
    }
    found
}
