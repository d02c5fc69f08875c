//! A key that no object has looks clean, and is more likely a typo.

use std::collections::BTreeSet;

use label_consistency::unstable;

use super::results::Results;
use crate::inventory::Subject;
use crate::policy::Policy;
use crate::terminal;

const MAX_TYPOS: usize = 2;

pub fn warn(policy: &Policy, subjects: &[Subject], results: &Results) {
    let settings = &policy.settings;
    let has_rules = policy
        .labels_only()
        .is_some_and(|it| it.written["rules"].get(0).is_some());
    if has_rules && !subjects.is_empty() && results.coverage.is_empty() {
        terminal::warning("no rule has a label for any of these objects");
    }
    for key in unstable::keys_named(settings) {
        // Without an entry, no object is of a kind that its rules are for.
        let is_unsupplied = results
            .coverage
            .get(key)
            .is_some_and(|it| it.consistent + it.inconsistent == 0);
        if !is_unsupplied
            || subjects
                .iter()
                .any(|subject| subject.object.labels.contains_key(key))
        {
            continue;
        }
        let labels = subjects
            .iter()
            .flat_map(|subject| subject.object.labels.iter());
        let mut present = BTreeSet::new();
        present.extend(labels.map(|(key, _)| key));
        let typos = |other: &str| strsim::osa_distance(&key.to_lowercase(), &other.to_lowercase());
        let nearest = present.into_iter().map(|other| (typos(other), other)).min();
        let suggestion = nearest.filter(|(typos, _)| *typos <= MAX_TYPOS && typos * 2 < key.len());
        let question = suggestion.map(|(_, other)| format!("; did you mean `{other}`?"));
        terminal::warning(format_args!(
            "no object has the label `{key}`, or would get it{}",
            question.unwrap_or_default()
        ));
    }
}
