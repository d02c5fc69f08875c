//! The results for scripts. `docs/check.md` describes them; fields may be added, never changed.

use std::collections::BTreeMap;

use label_consistency::unstable::Edits;
use label_consistency_manifests::Unread;
use serde::Serialize;

use super::results::{Coverage, Entry, Results, Summary};
use crate::inventory::{Inventory, Shared};
use crate::printing::{Finding, Name};
use crate::selection;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Output<'a> {
    objects: Vec<Checked<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    left_alone: Vec<LeftAlone<'a>>,
    selection_changes: Vec<SelectionChange<'a>>,
    coverage: &'a BTreeMap<String, Coverage>,
    summary: &'a Summary,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unreadable: Vec<Path<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    skipped: Vec<Path<'a>>,
}

#[derive(Serialize)]
struct Path<'a> {
    file: &'a str,
    message: &'a str,
}

#[derive(Serialize)]
struct Checked<'a> {
    #[serde(flatten)]
    name: Name<'a>,
    file: Option<&'a str>,
    line: Option<u64>,
    status: &'static str,
    chain: Vec<Name<'a>>,
    changes: Changes<'a>,
    findings: Vec<Finding>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    unread: &'a [String],
    #[serde(skip_serializing_if = "Vec::is_empty")]
    resolved: Vec<Finding>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Changes<'a> {
    labels: &'a Edits,
    annotations: &'a Edits,
    pod_template: &'a Edits,
}

#[derive(Serialize)]
struct LeftAlone<'a> {
    #[serde(flatten)]
    name: Name<'a>,
    reason: &'a str,
}

#[derive(Serialize)]
struct SelectionChange<'a> {
    code: &'static str,
    #[serde(flatten)]
    name: Name<'a>,
    gains: Vec<Name<'a>>,
    loses: Vec<Name<'a>>,
}

pub fn of<'a>(results: &'a Results, inventory: &'a Inventory) -> Output<'a> {
    let selection_changes = results
        .selection_changes
        .iter()
        .map(|change| SelectionChange {
            code: selection::CODE,
            name: Name::of(&change.holder),
            gains: names(&change.gains),
            loses: names(&change.loses),
        });
    Output {
        objects: results.entries.iter().map(checked).collect(),
        left_alone: results
            .left_alone
            .iter()
            .map(|(subject, reason)| LeftAlone {
                name: Name::of(&subject.object),
                reason,
            })
            .collect(),
        selection_changes: selection_changes.collect(),
        coverage: &results.coverage,
        summary: &results.summary,
        unreadable: paths(inventory.broken()),
        skipped: paths(inventory.unrendered()),
    }
}

fn paths(unread: &[Unread]) -> Vec<Path<'_>> {
    unread
        .iter()
        .map(|it| Path {
            file: &it.file,
            message: &it.cause,
        })
        .collect()
}

fn checked(entry: &Entry) -> Checked<'_> {
    let Entry {
        subject,
        decision,
        is_unchecked,
        ..
    } = entry;
    let changes = &decision.changes;
    Checked {
        name: Name::of(&subject.object),
        file: subject.place.as_ref().map(|(file, _)| &**file),
        line: subject.place.as_ref().map(|(_, line)| *line),
        status: if *is_unchecked {
            "unchecked"
        } else {
            "inconsistent"
        },
        chain: names(&decision.chain),
        changes: Changes {
            labels: &changes.labels,
            annotations: &changes.annotations,
            pod_template: &changes.pod_template,
        },
        findings: decision.findings.iter().map(Finding::of).collect(),
        unread: &entry.unread,
        resolved: entry.resolved.iter().map(Finding::of).collect(),
    }
}

fn names<'a>(objects: &'a [Shared]) -> Vec<Name<'a>> {
    objects.iter().map(|object| Name::of(object)).collect()
}
