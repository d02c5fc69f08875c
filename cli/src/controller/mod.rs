//! `sync --watch`: runs the engine while this replica leads and has a policy to follow, and starts it
//! anew when that policy or the cluster's kinds change.

mod definitions;
mod health;
mod lease;
mod live_policy;

use std::cell::RefCell;

use anyhow::{Result, anyhow};
use health::Health;
use lease::Leadership;
use live_policy::Sighting;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;

use crate::args::SyncArgs;
use crate::live::api::Api;
use crate::policy::Policy;
use crate::scope::{self, Scope};
use crate::sync::engine::{self, Surroundings};
use crate::sync::metrics::Metrics;
use crate::sync::{output, setup, signals};
use crate::terminal;

struct Controller<'a> {
    around: Surroundings<'a>,
    health: &'a Health,
    /// `None` with `--policy`.
    file: Option<Policy>,
    inputs: Inputs,
    stop: CancellationToken,
    /// What the last run left undone.
    problems: String,
}

/// A change to any of these ends a run.
struct Inputs {
    api: watch::Receiver<Api>,
    is_leader: watch::Receiver<bool>,
    policy: watch::Receiver<Sighting>,
}

const NO_PROBLEMS: &str = "0 skipped, 0 failed";

pub async fn run(args: &SyncArgs) -> Result<()> {
    let file = args.settings.as_deref().map(Policy::read).transpose()?;
    let scope = file
        .as_ref()
        .map(|policy| setup::followable(policy, args))
        .transpose()?;
    let api = Api::connect(&args.connection).await?;
    if let Some((_, scope)) = scope {
        setup::require_namespaces(&scope.within(args.filter.namespace_in(&api.client)), &api)
            .await?;
    }
    let stop = signals::stop_token(0)?;
    let (metrics, loops, health) = (Metrics::new()?, RefCell::default(), Health::default());
    if let Some(address) = &args.listen {
        health.serve(address, &metrics).await?;
    }
    let policy_name = args
        .policy
        .as_deref()
        .or(file.as_ref().and_then(Policy::name));
    let leadership = Leadership::seek(args, policy_name).await?;
    let inputs = Inputs {
        policy: live_policy::follow(&api.client, args.policy.as_deref()),
        is_leader: leadership.is_leader.clone(),
        api: definitions::follow(api),
    };
    let mut controller = Controller {
        around: Surroundings {
            args,
            metrics: &metrics,
            loops: &loops,
        },
        health: &health,
        file,
        inputs,
        stop,
        problems: NO_PROBLEMS.into(),
    };
    let result = health.beat_during(controller.supervise()).await;
    leadership.resign().await;
    result?;
    output::summary(&format!("stopped: {}", controller.problems))
}

impl Controller<'_> {
    async fn supervise(&mut self) -> Result<()> {
        let mut followed = Sighting::Pending;
        while !self.stop.is_cancelled() {
            let api = self.inputs.api.borrow_and_update().clone();
            let is_leader = *self.inputs.is_leader.borrow_and_update();
            let sighting = self.inputs.policy.borrow_and_update().clone();
            self.around.metrics.leader.set(is_leader.into());
            self.health
                .set_ready(self.file.is_some() || matches!(sighting, Sighting::Read(_)));
            // What undid a write under other settings may well agree with these.
            if matches!(sighting, Sighting::Read(_)) && sighting != followed {
                self.around.loops.take();
                followed = sighting.clone();
            }
            self.problems = NO_PROBLEMS.into();
            match self.policy(sighting).filter(|_| is_leader) {
                Some((policy, scope)) => self.work(&api, policy, scope).await?,
                None => self.inputs.changed(&self.stop).await,
            }
        }
        Ok(())
    }

    /// `None`, with the reason said, if nothing may be written.
    fn policy(&self, sighting: Sighting) -> Option<(Policy, Scope)> {
        let args = self.around.args;
        let policy = match (&self.file, sighting) {
            (Some(file), _) => setup::followable(file, args),
            (None, Sighting::Pending) => return None,
            (None, Sighting::Unreadable(cause)) => Err(anyhow!("cannot read the policy: {cause}")),
            (None, Sighting::Read(resource)) => setup::deployed(resource, args),
        };
        let explain = |error: &anyhow::Error| {
            let cause = format!("{error:#}").replace('\n', "; ");
            terminal::warning(format_args!("nothing is written, since {cause}"));
        };
        policy.inspect_err(explain).ok()
    }

    async fn work(&mut self, api: &Api, policy: Policy, scope: Scope) -> Result<()> {
        let (around, end) = (self.around, self.stop.child_token());
        if let Some(name) = &around.args.policy {
            terminal::note(format_args!("following the policy {name}"));
        }
        let run = async {
            let Some(scope) = end
                .run_until_cancelled(setup::in_cluster(scope, api, around.args))
                .await
            else {
                return Ok(None);
            };
            engine::run(around, api, policy, scope, end.clone())
                .await
                .map(Some)
        };
        let end_on_change = async {
            self.inputs.changed(&end).await;
            end.cancel();
        };
        let (summary, ()) = tokio::join!(run, end_on_change);
        around.metrics.forget_objects();
        if let Some(summary) = summary? {
            if self.stop.is_cancelled() && !summary.ledger.has_seen_any {
                terminal::warning(scope::EMPTY);
            }
            self.problems = summary.problems() + &summary.unlisted_clause();
        }
        Ok(())
    }
}

impl Inputs {
    /// One that nobody sends any more never changes.
    async fn changed(&mut self, stop: &CancellationToken) {
        tokio::select! {
            Ok(()) = self.api.changed() => {}
            Ok(()) = self.is_leader.changed() => {}
            Ok(()) = self.policy.changed() => {}
            () = stop.cancelled() => {}
        }
    }
}
