//! `selection-change`: the Services, PodDisruptionBudgets and NetworkPolicies that would gain or
//! lose a relabelled Pod.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use label_consistency::{Labels, Object, Selector, unstable};
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::anchors::{Anchors, Popularity};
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
    /// By a label of the Pods.
    index: Anchors<Reaching>,
}

/// Indexes among the selections, by the namespaces that they reach.
#[derive(Default)]
struct Reaching {
    by_name: HashMap<String, Vec<usize>>,
    by_label: Anchors<Vec<usize>>,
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
        selections.index = index(&selections.all);
        selections
    }

    fn add(
        &mut self,
        holder: &Arc<Object<'static>>,
        pods: Option<&RawValue>,
        namespaces: Option<Selector>,
    ) {
        // No label alters what an empty selector matches.
        let Some(pods) = pods
            .and_then(Selector::from_json)
            .filter(|pods| pods.keys().next().is_some())
        else {
            return;
        };
        self.all.push(Selection {
            holder: holder.clone(),
            pods,
            namespaces,
        });
    }

    /// Those that their Pod selectors mention.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.all.iter().flat_map(|one| one.pods.keys())
    }

    /// The objects whose selection these edits of a Pod's labels alter, and whether each gains it.
    pub fn altered_by(
        &self,
        pod: &Object,
        edits: &BTreeMap<String, Option<String>>,
        namespace_labels: impl Fn(&str) -> Option<Labels>,
    ) -> Vec<(&Arc<Object<'static>>, bool)> {
        if self.all.is_empty() || edits.is_empty() {
            return Vec::new();
        }
        let after = pod.labels.edited(edits);
        let known = LazyCell::new(|| {
            let labels = namespace_labels(&pod.namespace);
            (
                labels.is_some(),
                namespaces::with_name(labels, &pod.namespace),
            )
        });
        let mut candidates = BTreeSet::<usize>::new();
        for reaching in self
            .index
            .matching(&pod.labels)
            .chain(self.index.matching(&after))
        {
            candidates.extend(reaching.by_name.get(&pod.namespace).into_iter().flatten());
            if reaching.by_label.all().all(Vec::is_empty) {
                continue;
            }
            match &*known {
                (true, labels) => candidates.extend(reaching.by_label.matching(labels).flatten()),
                (false, _) => candidates.extend(reaching.by_label.all().flatten()),
            }
        }
        let reaches = |namespaces: &Selector| {
            let name = || namespaces::with_name(None, &pod.namespace);
            if namespaces.keys().all(|key| key == NAME_LABEL) {
                return namespaces.matches(&name());
            }
            // A Namespace that is not known might match.
            let (is_known, labels) = &*known;
            !is_known || namespaces.matches(labels)
        };
        let selections = candidates.into_iter().map(|index| &self.all[index]);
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

fn index(all: &[Selection]) -> Anchors<Reaching> {
    let demands = Vec::from_iter(all.iter().map(|one| {
        let scope = if one.namespaces.is_some() {
            ""
        } else {
            &*one.holder.namespace
        };
        (
            scope,
            unstable::demands(&one.pods),
            one.namespaces.as_ref().map(unstable::demands),
        )
    }));
    let (mut of_pods, mut of_namespaces) = (Popularity::default(), Popularity::default());
    for (scope, pods, namespaces) in &demands {
        of_pods.add(scope, pods);
        of_namespaces.add("", namespaces.as_deref().unwrap_or_default());
    }
    let mut index = Anchors::<Reaching>::default();
    for (number, (scope, pods, namespaces)) in demands.iter().enumerate() {
        let names = match namespaces {
            None => Some(vec![scope.to_string()]),
            Some(demands) => demands
                .iter()
                .find(|it| it.key == NAME_LABEL)
                .map(|it| it.values.clone()),
        };
        let label = of_namespaces.rarest("", namespaces.as_deref().unwrap_or_default());
        index.file(of_pods.rarest(scope, pods), |reaching| match &names {
            Some(names) => names.iter().for_each(|name| {
                reaching
                    .by_name
                    .entry(name.clone())
                    .or_default()
                    .push(number)
            }),
            None => reaching
                .by_label
                .file(label, |numbers| numbers.push(number)),
        });
    }
    index
}
