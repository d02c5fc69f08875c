//! What a check looks at.

use std::sync::Arc;

use label_consistency::{Cluster, Labels, Object};

use crate::selection::Selections;

/// An object to check.
pub struct Subject {
    pub object: Arc<Object<'static>>,
    /// File and line.
    pub place: Option<(Arc<str>, u64)>,
}

/// All that a check reads, from manifests or from a cluster.
pub struct Input<'a> {
    pub subjects: Vec<Subject>,
    /// Workloads whose Pods are not in the input, and would be in scope.
    pub podless: Vec<Arc<Object<'static>>>,
    pub cluster: &'a dyn Cluster,
    pub selections: Selections,
    pub namespace_labels: &'a dyn Fn(&str) -> Option<Labels>,
    /// In scope or not.
    pub workloads: &'a dyn Fn() -> Vec<Arc<Object<'static>>>,
}
