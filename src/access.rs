//! What a deployment with given settings has to be shown and allowed.

use std::collections::BTreeSet;

use crate::code::Code;
use crate::kubernetes::kinds::{self, GroupKind};
use crate::settings::Settings;
use crate::settings::action::Action;
use crate::settings::identity::{Identity, Relation};
use crate::settings::inferred_link::InferredLink;
use crate::settings::kind_name::{self, KindName};
use crate::settings::rule::Rule;
use crate::settings::spelling::Spelling;

/// A kind, as webhook rules and RBAC need it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ApiKind {
    pub group: String,
    pub kind: String,
    pub plural: String,
    /// The preferred one first.
    pub versions: Vec<String>,
}

/// The kinds that some settings involve.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Access {
    /// The policy has to see their writes.
    pub reviewed: BTreeSet<ApiKind>,
    /// It can change them.
    pub mutated: BTreeSet<ApiKind>,
    /// It gets them by name.
    pub read: BTreeSet<ApiKind>,
    /// It lists them.
    pub listed: BTreeSet<ApiKind>,
    /// It asks for them whether or not they are installed.
    pub probed: BTreeSet<ApiKind>,
    /// The settings name them, and neither Kubernetes, a profile nor the caller knows them.
    pub unknown: BTreeSet<String>,
    /// A rule names them in `to`.
    pub(crate) named: BTreeSet<ApiKind>,
    /// A rule copies to them from their owners, and no kind is known that owns them.
    pub(crate) without_owners: BTreeSet<ApiKind>,
}

/// What a rule without `to` is shown: the built-in kinds that controllers and operators make.
const USUAL_CHILDREN: [&str; 15] = [
    "Pod",
    "ReplicaSet",
    "Deployment",
    "StatefulSet",
    "DaemonSet",
    "Job",
    "CronJob",
    "HorizontalPodAutoscaler",
    "VerticalPodAutoscaler",
    "PersistentVolumeClaim",
    "Service",
    "ConfigMap",
    "PodDisruptionBudget",
    "Ingress",
    "ServiceAccount",
];

struct Planner<'a> {
    settings: &'a Settings,
    /// Built-in and profile kinds first.
    catalogue: Vec<ApiKind>,
    /// Kinds that may own anything.
    owners: Vec<ApiKind>,
    access: Access,
}

impl Settings {
    /// `known` describes further kinds that the settings may name. `owners` are further kinds that
    /// objects may have as their parent.
    pub fn access(&self, known: &[ApiKind], owners: &[ApiKind]) -> Access {
        let api_kind = |kind: GroupKind, plural: &str, versions| ApiKind {
            group: kind.group.into(),
            kind: kind.kind.into(),
            plural: plural.into(),
            versions,
        };
        let declared: Vec<ApiKind> = self
            .custom_kinds()
            .chain(&self.owner_kinds)
            .map(|known| api_kind(known.group_kind(), &known.plural, known.versions.clone()))
            .collect();
        let built_in = kinds::BUILT_IN.iter().map(|known| {
            api_kind(
                known.group_kind,
                known.plural,
                known.versions.iter().map(ToString::to_string).collect(),
            )
        });
        let catalogue = built_in
            .chain(declared.iter().chain(owners).chain(known).cloned())
            .collect();
        let mut planner = Planner {
            settings: self,
            catalogue,
            owners: Vec::new(),
            access: Access::default(),
        };
        planner.owners = declared
            .iter()
            .chain(owners)
            .flat_map(|owner| planner.find(&[owner.group_kind()]))
            .collect();
        for rule in &self.rules {
            planner.add_rule(rule);
        }
        for identity in self.profiles().flat_map(|profile| &profile.identity) {
            planner.add_identity(identity);
        }
        if self.only_checks() {
            let Access {
                read,
                probed,
                unknown,
                ..
            } = planner.access;
            planner.access = Access {
                read,
                probed,
                unknown,
                ..Access::default()
            };
        }
        planner.add_checks();
        planner.access
    }
}

