//! The report for scripts. `docs/cli.md` describes it; fields may be added, never changed.

use std::collections::BTreeMap;
use std::io::{Result, Write};
use std::sync::Arc;

use label_consistency::Object;
use serde::Serialize;

use super::entry::Entry;
use super::report::{Coverage, Report, Summary};
use crate::selection;

type Edits = BTreeMap<String, Option<String>>;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Output<'a> {
    objects: Vec<Checked<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    left_alone: Vec<LeftAlone<'a>>,
    selection_changes: Vec<SelectionChange<'a>>,
    coverage: &'a BTreeMap<String, Coverage>,
    summary: &'a Summary,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Name<'a> {
    api_version: &'a str,
    kind: &'a str,
    namespace: &'a str,
    name: &'a str,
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
    findings: Vec<Finding<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Changes<'a> {
    labels: &'a Edits,
    annotations: &'a Edits,
    pod_template: &'a Edits,
}

#[derive(Serialize)]
struct Finding<'a> {
    code: &'static str,
    message: &'a str,
    rejects: bool,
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

pub fn write(out: &mut dyn Write, report: &Report) -> Result<()> {
    let selection_changes = report
        .selection_changes
        .iter()
        .map(|change| SelectionChange {
            code: selection::CODE,
            name: name(&change.holder),
            gains: names(&change.gains),
            loses: names(&change.loses),
        });
    let output = Output {
        objects: report.entries.iter().map(checked).collect(),
        left_alone: report
            .left_alone
            .iter()
            .map(|(subject, reason)| LeftAlone {
                name: name(&subject.object),
                reason,
            })
            .collect(),
        selection_changes: selection_changes.collect(),
        coverage: &report.coverage,
        summary: &report.summary,
    };
    serde_json::to_writer_pretty(&mut *out, &output)?;
    writeln!(out)
}

fn checked<'a>(
    Entry {
        subject,
        decision,
        is_unchecked,
    }: &'a Entry,
) -> Checked<'a> {
    let changes = &decision.changes;
    Checked {
        name: name(&subject.object),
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
        findings: decision
            .findings
            .iter()
            .map(|found| Finding {
                code: found.code.as_str(),
                message: &found.message,
                rejects: found.rejects,
            })
            .collect(),
    }
}

fn name<'a>(object: &'a Object) -> Name<'a> {
    Name {
        api_version: &object.api_version,
        kind: &object.kind,
        namespace: &object.namespace,
        name: &object.name,
    }
}

fn names<'a>(objects: &'a [Arc<Object<'static>>]) -> Vec<Name<'a>> {
    objects.iter().map(|object| name(object)).collect()
}
