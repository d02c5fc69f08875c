//! The kinds that a cluster serves.

use futures::future::join_all;
use kube::Client;
use kube::core::{ApiResource, DynamicObject, GroupVersionKind, Resource};
use label_consistency::ApiKind;

#[derive(Clone)]
pub struct Served {
    pub kind: ApiKind,
    pub is_namespaced: bool,
    pub is_patchable: bool,
}

/// kube-rs's own discovery fails as a whole when one aggregated API, such as metrics, is down.
pub async fn served(client: &Client) -> kube::Result<Vec<Served>> {
    let groups = client.list_api_groups().await?.groups;
    // The API server lists a group's versions in order of preference.
    let versions: Vec<&str> =
        groups.iter().flat_map(|group| &group.versions).map(|version| &*version.group_version).collect();
    let mut lists = vec![client.list_core_api_resources("v1").await?];
    let once =
        |version| tokio::time::timeout(std::time::Duration::from_secs(10), client.list_api_group_resources(version));
    for (version, list) in versions.iter().zip(join_all(versions.iter().map(|version| once(version))).await) {
        match list {
            Ok(Ok(list)) => lists.push(list),
            _ => crate::terminal::warning(format_args!("cannot discover {version}; its kinds are taken as not served")),
        }
    }
    let mut served: Vec<Served> = Vec::new();
    for list in lists {
        let (group, version) = list.group_version.split_once('/').unwrap_or(("", &list.group_version));
        for resource in list.resources {
            let allows = |wanted| resource.verbs.iter().any(|verb| verb == wanted);
            if resource.name.contains('/') || !allows("list") {
                continue;
            }
            match served.iter_mut().find(|known| known.kind.kind == resource.kind && known.kind.group == group) {
                Some(known) => known.kind.versions.push(version.into()),
                None => served.push(Served {
                    is_namespaced: resource.namespaced,
                    is_patchable: allows("patch"),
                    kind: ApiKind {
                        group: group.into(),
                        kind: resource.kind,
                        plural: resource.name,
                        versions: vec![version.into()],
                    },
                }),
            }
        }
    }
    Ok(served)
}

impl Served {
    /// In its preferred version.
    pub fn resource(&self) -> ApiResource {
        let ApiKind { group, kind, plural, versions } = &self.kind;
        ApiResource::from_gvk_with_plural(&GroupVersionKind::gvk(group, &versions[0], kind), plural)
    }

    pub fn path(&self, namespace: Option<&str>) -> String {
        DynamicObject::url_path(&self.resource(), namespace.filter(|_| self.is_namespaced))
    }
}
