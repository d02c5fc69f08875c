//! SARIF 2.1.0, for code scanning.

use std::collections::BTreeSet;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::notes::{self, Note};
use crate::args::Level;
use crate::terminal::Title;

const NOT_IN_A_PATH: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_');

pub fn of(notes: &[Note]) -> Value {
    let codes = BTreeSet::from_iter(notes.iter().map(|note| note.code));
    let rules = Value::from_iter(codes.into_iter().map(|code| json!({"id": code})));
    let driver =
        json!({"name": "label-consistency", "version": env!("CARGO_PKG_VERSION"), "rules": rules});
    json!({
        "$schema": "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
        "version": "2.1.0",
        "runs": [{"tool": {"driver": driver}, "results": Value::from_iter(notes.iter().map(result))}],
    })
}

fn result(note: &Note) -> Value {
    let mut location = json!({});
    if let Some((file, line)) = &note.place {
        let scheme = if file.starts_with('/') { "file://" } else { "" };
        let uri = format!(
            "{scheme}{}",
            utf8_percent_encode(notes::relative(file), NOT_IN_A_PATH)
        );
        location["physicalLocation"] =
            json!({"artifactLocation": {"uri": uri}, "region": {"startLine": line}});
    }
    if let Some(object) = &note.object {
        location["logicalLocations"] =
            json!([{"fullyQualifiedName": Title(object).to_string(), "kind": "resource"}]);
    }
    let level = match note.level {
        Level::Change => "note",
        Level::Warning => "warning",
        Level::Reject => "error",
    };
    json!({"ruleId": note.code, "level": level, "message": {"text": literal(&note.message)}, "locations": [location]})
}

/// In a message, brackets make a link and braces a placeholder.
fn literal(text: &str) -> String {
    let mut literal = String::new();
    for c in text.chars() {
        match c {
            '\\' | '[' | ']' => literal.extend(['\\', c]),
            '{' | '}' => literal.extend([c, c]),
            _ => literal.push(c),
        }
    }
    literal
}
