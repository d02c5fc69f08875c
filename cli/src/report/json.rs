//! The report for scripts. `docs/report.md` describes it; fields may be added, never changed.

use serde::Serialize;
use serde_json::Value;

use super::coverage::Tally;
use super::table::Outcome;
use super::{fixes, hints};
use crate::args::Grouping;
use crate::printing::Name;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Output<'a> {
    by: Option<&'static str>,
    keys: Vec<Key<'a>>,
    fix_first: Vec<Fix<'a>>,
    hints: Vec<Hint<'a>>,
}

#[derive(Serialize)]
struct Key<'a> {
    key: &'a str,
    #[serde(flatten)]
    all: Tally,
    groups: Vec<Group<'a>>,
}

#[derive(Serialize)]
struct Group<'a> {
    name: &'a str,
    #[serde(flatten)]
    tally: Tally,
}

#[derive(Serialize)]
struct Fix<'a> {
    #[serde(flatten)]
    name: Name<'a>,
    file: Option<&'a str>,
    line: Option<u64>,
    keys: &'a [String],
    gain: usize,
    note: Option<&'a str>,
}

#[derive(Serialize)]
struct Hint<'a> {
    topic: &'static str,
    message: &'a str,
    settings: &'a Value,
    gain: usize,
}

pub fn of<'a>(outcome: &Outcome<'a>) -> Output<'a> {
    let keys = outcome.coverage.keys().map(|key| Key {
        key: key.key,
        all: key.all,
        groups: key
            .groups
            .into_iter()
            .map(|(name, tally)| Group { name, tally })
            .collect(),
    });
    Output {
        by: outcome.coverage.by.map(Grouping::name),
        keys: keys.collect(),
        fix_first: outcome.fixes.iter().map(fix).collect(),
        hints: outcome.hints.iter().map(hint).collect(),
    }
}

fn fix(fix: &fixes::Fix) -> Fix<'_> {
    Fix {
        name: Name::of(&fix.object),
        file: fix.place.as_ref().map(|(file, _)| &**file),
        line: fix.place.as_ref().map(|(_, line)| *line),
        keys: &fix.keys,
        gain: fix.gain,
        note: fix.note.as_deref(),
    }
}

fn hint(hint: &hints::Hint) -> Hint<'_> {
    Hint {
        topic: hint.topic,
        message: &hint.message,
        settings: &hint.fields,
        gain: hint.gain,
    }
}
