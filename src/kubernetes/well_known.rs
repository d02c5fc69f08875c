//! Label keys that belong to controllers and tools.

use super::syntax;

/// The API server gives every Namespace this label, which a manifest lacks.
pub const NAMESPACE_NAME: &str = "kubernetes.io/metadata.name";
/// The annotation of a ServiceAccount's token Secret.
pub const SERVICE_ACCOUNT_NAME: &str = "kubernetes.io/service-account.name";

/// Controllers find, count or prune their objects by these.
const NEVER_COPIED_KEYS: [&str; 6] = [
    "pod-template-hash",
    "controller-revision-hash",
    "pod-template-generation",
    "rollouts-pod-template-hash",
    "controller-uid",
    "job-name",
];
const NEVER_COPIED_PREFIXES: [&str; 5] = [
    "applyset.kubernetes.io/",
    "applyset.k8s.io/",
    "batch.kubernetes.io/",
    "statefulset.kubernetes.io/",
    "apps.kubernetes.io/",
];

/// These say what an object is, or make a tool prune, inject into or back up the one that has them.
const NAMED_ONLY_KEYS: [&str; 9] = [
    "app",
    "name",
    "component",
    "k8s-app",
    "version",
    "chart",
    "heritage",
    "release",
    "istio-injection",
];
const NAMED_ONLY_DOMAINS: [&str; 17] = [
    "kubernetes.io",
    "k8s.io",
    "argoproj.io",
    "fluxcd.io",
    "tanka.dev",
    "k14s.io",
    "kro.run",
    "rio.cattle.io",
    "helm.sh",
    "keda.sh",
    "velero.io",
    "istio.io",
    "x-k8s.io",
    "azure.workload.identity",
    "cnpg.io",
    "strimzi.io",
    "operator.prometheus.io",
];

pub fn is_never_copied(key: &str) -> bool {
    NEVER_COPIED_KEYS.contains(&key)
        || NEVER_COPIED_PREFIXES
            .iter()
            .any(|prefix| key.starts_with(prefix))
}

/// Whether a wildcard skips the key, on a source of this API group.
pub fn is_named_only(key: &str, source_group: &str) -> bool {
    NAMED_ONLY_KEYS.contains(&key)
        || is_digest(key)
        || NAMED_ONLY_DOMAINS
            .iter()
            .chain([&source_group])
            .any(|domain| !domain.is_empty() && syntax::is_in_domain(key, domain))
}

/// Controllers tell their revisions apart by such a key.
fn is_digest(key: &str) -> bool {
    let key = key.to_ascii_lowercase();
    key.ends_with("hash") || key.ends_with("checksum")
}
