//! The report for people.

use std::io::{Result, Write};

use super::blast_radius::SelectionChange;
use super::entry::Entry;
use super::report::{Coverage, Report, Summary};
use crate::selection;
use crate::terminal::{self, BOLD, DIM, Plain, RED, Title, YELLOW};

const MAX_PODS_NAMED: usize = 3;

pub fn write(out: &mut dyn Write, report: &Report) -> Result<()> {
    report
        .entries
        .iter()
        .try_for_each(|entry| write_entry(out, entry))?;
    for (subject, reason) in &report.left_alone {
        writeln!(
            out,
            "{BOLD}{}{BOLD:#}\n  left alone: {}\n",
            Title(&subject.object),
            Plain(reason)
        )?;
    }
    report
        .selection_changes
        .iter()
        .try_for_each(|change| write_selection_change(out, change))?;
    if let Some(width) = report
        .coverage
        .keys()
        .map(|key| key.len().clamp("LABEL".len(), 80))
        .max()
    {
        writeln!(
            out,
            "{BOLD}{:width$}  CONSISTENT  INCONSISTENT  COULD NOT CHECK  NO SOURCE{BOLD:#}",
            "LABEL"
        )?;
        for (
            key,
            Coverage {
                consistent,
                inconsistent,
                unchecked,
                unsupplied,
            },
        ) in &report.coverage
        {
            writeln!(
                out,
                "{:width$}  {consistent:10}  {inconsistent:12}  {unchecked:15}  {unsupplied:9}",
                Plain(key)
            )?;
        }
        writeln!(out)?;
    }
    let Summary {
        objects,
        consistent,
        inconsistent,
        unchecked,
    } = report.summary;
    let noun = if objects == 1 { "object" } else { "objects" };
    write!(
        out,
        "{objects} {noun}: {consistent} consistent, {inconsistent} inconsistent, {unchecked} could not be checked"
    )?;
    if !report.left_alone.is_empty() {
        write!(out, " ({} left alone)", report.left_alone.len())?;
    }
    writeln!(out)
}

fn write_entry(
    out: &mut dyn Write,
    Entry {
        subject,
        decision,
        is_unchecked,
    }: &Entry,
) -> Result<()> {
    write!(out, "{BOLD}{}{BOLD:#}", Title(&subject.object))?;
    for ancestor in &decision.chain {
        write!(
            out,
            " <- {} {}",
            Plain(&ancestor.kind),
            Plain(&ancestor.name)
        )?;
    }
    match &subject.place {
        Some((file, line)) => writeln!(out, " {DIM}({}:{line}){DIM:#}", Plain(file)),
        None => writeln!(out),
    }?;
    terminal::describe(&decision.changes, &subject.object)
        .iter()
        .try_for_each(|line| writeln!(out, "  {line}"))?;
    for finding in &decision.findings {
        let (style, verdict) = if finding.rejects {
            (RED, "rejected")
        } else {
            (YELLOW, "warning")
        };
        writeln!(out, "  {style}{verdict}:{style:#} {finding}")?;
    }
    if *is_unchecked && decision.findings.is_empty() {
        writeln!(
            out,
            "  could not check: a parent or its Namespace was not found, or is not followed"
        )?;
    }
    writeln!(out)
}

fn write_selection_change(out: &mut dyn Write, change: &SelectionChange) -> Result<()> {
    writeln!(out, "{BOLD}{}{BOLD:#}", Title(&change.holder))?;
    for (verb, pods) in [("start", &change.gains), ("stop", &change.loses)]
        .into_iter()
        .filter(|(_, pods)| !pods.is_empty())
    {
        let named = pods.iter().take(MAX_PODS_NAMED).map(|pod| {
            format!(
                "{}{}",
                if pod.kind == "Pod" {
                    ""
                } else {
                    "the Pods of "
                },
                Title(pod)
            )
        });
        let more = pods
            .len()
            .checked_sub(MAX_PODS_NAMED)
            .filter(|more| *more > 0)
            .map(|more| format!("{more} more"));
        let pods: Vec<String> = named.chain(more).collect();
        writeln!(
            out,
            "  {YELLOW}warning:{YELLOW:#} [{}] it would {verb} selecting {}; change its selector, or exclude the key",
            selection::CODE,
            pods.join(", ")
        )?;
    }
    writeln!(out)
}
