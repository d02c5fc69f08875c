//! What is wrong with an autoscaler's choice of target.

use super::autoscaler::Autoscaler;
use super::checker::Checker;
use crate::findings::problem::AutoscalerFault;
use crate::kubernetes::kinds::{self, BuiltIn};
use crate::kubernetes::object::{Object, Shared};
use crate::lineage::target;
use crate::lineage::unread::Unread;
use crate::settings::Settings;

/// What is wrong with the reference itself.
pub fn fault(autoscaler: &Autoscaler) -> Option<AutoscalerFault> {
    if target::is_in_wrong_group(&autoscaler.written) {
        return Some(AutoscalerFault::WrongApiVersion {
            written: autoscaler.written.api_version.clone(),
            right: kinds::named(&autoscaler.target.kind).map(BuiltIn::api_version),
        });
    }
    // Only a CRD says whether a custom kind can scale.
    let kind = autoscaler.target.group_kind();
    let cannot_scale = kinds::find(kind).is_some() && !kinds::SCALABLE.contains(&kind);
    (autoscaler.is_horizontal && cannot_scale).then_some(AutoscalerFault::TargetCannotScale)
}

/// Its controller decides its replicas or its pod template, and can be scaled itself.
pub fn controlled(settings: &Settings, target: &Object) -> Option<AutoscalerFault> {
    let (kind, controller) = (target.group_kind(), target.controller()?);
    let can_scale = || {
        settings
            .custom_kind(controller.group_kind())
            .is_some_and(|known| known.scale_selector.is_some())
    };
    let is_part = [
        kinds::REPLICA_SET,
        kinds::REPLICATION_CONTROLLER,
        kinds::JOB,
    ]
    .contains(&kind);
    let is_controlled = is_part || (kinds::WORKLOADS.contains(&kind) && can_scale());
    is_controlled.then(|| AutoscalerFault::TargetControlledBy((&controller.reference).into()))
}

/// An object that was dumped from a cluster does not show what its manifest said.
pub fn declares_replicas(target: &Object) -> bool {
    target.field(&["spec", "replicas"]).is_some()
        && target.field(&["metadata", "resourceVersion"]).is_none()
}

pub fn read(checker: &mut Checker, autoscaler: &Autoscaler) -> Option<Shared> {
    match checker.review.reader.get(&autoscaler.target) {
        Ok(target) if !target.is_terminating() => return Some(target),
        Ok(_) | Err(Unread::Absent) => {
            checker.add_certain(autoscaler, AutoscalerFault::TargetMissing)
        }
        Err(unread) => checker.note_unread(&unread),
    }
    None
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::testing::{object_with, settings};

    #[test]
    fn faults_of_a_reference() {
        let wrong = |written: &str, right: Option<&str>| {
            Some(AutoscalerFault::WrongApiVersion {
                written: written.into(),
                right: right.map(Into::into),
            })
        };
        for (api_version, kind, expected) in [
            ("apps/v1", "Deployment", None),
            ("", "deployment", None),
            ("example.com/v1", "Widget", None),
            ("v1", "Deployment", wrong("v1", Some("apps/v1"))),
            ("apps/v1", "Widget", wrong("apps/v1", None)),
            (
                "apps/v1",
                "DaemonSet",
                Some(AutoscalerFault::TargetCannotScale),
            ),
        ] {
            let spec =
                json!({"scaleTargetRef": {"apiVersion": api_version, "kind": kind, "name": "web"}});
            let hpa = object_with("HorizontalPodAutoscaler", "web", "", spec);
            let autoscaler = Autoscaler::of(&settings(&[r#"{"labels":["team"]}"#]), &hpa).unwrap();
            assert_eq!(fault(&autoscaler), expected, "{api_version} {kind}");
        }
    }
}
