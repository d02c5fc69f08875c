//! What all the checks share: their lookups, and what they have found.

use super::autoscaler::Autoscaler;
use crate::code::Code;
use crate::findings::observation::{Certainty, Enforcement, Observation};
use crate::findings::problem::{AutoscalerFault, Name, Problem};
use crate::findings::severity;
use crate::kubernetes::kinds::GroupKind;
use crate::kubernetes::object::Shared;
use crate::lineage::unread::Unread;
use crate::review::Review;
use crate::settings::action::Action;
use crate::settings::checks::AutoscalerChecks;

/// The most offenders reported for one check. Each may cost a lookup to confirm.
pub const MAX_OFFENDERS: usize = 8;

#[derive(Default)]
pub struct Report {
    pub observations: Vec<Observation>,
    /// Whether something that a check needed was unreadable.
    pub incomplete: bool,
}

pub struct Checker<'a> {
    pub review: Review<'a>,
    pub checks: &'a AutoscalerChecks,
    pub report: Report,
    enforcement: Enforcement,
}

/// A listed object as it is now.
pub struct Confirmed {
    pub object: Shared,
    pub certainty: Certainty,
}

impl<'a> Checker<'a> {
    pub fn new(review: Review<'a>, checks: &'a AutoscalerChecks) -> Self {
        let enforcement = if checks.action == Action::Reject {
            Enforcement::Reject
        } else {
            Enforcement::Warn
        };
        Self {
            review,
            checks,
            report: Report::default(),
            enforcement,
        }
    }

    pub fn add(
        &mut self,
        autoscaler: Name,
        target: Name,
        fault: AutoscalerFault,
        certainty: Certainty,
    ) {
        if !self.checks.wants(fault.code()) {
            return;
        }
        // The target may be applied next, and admission may add requests and containers to its Pods.
        let enforcement = if [Code::TargetMissing, Code::MetricUnavailable].contains(&fault.code())
        {
            Enforcement::Warn
        } else {
            self.enforcement
        };
        let problem = Problem::Autoscaler {
            autoscaler,
            target,
            fault,
        };
        self.report.observations.push(Observation {
            certainty,
            ..Observation::new(problem, enforcement)
        });
    }

    pub fn add_certain(&mut self, autoscaler: &Autoscaler, fault: AutoscalerFault) {
        self.add(
            (&autoscaler.reference).into(),
            (&autoscaler.target).into(),
            fault,
            Certainty::Certain,
        );
    }

    /// For an object that a check cannot do without.
    pub fn note_unread(&mut self, unread: &Unread) {
        self.note_unread_with(unread, self.enforcement);
    }

    pub fn note_unread_with(&mut self, unread: &Unread, enforcement: Enforcement) {
        self.report.incomplete = true;
        if unread.is_failure() {
            self.report
                .observations
                .extend(Observation::of_unread(unread, enforcement));
        }
    }

    /// See [`Reader::list`](crate::lineage::reader::Reader::list).
    pub fn list(&mut self, kinds: &[GroupKind], mentioning: &[String]) -> Vec<Shared> {
        let mut objects = Vec::new();
        for kind in kinds {
            match self.review.reader.list(*kind, mentioning) {
                Ok(items) => objects.extend_from_slice(&items),
                Err(unread) => self.note_unread(&unread),
            }
        }
        objects
    }

    /// Lists can be stale without bound, so an offender is read again before a rejection.
    /// `None` when it has gone.
    pub fn confirm(&mut self, listed: &Shared) -> Option<Confirmed> {
        let Review {
            reader, request, ..
        } = self.review;
        let may_reject = request.is_audit() || severity::is_enforced(self.enforcement, request);
        if !reader.is_fresh() || !may_reject {
            return Some(Confirmed {
                object: listed.clone(),
                certainty: Certainty::Certain,
            });
        }
        match reader.get(&listed.reference()) {
            Ok(object) if !object.is_terminating() => Some(Confirmed {
                object,
                certainty: Certainty::Certain,
            }),
            Ok(_) | Err(Unread::Absent) => None,
            Err(unread) => {
                self.note_unread(&unread);
                Some(Confirmed {
                    object: listed.clone(),
                    certainty: Certainty::Uncertain,
                })
            }
        }
    }
}
