//! No rollout, no deletion and no write loop.

use std::collections::BTreeMap;

use label_consistency_e2e::trial::{Journal, Step};

use crate::Comparison;

/// In these, nobody touches the operator's resources, so nothing may roll even in the run alone.
const OURS: [Step; 4] = [
    Step::Install,
    Step::Rest,
    Step::RelabelNamespaces,
    Step::Uninstall,
];
/// In these, the operator may restart Pods of its own accord.
const THEIRS: [Step; 2] = [Step::RelabelOwners, Step::DropKey];

pub fn problems(&Comparison { with_us, alone, .. }: &Comparison) -> Vec<String> {
    let mut problems = Vec::new();
    let none = BTreeMap::new();
    for step in OURS.into_iter().chain(THEIRS) {
        let (phase, twin) = (&with_us.phases[&step], &alone.phases[&step]);
        let allowed = |counts| if OURS.contains(&step) { &none } else { counts };
        for (what, counts, allowed) in [
            (
                "template changes",
                &phase.template_changes,
                allowed(&twin.template_changes),
            ),
            ("deletions", &phase.deletions, allowed(&twin.deletions)),
        ] {
            let excess = counts
                .iter()
                .filter(|(name, count)| **count > allowed.get(*name).copied().unwrap_or(0));
            problems
                .extend(excess.map(|(name, count)| format!("{step:?}: {count} {what} of {name}")));
        }
    }
    let (rest, twin) = (&with_us.phases[&Step::Rest], &alone.phases[&Step::Rest]);
    for (what, counts, alone) in [
        ("writes", &rest.writes, &twin.writes),
        ("edits", &rest.edits, &twin.edits),
    ] {
        for (name, &count) in counts {
            let alone = alone.get(name).copied().unwrap_or(0);
            // A timer of 5 seconds fires 11 to 13 times in the minute. Without one, there is no slack.
            if count > alone + alone.div_ceil(5) {
                problems.push(format!("Rest: {count} {what} of {name}, and {alone} alone"));
            }
        }
    }
    let unsettled = with_us
        .phases
        .iter()
        .filter(|(_, phase)| !phase.has_settled);
    problems.extend(unsettled.map(|(step, _)| format!("{step:?}: it never settled")));
    let complaints = with_us
        .sync_log
        .lines()
        .filter(|line| line.contains(" failed: ") || line.starts_with("error"));
    problems.extend(complaints.map(|line| format!("sync: {line}")));
    problems
}

pub fn figures(journal: &Journal) -> String {
    let changes = |steps: &[Step]| -> usize {
        steps
            .iter()
            .flat_map(|step| journal.phases[step].template_changes.values())
            .sum()
    };
    let rest = &journal.phases[&Step::Rest];
    format!(
        "{} objects, {} writes at rest ({} beyond a status), {} template changes when the owners are relabelled and {} otherwise",
        rest.objects.len(),
        rest.writes.values().sum::<usize>(),
        rest.edits.values().sum::<usize>(),
        changes(&THEIRS),
        changes(&OURS),
    )
}
