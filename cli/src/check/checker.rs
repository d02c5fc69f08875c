//! From a check's input to its printed report.

use std::io::{BufWriter, Write};

use anyhow::Result;
use label_consistency::unstable;

use super::input::Input;
use super::preview::Preview;
use super::report::Report;
use super::second_policy::SecondPolicy;
use super::{blast_radius, json, restarts, text};
use crate::args::{CheckArgs, CheckOutput};
use crate::policy::Policy;
use crate::scope::{self, Scope};
use crate::terminal;

/// Whether all is well.
pub fn check(args: &CheckArgs, policy: &Policy, scope: &Scope, input: &Input) -> Result<bool> {
    if input.subjects.is_empty() {
        terminal::warning(scope::EMPTY);
    }
    let second_policy = SecondPolicy::of(policy, scope, args.cluster)?;
    let preview = Preview::new(
        &policy.settings,
        second_policy,
        input.cluster,
        &input.subjects,
    );
    let mut report = Report::default();
    for subject in
        terminal::progress("checking", input.subjects.len()).wrap_iter(input.subjects.iter())
    {
        let mut decision = preview.decide(&subject.object);
        if !args.cluster {
            decision.findings.extend(unstable::findings_of_manifest(
                &policy.settings,
                &subject.object,
                input.cluster,
            ));
        }
        report.add(subject, decision);
    }
    report.selection_changes = blast_radius::find(input, scope, &preview, &report.entries);
    restarts::warn(&policy.settings, input, &report.entries);
    // anstream would scan every byte of the JSON for colours to strip.
    match args.output {
        CheckOutput::Text => write(anstream::stdout().lock(), |out| text::write(out, &report)),
        CheckOutput::Json => write(std::io::stdout().lock(), |out| json::write(out, &report)),
    }?;
    Ok(report.is_clean())
}

fn write(
    out: impl Write,
    body: impl FnOnce(&mut dyn Write) -> std::io::Result<()>,
) -> std::io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    body(&mut out)?;
    out.flush()
}
