//! The report for a terminal of 80 columns.

use std::io::{Result, Write};

use super::coverage::KeyCoverage;
use super::table::{self, MAX_FIXES_SHOWN, Outcome, Row, percent};
use crate::printing;
use crate::terminal::{BOLD, DIM, GREEN, Plain, YELLOW};

const NAME_WIDTH: usize = 23;
const BAR_WIDTH: usize = 20;

pub fn write(out: &mut dyn Write, outcome: &Outcome) -> Result<()> {
    let mut sections = Vec::new();
    for key in outcome.coverage.keys() {
        sections.push(section(|out| write_key(out, &key))?);
    }
    if !outcome.fixes.is_empty() {
        let shown = outcome
            .fixes
            .iter()
            .take(MAX_FIXES_SHOWN)
            .map(|fix| (fix.gain, table::describe(fix)));
        let more = outcome.fixes.len().saturating_sub(MAX_FIXES_SHOWN);
        sections.push(section(|out| write_advice(out, "Fix first", shown, more))?);
    }
    if !outcome.hints.is_empty() {
        let shown = outcome
            .hints
            .iter()
            .map(|hint| (hint.gain, hint.message.clone()));
        sections.push(section(|out| write_advice(out, "Hints", shown, 0))?);
    }
    out.write_all(&sections.join(&b'\n'))
}

fn section(body: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    body(&mut text).map(|()| text)
}

fn write_key(out: &mut dyn Write, key: &KeyCoverage) -> Result<()> {
    let width = 2 + NAME_WIDTH + 1 + BAR_WIDTH;
    writeln!(
        out,
        "{BOLD}{:width$}{BOLD:#}  {DIM} now  with the settings{DIM:#}",
        Plain(key.key)
    )?;
    table::totals(key)
        .iter()
        .try_for_each(|row| write_row(out, row))?;
    if !key.groups.is_empty() {
        writeln!(out)?;
    }
    table::groups(key)
        .iter()
        .try_for_each(|row| write_row(out, row))
}

fn write_row(out: &mut dyn Write, row: &Row) -> Result<()> {
    let mut name = row.name.as_str();
    // Two long names may differ only at their ends, so none is cut.
    if name.len() > NAME_WIDTH {
        writeln!(out, "  {}", std::mem::take(&mut name))?;
    }
    let (now, with_settings) = (percent(row.now), percent(row.with_settings));
    writeln!(
        out,
        "  {name:NAME_WIDTH$} {}  {now:>4}  {with_settings:>4}  {}",
        bar(row),
        row.amount
    )
}

/// What stays covered, what the settings add, and the rest. The shapes tell them apart without colour.
fn bar(row: &Row) -> String {
    let cells = |fraction: f64| (fraction * BAR_WIDTH as f64 + 1e-9) as usize;
    let after = cells(row.with_settings);
    let kept = cells(row.now).min(after);
    let [kept, added, rest] = [("█", kept), ("▒", after - kept), ("·", BAR_WIDTH - after)]
        .map(|(cell, count)| cell.repeat(count));
    format!("{GREEN}{kept}{GREEN:#}{YELLOW}{added}{YELLOW:#}{DIM}{rest}{DIM:#}")
}

fn write_advice(
    out: &mut dyn Write,
    title: &str,
    items: impl Iterator<Item = (usize, String)>,
    more: usize,
) -> Result<()> {
    writeln!(
        out,
        "{BOLD}{title}{BOLD:#} {DIM}(objects gained by each alone){DIM:#}"
    )?;
    for (gain, text) in items {
        printing::paragraph(
            out,
            &format!("{GREEN}{:>7}{GREEN:#}  ", format!("+{gain}")),
            &text,
        )?;
    }
    if more > 0 {
        writeln!(out, "{:9}and {more} more, which `-o json` lists", "")?;
    }
    Ok(())
}
