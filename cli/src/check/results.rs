//! What a check found, before it is printed.

use std::collections::{BTreeMap, BTreeSet};

use label_consistency::{Code, Decision, Finding, Status, unstable};
use serde::Serialize;

use super::blast_radius::SelectionChange;
use super::comparison::Difference;
use crate::args::Level;
use crate::inventory::preview::Preview;
use crate::inventory::{Shared, Subject};

#[derive(Default)]
pub struct Results {
    /// Every object but the consistent ones.
    pub entries: Vec<Entry>,
    /// The objects that a label would harm, each with the reason.
    pub left_alone: Vec<(Subject, String)>,
    pub selection_changes: Vec<SelectionChange>,
    pub coverage: BTreeMap<String, Coverage>,
    pub summary: Summary,
    /// Consistent objects that lack a key, since nothing supplies it.
    pub unlabelled: usize,
    pub lacking_keys: BTreeSet<String>,
    /// Whether the entries are differences from other settings.
    pub is_comparison: bool,
}

pub struct Entry {
    pub subject: Subject,
    /// What the changes are made to.
    pub before: Shared,
    pub decision: Decision,
    /// Nothing is known to be wrong, but something could not be read.
    pub is_unchecked: bool,
    /// What that was, in words that are safe to print.
    pub unread: Vec<String>,
    /// The findings that only the other settings have.
    pub resolved: Vec<Finding>,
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

impl Results {
    pub fn add(&mut self, preview: &Preview, subject: &Subject, mut decision: Decision) {
        if let Some(reason) = unstable::left_alone(&decision) {
            self.left_alone.push((subject.clone(), reason.to_owned()));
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
        let statuses = std::mem::take(&mut decision.labels);
        if is_inconsistent || decision.incomplete {
            self.entries.push(Entry {
                subject: subject.clone(),
                before: subject.object.clone(),
                unread: unread(preview, &subject.object, &decision),
                decision,
                is_unchecked: !is_inconsistent,
                resolved: Vec::new(),
            });
        } else {
            self.count_lacking(&subject.object, statuses.keys());
        }
        self.count_statuses(statuses);
    }

    pub fn add_difference(&mut self, subject: &Subject, difference: Difference) {
        let Difference {
            before,
            mut decision,
            resolved,
        } = difference;
        self.count_statuses(std::mem::take(&mut decision.labels));
        self.summary.objects += 1;
        if decision.changes.is_empty() && decision.findings.is_empty() && resolved.is_empty() {
            self.summary.consistent += 1;
            return;
        }
        self.summary.inconsistent += 1;
        let (subject, unread) = (subject.clone(), Vec::new());
        self.entries.push(Entry {
            subject,
            before,
            decision,
            is_unchecked: false,
            unread,
            resolved,
        });
    }

    fn count_lacking<'a>(&mut self, object: &Shared, keys: impl Iterator<Item = &'a String>) {
        let mut lacking = keys
            .filter(|key| object.labels.get(key).is_none_or(str::is_empty))
            .peekable();
        self.unlabelled += usize::from(lacking.peek().is_some());
        self.lacking_keys.extend(lacking.cloned());
    }

    fn count_statuses(&mut self, statuses: BTreeMap<String, Status>) {
        for (key, status) in statuses {
            let coverage = self.coverage.entry(key).or_default();
            *match status {
                Status::Consistent => &mut coverage.consistent,
                Status::Inconsistent => &mut coverage.inconsistent,
                Status::Unsupplied => &mut coverage.unsupplied,
                _ => &mut coverage.unchecked,
            } += 1;
        }
    }

    /// `None` if nothing would change or be said.
    pub fn worst(&self) -> Option<Level> {
        let of_entry = |Entry { decision, .. }: &Entry| {
            let of_changes = (!decision.changes.is_empty()).then_some(Level::Change);
            decision.findings.iter().map(level).chain(of_changes).max()
        };
        let of_selections = self.selection_changes.first().map(|_| Level::Warning);
        self.entries
            .iter()
            .filter_map(of_entry)
            .chain(of_selections)
            .max()
    }
}

pub fn level(finding: &Finding) -> Level {
    if finding.rejects {
        Level::Reject
    } else {
        Level::Warning
    }
}

/// A failed lookup is a finding, which says it all.
fn unread(preview: &Preview, object: &Shared, decision: &Decision) -> Vec<String> {
    let has = |code| decision.findings.iter().any(|finding| finding.code == code);
    if !(decision.incomplete || has(Code::TargetMissing))
        || has(Code::LookupFailed)
        || has(Code::ChainTooLong)
    {
        return Vec::new();
    }
    let steps = unstable::trace(preview.settings, object, &preview.near(object));
    let namespace = unstable::namespace_step(preview.settings, object, preview);
    let gaps = steps
        .iter()
        .chain(&namespace)
        .filter_map(|step| step.parent.as_ref().err());
    gaps.map(|gap| preview.inventory.describe(gap)).collect()
}
