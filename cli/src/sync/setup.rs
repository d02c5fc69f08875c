//! From the flags and a policy to what a run needs.

use anyhow::{Context, Result, bail, ensure};
use kube::api::{DynamicObject, ListParams};
use serde_json::Value;

use crate::args::SyncArgs;
use crate::live::api::{self, Api};
use crate::policy::Policy;
use crate::scope::Scope;

/// The part of a policy that `sync` can follow, and its scope.
pub fn followable(policy: &Policy, args: &SyncArgs) -> Result<(Policy, Scope)> {
    let policy = policy.for_sync()?;
    ensure!(
        !policy.has_match_conditions(),
        "`matchConditions` cannot be evaluated here, so sync would write objects that the webhook leaves alone; give it a copy of the policy that uses selectors"
    );
    let scope = Scope::new(&policy, &args.filter)?;
    Ok((policy, scope))
}

/// The same for the policy that `--policy` names. It fails unless the webhook writes labels too.
pub fn deployed(resource: Option<Value>, args: &SyncArgs) -> Result<(Policy, Scope)> {
    let name = args.policy.as_deref().unwrap_or_default();
    // Kubewarden's finalizer keeps a deleted policy for a while.
    let Some(resource) = resource.filter(|it| it["metadata"]["deletionTimestamp"].is_null()) else {
        bail!("there is no ClusterAdmissionPolicy {name}");
    };
    ensure!(
        resource["spec"]["mode"] != "monitor",
        "the policy {name} is in monitor mode"
    );
    ensure!(
        resource["spec"]["mutating"] == true,
        "the policy {name} is not mutating"
    );
    Policy::deployed(resource)
        .and_then(|policy| followable(&policy, args))
        .with_context(|| format!("the policy {name} is invalid"))
}

pub async fn in_cluster(scope: Scope, api: &Api, args: &SyncArgs) -> Scope {
    // A policy's scope is the cluster, not the namespace that its controller runs in.
    let namespace = match args.policy {
        Some(_) => args.filter.namespace.clone(),
        None => args.filter.namespace_in(&api.client),
    };
    scope.in_cluster(api, namespace.as_deref()).await
}

/// Without them, every object would fail on its own.
pub async fn require_namespaces(scope: &Scope, api: &Api) -> Result<()> {
    let Some(kind) = api
        .find("", "Namespace")
        .filter(|_| scope.reads_namespaces())
    else {
        return Ok(());
    };
    let namespaces = kube::Api::<DynamicObject>::all_with(api.client.clone(), &kind.resource());
    let read = match scope.namespace() {
        Some(name) => api::timed(namespaces.get(name)).await.map(drop),
        None => api::timed(namespaces.list(&ListParams::default().limit(1)))
            .await
            .map(drop),
    };
    read.context("cannot list namespaces")
}
