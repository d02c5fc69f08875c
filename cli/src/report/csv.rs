//! The coverage for a spreadsheet.

use std::io::{Result, Write};

use super::coverage::{Coverage, Tally};
use crate::args::Grouping;
use crate::terminal::Plain;

const AMOUNTS: [&str; 9] = [
    "objects",
    "objectsNow",
    "objectsWithSettings",
    "cpu",
    "cpuNow",
    "cpuWithSettings",
    "memory",
    "memoryNow",
    "memoryWithSettings",
];

/// One row for each key or, with `--by`, for each of its groups, so that columns can be added up.
pub fn write(out: &mut dyn Write, coverage: &Coverage) -> Result<()> {
    let mut table = csv::Writer::from_writer(out);
    let group = coverage.by.map(Grouping::name);
    table.write_record(["key"].into_iter().chain(group).chain(AMOUNTS))?;
    for key in coverage.keys() {
        if group.is_none() {
            table.write_record([cell(key.key)].into_iter().chain(amounts(&key.all)))?;
        }
        for (name, tally) in &key.groups {
            table.write_record(
                [cell(key.key), cell(name)]
                    .into_iter()
                    .chain(amounts(tally)),
            )?;
        }
    }
    table.flush()
}

fn amounts(
    Tally {
        objects,
        cpu,
        memory,
    }: &Tally,
) -> impl Iterator<Item = String> {
    let counts = [objects.total, objects.now, objects.with_settings].map(|count| count.to_string());
    let weights = [cpu, memory].map(|share| {
        [share.total, share.now, share.with_settings].map(|amount| amount.to_string())
    });
    counts.into_iter().chain(weights.into_iter().flatten())
}

/// A spreadsheet would run a cell that starts like a formula.
fn cell(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) {
        "'"
    } else {
        ""
    };
    format!("{guard}{}", Plain(text))
}
