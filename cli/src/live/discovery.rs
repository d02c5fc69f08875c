//! The kinds that a cluster serves.

use std::time::Duration;

use futures::future::join_all;
use kube::Client;
use kube::core::{ApiResource, DynamicObject, GroupVersionKind, Resource};
use label_consistency::{ApiKind, InvalidObject, Object};

#[derive(Clone, PartialEq, Eq)]
pub struct Served {
    pub kind: ApiKind,
    pub short_names: Vec<String>,
    pub is_namespaced: bool,
    pub is_patchable: bool,
    /// Whether only its metadata is asked for. A Secret's data never is.
    pub is_metadata_only: bool,
}

/// One resource in one version.
struct Discovered {
    group: String,
    version: String,
    kind: String,
    plural: String,
    short_names: Vec<String>,
    verbs: Vec<String>,
    is_namespaced: bool,
}

/// kube-rs's own discovery fails as a whole when one aggregated API, such as metrics, is down.
pub async fn served(client: &Client) -> kube::Result<Vec<Served>> {
    let mut resources = aggregated(client).await?;
    if resources.is_empty() {
        resources = group_by_group(client).await?;
    }
    let mut served: Vec<Served> = Vec::new();
    // The API server lists a group's versions in order of preference.
    for Discovered {
        group,
        version,
        kind,
        plural,
        short_names,
        verbs,
        is_namespaced,
    } in resources
    {
        let allows = |wanted| verbs.iter().any(|verb| verb == wanted);
        if plural.contains('/') || !allows("list") {
            continue;
        }
        match served
            .iter_mut()
            .find(|known| known.kind.kind == kind && known.kind.group == group)
        {
            Some(known) => known.kind.versions.push(version),
            None => served.push(Served {
                is_metadata_only: group.is_empty() && kind == "Secret",
                kind: ApiKind {
                    group,
                    kind,
                    plural,
                    versions: vec![version],
                },
                short_names,
                is_namespaced,
                is_patchable: allows("patch"),
            }),
        }
    }
    Ok(served)
}

/// The API server answers this from memory, so a broken APIService costs no time. Before Kubernetes
/// 1.30 the answer is empty.
async fn aggregated(client: &Client) -> kube::Result<Vec<Discovered>> {
    let core = client.list_core_api_versions_aggregated().await?.items;
    let mut resources = Vec::new();
    for group in core
        .into_iter()
        .chain(client.list_api_groups_aggregated().await?.items)
    {
        let name = group
            .metadata
            .and_then(|metadata| metadata.name)
            .unwrap_or_default();
        for listed in group.versions {
            let version = listed.version.unwrap_or_default();
            if listed.freshness.as_deref() == Some("Stale") {
                warn_of(&format!("{name}/{version}"));
                continue;
            }
            resources.extend(listed.resources.into_iter().map(|resource| {
                Discovered {
                    group: name.clone(),
                    version: version.clone(),
                    kind: resource
                        .response_kind
                        .and_then(|kind| kind.kind)
                        .unwrap_or_default(),
                    plural: resource.resource.unwrap_or_default(),
                    short_names: resource.short_names,
                    verbs: resource.verbs,
                    is_namespaced: resource.scope.as_deref() == Some("Namespaced"),
                }
            }));
        }
    }
    Ok(resources)
}

async fn group_by_group(client: &Client) -> kube::Result<Vec<Discovered>> {
    let groups = client.list_api_groups().await?.groups;
    let versions: Vec<&str> = groups
        .iter()
        .flat_map(|group| &group.versions)
        .map(|version| &*version.group_version)
        .collect();
    let mut lists = vec![client.list_core_api_resources("v1").await?];
    let once = |version| {
        tokio::time::timeout(
            Duration::from_secs(10),
            client.list_api_group_resources(version),
        )
    };
    for (version, list) in versions
        .iter()
        .zip(join_all(versions.iter().map(|version| once(version))).await)
    {
        match list {
            Ok(Ok(list)) => lists.push(list),
            _ => warn_of(version),
        }
    }
    let mut resources = Vec::new();
    for list in lists {
        let (group, version) = list
            .group_version
            .split_once('/')
            .unwrap_or(("", &list.group_version));
        resources.extend(list.resources.into_iter().map(|resource| Discovered {
            group: group.into(),
            version: version.into(),
            kind: resource.kind,
            plural: resource.name,
            short_names: resource.short_names.unwrap_or_default(),
            verbs: resource.verbs,
            is_namespaced: resource.namespaced,
        }));
    }
    Ok(resources)
}

fn warn_of(api_version: &str) {
    crate::terminal::warning(format_args!(
        "cannot discover {api_version}; its kinds are taken as not served"
    ));
}

impl Served {
    pub fn is_namespace(&self) -> bool {
        self.kind.group.is_empty() && self.kind.kind == "Namespace"
    }

    /// Reads an object that the API server sent. A list's items, and metadata alone, lack their kind.
    pub fn object<'a>(&self, json: &'a str) -> Result<Object<'a>, InvalidObject> {
        let mut object = Object::from_json(json)?;
        (object.api_version, object.kind) = (self.resource().api_version, self.kind.kind.clone());
        Ok(object)
    }

    /// In its preferred version.
    pub fn resource(&self) -> ApiResource {
        let ApiKind {
            group,
            kind,
            plural,
            versions,
        } = &self.kind;
        ApiResource::from_gvk_with_plural(&GroupVersionKind::gvk(group, &versions[0], kind), plural)
    }

    pub fn path(&self, namespace: Option<&str>) -> String {
        DynamicObject::url_path(&self.resource(), namespace.filter(|_| self.is_namespaced))
    }
}
