//! The policy as Kubewarden and a bare policy-server take it.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use label_consistency::{Access, ApiKind};
use serde_json::{Value, json};

use super::request::Request;
use crate::args::ManifestArgs;
use crate::namespaces::{NAME_LABEL, SYSTEM_NAMESPACE};
use crate::policy::Policy;
use crate::scope::Scope;

/// For the webhook and for evaluation. An evaluation that runs out first is a rejection, whereas a
/// webhook that does falls under `failurePolicy: Ignore`. Kubewarden allows no more than equal.
const TIMEOUT_SECONDS: u8 = 10;

/// What the audit scanner's reports say of a finding. `metadata.yml` has the same.
const REPORT_ANNOTATIONS: [(&str, &str); 2] = [
    ("io.kubewarden.policy.category", "Resource validation"),
    ("io.kubewarden.policy.severity", "low"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The first policy, or the only one.
    Labels,
    Checks,
}

/// `None` for checks that the given policy's rules leave nothing to see.
pub fn cluster_admission_policy(
    request: &Request,
    role: Role,
    name: &str,
    module: &str,
    policy: &Policy,
    access: &Access,
) -> Result<Option<Value>> {
    let args = request.args;
    let mut spec = json!({
        "module": module,
        "policyServer": "default",
        "mode": "protect",
        // Always: Kubewarden leaves the old webhook behind when this changes, as from `warn` to `mutate`.
        "mutating": true,
        "backgroundAudit": true,
        "failurePolicy": "Ignore",
        "matchPolicy": "Equivalent",
        "timeoutSeconds": TIMEOUT_SECONDS,
        "timeoutEvalSeconds": policy.spec("timeoutSeconds").unwrap_or(&json!(TIMEOUT_SECONDS)),
        // Kubewarden drops `matchLabels`.
        "namespaceSelector": {"matchExpressions": [{"key": NAME_LABEL, "operator": "NotIn", "values": [SYSTEM_NAMESPACE]}]},
        "rules": rules(access.reviewed.iter()),
    });
    // A policy that was given keeps its own choices, and gets the grants for its settings.
    for (field, value) in policy
        .resource
        .iter()
        .filter_map(|resource| resource["spec"].as_object())
        .flatten()
    {
        spec[field] = value.clone();
    }
    if role == Role::Checks && request.policy.checks_resource.is_none() {
        let scope = Scope::of_rules(policy)?;
        spec["rules"] = rules(
            access
                .reviewed
                .iter()
                .filter(|kind| scope.covers_kind(kind)),
        );
        if spec["rules"].get(0).is_none() {
            return Ok(None);
        }
    }
    ensure!(
        spec["rules"].get(0).is_some(),
        "the cluster serves none of the kinds that the settings act on"
    );
    spec["module"] = module.into();
    spec["mutating"] = (role == Role::Labels).into();
    spec["contextAwareResources"] = grants(access);
    spec["settings"] = policy.written.clone();
    let own_server = args
        .checks_policy_server
        .as_ref()
        .filter(|_| role == Role::Checks);
    if let Some(server) = own_server.or(args.policy_server.as_ref()) {
        spec["policyServer"] = server.as_str().into();
    }
    if args.monitor {
        spec["mode"] = "monitor".into();
    }
    let mut metadata = json!({"name": name});
    for field in ["labels", "annotations"] {
        let given = policy
            .resource
            .as_ref()
            .map(|resource| &resource["metadata"][field]);
        if let Some(given) = given.filter(|given| given.is_object()) {
            metadata[field] = given.clone();
        }
    }
    for (key, value) in REPORT_ANNOTATIONS {
        if metadata["annotations"].get(key).is_none() {
            metadata["annotations"][key] = value.into();
        }
    }
    let (api_version, kind) = ("policies.kubewarden.io/v1", "ClusterAdmissionPolicy");
    Ok(Some(
        json!({"apiVersion": api_version, "kind": kind, "metadata": metadata, "spec": spec}),
    ))
}

pub fn policies_yml_entry(
    args: &ManifestArgs,
    module: &str,
    policy: &Policy,
    access: &Access,
) -> Value {
    let capabilities = [
        ("kubernetes/get_resource", &access.read),
        ("kubernetes/list_resources_by_namespace", &access.listed),
    ];
    let needed: Vec<&str> = capabilities
        .into_iter()
        .filter(|(_, kinds)| !kinds.is_empty())
        .map(|(name, _)| name)
        .collect();
    json!({
        "module": module,
        "policyMode": if args.monitor { "monitor" } else { policy.spec("mode").and_then(Value::as_str).unwrap_or("protect") },
        "allowedToMutate": !access.mutated.is_empty(),
        "timeoutEvalSeconds": TIMEOUT_SECONDS,
        "hostCapabilities": needed,
        "contextAwareResources": grants(access),
        "settings": policy.written,
    })
}

/// One version of each kind. With several, a label change corrupts an `autoscaling/v1` update.
fn rules<'a>(kinds: impl Iterator<Item = &'a ApiKind>) -> Value {
    let mut grouped: BTreeMap<_, Vec<&String>> = BTreeMap::new();
    for ApiKind {
        group,
        plural,
        versions,
        ..
    } in kinds
    {
        // A running Pod's labels route its traffic, and its updates are many.
        let operations = if group.is_empty() && plural == "pods" {
            &["CREATE"][..]
        } else {
            &["CREATE", "UPDATE"]
        };
        grouped
            .entry((group, &versions[0], operations))
            .or_default()
            .push(plural);
    }
    let rule = |((group, version, operations), plurals)| json!({"apiGroups": [group], "apiVersions": [version], "resources": plurals, "operations": operations});
    grouped.into_iter().map(rule).collect()
}

fn grants(access: &Access) -> Value {
    let versions = access
        .read
        .iter()
        .flat_map(|kind| kind.versions.iter().map(move |version| (kind, version)));
    let grant = |(kind, version): (&ApiKind, &String)| {
        let api_version = if kind.group.is_empty() {
            version.clone()
        } else {
            format!("{}/{version}", kind.group)
        };
        json!({"apiVersion": api_version, "kind": kind.kind})
    };
    versions.map(grant).collect()
}
