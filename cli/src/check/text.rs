//! The results for people.

use std::io::{Result, Write};

use super::blast_radius::SelectionChange;
use super::results::{Coverage, Entry, Results, Summary};
use crate::terminal::{self, BOLD, DIM, GREEN, Plain, RED, Title, YELLOW};
use crate::{printing, selection};

const MAX_KEYS_NAMED: usize = 3;

pub fn write(out: &mut dyn Write, results: &Results) -> Result<()> {
    results
        .entries
        .iter()
        .try_for_each(|entry| write_entry(out, entry))?;
    for (subject, reason) in &results.left_alone {
        writeln!(
            out,
            "{BOLD}{}{BOLD:#}\n  left alone: {}\n",
            Title(&subject.object),
            Plain(reason)
        )?;
    }
    results
        .selection_changes
        .iter()
        .try_for_each(|change| write_selection_change(out, change))?;
    if results.is_comparison {
        let Summary {
            objects,
            inconsistent,
            ..
        } = results.summary;
        write!(
            out,
            "{}: {inconsistent} would differ",
            printing::count(objects, "object")
        )?;
        if !results.selection_changes.is_empty() {
            write!(
                out,
                ", and so would {}",
                printing::count(results.selection_changes.len(), "selection")
            )?;
        }
        return writeln!(out);
    }
    write_coverage(out, results)?;
    write_summary(out, results)
}

fn write_coverage(out: &mut dyn Write, results: &Results) -> Result<()> {
    let widths = results
        .coverage
        .keys()
        .map(|key| key.len().clamp("LABEL".len(), 80));
    let Some(width) = widths.max() else {
        return Ok(());
    };
    writeln!(
        out,
        "{BOLD}{:width$}  CONSISTENT  INCONSISTENT  COULD NOT CHECK  NO SOURCE{BOLD:#}",
        "LABEL"
    )?;
    for (key, coverage) in &results.coverage {
        let Coverage {
            consistent,
            inconsistent,
            unchecked,
            unsupplied,
        } = coverage;
        writeln!(
            out,
            "{:width$}  {consistent:10}  {inconsistent:12}  {unchecked:15}  {unsupplied:9}",
            Plain(key)
        )?;
    }
    writeln!(out)
}

fn write_summary(out: &mut dyn Write, results: &Results) -> Result<()> {
    if results.unlabelled > 0 {
        let mut keys = Vec::from_iter(
            results
                .lacking_keys
                .iter()
                .map(|key| format!("`{}`", Plain(key))),
        );
        if keys.len() > MAX_KEYS_NAMED {
            keys.splice(MAX_KEYS_NAMED.., ["another key".into()]);
        }
        let has = if results.unlabelled == 1 {
            "has"
        } else {
            "have"
        };
        let text = format!(
            "{} of the consistent objects {has} no {}, since nothing supplies it; `report` shows what to fix first",
            results.unlabelled,
            keys.join(" or no ")
        );
        printing::paragraph(out, "", &text)?;
    }
    let Summary {
        objects,
        consistent,
        inconsistent,
        unchecked,
    } = results.summary;
    let objects = printing::count(objects, "object");
    write!(
        out,
        "{objects}: {consistent} consistent, {inconsistent} inconsistent, {unchecked} could not be checked"
    )?;
    if !results.left_alone.is_empty() {
        write!(out, " ({} left alone)", results.left_alone.len())?;
    }
    writeln!(out)
}

fn write_entry(out: &mut dyn Write, entry: &Entry) -> Result<()> {
    let Entry {
        subject, decision, ..
    } = entry;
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
    terminal::describe(&decision.changes, &entry.before)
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
    for finding in &entry.resolved {
        writeln!(out, "  {GREEN}no longer:{GREEN:#} {finding}")?;
    }
    for gap in &entry.unread {
        writeln!(out, "  could not check: {gap}")?;
    }
    if entry.is_unchecked && decision.findings.is_empty() && entry.unread.is_empty() {
        writeln!(
            out,
            "  could not check: its controller is not known, so any label might be pinned"
        )?;
    }
    writeln!(out)
}

fn write_selection_change(out: &mut dyn Write, change: &SelectionChange) -> Result<()> {
    writeln!(out, "{BOLD}{}{BOLD:#}", Title(&change.holder))?;
    for message in change.messages() {
        writeln!(
            out,
            "  {YELLOW}warning:{YELLOW:#} [{}] {message}",
            selection::CODE
        )?;
    }
    writeln!(out)
}
