//! `autoscalerChecks`: autoscalers that measure the wrong Pods, or fight over one target.

mod autoscaler;
mod duplicates;
mod pods;
mod scaled;
mod selectors;

use autoscaler::Autoscaler;
pub use autoscaler::VPA_MODE;
pub use pods::{STATUS_SELECTOR, WORKLOAD_REF};

use crate::decision::Decision;
use crate::finding::{Code, Finding};
use crate::kubernetes::kinds::{self, GroupKind};
use crate::kubernetes::object::{Object, Shared};
use crate::lineage::{Unread, target};
use crate::review::Review;
use crate::settings::AutoscalerChecks;
use crate::settings::rule::Action;

/// The most offenders reported for one check. Each may cost a lookup to confirm.
const MAX_OFFENDERS: usize = 8;

struct Checker<'a> {
    review: Review<'a>,
    checks: &'a AutoscalerChecks,
    /// Whether a finding about this write can be a rejection.
    enforcing: bool,
    findings: Vec<Finding>,
    incomplete: bool,
}

pub fn check(review: Review, decision: &mut Decision) {
    let Some(checks) = &review.settings.autoscaler_checks else { return };
    let enforcing = checks.action == Action::Reject && !review.is_by_controller();
    let run = |object: &Object| {
        let mut checker = Checker { review, checks, enforcing, findings: Vec::new(), incomplete: false };
        checker.check(object);
        (checker.findings, checker.incomplete)
    };
    let changed = (!decision.changes.is_empty()).then(|| decision.changes.apply(review.object).ok()).flatten();
    let (mut findings, incomplete) = run(changed.as_ref().unwrap_or(review.object));
    let is_violation = |finding: &Finding| finding.rejects && finding.code != Code::LookupFailed;
    if let Some(old) = review.old().filter(|_| findings.iter().any(is_violation)) {
        let (before, _) = run(old);
        for finding in findings.iter_mut().filter(|finding| is_violation(finding)) {
            finding.rejects = !before.iter().any(|earlier| earlier.message == finding.message);
        }
    }
    decision.findings.append(&mut findings);
    decision.incomplete |= incomplete;
}

impl Checker<'_> {
    fn check(&mut self, object: &Object) {
        if let Some(autoscaler) = Autoscaler::of(self.review.settings, object) {
            self.check_autoscaler(object, &autoscaler);
        } else if kinds::WORKLOADS.contains(&object.group_kind()) && self.checks.wants(Code::SelectorOverlap) {
            self.check_workload(&Shared::new(object.clone().into_owned()));
        }
    }

    fn check_autoscaler(&mut self, object: &Object, autoscaler: &Autoscaler) {
        if let Some(problem) = invalid_target(autoscaler) {
            return self.report(Code::TargetInvalid, format!("{object} {problem}"), true);
        }
        let target = &autoscaler.target;
        if [Code::TargetMissing, Code::SelectorMissesPods, Code::SelectorOverlap]
            .iter()
            .any(|code| self.checks.wants(*code))
        {
            match self.review.reader.get(target) {
                Ok(found) if !found.is_terminating() => self.check_selector(object, &found),
                // Apply order makes this normal, so it never rejects.
                Ok(_) | Err(Unread::Absent) => {
                    let message =
                        format!("{object} targets {target}, which does not exist; create it, or correct the reference");
                    self.report(Code::TargetMissing, message, false);
                }
                Err(unread) => self.note(&unread, self.enforcing),
            }
        }
        if self.checks.wants(Code::DuplicateAutoscaler) {
            self.check_duplicates(autoscaler);
        }
    }

    fn report(&mut self, code: Code, message: String, is_sure: bool) {
        if self.checks.wants(code) {
            self.findings.push(Finding::warning(code, message).rejecting(self.enforcing && is_sure));
        }
    }

    fn note(&mut self, unread: &Unread, enforcing: bool) {
        self.incomplete = true;
        self.findings.extend(self.review.report(unread, enforcing).filter(|_| unread.is_failure()));
    }

    fn list(&mut self, kinds: &[GroupKind]) -> Vec<Shared> {
        let mut objects = Vec::new();
        for kind in kinds {
            match self.review.reader.list(*kind) {
                Ok(items) => objects.extend_from_slice(&items),
                Err(unread) => self.note(&unread, self.enforcing),
            }
        }
        objects
    }

    /// A listed offender as it is now, and whether that is sure. Lists can be stale without bound,
    /// so one is read again before a rejection.
    fn confirm(&mut self, listed: &Shared) -> Option<(Shared, bool)> {
        if !self.review.reader.is_fresh() || !(self.enforcing || self.review.is_audit()) {
            return Some((listed.clone(), true));
        }
        match self.review.reader.get(&listed.reference()) {
            Ok(current) => (!current.is_terminating()).then_some((current, true)),
            Err(Unread::Absent) => None,
            Err(unread) => {
                self.note(&unread, self.enforcing);
                Some((listed.clone(), false))
            }
        }
    }
}

fn invalid_target(autoscaler: &Autoscaler) -> Option<String> {
    let Autoscaler { written, target, .. } = autoscaler;
    if target::is_in_wrong_group(written) {
        let wrong = crate::text::Quoted(&written.api_version);
        let fix = match kinds::named(&target.kind) {
            Some(known) => format!("write `apiVersion: {}`", known.api_version()),
            None => "write the `apiVersion` of its CustomResourceDefinition".into(),
        };
        return Some(format!("targets {target} in {wrong}, which has no such kind; {fix}"));
    }
    let kind = target.group_kind();
    let cannot_scale = autoscaler.is_horizontal && kinds::find(kind).is_some() && !kinds::SCALABLE.contains(&kind);
    cannot_scale.then(|| {
        format!("targets {target}, which has no replicas to scale; target a Deployment or StatefulSet instead")
    })
}
