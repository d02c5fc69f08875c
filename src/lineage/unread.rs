//! Why an object could not be read, and what to tell people about it.

use super::MAX_ANCESTORS;
use super::reader::MAX_LOOKUPS;
use crate::cluster::LookupError;
use crate::finding::{Code, Finding};
use crate::kubernetes::reference::Reference;
use crate::text::Quoted;

#[derive(Clone, Debug)]
pub enum Unread {
    /// Normal: apply order, an orphan, a suspended link or a cycle.
    Absent,
    /// An ownerReference names it, and it is gone.
    OwnerMissing(Reference),
    OverLimit,
    /// A reference without a name stands for a list.
    Failed(Reference, LookupError),
}

impl Unread {
    pub fn is_failure(&self) -> bool {
        matches!(self, Self::Failed(..))
    }

    pub fn finding(&self) -> Option<Finding> {
        Some(match self {
            Self::Absent => return None,
            Self::OwnerMissing(owner) => Finding::warning(
                Code::OwnerMissing,
                format!(
                    "the owner {owner} is gone or has another uid, so its labels are unknown; correct or remove the ownerReference"
                ),
            ),
            Self::OverLimit => Finding::warning(
                Code::ChainTooLong,
                format!(
                    "owners past {MAX_ANCESTORS} ancestors or {MAX_LOOKUPS} lookups are not read, so their labels are unknown; name a nearer source with `from`"
                ),
            ),
            Self::Failed(reference, error) => Finding::warning(Code::LookupFailed, failure(reference, error)),
        })
    }
}

fn failure(reference: &Reference, error: &LookupError) -> String {
    let (api_version, kind) = (Quoted(&reference.api_version).bare(), Quoted(&reference.kind).bare());
    let (attempt, verbs, capability) = if reference.name.is_empty() {
        (format!("list {kind} objects"), "`list` and `watch`", "list_resources_by_namespace")
    } else {
        (format!("read {reference}"), "`get`", "get_resource")
    };
    let fix = match error {
        LookupError::NotGranted => {
            format!("add {{apiVersion: {api_version}, kind: {kind}}} to the policy's contextAwareResources")
        }
        LookupError::NoCapability => format!("add `kubernetes/{capability}` to the policy's hostCapabilities"),
        LookupError::Forbidden => format!("RBAC denies it; grant the service account {verbs} on {api_version} {kind}"),
        LookupError::Unreachable => {
            "no connection to the API server; check the PolicyServer's network and kubeconfig".into()
        }
        LookupError::Other(cause) => Quoted(cause).bare(),
        LookupError::NotFound | LookupError::NotServed => "it does not exist".into(),
    };
    format!("cannot {attempt}: {fix}")
}
