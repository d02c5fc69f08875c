//! The results as a flat list, for the formats that CI systems read.

use label_consistency_manifests::Unread;

use super::results::{Results, level};
use crate::args::Level;
use crate::inventory::{Inventory, Place, Shared};
use crate::selection;
use crate::terminal::{self, Plain};

/// A change that the policy makes has no finding, and so no code of its own.
const CHANGE: &str = "label-change";
const UNREADABLE: &str = "unreadable-file";
pub const SKIPPED: &str = "skipped-folder";
const STANDARD_INPUT: &str = "<stdin>";

pub struct Note {
    pub code: &'static str,
    pub level: Level,
    /// Only printable characters, on one line.
    pub message: String,
    /// `None` for a file or folder that was not read.
    pub object: Option<Shared>,
    pub place: Option<Place>,
}

pub fn of(results: &Results, inventory: &Inventory) -> Vec<Note> {
    let mut notes = Vec::new();
    let mut add = |object: &Shared, place: Option<Place>, code, level, text: &str| {
        notes.push(Note {
            code,
            level,
            message: format!(
                "{}: {}",
                terminal::Title(object),
                anstream::adapter::strip_str(text)
            ),
            object: Some(object.clone()),
            place: place.filter(|(file, _)| **file != *STANDARD_INPUT),
        });
    };
    for entry in &results.entries {
        let (object, place) = (&entry.subject.object, &entry.subject.place);
        let changes = terminal::describe(&entry.decision.changes, &entry.before);
        if !changes.is_empty() {
            add(
                object,
                place.clone(),
                CHANGE,
                Level::Change,
                &changes.join(", "),
            );
        }
        for finding in &entry.decision.findings {
            add(
                object,
                place.clone(),
                finding.code.as_str(),
                level(finding),
                &finding.message,
            );
        }
    }
    for change in &results.selection_changes {
        // A Service in the cluster has no line, but the workload that would change it may.
        let mut involved = [&change.holder]
            .into_iter()
            .chain(&change.gains)
            .chain(&change.loses);
        let place = involved.find_map(|object| inventory.place(object));
        for message in change.messages() {
            add(
                &change.holder,
                place.clone(),
                selection::CODE,
                Level::Warning,
                &message,
            );
        }
    }
    notes.extend(
        inventory
            .broken()
            .iter()
            .map(|file| unread(file, UNREADABLE, Level::Reject)),
    );
    notes.extend(
        inventory
            .unrendered()
            .iter()
            .map(|folder| unread(folder, SKIPPED, Level::Change)),
    );
    notes
}

fn unread(Unread { file, cause }: &Unread, code: &'static str, level: Level) -> Note {
    let after_name = cause.strip_prefix(file).unwrap_or_default();
    let line = after_name
        .split(':')
        .nth(1)
        .and_then(|number| number.parse().ok());
    Note {
        code,
        level,
        message: Plain(cause).to_string(),
        object: None,
        place: Some((file.as_str().into(), line.unwrap_or(1))),
    }
}

/// As a repository names the file.
pub fn relative(file: &str) -> &str {
    file.trim_start_matches("./")
}
