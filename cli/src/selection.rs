//! `selection-change`: the Services, PodDisruptionBudgets and NetworkPolicies that would gain or
//! lose a relabelled Pod.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use label_consistency::{Labels, Object, Selector};
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::namespaces::{self, NAME_LABEL};

pub const CODE: &str = "selection-change";

pub const HIDDEN_POLICIES: &str = "the NetworkPolicies of other namespaces may not be listed, so a `selection-change` in one goes unnoticed";

/// Where these kinds select Pods.
pub const FIELDS: [&[&str]; 4] = [
    &["spec", "selector"],
    &["spec", "podSelector"],
    &["spec", "ingress", "from"],
    &["spec", "egress", "to"],
];

/// Group, kind and plural.
pub const KINDS: [(&str, &str, &str); 3] = [
    ("", "Service", "services"),
    ("policy", "PodDisruptionBudget", "poddisruptionbudgets"),
    ("networking.k8s.io", "NetworkPolicy", "networkpolicies"),
];

#[derive(Default)]
pub struct Selections {
    all: Vec<Selection>,
    /// By namespace, then by each key that a selector mentions. "" holds those that reach across namespaces.
    index: HashMap<String, HashMap<String, Vec<usize>>>,
}

struct Selection {
    holder: Arc<Object<'static>>,
    pods: Selector,
    namespaces: Option<Selector>,
}

#[derive(Deserialize)]
struct NetworkRule<'a> {
    #[serde(borrow, alias = "to")]
    from: Option<Vec<Peer<'a>>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Peer<'a> {
    #[serde(borrow)]
    pod_selector: Option<&'a RawValue>,
    namespace_selector: Option<&'a RawValue>,
}

pub fn selects_pods(group: &str, kind: &str) -> bool {
    KINDS
        .iter()
        .any(|known| (known.0, known.1) == (group, kind))
}

impl Selections {
    pub fn among<'a>(objects: impl IntoIterator<Item = &'a Arc<Object<'static>>>) -> Self {
        let mut selections = Self::default();
        for holder in objects
            .into_iter()
            .filter(|object| selects_pods(object.group(), &object.kind))
        {
            selections.add(
                holder,
                holder
                    .field(&["spec", "selector"])
                    .or_else(|| holder.field(&["spec", "podSelector"])),
                None,
            );
            let rules = ["ingress", "egress"].into_iter().filter_map(|direction| {
                serde_json::from_str::<Vec<NetworkRule>>(holder.field(&["spec", direction])?.get())
                    .ok()
            });
            for peer in rules.flatten().flat_map(|rule| rule.from).flatten() {
                selections.add(
                    holder,
                    peer.pod_selector,
                    peer.namespace_selector.and_then(Selector::from_json),
                );
            }
        }
        selections
    }

    fn add(
        &mut self,
        holder: &Arc<Object<'static>>,
        pods: Option<&RawValue>,
        namespaces: Option<Selector>,
    ) {
        let Some(pods) = pods.and_then(Selector::from_json) else {
            return;
        };
        let by_key = self
            .index
            .entry(if namespaces.is_some() {
                String::new()
            } else {
                holder.namespace.clone()
            })
            .or_default();
        pods.keys()
            .for_each(|key| by_key.entry(key.into()).or_default().push(self.all.len()));
        self.all.push(Selection {
            holder: holder.clone(),
            pods,
            namespaces,
        });
    }

    pub fn is_empty(&self) -> bool {
        self.index.values().all(HashMap::is_empty)
    }

    /// The objects whose selection these edits of a Pod's labels alter, and whether each gains it.
    pub fn altered_by(
        &self,
        pod: &Object,
        edits: &BTreeMap<String, Option<String>>,
        namespace_labels: impl Fn(&str) -> Option<Labels>,
    ) -> Vec<(&Arc<Object<'static>>, bool)> {
        let by_key = [&*pod.namespace, ""]
            .into_iter()
            .filter_map(|namespace| self.index.get(namespace));
        let mentioning: BTreeSet<usize> = by_key
            .flat_map(|by_key| edits.keys().filter_map(|key| by_key.get(key)))
            .flatten()
            .copied()
            .collect();
        if mentioning.is_empty() {
            return Vec::new();
        }
        let after = pod.labels.edited(edits);
        // A Namespace that is not known might match.
        let reaches = |namespaces: &Selector| match namespace_labels(&pod.namespace) {
            None if namespaces.keys().any(|key| key != NAME_LABEL) => true,
            labels => namespaces.matches(&namespaces::with_name(labels, &pod.namespace)),
        };
        let selections = mentioning.into_iter().map(|index| &self.all[index]);
        let altered = selections.filter(|one| {
            one.pods.matches(&pod.labels) != one.pods.matches(&after)
                && one.namespaces.as_ref().is_none_or(reaches)
        });
        let mut altered: Vec<_> = altered
            .map(|one| (&one.holder, one.pods.matches(&after)))
            .collect();
        altered.dedup_by(|a, b| Arc::ptr_eq(a.0, b.0) && a.1 == b.1);
        altered
    }
}
