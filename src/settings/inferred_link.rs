//! `links`: parents that an object does not name, and that follow from what it selects or serves.

use super::field::Field;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InferredLink {
    /// From a Service or PodDisruptionBudget to the workload whose Pods it selects.
    Selector,
    /// From an Ingress to its Service.
    Backend,
    /// From a claim to the workload that mounts it.
    Mount,
}

impl InferredLink {
    pub fn parse(field: &Field) -> Option<Self> {
        field.choice(&[
            ("selector", Self::Selector),
            ("backend", Self::Backend),
            ("mount", Self::Mount),
        ])
    }
}