impl ApiKind {
    pub(crate) fn group_kind(&self) -> GroupKind<'_> {
        GroupKind {
            group: &self.group,
            kind: &self.kind,
        }
    }
}

impl Planner<'_> {
    fn find(&self, kinds: &[GroupKind]) -> Vec<ApiKind> {
        kinds
            .iter()
            .filter_map(|kind| {
                self.catalogue
                    .iter()
                    .find(|known| known.group_kind() == *kind)
            })
            .cloned()
            .collect()
    }

    fn named(&mut self, names: &[KindName]) -> Vec<ApiKind> {
        let unknown = names.iter().filter(|name| {
            !self
                .catalogue
                .iter()
                .any(|known| name.matches(known.group_kind()))
        });
        self.access.unknown.extend(unknown.map(ToString::to_string));
        self.find(
            &self
                .catalogue
                .iter()
                .map(ApiKind::group_kind)
                .filter(|kind| kind_name::any_matches(names, *kind))
                .collect::<Vec<_>>(),
        )
    }

    fn add_rule(&mut self, rule: &Rule) {
        let mut children = if rule.to.is_empty() {
            self.usual_children()
        } else {
            self.named(&rule.to)
        };
        self.remove_excluded(&mut children);
        if !rule.to.is_empty() {
            self.access.named.extend(children.iter().cloned());
            if rule.from.is_empty() && rule.reads_ancestors() {
                self.add_ownerless(&children);
            }
        }
        if rule.keeps_record()
            && children
                .iter()
                .any(|child| child.group_kind() == kinds::REPLICA_SET)
        {
            // `rollout undo` leaves a ReplicaSet's record on its Deployment, where it has to go.
            let mut deployments = self.find(&[kinds::DEPLOYMENT]);
            self.remove_excluded(&mut deployments);
            self.add_written(&deployments, Action::Mutate);
        }
        let sources = self.named(&rule.from);
        self.access.read.extend(sources);
        if rule.namespace_selector.is_some() {
            self.access.read.extend(self.find(&[kinds::NAMESPACE]));
        }
        if rule.reads_ancestors() {
            self.add_ancestors(&children, &rule.from);
        }
        let can_be_filled_in = |key: &String| {
            self.settings
                .spelling(key)
                .is_some_and(Spelling::has_other_places)
        };
        if rule.labels.is_empty()
            && rule.set.is_empty()
            && !rule.required.iter().any(can_be_filled_in)
        {
            self.access.reviewed.extend(children);
        } else {
            self.add_pinning(&children);
            self.add_written(&children, rule.action);
        }
    }

    fn add_identity(&mut self, identity: &Identity) {
        let mut children = self.named(&identity.to);
        self.remove_excluded(&mut children);
        self.add_written(&children, identity.action);
        let mut sources = self.named(&identity.from);
        self.access.read.extend(sources.iter().cloned());
        match identity.relation {
            Relation::Ancestor => {
                if kind_name::has_owner_kind(&identity.from) {
                    self.add_ancestors(&children, &identity.from);
                }
                self.add_pinning(&children);
            }
            Relation::Controller => {
                // The controller is what pins a Pod or a ReplicaSet, and it is read already.
                children.retain(|child| child.group_kind() == kinds::CLAIM);
                self.add_pinning(&children);
                // Above a controller such as a StatefulSet, the operator's own kind is looked for.
                let operator = self.settings.operator(&identity.profile);
                sources.retain(|source| {
                    operator.is_some_and(|operator| !operator.declares(source.group_kind()))
                });
                self.add_ancestors(&sources, &identity.from);
            }
        }
    }

    fn remove_excluded(&self, kinds: &mut Vec<ApiKind>) {
        kinds.retain(|kind| !self.settings.excludes(kind.group_kind()));
    }

    fn add_written(&mut self, children: &[ApiKind], action: Action) {
        self.access.reviewed.extend(children.iter().cloned());
        if action == Action::Mutate {
            self.access.mutated.extend(children.iter().cloned());
        }
    }

    /// What pins a label is read even where no rule copies from it.
    fn add_pinning(&mut self, children: &[ApiKind]) {
        for child in children {
            let pinning = match child.group_kind() {
                kinds::POD | kinds::REPLICA_SET => self.usual_parents(child),
                kinds::CLAIM => self.find(&[kinds::STATEFUL_SET]),
                _ => Vec::new(),
            };
            self.access.read.extend(pinning);
        }
    }

    fn add_ownerless(&mut self, children: &[ApiKind]) {
        let ownerless: Vec<&ApiKind> = children
            .iter()
            .filter(|child| {
                self.usual_parents(child).is_empty() && self.inferred_parents(child).is_empty()
            })
            .collect();
        self.access
            .without_owners
            .extend(ownerless.into_iter().cloned());
    }

    fn usual_children(&mut self) -> Vec<ApiKind> {
        let settings = self.settings;
        let built_in = USUAL_CHILDREN
            .iter()
            .filter_map(|name| kinds::named(name))
            .map(|known| known.group_kind);
        // An autoscaler of this sort would take its target's labels, and then outrank it with them.
        let declared = settings
            .custom_kinds()
            .filter(|known| known.scale_target.is_none() && !known.is_only_owner)
            .map(|known| known.group_kind());
        let mut children = self.find(&built_in.chain(declared).collect::<Vec<_>>());
        children.extend(
            settings
                .profiles()
                .flat_map(|profile| &profile.links)
                .flat_map(|link| self.named(&link.children)),
        );
        children.retain(|child| {
            !kinds::NEVER_WRITTEN.contains(&child.group_kind())
                && !settings.labels_restart_pods(child.group_kind())
        });
        children
    }

    fn add_ancestors(&mut self, children: &[ApiKind], from: &[KindName]) {
        let (mut pending, mut seen) = (children.to_vec(), BTreeSet::new());
        let mut starts = children.to_vec();
        while let Some(start) = starts.pop() {
            for parent in self.inferred_parents(&start) {
                let is_workload = kinds::WORKLOADS.contains(&parent.group_kind());
                if is_workload {
                    self.access.listed.insert(parent.clone());
                }
                if seen.insert(parent.clone()) && !kind_name::any_matches(from, parent.group_kind())
                {
                    // A volume's claim and an Ingress's Service have such links too.
                    if !is_workload {
                        starts.push(parent.clone());
                    }
                    pending.push(parent);
                }
            }
        }
        while let Some(child) = pending.pop() {
            let linked: Vec<GroupKind> = self
                .settings
                .links(child.group_kind())
                .filter(|link| link.applies_to(child.group_kind()))
                .map(|link| link.owner.group_kind())
                .collect();
            let linked = self.find(&linked);
            self.access.probed.extend(linked.iter().cloned());
            for parent in self.usual_parents(&child).into_iter().chain(linked) {
                if seen.insert(parent.clone()) && !kind_name::any_matches(from, parent.group_kind())
                {
                    pending.push(parent);
                }
            }
        }
        self.access.read.extend(seen);
    }

    /// By the links that start only at the object that is written.
    fn inferred_parents(&self, child: &ApiKind) -> Vec<ApiKind> {
        let follows = |link| self.settings.follows(link);
        self.find(match child.group_kind() {
            kinds::VOLUME => &[kinds::CLAIM],
            kinds::INGRESS if follows(InferredLink::Backend) => &[kinds::SERVICE],
            kinds::SERVICE | kinds::DISRUPTION_BUDGET if follows(InferredLink::Selector) => {
                &kinds::WORKLOADS
            }
            kinds::CLAIM if follows(InferredLink::Mount) => &kinds::WORKLOADS,
            _ => &[],
        })
    }

    fn usual_parents(&self, child: &ApiKind) -> Vec<ApiKind> {
        let is_autoscaler = self
            .settings
            .custom_kind(child.group_kind())
            .is_some_and(|known| known.scale_target.is_some());
        let mut built_in = match child.group_kind() {
            kinds::POD => vec![
                kinds::REPLICA_SET,
                kinds::STATEFUL_SET,
                kinds::DAEMON_SET,
                kinds::JOB,
                kinds::REPLICATION_CONTROLLER,
            ],
            kinds::REPLICA_SET => vec![kinds::DEPLOYMENT],
            kinds::JOB => vec![kinds::CRON_JOB],
            // An ephemeral volume's claim belongs to its Pod.
            kinds::CLAIM => vec![kinds::STATEFUL_SET, kinds::POD],
            kinds::HPA => kinds::SCALABLE.to_vec(),
            kinds::VPA => [&kinds::SCALABLE[..], &kinds::WORKLOADS].concat(),
            _ if is_autoscaler => vec![kinds::DEPLOYMENT, kinds::STATEFUL_SET],
            kinds::DISRUPTION_BUDGET => {
                vec![kinds::DEPLOYMENT, kinds::STATEFUL_SET]
            }
            _ => Vec::new(),
        };
        let entries = self
            .settings
            .profiles()
            .flat_map(|profile| &profile.leave_alone);
        let controllers = entries
            .filter(|entry| kind_name::any_matches(&entry.kinds, child.group_kind()))
            .map(|entry| entry.controller.group_kind());
        built_in.extend(controllers);
        [self.find(&built_in), self.owners.clone()].concat()
    }

    fn add_checks(&mut self) {
        let Some(checks) = &self.settings.autoscaler_checks else {
            return;
        };
        let autoscalers = self.find(&[self.settings.horizontal_kinds(), vec![kinds::VPA]].concat());
        let workloads = self.find(&kinds::WORKLOADS);
        let overlap = checks.wants(Code::SelectorOverlap);
        let selectors = overlap || checks.wants(Code::SelectorMissesPods);
        if checks.reads_targets() {
            let targets: Vec<ApiKind> = autoscalers
                .iter()
                .flat_map(|autoscaler| self.usual_parents(autoscaler))
                .collect();
            self.access.read.extend(targets);
        }
        if checks.wants(Code::HpaVpaConflict) {
            self.access
                .listed
                .extend(self.find(&[kinds::HPA, kinds::VPA]));
        }
        let access = &mut self.access;
        access
            .listed
            .extend(workloads.iter().filter(|_| selectors).cloned());
        access.listed.extend(
            autoscalers
                .iter()
                .filter(|_| overlap || checks.wants(Code::DuplicateAutoscaler))
                .cloned(),
        );
        access.read.extend(access.listed.iter().cloned());
        access.probed.extend(access.listed.iter().cloned());
        access
            .reviewed
            .extend(workloads.into_iter().filter(|_| overlap).chain(autoscalers));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::settings;

    #[test]
    fn what_a_rule_reads_and_mutates() {
        for (rule, read, mutated) in [
            (r#"{"labels":["a"],"to":["Job"]}"#, "CronJob", "Job"),
            (
                r#"{"labels":["a"],"to":["Job"],"action":"warn"}"#,
                "CronJob",
                "",
            ),
            (
                r#"{"labels":["a"],"to":["Job"],"from":["Namespace"]}"#,
                "Namespace",
                "Job",
            ),
            (
                r#"{"set":{"a":"b"},"to":["ReplicaSet"]}"#,
                "Deployment",
                "ReplicaSet",
            ),
            (
                r#"{"labels":["a"],"to":["ReplicaSet"],"track":true}"#,
                "Deployment",
                "Deployment ReplicaSet",
            ),
            (r#"{"required":["a"],"to":["ReplicaSet"]}"#, "", ""),
        ] {
            let access = settings(&[rule]).access(&[], &[]);
            let names = |kinds: &BTreeSet<ApiKind>| {
                Vec::from_iter(kinds.iter().map(|it| it.kind.as_str())).join(" ")
            };
            assert_eq!(
                [names(&access.read), names(&access.mutated)],
                [read, mutated],
                "{rule}"
            );
        }
    }
}
