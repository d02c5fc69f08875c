//! JUnit XML: one test case for each object.

use std::collections::HashMap;
use std::io::{Error, Result, Write};
use std::sync::Arc;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::notes::{self, Note};
use crate::args::Level;
use crate::inventory::{Place, Subject};
use crate::terminal::{Plain, Title};

const NAME: &str = "label-consistency";

pub fn write(
    out: &mut dyn Write,
    subjects: &[Subject],
    notes: &[Note],
    fail_on: Level,
) -> Result<()> {
    let mut by_object: HashMap<_, Vec<&Note>> = HashMap::from_iter(
        subjects
            .iter()
            .map(|it| (Arc::as_ptr(&it.object), Vec::new())),
    );
    let mut about_others = Vec::new();
    for note in notes {
        let own = note
            .object
            .as_ref()
            .and_then(|object| by_object.get_mut(&Arc::as_ptr(object)));
        own.unwrap_or(&mut about_others).push(note);
    }
    let mut suite = TestSuite::new(NAME);
    for Subject { object, place } in subjects {
        let own = &by_object[&Arc::as_ptr(object)];
        suite.add_test_case(case(
            &Title(object).to_string(),
            place.as_ref(),
            own,
            fail_on,
        ));
    }
    for note in about_others {
        let name = note
            .object
            .as_ref()
            .map_or(note.code.into(), |object| Title(object).to_string());
        suite.add_test_case(case(&name, note.place.as_ref(), &[note], fail_on));
    }
    let mut report = Report::new(NAME);
    report.add_test_suite(suite);
    report.serialize(out).map_err(Error::other)
}

fn case(name: &str, place: Option<&Place>, notes: &[&Note], fail_on: Level) -> TestCase {
    let text = Vec::from_iter(
        notes
            .iter()
            .map(|note| format!("[{}] {}", note.code, note.message)),
    )
    .join("\n");
    let mut case = TestCase::new(name, TestCaseStatus::success());
    match notes.iter().max_by_key(|note| note.level) {
        Some(only) if only.code == notes::SKIPPED => {
            case.status = TestCaseStatus::skipped();
            case.status.set_message(&only.message);
        }
        Some(worst) if worst.level >= fail_on => {
            let kind = if worst.object.is_some() {
                NonSuccessKind::Failure
            } else {
                NonSuccessKind::Error
            };
            case.status = TestCaseStatus::non_success(kind);
            case.status
                .set_type(worst.code)
                .set_message(&worst.message)
                .set_description(text);
        }
        Some(_) => {
            case.set_system_out(text);
        }
        None => {}
    }
    case.set_classname(NAME);
    if let Some((file, line)) = place {
        let file = Plain(notes::relative(file)).to_string();
        case.set_classname(&file);
        case.extra.insert("file".into(), file.into());
        case.extra.insert("line".into(), line.to_string().into());
    }
    case
}
