//! The least RBAC for the PolicyServer, and for `sync`.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use label_consistency::{Access, ApiKind};
use serde_json::{Value, json};

use crate::policy::{AUDIT_SUFFIX, Account, Policy};
use crate::selection;

const RBAC: &str = "rbac.authorization.k8s.io";
const WATCH: [&str; 3] = ["get", "list", "watch"];

/// Verbs by group and resource.
#[derive(Default)]
struct Grants(BTreeMap<(String, String), BTreeSet<&'static str>>);

/// `account` is asked only if there is something to grant.
pub fn for_policy(name: &str, access: &Access, account: impl FnOnce() -> Result<Account>) -> Result<Vec<Value>> {
    let mut grants = Grants::default();
    grants.add_kinds(&access.read, &["get"]);
    grants.add_kinds(&access.listed, &WATCH);
    Ok(if grants.0.is_empty() { Vec::new() } else { grants.bind(name, &account()?) })
}

/// The audit scanner has the role `view`, and silently skips what that does not let it list.
pub fn for_audit(name: &str, access: &Access, account: impl FnOnce() -> Result<Account>) -> Result<Vec<Value>> {
    let mut grants = Grants::default();
    for kind in access.reviewed.iter().filter(|kind| needs_audit_grant(kind)) {
        grants.add(&kind.group, &kind.plural, &["list"]);
    }
    Ok(if grants.0.is_empty() { Vec::new() } else { grants.bind(&[name, AUDIT_SUFFIX].concat(), &account()?) })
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
    let mut grants = Grants::default();
    grants.add_kinds(&access.read, &WATCH);
    let texts = |list: &Value| serde_json::from_value::<Vec<String>>(list.clone()).unwrap_or_default();
    let in_scope: Vec<(String, String)> = match policy.spec("rules").and_then(Value::as_array) {
        Some(rules) => {
            let pairs = |rule: &Value| {
                texts(&rule["apiGroups"])
                    .iter()
                    .flat_map(|group| texts(&rule["resources"]).into_iter().map(|plural| (group.clone(), plural)))
                    .collect::<Vec<_>>()
            };
            rules.iter().flat_map(pairs).collect()
        }
        None => access.reviewed.iter().map(|kind| (kind.group.clone(), kind.plural.clone())).collect(),
    };
    for (group, plural) in &in_scope {
        grants.add(group, plural, &["get", "list", "patch", "watch"]);
    }
    if in_scope.iter().any(|(_, plural)| plural == "pods" || plural == "*") {
        selection::KINDS.iter().for_each(|(group, _, plural)| grants.add(group, plural, &["list", "watch"]));
    }
    grants.add("", "namespaces", &WATCH);
    // To find the namespace that Kubewarden runs in.
    grants.add("apps", "deployments", &["list"]);
    let service_account =
        json!({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": account.1, "namespace": account.0}});
    [vec![service_account], grants.bind(name, account)].concat()
}

impl Grants {
    fn add(&mut self, group: &str, plural: &str, verbs: &[&'static str]) {
        self.0.entry((group.into(), plural.into())).or_default().extend(verbs);
    }

    fn add_kinds(&mut self, kinds: &BTreeSet<ApiKind>, verbs: &[&'static str]) {
        kinds.iter().for_each(|kind| self.add(&kind.group, &kind.plural, verbs));
    }

    fn bind(&self, name: &str, (namespace, account): &Account) -> Vec<Value> {
        let mut grouped: BTreeMap<_, Vec<&String>> = BTreeMap::new();
        for ((group, plural), verbs) in &self.0 {
            grouped.entry((group, verbs)).or_default().push(plural);
        }
        let rules: Vec<Value> = grouped
            .iter()
            .map(|((group, verbs), plurals)| json!({"apiGroups": [group], "resources": plurals, "verbs": verbs}))
            .collect();
        let api_version = format!("{RBAC}/v1");
        vec![
            json!({"apiVersion": api_version, "kind": "ClusterRole", "metadata": {"name": name}, "rules": rules}),
            json!({
                "apiVersion": api_version,
                "kind": "ClusterRoleBinding",
                "metadata": {"name": name},
                "roleRef": {"apiGroup": RBAC, "kind": "ClusterRole", "name": name},
                "subjects": [{"kind": "ServiceAccount", "name": account, "namespace": namespace}],
            }),
        ]
    }
}
