//! The report for a pull request or a job's summary.

use std::io::{Result, Write};

use super::table::{self, MAX_FIXES_SHOWN, Outcome, Row, percent};
use crate::terminal::Plain;

pub fn write(out: &mut dyn Write, outcome: &Outcome) -> Result<()> {
    for key in outcome.coverage.keys() {
        writeln!(out, "### {}\n", code(&Plain(key.key).to_string()))?;
        writeln!(out, "| | Now | With the settings | |\n|---|--:|--:|---|")?;
        for row in table::totals(&key) {
            write_row(out, &row.name, &row)?;
        }
        for row in table::groups(&key) {
            write_row(out, &code(&row.name), &row)?;
        }
        writeln!(out)?;
    }
    let fixes = outcome
        .fixes
        .iter()
        .take(MAX_FIXES_SHOWN)
        .map(|fix| (fix.gain, table::describe(fix)));
    write_advice(out, "Fix first", fixes.collect())?;
    let hints = outcome
        .hints
        .iter()
        .map(|hint| (hint.gain, hint.message.clone()));
    write_advice(out, "Hints", hints.collect())
}

fn write_row(out: &mut dyn Write, name: &str, row: &Row) -> Result<()> {
    writeln!(
        out,
        "| {name} | {} | {} | {} |",
        percent(row.now),
        percent(row.with_settings),
        row.amount
    )
}

fn write_advice(out: &mut dyn Write, title: &str, items: Vec<(usize, String)>) -> Result<()> {
    if items.is_empty() {
        return Ok(());
    }
    writeln!(out, "### {title}\n\n| Objects gained | Edit |\n|--:|---|")?;
    for (gain, text) in items {
        writeln!(out, "| {gain} | {} |", code(&text.replace('`', "")))?;
    }
    writeln!(out)
}

/// Only in a code span is there no link, no mention and no HTML. The text is on one line.
fn code(text: &str) -> String {
    format!("`{}`", text.replace('`', "'").replace('|', "\\|"))
}
