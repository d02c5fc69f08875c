//! `report`: how much is attributed, and what would add the most.

mod coverage;
mod csv;
pub mod fixes;
pub mod hints;
mod json;
mod lookalikes;
mod markdown;
mod other_kinds;
mod requests;
pub mod study;
pub mod table;
mod text;
mod what_if;

use std::cmp::Reverse;

use anyhow::Result;
use coverage::Coverage;
use label_consistency::{Code, Finding};
use study::Study;

use crate::args::{ReportArgs, ReportOutput};
use crate::inventory::{Inventory, Reach};
use crate::policy::Policy;
use crate::{printing, terminal};

pub fn run(args: &ReportArgs) -> Result<bool> {
    let policy = Policy::read(&args.common.settings)?;
    let inventory = Inventory::load(
        &args.source,
        &args.filter,
        &args.common.connection,
        &policy.settings,
    )?;
    let policy = study::labels_only(&policy)?;
    let reach = Reach::as_deployed(&policy, &inventory, &args.filter)?;
    let study = Study::new(&policy, &inventory, &reach);
    let subjects = inventory.subjects(&[&reach])?;

    let (mut coverage, mut uncovered) = (Coverage::new(args.by), Vec::new());
    let (preview, mut unread) = (study.as_deployed()?, 0);
    let unrestricted = policy.grants().map(|_| study.preview(&policy.settings));
    for subject in terminal::progress("counting", subjects.len()).wrap_iter(subjects.iter()) {
        let decision = preview.decide(&subject.object);
        let values = study.values(&subject.object, &decision);
        coverage.add(&subject.object, &values);
        uncovered.extend(study::uncovered(
            unrestricted.as_ref().unwrap_or(&preview),
            subject,
            &values,
        ));
        let is_about_reading =
            |it: &Finding| [Code::OwnerMissing, Code::LookupFailed].contains(&it.code);
        unread += usize::from(decision.findings.iter().any(is_about_reading));
    }
    if unread > 0 {
        terminal::warning(format_args!(
            "objects whose owner was not found or cannot be read: {unread}; `check` names them"
        ));
    }
    if coverage.keys().next().is_none() && !subjects.is_empty() {
        terminal::warning(
            "no rule has a label for any of these objects; to count a key, name it in `labels`",
        );
    }
    let remaining = study.beyond_mutating(&uncovered);
    let mut hints = hints::find(&study, &uncovered, &remaining);
    hints.extend(other_kinds::hints(&study));
    hints.sort_by_key(|hint| Reverse(hint.gain));
    let fixes = fixes::find(&study, &remaining);

    let outcome = table::Outcome {
        coverage: &coverage,
        fixes: &fixes,
        hints: &hints,
    };
    match args.output {
        ReportOutput::Text => printing::styled(|out| text::write(out, &outcome)),
        ReportOutput::Json => printing::json(&json::of(&outcome)),
        ReportOutput::Csv => printing::raw(|out| csv::write(out, &coverage)),
        ReportOutput::Markdown => printing::raw(|out| markdown::write(out, &outcome)),
    }?;
    let passes = args
        .fail_under
        .is_none_or(|percent| coverage.reaches(percent));
    std::mem::forget((preview, unrestricted, subjects, uncovered, remaining, fixes));
    let is_whole = inventory.finish()?;
    Ok(passes && (is_whole || args.fail_under.is_none()))
}
