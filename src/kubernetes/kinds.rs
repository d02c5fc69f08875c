//! The kinds that the policy knows without a profile.

use k8s_openapi::Resource;
use k8s_openapi::api::{
    apps, autoscaling, batch, coordination, core, discovery, networking, policy, rbac,
};

/// A kind in all its versions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GroupKind<'a> {
    pub group: &'a str,
    pub kind: &'a str,
}

impl<'a> GroupKind<'a> {
    pub fn of(api_version: &'a str, kind: &'a str) -> Self {
        let slash = api_version.bytes().position(|byte| byte == b'/');
        Self {
            group: &api_version[..slash.unwrap_or(0)],
            kind,
        }
    }

    const fn resource<R: Resource>() -> Self {
        Self {
            group: R::GROUP,
            kind: R::KIND,
        }
    }
}

pub const POD: GroupKind = GroupKind::resource::<core::v1::Pod>();
pub const NODE: GroupKind = GroupKind::resource::<core::v1::Node>();
pub const NAMESPACE: GroupKind = GroupKind::resource::<core::v1::Namespace>();
pub const SECRET: GroupKind = GroupKind::resource::<core::v1::Secret>();
pub const CONFIG_MAP: GroupKind = GroupKind::resource::<core::v1::ConfigMap>();
pub const CLAIM: GroupKind = GroupKind::resource::<core::v1::PersistentVolumeClaim>();
pub const VOLUME: GroupKind = GroupKind::resource::<core::v1::PersistentVolume>();
pub const SERVICE: GroupKind = GroupKind::resource::<core::v1::Service>();
pub const INGRESS: GroupKind = GroupKind::resource::<networking::v1::Ingress>();
pub const DISRUPTION_BUDGET: GroupKind = GroupKind::resource::<policy::v1::PodDisruptionBudget>();
pub const REPLICATION_CONTROLLER: GroupKind =
    GroupKind::resource::<core::v1::ReplicationController>();
pub const DEPLOYMENT: GroupKind = GroupKind::resource::<apps::v1::Deployment>();
pub const REPLICA_SET: GroupKind = GroupKind::resource::<apps::v1::ReplicaSet>();
pub const STATEFUL_SET: GroupKind = GroupKind::resource::<apps::v1::StatefulSet>();
pub const DAEMON_SET: GroupKind = GroupKind::resource::<apps::v1::DaemonSet>();
pub const JOB: GroupKind = GroupKind::resource::<batch::v1::Job>();
pub const CRON_JOB: GroupKind = GroupKind::resource::<batch::v1::CronJob>();
pub const HPA: GroupKind = GroupKind::resource::<autoscaling::v2::HorizontalPodAutoscaler>();
pub const VPA: GroupKind = GroupKind {
    group: "autoscaling.k8s.io",
    kind: "VerticalPodAutoscaler",
};

/// The kinds whose pod templates people write.
pub const WORKLOADS: [GroupKind; 5] = [DEPLOYMENT, STATEFUL_SET, DAEMON_SET, JOB, CRON_JOB];

/// The built-in kinds with a `scale` subresource.
pub const SCALABLE: [GroupKind; 4] = [
    DEPLOYMENT,
    STATEFUL_SET,
    REPLICA_SET,
    REPLICATION_CONTROLLER,
];

/// Their controllers compare or select on all their labels, or write them too often.
pub const NEVER_WRITTEN: [GroupKind; 6] = [
    GroupKind::resource::<apps::v1::ControllerRevision>(),
    GroupKind::resource::<core::v1::Endpoints>(),
    GroupKind::resource::<discovery::v1::EndpointSlice>(),
    GroupKind::resource::<coordination::v1::Lease>(),
    GroupKind::resource::<core::v1::Event>(),
    GroupKind {
        group: "events.k8s.io",
        kind: "Event",
    },
];

pub struct BuiltIn {
    pub group_kind: GroupKind<'static>,
    /// The current version first.
    pub versions: &'static [&'static str],
    pub plural: &'static str,
    pub short_name: &'static str,
}

