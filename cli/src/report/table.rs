//! The rows that the terminal and Markdown both show.

use super::coverage::{Coverage, KeyCoverage, Share, Tally};
use super::fixes::Fix;
use super::hints::Hint;
use crate::terminal::{Plain, Title};

/// JSON has them all.
pub const MAX_FIXES_SHOWN: usize = 10;
const GIBIBYTE: f64 = (1 << 30) as f64;

pub struct Outcome<'a> {
    pub coverage: &'a Coverage,
    pub fixes: &'a [Fix],
    pub hints: &'a [Hint],
}

pub struct Row {
    /// Safe to print.
    pub name: String,
    /// Fractions of the total.
    pub now: f64,
    pub with_settings: f64,
    /// Reads `12 of 16`, with the settings.
    pub amount: String,
}

/// All objects, and the Pods by what they request.
pub fn totals(key: &KeyCoverage) -> Vec<Row> {
    let Tally { cpu, memory, .. } = key.all;
    let weighed = [
        ("Pod CPU", cpu, 1.0, "cores"),
        ("Pod memory", memory, GIBIBYTE, "GiB"),
    ];
    let weighed = weighed
        .into_iter()
        .filter(|(_, share, ..)| share.total > 0.0)
        .map(|(name, share, unit, units)| {
            let amount = format!(
                "{:.1} of {:.1} {units}",
                share.with_settings / unit,
                share.total / unit
            );
            Row::new(name, share, amount)
        });
    [objects("objects", &key.all)]
        .into_iter()
        .chain(weighed)
        .collect()
}

pub fn groups(key: &KeyCoverage) -> Vec<Row> {
    let row = |(name, tally): &(&str, Tally)| {
        objects(if name.is_empty() { "(none)" } else { name }, tally)
    };
    key.groups.iter().map(row).collect()
}

fn objects(name: &str, tally: &Tally) -> Row {
    let Share {
        total,
        now,
        with_settings,
    } = tally.objects;
    let share = Share {
        total: total as f64,
        now: now as f64,
        with_settings: with_settings as f64,
    };
    Row::new(name, share, format!("{with_settings} of {total}"))
}

impl Row {
    fn new(name: &str, share: Share<f64>, amount: String) -> Self {
        Self {
            name: Plain(name).to_string(),
            now: share.now / share.total,
            with_settings: share.with_settings / share.total,
            amount,
        }
    }
}

/// Rounded down, so that only everything is 100%.
pub fn percent(fraction: f64) -> String {
    // A float can fall a hair short of the whole number that it stands for.
    format!("{}%", (fraction * 100.0 + 1e-9).floor())
}

/// Safe to print.
pub fn describe(fix: &Fix) -> String {
    let keys = Vec::from_iter(fix.keys.iter().map(|key| format!("`{}`", Plain(key))));
    let place = fix
        .place
        .as_ref()
        .map(|(file, line)| format!(" ({}:{line})", Plain(file)));
    let note = fix.note.as_ref().map(|note| format!("; {note}"));
    format!(
        "label {} with {}{}{}",
        Title(&fix.object),
        keys.join(" and "),
        place.unwrap_or_default(),
        note.unwrap_or_default()
    )
}
