//! Some operators copy their resource's labels into a pod template, so labelling it restarts Pods.
//! Where no profile says so, labels that have already made that trip give it away.

use std::collections::{BTreeMap, HashMap};

use label_consistency::{Settings, unstable};
use label_consistency_manifests::Key;

use super::blast_radius::WORKLOADS;
use super::results::Entry;
use crate::inventory::Inventory;
use crate::terminal::{self, Title};

pub fn warn(settings: &Settings, inventory: &Inventory, entries: &[Entry]) {
    let relabelled = entries
        .iter()
        .filter(|entry| !entry.decision.changes.is_empty());
    let suspects: HashMap<Key, _> = relabelled
        .map(|entry| &entry.subject.object)
        .filter(|object| !unstable::is_of_known_kind(settings, object))
        .map(|object| (Key::of(object), object))
        .collect();
    if suspects.is_empty() {
        return;
    }
    // One for each kind, since the fix is the same for all its objects.
    let mut warnings = BTreeMap::new();
    for workload in WORKLOADS
        .iter()
        .flat_map(|(group, kind)| inventory.of_kind(group, kind, drop))
    {
        let template = workload.pod_template_labels();
        let owners = unstable::ancestors(settings, &workload, inventory);
        for owner in owners
            .iter()
            .filter_map(|owner| suspects.get(&Key::of(owner)))
        {
            let Some((key, _)) = owner
                .labels
                .iter()
                .find(|(key, value)| template.get(key) == Some(value))
            else {
                continue;
            };
            warnings.entry((owner.group(), &owner.kind)).or_insert_with(|| {
                format!(
                    "labelling {} may restart Pods: its label `{key}` is also in the pod template of {}; if its \
                     operator copies labels there, add {} to `excludeKinds`",
                    Title(owner),
                    Title(&workload),
                    owner.kind
                )
            });
        }
    }
    warnings.values().for_each(terminal::warning);
}
