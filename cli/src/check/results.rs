//! What a check found, before it is printed.

use std::collections::BTreeMap;

use label_consistency::{Code, Decision, Status, unstable};
use serde::Serialize;

use super::blast_radius::SelectionChange;
use super::entry::Entry;
use super::input::Subject;

#[derive(Default)]
pub struct Report<'a> {
    /// Every object but the consistent ones.
    pub entries: Vec<Entry<'a>>,
    /// The objects that a label would harm, each with the reason.
    pub left_alone: Vec<(&'a Subject, String)>,
    pub selection_changes: Vec<SelectionChange>,
    pub coverage: BTreeMap<String, Coverage>,
    pub summary: Summary,
}

#[derive(Default, Serialize)]
pub struct Coverage {
    pub consistent: usize,
    pub inconsistent: usize,
    pub unchecked: usize,
    pub unsupplied: usize,
}

#[derive(Default, Serialize)]
pub struct Summary {
    pub objects: usize,
    pub consistent: usize,
    pub inconsistent: usize,
    pub unchecked: usize,
}

impl<'a> Report<'a> {
    pub fn add(&mut self, subject: &'a Subject, mut decision: Decision) {
        if let Some(reason) = unstable::left_alone(&decision) {
            self.left_alone.push((subject, reason.to_owned()));
        }
        for (key, status) in std::mem::take(&mut decision.labels) {
            let coverage = self.coverage.entry(key).or_default();
            *match status {
                Status::Consistent => &mut coverage.consistent,
                Status::Inconsistent => &mut coverage.inconsistent,
                Status::Unsupplied => &mut coverage.unsupplied,
                _ => &mut coverage.unchecked,
            } += 1;
        }
        let is_about_reading =
            |code| [Code::LookupFailed, Code::OwnerMissing, Code::ChainTooLong].contains(&code);
        let is_inconsistent = !decision.changes.is_empty()
            || decision
                .findings
                .iter()
                .any(|finding| !is_about_reading(finding.code));
        self.summary.objects += 1;
        *match (is_inconsistent, decision.incomplete) {
            (true, _) => &mut self.summary.inconsistent,
            (false, true) => &mut self.summary.unchecked,
            (false, false) => &mut self.summary.consistent,
        } += 1;
        if is_inconsistent || decision.incomplete {
            self.entries.push(Entry {
                subject,
                decision,
                is_unchecked: !is_inconsistent,
            });
        }
    }

    pub fn is_clean(&self) -> bool {
        self.selection_changes.is_empty()
            && self
                .entries
                .iter()
                .all(|entry| entry.is_unchecked && entry.decision.findings.is_empty())
    }
}
