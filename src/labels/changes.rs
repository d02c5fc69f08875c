//! Stage 5: the edits to the labels, and what to say about each difference.

use super::differences::Difference;
use super::guards::{Plan, Step};
use crate::findings::observation::{Age, Observation};
use crate::findings::problem::{Handling, Name, Place, Problem, WrongLabel};
use crate::json::Edits;
use crate::kubernetes::operation::Request;

pub fn edits(plan: &Plan) -> Edits {
    let mut edits = Edits::new();
    for omission in &plan.restored {
        edits.insert(omission.key.to_owned(), Some(omission.stored.to_owned()));
    }
    for (difference, _) in plan.steps.iter().filter(|(_, step)| *step == Step::Write) {
        edits.insert(
            difference.key.to_owned(),
            difference
                .kind
                .desired()
                .map(|desired| desired.value.clone()),
        );
    }
    edits
}

pub fn observations(request: Request, plan: &Plan) -> Vec<Observation> {
    plan.steps
        .iter()
        .filter_map(|(difference, step)| observe(request, *difference, step))
        .collect()
}

fn observe(request: Request, difference: Difference, step: &Step) -> Option<Observation> {
    let problem =
        |handling| difference.problem(Place::Metadata(Name::of(request.object)), handling);
    match step {
        Step::Postpone => None,
        // An audit writes nothing, so it has to name what admission would mend silently.
        Step::Write if request.is_audit() => {
            Some(Observation::warning(problem(Handling::Reported)))
        }
        // Someone chose the value that is lost.
        Step::Write if difference.kind.is_conflict() => {
            Some(Observation::warning(problem(Handling::Overwritten)))
        }
        Step::Write => None,
        Step::Leave(pin) => Some(Observation::warning(problem(Handling::Pinned(pin.clone())))),
        &Step::Report(enforcement, certainty) => {
            let is_as_stored =
                request.old_object().is_some() && !request.updates_label(difference.key);
            let age = if is_as_stored { Age::Stored } else { Age::New };
            Some(Observation {
                problem: problem(Handling::Reported),
                enforcement,
                certainty,
                age,
            })
        }
    }
}

impl Difference<'_> {
    pub fn problem(self, place: Place, handling: Handling) -> Problem {
        Problem::WrongLabel(WrongLabel {
            place,
            key: self.key.to_owned(),
            mismatch: self.kind.mismatch(),
            origin: self.origin.name(),
            handling,
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::code::Code;
    use crate::findings::observation::{Certainty, Enforcement};
    use crate::findings::problem::Pin;
    use crate::kubernetes::operation::Operation::{Audit, Create, Update};
    use crate::labels::differences;
    use crate::labels::fixtures::{Parents, desired};
    use crate::testing::{object, settings};

    #[test]
    fn what_is_written_and_said() {
        let (bare, other) = (object("Pod", "web", ""), object("Pod", "web", "team=b"));
        let report = || Step::Report(Enforcement::Reject, Certainty::Certain);
        for (object, operation, step, writes, said) in [
            (&bare, Create, Step::Write, true, None),
            (
                &bare,
                Audit,
                Step::Write,
                true,
                Some((Code::MissingLabel, Age::New)),
            ),
            (
                &other,
                Create,
                Step::Write,
                true,
                Some((Code::ConflictingLabel, Age::New)),
            ),
            (&other, Create, Step::Postpone, false, None),
            (
                &other,
                Create,
                Step::Leave(Pin::Orphan),
                false,
                Some((Code::PinnedLabel, Age::New)),
            ),
            (
                &other,
                Update(&bare),
                report(),
                false,
                Some((Code::ConflictingLabel, Age::New)),
            ),
            (
                &other,
                Update(&other),
                report(),
                false,
                Some((Code::ConflictingLabel, Age::Stored)),
            ),
        ] {
            let (settings, tracked) = (settings(&[r#"{"labels":["team"]}"#]), BTreeSet::new());
            let desired = desired(&settings, "team=a", Parents::AllRead);
            let plan = Plan {
                restored: Vec::new(),
                steps: vec![(differences::find(object, &desired, &tracked)[0], step)],
            };
            assert_eq!(
                edits(&plan),
                Edits::from_iter(writes.then(|| ("team".into(), Some("a".into()))))
            );
            let observed = observations(Request { object, operation }, &plan).pop();
            assert_eq!(
                observed.map(|observed| (observed.problem.code(), observed.age)),
                said,
                "{:?}",
                plan.steps[0].1
            );
        }
    }
}
