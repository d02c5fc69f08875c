//! `check`: what the policy would do.

mod blast_radius;
mod comparison;
mod github;
mod idle_keys;
mod json;
mod junit;
mod notes;
mod restarts;
pub mod results;
mod sarif;
mod text;

use anyhow::Result;
use label_consistency::{Decision, unstable};
use results::Results;

use crate::args::{CheckArgs, CheckOutput, Filter};
use crate::inventory::preview::Preview;
use crate::inventory::{Inventory, Reach, Subject};
use crate::policy::Policy;
use crate::{printing, terminal};

pub fn run(args: &CheckArgs) -> Result<bool> {
    let policy = Policy::read(&args.common.settings)?;
    let old_policy = args
        .against
        .as_deref()
        .map(Policy::read_quietly)
        .transpose()?;
    let inventory = Inventory::load(
        &args.source,
        &args.filter,
        &args.common.connection,
        &policy.settings,
    )?;
    let (subjects, results) = match &old_policy {
        None => check(&policy, &inventory, &args.filter)?,
        Some(old_policy) => compare([old_policy, &policy], &inventory, &args.filter)?,
    };
    restarts::warn(&policy.settings, &inventory, &results.entries);

    let notes = || notes::of(&results, &inventory);
    match args.output {
        CheckOutput::Text => printing::styled(|out| text::write(out, &results)),
        CheckOutput::Json => printing::json(&json::of(&results, &inventory)),
        CheckOutput::Sarif => printing::json(&sarif::of(&notes())),
        CheckOutput::Github => printing::raw(|out| github::write(out, &notes())),
        CheckOutput::Junit => {
            printing::raw(|out| junit::write(out, &subjects, &notes(), args.fail_on))
        }
    }?;
    let passes = results.worst() < Some(args.fail_on);
    std::mem::forget((subjects, results));
    Ok(inventory.finish()? && passes)
}

pub fn check(
    policy: &Policy,
    inventory: &Inventory,
    filter: &Filter,
) -> Result<(Vec<Subject>, Results)> {
    let reach = Reach::of(policy, inventory, filter)?;
    let subjects = inventory.subjects(&[&reach])?;
    let (preview, mut results) = (Preview::of(policy, inventory, &reach)?, Results::default());
    for subject in terminal::progress("checking", subjects.len()).wrap_iter(subjects.iter()) {
        results.add(&preview, subject, decide(&preview, subject));
    }
    results.selection_changes = blast_radius::find(policy, &preview, &subjects)?;
    idle_keys::warn(policy, &subjects, &results);
    Ok((subjects, results))
}

/// Only what differs between the old policy and the new.
fn compare(
    [old, new]: [&Policy; 2],
    inventory: &Inventory,
    filter: &Filter,
) -> Result<(Vec<Subject>, Results)> {
    let reaches = [
        Reach::of(old, inventory, filter)?,
        Reach::of(new, inventory, filter)?,
    ];
    let subjects = inventory.subjects(&[&reaches[0], &reaches[1]])?;
    let previews = [
        Preview::of(old, inventory, &reaches[0])?,
        Preview::of(new, inventory, &reaches[1])?,
    ];
    let mut results = Results {
        is_comparison: true,
        ..Results::default()
    };
    for subject in terminal::progress("comparing", subjects.len()).wrap_iter(subjects.iter()) {
        let [before, after] = previews.each_ref().map(|preview| {
            let is_seen = inventory.is_within(preview.reach, &subject.object);
            if is_seen {
                decide(preview, subject)
            } else {
                Decision::default()
            }
        });
        results.add_difference(subject, comparison::of(&subject.object, before, after)?);
    }
    results.selection_changes = comparison::of_selections(
        blast_radius::find(old, &previews[0], &subjects)?,
        blast_radius::find(new, &previews[1], &subjects)?,
    );
    Ok((subjects, results))
}

fn decide(preview: &Preview, subject: &Subject) -> Decision {
    let mut decision = preview.decide(&subject.object);
    if subject.place.is_some() {
        let of_manifest =
            unstable::findings_of_manifest(preview.settings, &subject.object, preview.inventory);
        decision.findings.extend(of_manifest);
    }
    decision
}
