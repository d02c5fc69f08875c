//! The namespaces that have a meaning here, and the label that every one has.

use label_consistency::Labels;
pub use label_consistency::unstable::NAMESPACE_NAME as NAME_LABEL;

/// Where Kubewarden's own chart, and Rancher, install it.
pub const KUBEWARDEN_NAMESPACE: &str = "kubewarden";
pub const RANCHER_NAMESPACE: &str = "cattle-kubewarden-system";
pub const SYSTEM_NAMESPACE: &str = "kube-system";

/// A Namespace's labels, with the one that the API server gives them all.
pub fn with_name(labels: Option<Labels>, namespace: &str) -> Labels {
    labels
        .unwrap_or_default()
        .iter()
        .chain([(NAME_LABEL, namespace)])
        .collect()
}
