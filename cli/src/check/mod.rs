//! `check`: what the policy would do.

mod blast_radius;
mod checker;
mod cluster;
mod entry;
mod files;
mod input;
mod json;
mod preview;
mod report;
mod restarts;
mod second_policy;
mod text;

use anyhow::Result;

use crate::args::CheckArgs;
use crate::policy::Policy;
use crate::scope::Scope;
use crate::terminal;

pub fn run(args: &CheckArgs) -> Result<bool> {
    let policy = Policy::read(&args.common.settings)?;
    let scope = Scope::new(&policy, &args.filter)?;
    if policy.has_match_conditions() {
        terminal::warning(
            "`matchConditions` are not evaluated, so this may show objects that the webhook does not see",
        );
    }
    if args.cluster {
        cluster::check_cluster(args, &policy, scope)
    } else {
        files::check_files(args, &policy, &scope)
    }
}
