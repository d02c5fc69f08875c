//! A PersistentVolume belongs to the claim that it is bound to, and to that claim's Namespace.

use crate::json;
use crate::kubernetes::kinds;
use crate::kubernetes::object::Object;
use crate::kubernetes::reference::{OwnerReference, Reference};

pub fn claim(volume: &Object) -> Option<OwnerReference> {
    claim_namespace(volume)?;
    let mut claim: OwnerReference = json::parse(volume.field(&["spec", "claimRef"])?)?;
    // People who bind a volume by hand leave the kind out.
    claim.reference = Reference::new("v1", kinds::CLAIM.kind, &claim.reference.name);
    Some(claim)
}

/// `None` for an unbound volume, and for any other kind.
pub fn claim_namespace(object: &Object) -> Option<String> {
    if object.group_kind() != kinds::VOLUME {
        return None;
    }
    let namespace: String = json::parse(object.field(&["spec", "claimRef", "namespace"])?)?;
    (!namespace.is_empty()).then_some(namespace)
}
