//! Some operators copy their resource's labels into a pod template, so labelling it restarts Pods.
//! Where no profile says so, labels that have already made that trip give it away.

use std::collections::{BTreeMap, HashMap};

use label_consistency::{Settings, unstable};
use label_consistency_manifests::Key;

use super::entry::Entry;
use super::input::Input;
use crate::terminal::{self, Title};

/// Group and kind.
pub const WORKLOADS: [(&str, &str); 4] = [
    ("apps", "Deployment"),
    ("apps", "StatefulSet"),
    ("apps", "DaemonSet"),
    ("batch", "CronJob"),
];

pub fn warn(settings: &Settings, input: &Input, entries: &[Entry]) {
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
    for workload in (input.workloads)() {
        let template = workload.pod_template_labels();
        let owners = unstable::ancestors(settings, &workload, input.cluster);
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
