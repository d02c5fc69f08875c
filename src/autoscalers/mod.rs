//! `autoscalerChecks`: autoscalers that measure the wrong Pods, or fight over one target.

pub mod autoscaler;
pub mod checker;
mod conflicts;
mod duplicates;
mod metrics;
mod ownership;
pub mod pods;
mod scaled;
mod selectors;
mod targets;

use autoscaler::Autoscaler;
use checker::{Checker, Report};

use crate::code::Code;
use crate::findings::observation::{Age, Observation};
use crate::findings::problem::AutoscalerFault;
use crate::findings::severity;
use crate::kubernetes::changes::Changes;
use crate::kubernetes::kinds;
use crate::kubernetes::object::{Object, Shared};
use crate::review::Review;
use crate::settings::checks::AutoscalerChecks;

/// The checks see the object as `changes` leave it.
pub fn check(review: Review, changes: &Changes) -> Report {
    let Some(checks) = &review.settings.autoscaler_checks else {
        return Report::default();
    };
    let request = review.request;
    let changed = if changes.is_empty() {
        None
    } else {
        changes.apply(request.object).ok()
    };
    let mut report = check_object(review, checks, changed.as_ref().unwrap_or(request.object));

    // Checking the stored object costs lookups, and matters only to a rejection.
    let would_reject =
        |observation: &Observation| severity::rejects(observation, request, &|| false);
    if let Some(old) = request.old_object()
        && report.observations.iter().any(would_reject)
    {
        let stored = check_object(review, checks, old).observations;
        for observation in report
            .observations
            .iter_mut()
            .filter(|observation| would_reject(observation))
        {
            if stored
                .iter()
                .any(|earlier| earlier.problem == observation.problem)
            {
                observation.age = Age::Stored;
            }
        }
    }
    report
}

/// What only manifests show. Every stored workload has `replicas`.
pub fn check_manifest(review: Review) -> Vec<Observation> {
    let checks = review.settings.autoscaler_checks.as_ref();
    let Some(checks) = checks.filter(|checks| checks.wants(Code::ReplicasDeclared)) else {
        return Vec::new();
    };
    let mut checker = Checker::new(review, checks);
    if let Some(autoscaler) = Autoscaler::of(review.settings, review.request.object)
        && autoscaler.is_horizontal
        && review
            .reader
            .get(&autoscaler.target)
            .is_ok_and(|target| targets::declares_replicas(&target))
    {
        checker.add_certain(&autoscaler, AutoscalerFault::ReplicasDeclared);
    }
    checker.report.observations
}

fn check_object(review: Review, checks: &AutoscalerChecks, object: &Object) -> Report {
    let mut checker = Checker::new(review, checks);
    if let Some(autoscaler) = Autoscaler::of(review.settings, object) {
        check_autoscaler(&mut checker, object, &autoscaler);
    } else if kinds::WORKLOADS.contains(&object.group_kind()) && checks.wants(Code::SelectorOverlap)
    {
        scaled::check(&mut checker, &Shared::new(object.clone().into_owned()));
    }
    checker.report
}

fn check_autoscaler(checker: &mut Checker, object: &Object, autoscaler: &Autoscaler) {
    if let Some(fault) = targets::fault(autoscaler) {
        return checker.add_certain(autoscaler, fault);
    }
    let target = if checker.checks.reads_targets() {
        targets::read(checker, autoscaler)
    } else {
        None
    };
    if let Some(target) = &target {
        selectors::check(checker, autoscaler, target);
        if let Some(fault) = targets::controlled(checker.review.settings, target) {
            checker.add_certain(autoscaler, fault);
        }
        if checker.checks.wants(Code::MetricUnavailable) && autoscaler.is_horizontal {
            metrics::check(checker, object, autoscaler, target);
        }
    }
    if checker.checks.wants(Code::HpaVpaConflict) {
        conflicts::check(checker, object, autoscaler, target.as_deref());
    }
    if checker.checks.wants(Code::DuplicateAutoscaler) {
        duplicates::check(checker, autoscaler);
    }
}
