//! `validate`: the settings alone.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use label_consistency::unstable;

use crate::args::{Filter, ValidateArgs};
use crate::policy::Policy;
use crate::scope::Scope;
use crate::terminal::{self, Plain};

pub fn run(args: &ValidateArgs) -> Result<()> {
    let files = Vec::from_iter(args.settings.iter().chain(&args.files));
    if let [only] = files[..] {
        return validate(only);
    }
    let invalid = files
        .iter()
        .filter(|file| validate(file).inspect_err(terminal::error).is_err())
        .count();
    ensure!(
        invalid == 0,
        "{invalid} of {} files are invalid",
        files.len()
    );
    Ok(())
}

fn validate(file: &Path) -> Result<()> {
    let policy = Policy::read(file)?;
    let scope = Scope::new(&policy, &Filter::default())?;
    doubts_about_deployment(&policy, &scope)
        .iter()
        .for_each(terminal::warning);
    Ok(writeln!(
        anstream::stdout(),
        "{} is valid",
        Plain(file.display().to_string())
    )?)
}

/// Where a ClusterAdmissionPolicy does not fit its own settings.
fn doubts_about_deployment(policy: &Policy, scope: &Scope) -> Vec<String> {
    let Some(grants) = policy.grants() else {
        return Vec::new();
    };
    let (access, mut doubts) = (policy.settings.access(&[], &[]), Vec::new());
    if policy
        .spec("failurePolicy")
        .is_none_or(|written| written != "Ignore")
    {
        doubts.push("without `failurePolicy: Ignore`, a PolicyServer that is down stops every write in scope".into());
    }
    if !access.mutated.is_empty()
        && policy
            .spec("mutating")
            .is_none_or(|written| *written != true)
    {
        doubts.push("the settings mutate, so without `mutating: true` Kubewarden rejects what they would change".into());
    }
    let mut ungranted = Vec::from_iter(access.read.iter().map(|kind| &*kind.kind));
    ungranted.retain(|kind| !grants.iter().any(|(_, granted)| granted == kind));
    if !ungranted.is_empty() {
        doubts.push(format!(
            "`contextAwareResources` lacks {}, so such an owner cannot be read; `manifest` adds them",
            ungranted.join(", ")
        ));
    }
    for kind in unstable::named_kinds(&access)
        .iter()
        .filter(|kind| !scope.covers_kind(kind))
    {
        doubts.push(format!(
            "the settings name {} in `to`, but the policy's `rules` leave it out",
            kind.kind
        ));
    }
    doubts
}
