//! The least RBAC for the PolicyServer, and for `sync`.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use k8s_openapi::Resource;
use k8s_openapi::api::coordination::v1::Lease;
use k8s_openapi::api::core::v1::ServiceAccount;
use k8s_openapi::api::rbac::v1::{
    ClusterRole, ClusterRoleBinding, PolicyRule, Role, RoleBinding, RoleRef, Subject,
};
use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use label_consistency::{Access, ApiKind};
use serde_json::{Value, json};

use crate::live::kubewarden;
use crate::policy::{AUDIT_SUFFIX, Account, Policy};
use crate::selection;

const WATCH: [&str; 3] = ["get", "list", "watch"];

/// Verbs by group and resource.
#[derive(Default)]
struct Grants(BTreeMap<(String, String), BTreeSet<&'static str>>);

/// `account` is asked only if there is something to grant.
pub fn for_policy(
    name: &str,
    access: &Access,
    account: impl FnOnce() -> Result<Account>,
) -> Result<Vec<Value>> {
    let mut grants = Grants::default();
    grants.add_kinds(&access.read, &["get"]);
    grants.add_kinds(&access.listed, &WATCH);
    Ok(if grants.0.is_empty() {
        Vec::new()
    } else {
        grants.bind(name, &account()?)
    })
}

/// The audit scanner has the role `view`, and silently skips what that does not let it list.
pub fn for_audit(
    name: &str,
    access: &Access,
    account: impl FnOnce() -> Result<Account>,
) -> Result<Vec<Value>> {
    let mut grants = Grants::default();
    for kind in access
        .reviewed
        .iter()
        .filter(|kind| needs_audit_grant(kind))
    {
        grants.add(&kind.group, &kind.plural, &["list"]);
    }
    Ok(if grants.0.is_empty() {
        Vec::new()
    } else {
        grants.bind(&[name, AUDIT_SUFFIX].concat(), &account()?)
    })
}

/// Not Secrets: whoever may list them can read them.
fn needs_audit_grant(kind: &ApiKind) -> bool {
    match kind.group.as_str() {
        "" => ["nodes", "persistentvolumes"].contains(&kind.plural.as_str()),
        "apps" | "autoscaling" | "batch" | "policy" => false,
        "networking.k8s.io" => !["ingresses", "networkpolicies"].contains(&kind.plural.as_str()),
        _ => true,
    }
}

pub fn for_sync(name: &str, account: &Account, policy: &Policy, access: &Access) -> Vec<Value> {
    let mut documents = vec![service_account(account)];
    documents.extend(sync_grants(policy, access).bind(name, account));
    documents
}

/// The same, with its policy and its Lease. All bear the name of the account.
pub fn for_controller(
    account: &Account,
    policy_name: &str,
    policy: &Policy,
    access: &Access,
) -> Vec<Value> {
    let (namespace, name) = account;
    let mut rules = sync_grants(policy, access).rules();
    rules.push(named_rule(
        kubewarden::GROUP,
        "clusteradmissionpolicies",
        policy_name,
        &["list", "watch"],
    ));
    let metadata = ObjectMeta {
        name: Some(name.clone()),
        namespace: Some(namespace.clone()),
        ..ObjectMeta::default()
    };
    let role = Role {
        metadata: metadata.clone(),
        rules: Some(vec![named_rule(
            Lease::GROUP,
            Lease::URL_PATH_SEGMENT,
            name,
            &["get", "patch"],
        )]),
    };
    let binding = RoleBinding {
        metadata,
        role_ref: role_ref::<Role>(name),
        subjects: Some(vec![subject(account)]),
    };
    let mut documents = vec![service_account(account)];
    documents.extend(cluster_role(name, rules, account));
    documents.extend([json!(role), json!(binding)]);
    documents
}

fn sync_grants(policy: &Policy, access: &Access) -> Grants {
    let mut grants = Grants::default();
    grants.add_kinds(&access.read, &WATCH);
    let texts =
        |list: &Value| serde_json::from_value::<Vec<String>>(list.clone()).unwrap_or_default();
    let in_scope: Vec<(String, String)> = match policy.spec("rules").and_then(Value::as_array) {
        Some(rules) => {
            let pairs = |rule: &Value| {
                texts(&rule["apiGroups"])
                    .iter()
                    .flat_map(|group| {
                        texts(&rule["resources"])
                            .into_iter()
                            .map(|plural| (group.clone(), plural))
                    })
                    .collect::<Vec<_>>()
            };
            rules.iter().flat_map(pairs).collect()
        }
        None => access
            .reviewed
            .iter()
            .map(|kind| (kind.group.clone(), kind.plural.clone()))
            .collect(),
    };
    for (group, plural) in &in_scope {
        grants.add(group, plural, &["get", "list", "patch", "watch"]);
    }
    if in_scope
        .iter()
        .any(|(_, plural)| plural == "pods" || plural == "*")
    {
        selection::KINDS
            .iter()
            .for_each(|(group, _, plural)| grants.add(group, plural, &["list", "watch"]));
    }
    grants.add("", "namespaces", &WATCH);
    // To find the namespace that Kubewarden runs in.
    grants.add("apps", "deployments", &["list"]);
    grants.add(
        "apiextensions.k8s.io",
        "customresourcedefinitions",
        &["list", "watch"],
    );
    grants.add("events.k8s.io", "events", &["create"]);
    grants
}

fn service_account((namespace, name): &Account) -> Value {
    let metadata = ObjectMeta {
        name: Some(name.clone()),
        namespace: Some(namespace.clone()),
        ..ObjectMeta::default()
    };
    json!(ServiceAccount {
        metadata,
        ..ServiceAccount::default()
    })
}

fn named_rule(group: &str, plural: &str, name: &str, verbs: &[&str]) -> PolicyRule {
    PolicyRule {
        api_groups: Some(vec![group.into()]),
        resources: Some(vec![plural.into()]),
        resource_names: Some(vec![name.into()]),
        verbs: verbs.iter().map(ToString::to_string).collect(),
        ..PolicyRule::default()
    }
}

/// With its binding.
fn cluster_role(name: &str, rules: Vec<PolicyRule>, account: &Account) -> Vec<Value> {
    let metadata = ObjectMeta {
        name: Some(name.into()),
        ..ObjectMeta::default()
    };
    let role = ClusterRole {
        metadata: metadata.clone(),
        rules: Some(rules),
        ..ClusterRole::default()
    };
    let binding = ClusterRoleBinding {
        metadata,
        role_ref: role_ref::<ClusterRole>(name),
        subjects: Some(vec![subject(account)]),
    };
    vec![json!(role), json!(binding)]
}

fn role_ref<R: Resource>(name: &str) -> RoleRef {
    RoleRef {
        api_group: R::GROUP.into(),
        kind: R::KIND.into(),
        name: name.into(),
    }
}

fn subject((namespace, name): &Account) -> Subject {
    Subject {
        kind: ServiceAccount::KIND.into(),
        name: name.clone(),
        namespace: Some(namespace.clone()),
        ..Subject::default()
    }
}

impl Grants {
    fn add(&mut self, group: &str, plural: &str, verbs: &[&'static str]) {
        self.0
            .entry((group.into(), plural.into()))
            .or_default()
            .extend(verbs);
    }

    fn add_kinds(&mut self, kinds: &BTreeSet<ApiKind>, verbs: &[&'static str]) {
        kinds
            .iter()
            .for_each(|kind| self.add(&kind.group, &kind.plural, verbs));
    }

    /// One for each group and set of verbs.
    fn rules(&self) -> Vec<PolicyRule> {
        let mut grouped: BTreeMap<_, Vec<String>> = BTreeMap::new();
        for ((group, plural), verbs) in &self.0 {
            grouped
                .entry((group, verbs))
                .or_default()
                .push(plural.clone());
        }
        let rule = |((group, verbs), plurals): ((&String, &BTreeSet<&str>), _)| PolicyRule {
            api_groups: Some(vec![group.clone()]),
            resources: Some(plurals),
            verbs: verbs.iter().map(ToString::to_string).collect(),
            ..PolicyRule::default()
        };
        grouped.into_iter().map(rule).collect()
    }

    fn bind(&self, name: &str, account: &Account) -> Vec<Value> {
        cluster_role(name, self.rules(), account)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_the_audit_scanner_has_to_be_granted() {
        for (group, plural, expected) in [
            ("", "pods", false),
            ("", "secrets", false),
            ("", "persistentvolumes", true),
            ("apps", "deployments", false),
            ("networking.k8s.io", "ingresses", false),
            ("autoscaling.k8s.io", "verticalpodautoscalers", true),
        ] {
            let kind = ApiKind {
                group: group.into(),
                kind: String::new(),
                plural: plural.into(),
                versions: Vec::new(),
            };
            assert_eq!(needs_audit_grant(&kind), expected, "{plural}");
        }
    }
}