const fn built_in<R: Resource>(short_name: &'static str) -> BuiltIn {
    BuiltIn {
        group_kind: GroupKind::resource::<R>(),
        versions: const { &[R::VERSION] },
        plural: R::URL_PATH_SEGMENT,
        short_name,
    }
}

pub static BUILT_IN: [BuiltIn; 30] = [
    built_in::<apps::v1::Deployment>("deploy"),
    built_in::<apps::v1::ReplicaSet>("rs"),
    built_in::<core::v1::Pod>("po"),
    built_in::<core::v1::Namespace>("ns"),
    built_in::<apps::v1::StatefulSet>("sts"),
    built_in::<apps::v1::DaemonSet>("ds"),
    built_in::<batch::v1::Job>(""),
    built_in::<batch::v1::CronJob>("cj"),
    BuiltIn {
        versions: &["v2", "v2beta2"],
        ..built_in::<autoscaling::v2::HorizontalPodAutoscaler>("hpa")
    },
    BuiltIn {
        group_kind: VPA,
        versions: &["v1"],
        plural: "verticalpodautoscalers",
        short_name: "vpa",
    },
    built_in::<core::v1::PersistentVolumeClaim>("pvc"),
    built_in::<core::v1::Service>("svc"),
    built_in::<core::v1::ConfigMap>("cm"),
    built_in::<core::v1::Secret>(""),
    built_in::<core::v1::ServiceAccount>("sa"),
    built_in::<core::v1::ReplicationController>("rc"),
    built_in::<core::v1::PersistentVolume>("pv"),
    built_in::<core::v1::Node>("no"),
    built_in::<core::v1::Endpoints>("ep"),
    built_in::<core::v1::Event>("ev"),
    built_in::<apps::v1::ControllerRevision>(""),
    built_in::<policy::v1::PodDisruptionBudget>("pdb"),
    built_in::<networking::v1::Ingress>("ing"),
    built_in::<networking::v1::NetworkPolicy>("netpol"),
    built_in::<discovery::v1::EndpointSlice>(""),
    built_in::<coordination::v1::Lease>(""),
    built_in::<rbac::v1::Role>(""),
    built_in::<rbac::v1::RoleBinding>(""),
    built_in::<rbac::v1::ClusterRole>(""),
    built_in::<rbac::v1::ClusterRoleBinding>(""),
];

/// The group that workloads left in Kubernetes 1.16.
pub const RETIRED_GROUP: &str = "extensions";

pub fn find(kind: GroupKind) -> Option<&'static BuiltIn> {
    BUILT_IN.iter().find(|known| known.group_kind == kind)
}

pub fn named(kind: &str) -> Option<&'static BuiltIn> {
    BUILT_IN.iter().find(|known| known.group_kind.kind == kind)
}

/// Whether a group that only Kubernetes can add to lacks the kind.
pub fn is_ruled_out(kind: GroupKind) -> bool {
    const CLOSED_GROUPS: [&str; 6] = ["", "apps", "autoscaling", "batch", "policy", RETIRED_GROUP];
    const OTHER_CORE_KINDS: [&str; 5] = [
        "Binding",
        "ComponentStatus",
        "LimitRange",
        "PodTemplate",
        "ResourceQuota",
    ];
    let is_other_core_kind = kind.group.is_empty() && OTHER_CORE_KINDS.contains(&kind.kind);
    CLOSED_GROUPS.contains(&kind.group) && find(kind).is_none() && !is_other_core_kind
}

pub fn is_built_in_group(group: &str) -> bool {
    group == RETIRED_GROUP || BUILT_IN.iter().any(|known| known.group_kind.group == group)
}

pub fn api_version(group: &str, version: &str) -> String {
    if group.is_empty() {
        version.to_owned()
    } else {
        [group, version].join("/")
    }
}

impl BuiltIn {
    pub fn api_version(&self) -> String {
        api_version(self.group_kind.group, self.versions[0])
    }
}
