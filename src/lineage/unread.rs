//! Why an object was not read.

use crate::kubernetes::cluster::LookupError;
use crate::kubernetes::reference::Reference;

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
}
