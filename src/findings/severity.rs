//! Warn or reject. A rejection has to reach someone who can act on it.

use super::observation::{Age, Certainty, Enforcement, Observation};
use crate::code::Code;
use crate::kubernetes::kinds;
use crate::kubernetes::operation::Request;

/// `failure_rejects` is asked only about a failed lookup that could reject, since it may cost lookups.
pub fn rejects(
    observation: &Observation,
    request: Request,
    failure_rejects: &dyn Fn() -> bool,
) -> bool {
    let code = observation.problem.code();
    // The scanner counts a warning as a pass, so drift would not show in its reports.
    if request.is_audit() {
        return code != Code::PinnedLabel;
    }
    if !is_enforced(observation.enforcement, request) {
        return false;
    }
    if observation.certainty == Certainty::Uncertain {
        return false;
    }
    // Refusing this update would not mend the stored object, only keep it from any other change.
    if observation.age == Age::Stored {
        return false;
    }
    code != Code::LookupFailed || failure_rejects()
}

/// A controller would only retry a rejection for ever.
pub fn is_enforced(enforcement: Enforcement, request: Request) -> bool {
    let is_made_by_controllers =
        [kinds::POD, kinds::REPLICA_SET, kinds::JOB].contains(&request.object.group_kind());
    match enforcement {
        Enforcement::Warn => false,
        Enforcement::Reject => !is_made_by_controllers || request.object.controller().is_none(),
        Enforcement::RejectControllersToo => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::findings::problem::Problem;
    use crate::kubernetes::cluster::LookupError;
    use crate::kubernetes::operation::Operation::{Audit, Create};
    use crate::testing::object;
    use Enforcement::{Reject, RejectControllersToo, Warn};

    #[test]
    fn what_rejects() {
        let by_hand = object("Pod", "web-0", "");
        let mut by_controller = by_hand.clone();
        by_controller.owners =
            serde_json::from_str(r#"[{"kind":"ReplicaSet","controller":true}]"#).unwrap();
        let plain = |enforcement| Observation::new(Problem::ChainTooLong, enforcement);
        let uncertain = Observation {
            certainty: Certainty::Uncertain,
            ..plain(Reject)
        };
        let stored = Observation {
            age: Age::Stored,
            ..plain(Reject)
        };
        let failure = Observation::new(
            Problem::LookupFailed(by_hand.reference(), LookupError::Forbidden),
            Reject,
        );

        for (name, observation, object, operation, expected) in [
            ("a warning", plain(Warn), &by_hand, Create, false),
            ("a warning in an audit", plain(Warn), &by_hand, Audit, true),
            ("a person's write", plain(Reject), &by_hand, Create, true),
            (
                "a controller's write",
                plain(Reject),
                &by_controller,
                Create,
                false,
            ),
            (
                "one whose kind is named",
                plain(RejectControllersToo),
                &by_controller,
                Create,
                true,
            ),
            ("an uncertain problem", uncertain, &by_hand, Create, false),
            ("a stored problem", stored, &by_hand, Create, false),
            (
                "a failure that is allowed",
                failure,
                &by_hand,
                Create,
                false,
            ),
        ] {
            assert_eq!(
                rejects(&observation, Request { object, operation }, &|| false),
                expected,
                "{name}"
            );
        }
    }
}
