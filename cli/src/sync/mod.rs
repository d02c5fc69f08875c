//! `sync`: brings existing objects in line. The controller runs the same [`engine`].
//!
//! ```text
//! mirror → readers → queue → worker (sources → plan → loops → pace → writer) → ledger → output
//! ```

pub mod engine;
mod events;
mod ledger;
pub mod loops;
pub mod metrics;
mod mirror;
mod outage;
pub mod output;
mod pace;
mod plan;
mod queue;
mod readers;
mod removal;
pub mod setup;
pub mod signals;
mod sources;
mod worker;
mod writer;

use std::cell::RefCell;

use anyhow::{Result, anyhow};
use engine::{Summary, Surroundings};
use metrics::Metrics;

use crate::args::SyncArgs;
use crate::live::api::Api;
use crate::live::kubewarden;
use crate::policy::Policy;
use crate::{scope, terminal};

/// One pass. `false` unless all went well.
pub async fn run(args: &SyncArgs) -> Result<bool> {
    let from_file = args
        .settings
        .as_ref()
        .map(|file| setup::followable(&Policy::read(file)?, args));
    let from_file = from_file.transpose()?;
    let api = Api::connect(&args.connection).await?;
    let (policy, scope) = match from_file {
        Some(read) => read,
        None => {
            let name = args.policy.as_deref().unwrap_or_default();
            setup::deployed(kubewarden::policy(&api, name).await?, args)?
        }
    };
    let stop = signals::stop_token(1)?;
    let scope = setup::in_cluster(scope, &api, args).await;
    setup::require_namespaces(&scope, &api).await?;

    let (metrics, loops) = (Metrics::new()?, RefCell::default());
    let around = Surroundings {
        args,
        metrics: &metrics,
        loops: &loops,
    };
    let summary = engine::run(around, &api, policy, scope, stop).await?;
    let has_removed = args.remove && !args.dry_run && summary.left_over.is_none();
    let updated = summary.ledger.updated.iter().map(|key| &**key);
    let is_undone = has_removed && removal::is_undone(&api, updated).await;
    if is_undone {
        terminal::error(&anyhow!(removal::UNDONE));
    }
    Ok(summarize(&summary, args)? && !is_undone)
}

fn summarize(summary: &Summary, args: &SyncArgs) -> Result<bool> {
    let Summary {
        ledger,
        unlisted,
        left_over,
    } = summary;
    let unfixable = ledger
        .unfixable
        .iter()
        .filter(|key| !ledger.failed.contains_key(*key))
        .count();
    if unfixable > 0 {
        terminal::warning(format_args!(
            "objects with findings that these settings do not mutate away: {unfixable}; `check --cluster` shows them"
        ));
    }
    if left_over.is_none() && !ledger.has_seen_any {
        terminal::warning(scope::EMPTY);
    }
    let (updated, problems) = (ledger.updated.len(), summary.problems());
    let mut text = if args.dry_run {
        format!("{updated} would be updated, {problems} (dry run)")
    } else {
        format!("{updated} updated, {problems}")
    };
    text += &summary.unlisted_clause();
    if let Some(count) = left_over {
        text += &format!("; interrupted with {count} not looked at");
    }
    output::summary(&text)?;
    Ok(left_over.is_none() && ledger.failures() == 0 && unlisted.is_empty())
}
