//! The version in which a custom kind is stored. A patch through any other converts the object
//! there and back, and loses each field that the other version lacks.

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use super::api::{self, Api};
use super::discovery::Served;

/// The kind with that version first, if it is served. Discovery tells, so this needs no RBAC.
pub async fn preferring_it(api: &Api, kind: &Served) -> Result<Served> {
    let mut stored = kind.clone();
    // A custom kind's group has a dot. Kubernetes' own kinds convert without loss.
    if kind.kind.versions.len() == 1 || !kind.kind.group.contains('.') {
        return Ok(stored);
    }
    let api_version = kind.resource().api_version;
    let listed = api::timed(api.client.list_api_group_resources(&api_version)).await?;
    let published = listed
        .resources
        .into_iter()
        .find(|resource| resource.name == kind.kind.plural)
        .and_then(|resource| resource.storage_version_hash);
    let is_it = |version: &str| Some(hash(&kind.kind.group, version, &kind.kind.kind)) == published;
    stored.kind.versions.sort_by_key(|version| !is_it(version));
    Ok(stored)
}

/// As the API server makes a `storageVersionHash`.
fn hash(group: &str, version: &str, kind: &str) -> String {
    let digest = Sha256::digest(format!("{group}/{version}/{kind}"));
    BASE64_STANDARD.encode(&digest[..8])
}
