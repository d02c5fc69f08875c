//! The namespace of a manifest that names none.

use std::collections::{BTreeSet, HashMap};

use label_consistency::Object;

use crate::parse::Manifest;

/// Kubernetes' and Kubewarden's own, besides those that end in `Class`.
const CLUSTER_SCOPED: [&str; 20] = [
    "APIService",
    "CSIDriver",
    "CSINode",
    "CertificateSigningRequest",
    "ClusterAdmissionPolicy",
    "ClusterAdmissionPolicyGroup",
    "ClusterRole",
    "ClusterRoleBinding",
    "CustomResourceDefinition",
    "FlowSchema",
    "MutatingWebhookConfiguration",
    "Namespace",
    "Node",
    "PersistentVolume",
    "PolicyServer",
    "PriorityLevelConfiguration",
    "ValidatingAdmissionPolicy",
    "ValidatingAdmissionPolicyBinding",
    "ValidatingWebhookConfiguration",
    "VolumeAttachment",
];

/// Gives each namespaced object that names no namespace `namespace`, else the only one that the
/// others name, else `default`. `is_cluster_scoped` is what the caller knows of a kind. Returns what
/// had to be guessed.
pub fn place(
    manifests: &mut [Manifest],
    namespace: Option<&str>,
    is_cluster_scoped: &dyn Fn(&Object) -> Option<bool>,
) -> Vec<String> {
    let defined: HashMap<_, _> = manifests
        .iter()
        .filter_map(|it| definition(&it.object))
        .collect();
    let (mut homeless, mut named, mut guessed_kinds) =
        (Vec::new(), BTreeSet::new(), BTreeSet::new());
    for Manifest { object, .. } in manifests {
        let by_definition = || {
            defined
                .get(&(object.group().to_owned(), object.kind.clone()))
                .copied()
        };
        let known = is_cluster_scoped(object)
            .or_else(by_definition)
            .or_else(|| by_kubernetes(object));
        if known == Some(true) {
            // kubectl ignores it too.
            object.namespace.clear();
        } else if !object.namespace.is_empty() {
            if !named.contains(&object.namespace) {
                named.insert(object.namespace.clone());
            }
        } else if object.uid.is_empty() {
            let sounds_cluster_scoped = object
                .kind
                .strip_prefix("Cluster")
                .is_some_and(|rest| !rest.is_empty());
            if known.is_none() {
                guessed_kinds.insert((object.kind.clone(), sounds_cluster_scoped));
            }
            if known.is_some() || !sounds_cluster_scoped {
                homeless.push(object);
            }
        }
    }
    let only = named
        .first()
        .filter(|_| named.len() == 1 && namespace.is_none());
    let home = namespace.or(only.map(String::as_str)).unwrap_or("default");
    let mut guesses = Vec::new();
    if let Some(first) = homeless
        .first()
        .filter(|_| home != "default" && only.is_some())
    {
        guesses.push(format!(
            "objects without a namespace, such as {first}, are taken to be in {home} with the others, though \
             kubectl would use its context's; say which with -n"
        ));
    }
    guesses.extend(guessed_kinds.into_iter().map(|(kind, is_cluster_scoped)| {
        let scope = if is_cluster_scoped {
            "cluster-scoped"
        } else {
            "namespaced"
        };
        format!("{kind} is taken to be {scope}; to be sure, add its CRD to the input, or --cluster")
    }));
    homeless
        .into_iter()
        .for_each(|object| home.clone_into(&mut object.namespace));
    guesses
}

/// The group and kind that a CRD defines, and whether it is cluster-scoped.
fn definition(object: &Object) -> Option<((String, String), bool)> {
    if object.kind != "CustomResourceDefinition" {
        return None;
    }
    let text = |path: &[&str]| serde_json::from_str::<String>(object.field(path)?.get()).ok();
    let kind = (text(&["spec", "group"])?, text(&["spec", "names", "kind"])?);
    Some((kind, text(&["spec", "scope"])? == "Cluster"))
}

fn by_kubernetes(object: &Object) -> Option<bool> {
    let group = object.group();
    let is_own_group = !group.contains('.')
        || [".k8s.io", ".kubewarden.io"]
            .iter()
            .any(|end| group.ends_with(end));
    let is_listed = CLUSTER_SCOPED.contains(&&*object.kind) || object.kind.ends_with("Class");
    is_own_group.then_some(is_listed)
}
