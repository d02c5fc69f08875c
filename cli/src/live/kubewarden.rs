//! Where Kubewarden is installed in a cluster, and whom it runs as.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail};
use serde_json::Value;

use super::api::{self, Api};

pub const GROUP: &str = "policies.kubewarden.io";
pub const POLICY_KIND: &str = "ClusterAdmissionPolicy";
/// Kubewarden's controller puts a PolicyServer's name in this label of its Deployment.
const SERVER_LABEL: &str = "kubewarden/policy-server";

pub struct Accounts {
    pub namespace: String,
    pub policy_server: String,
    pub audit_scanner: Option<String>,
}

pub fn is_installed(api: &Api) -> bool {
    api.find(GROUP, "PolicyServer").is_some()
}

/// The namespaces in which a PolicyServer runs.
pub async fn namespaces(api: &Api) -> Result<BTreeSet<String>> {
    Ok(deployments(api, SERVER_LABEL)
        .await?
        .iter()
        .map(|found| text(&found["metadata"]["namespace"]))
        .collect())
}

pub async fn accounts(api: &Api, server: &str) -> Result<Accounts> {
    let found = deployments(api, &format!("{SERVER_LABEL}={server}")).await?;
    // Anyone can label a Deployment, and the grants must not go to a stranger's account.
    let deployment = match &found[..] {
        [only] => only,
        [] => bail!("the PolicyServer {server} has no Deployment"),
        _ => bail!("several Deployments claim to run the PolicyServer {server}"),
    };
    let namespace = text(&deployment["metadata"]["namespace"]);
    let policy_server = account_of(&deployment["spec"]);
    Ok(Accounts {
        audit_scanner: audit_scanner(api, &namespace).await?,
        namespace,
        policy_server,
    })
}

/// A ClusterAdmissionPolicy that is already there.
pub async fn policy(api: &Api, name: &str) -> Result<Option<Value>> {
    let Some(kind) = api.find(GROUP, POLICY_KIND) else {
        return Ok(None);
    };
    match api.get(kind, "", name).await {
        Err(error) if api::status(&error) == Some(404) => Ok(None),
        json => Ok(Some(serde_json::from_str(&json?)?)),
    }
}

async fn deployments(api: &Api, labels: &str) -> Result<Vec<Value>> {
    let kind = api
        .find("apps", "Deployment")
        .context("the cluster serves no Deployments")?;
    let mut found = api.select(kind, None, labels).await?;
    found.retain(|deployment| {
        deployment["metadata"]["ownerReferences"][0]["kind"] == "PolicyServer"
    });
    Ok(found)
}

async fn audit_scanner(api: &Api, namespace: &str) -> Result<Option<String>> {
    let Some(kind) = api.find("batch", "CronJob") else {
        return Ok(None);
    };
    let jobs = api
        .select(
            kind,
            Some(namespace),
            "app.kubernetes.io/part-of=kubewarden",
        )
        .await?;
    let scanner = jobs
        .iter()
        .find(|job| text(&job["metadata"]["name"]).contains("audit-scanner"));
    Ok(scanner.map(|job| account_of(&job["spec"]["jobTemplate"]["spec"])))
}

fn account_of(workload_spec: &Value) -> String {
    workload_spec["template"]["spec"]["serviceAccountName"]
        .as_str()
        .unwrap_or("default")
        .into()
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().into()
}
