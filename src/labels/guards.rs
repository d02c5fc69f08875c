//! Stage 4: what may be done about each difference.

use std::collections::BTreeMap;

use super::differences::{Difference, Omission};
use super::pins::Pins;
use crate::findings::observation::{Certainty, Enforcement};
use crate::findings::problem::Pin;
use crate::kubernetes::kinds;
use crate::kubernetes::object::Object;
use crate::lineage::unread::Unread;
use crate::settings::action::{Action, OnConflict};
use crate::settings::origin::Origin;

pub struct Guards<'a> {
    pub object: &'a Object<'a>,
    pub pins: &'a Pins,
    /// Keys that the caller pins, whatever the object's controller says.
    pub also_pinned: &'a BTreeMap<String, Pin>,
}

pub struct Plan<'a> {
    /// These keep their stored value.
    pub restored: Vec<Omission<'a>>,
    pub steps: Vec<(Difference<'a>, Step)>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Step {
    Write,
    /// It would be written, but the object that could pin it is unread.
    Postpone,
    Leave(Pin),
    Report(Enforcement, Certainty),
}

impl Guards<'_> {
    pub fn plan<'a>(
        &self,
        differences: Vec<Difference<'a>>,
        mut omissions: Vec<Omission<'a>>,
    ) -> Plan<'a> {
        omissions.retain(|omission| self.restores(omission));
        // Both are sorted by key, as labels are.
        let is_restored = |key| {
            omissions
                .binary_search_by_key(&key, |omission| omission.key)
                .is_ok()
        };
        let remaining = differences
            .into_iter()
            .filter(|difference| !is_restored(difference.key));
        let steps = remaining
            .map(|difference| (difference, self.step(difference)))
            .collect();
        Plan {
            restored: omissions,
            steps,
        }
    }

    fn restores(&self, omission: &Omission) -> bool {
        let has_failed_pins = self.might_be_pinned(omission.key)
            && self.pins.unread().is_some_and(Unread::is_failure);
        (omission.has_failed_source || has_failed_pins) && self.pin(omission.key).is_none()
    }

    fn step(&self, difference: Difference) -> Step {
        if let Some(pin) = self.pin(difference.key) {
            return Step::Leave(pin);
        }
        let might_be_pinned = self.might_be_pinned(difference.key);
        let Some(enforcement) = enforcement_instead_of_write(difference) else {
            return if might_be_pinned {
                Step::Postpone
            } else {
                Step::Write
            };
        };
        let of_value = difference
            .kind
            .desired()
            .map_or(Certainty::Certain, |desired| desired.certainty);
        Step::Report(
            enforcement,
            of_value.min(Certainty::unless(might_be_pinned)),
        )
    }

    fn pin(&self, key: &str) -> Option<Pin> {
        self.also_pinned
            .get(key)
            .cloned()
            .or_else(|| self.pins.pin(key))
    }

    fn might_be_pinned(&self, key: &str) -> bool {
        // A StatefulSet gives its claims every key of its selector, so one that a claim lacks is free.
        let adds_to_claim =
            self.object.group_kind() == kinds::CLAIM && !self.object.labels.contains_key(key);
        self.pins.unread().is_some() && !adds_to_claim
    }
}

/// `None` when the settings ask for the difference to be written away.
fn enforcement_instead_of_write(difference: Difference) -> Option<Enforcement> {
    let origin = difference.origin;
    if origin.action() != Action::Mutate {
        return Some(Enforcement::of(origin));
    }
    match origin {
        _ if !difference.kind.is_conflict() => None,
        // The operator finds its children by the value that they have.
        Origin::Identity(_) => Some(Enforcement::Warn),
        Origin::Rule(rule) if rule.on_conflict == OnConflict::Reject => {
            Some(Enforcement::of(origin))
        }
        Origin::Rule(_) => None,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::labels::differences;
    use crate::labels::fixtures::{Parents, desired};
    use crate::testing::{object, settings};
    use Certainty::{Certain, Uncertain};
    use Enforcement::{Reject, Warn};

    #[test]
    fn what_is_done() {
        let (mutate, warn) = (
            r#"{"labels":["team"]}"#,
            r#"{"labels":["team"],"action":"warn"}"#,
        );
        let refuse = r#"{"labels":["team"],"onConflict":"reject"}"#;
        let (free, unread) = (Pins::None, Pins::Unknown(Unread::Absent));
        let orphan = Pins::Orphan(["team".to_owned()].into());
        for (rule, kind, own, pins, expected) in [
            (mutate, "Pod", "", &free, Step::Write),
            (mutate, "Pod", "team=b", &orphan, Step::Leave(Pin::Orphan)),
            (mutate, "Pod", "", &unread, Step::Postpone),
            (mutate, "PersistentVolumeClaim", "", &unread, Step::Write),
            (
                mutate,
                "PersistentVolumeClaim",
                "team=b",
                &unread,
                Step::Postpone,
            ),
            (warn, "Pod", "", &free, Step::Report(Warn, Certain)),
            (refuse, "Pod", "", &free, Step::Write),
            (
                refuse,
                "Pod",
                "team=b",
                &free,
                Step::Report(Reject, Certain),
            ),
            (
                refuse,
                "Pod",
                "team=b",
                &unread,
                Step::Report(Reject, Uncertain),
            ),
        ] {
            let (settings, object, tracked) =
                (settings(&[rule]), object(kind, "web", own), BTreeSet::new());
            let desired = desired(&settings, "team=a", Parents::AllRead);
            let guards = Guards {
                object: &object,
                pins,
                also_pinned: &BTreeMap::new(),
            };
            let plan = guards.plan(differences::find(&object, &desired, &tracked), Vec::new());
            assert_eq!(
                Vec::from_iter(plan.steps.into_iter().map(|(_, step)| step)),
                [expected],
                "{rule}: {kind} `{own}`"
            );
        }
    }
}
