//! An object's chain, link by link, for `explain`.

use super::keys;
use crate::findings::problem::Problem;
use crate::kubernetes::cluster::Cluster;
use crate::kubernetes::kinds;
use crate::kubernetes::object::{Object, Shared};
use crate::kubernetes::reference::Reference;
use crate::labels::pins::Pins;
use crate::lineage::chain::Chain;
use crate::lineage::parent::Parent;
use crate::lineage::reader::Reader;
use crate::lineage::unread::Unread;
use crate::settings::Settings;

pub struct Step {
    /// What in the child leads here, such as `ownerReference`.
    pub link: String,
    pub parent: Result<Shared, Gap>,
}

/// Each in words that are safe to print.
pub enum Gap {
    /// Which object was looked for.
    NotFound(String),
    /// Why there is none.
    Other(String),
}

/// Nearest first. After a gap comes the same child's next link, if it has one.
pub fn trace(settings: &Settings, object: &Object, cluster: &dyn Cluster) -> Vec<Step> {
    let (reader, mut steps) = (Reader::new(settings, cluster, object), Vec::new());
    Chain::of(&reader, object).trace(|parent, result| {
        let unnamed = || Gap::Other(nothing_fits(parent).into());
        steps.push(Step {
            link: link(parent),
            parent: result.clone().map_err(|cause| match parent.reference() {
                Some(reference) => gap(reference, cause),
                None => failure(cause).unwrap_or_else(unnamed),
            }),
        });
    });
    steps
}

/// `None` unless a rule reads the object's Namespace.
pub fn namespace_step(settings: &Settings, object: &Object, cluster: &dyn Cluster) -> Option<Step> {
    let reader = Reader::new(settings, cluster, object);
    let namespace = Reference::new("", kinds::NAMESPACE.kind, reader.namespace_name());
    (keys::reads_namespace(settings, object) && !namespace.name.is_empty()).then(|| Step {
        link: "namespace".into(),
        parent: reader.namespace().map_err(|cause| gap(&namespace, cause)),
    })
}

/// Why the key must not move on this object, if so.
pub fn pin(
    settings: &Settings,
    object: &Object,
    cluster: &dyn Cluster,
    key: &str,
) -> Option<String> {
    let pins = Pins::read(&Reader::new(settings, cluster, object), object);
    pins.pin(key).map(|pin| pin.to_string())
}

fn link(parent: &Parent) -> String {
    match parent {
        Parent::Linked(link, _) => return link.clue(),
        Parent::Owner(_) => "ownerReference",
        Parent::Target(_) => "scale target",
        Parent::SetOfClaim(_) => "name",
        Parent::UserOfClaim(_) => "name or mount",
        Parent::ClaimOfVolume(_) => "claimRef",
        Parent::SelectedWorkload(_) => "selector",
        Parent::Backend(_) => "backend",
    }
    .into()
}

fn nothing_fits(parent: &Parent) -> &'static str {
    match parent {
        Parent::SetOfClaim(_) => "no StatefulSet would name a claim so, or several would",
        Parent::UserOfClaim(_) => "no workload mounts the claim, or several do",
        Parent::Backend(_) => "the backends name no Service, or several",
        _ => "the selector matches no workload, or several",
    }
}

fn gap(wanted: &Reference, cause: Unread) -> Gap {
    failure(cause).unwrap_or_else(|| Gap::NotFound(wanted.to_string()))
}

fn failure(cause: Unread) -> Option<Gap> {
    let problem = match cause {
        Unread::Absent | Unread::OwnerMissing(_) => return None,
        Unread::OverLimit => Problem::ChainTooLong,
        Unread::Failed(reference, error) => Problem::LookupFailed(reference, error),
    };
    Some(Gap::Other(problem.to_string()))
}
