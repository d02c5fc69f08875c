//! The one way in which the decision reads a cluster.

use std::sync::Arc;

use super::kinds::GroupKind;
use super::object::Object;

/// A source of Kubernetes objects: the Kubewarden host, manifests in memory, or an API server.
pub trait Cluster {
    /// The object called `name`.
    fn get(&self, query: &Query, name: &str) -> Result<Arc<Object<'static>>, LookupError>;

    /// Every object of the kind in the namespace, in any order.
    fn list(&self, query: &Query) -> Result<Vec<Arc<Object<'static>>>, LookupError>;

    /// Whether a [fresh](Query::fresh) read can differ from another. If not, one pass decides.
    fn has_cache(&self) -> bool {
        true
    }
}

/// What a lookup asks for.
#[derive(Debug)]
#[non_exhaustive]
pub struct Query<'a> {
    pub api_version: &'a str,
    pub kind: &'a str,
    /// Empty when the object that refers to it is cluster-scoped. Ignored for cluster-scoped kinds.
    pub namespace: &'a str,
    /// Whether a cached answer will not do.
    pub fresh: bool,
    /// The dotted paths that will be read. An answer may hold more.
    pub field_masks: &'a [String],
    /// If there are any, a list may leave out the items that hold none of these strings.
    pub(crate) mentioning: &'a [String],
}

impl Query<'_> {
    /// The API group; empty for the core group.
    pub fn group(&self) -> &str {
        GroupKind::of(self.api_version, self.kind).group
    }
}

/// Why a lookup gave no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LookupError {
    /// The object does not exist.
    NotFound,
    /// The cluster does not serve the kind in this version.
    NotServed,
    /// The kind is missing from the policy's `contextAwareResources`.
    NotGranted,
    /// The operation is missing from the policy's `hostCapabilities`.
    NoCapability,
    /// RBAC denies it.
    Forbidden,
    /// The API server cannot be reached.
    Unreachable,
    /// Anything else, with its cause.
    Other(String),
}
