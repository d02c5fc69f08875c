//! Brings one object in line. Many of these run at once, on one thread.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};
use label_consistency_manifests::Key;
use tokio_util::sync::CancellationToken;

use super::loops::{Descent, Loops};
use super::mirror::Mirror;
use super::mirror::kept::Kept;
use super::mirror::reflection::Reflection;
use super::pace::{Pace, Turn};
use super::plan::{Plan, Planner, Standing};
use super::readers::Readers;
use super::sources::{Fetches, Reads, Sources};
use super::writer::{MAX_CONFLICTS, StorageVersions, Writer};
use crate::args::SyncArgs;
use crate::live::api;
use crate::scope::Scope;
use crate::terminal;

pub const UNDONE: &str = "something keeps undoing this change, so it is left alone; only the admission policy, with the same settings, can make it stay";

/// What all workers share.
pub struct Workshop<'a> {
    pub args: &'a SyncArgs,
    pub scope: Scope,
    pub mirror: Mirror,
    pub readers: RefCell<Readers>,
    pub loops: &'a RefCell<Loops>,
    pub fetches: Fetches,
    pub pace: Pace,
    pub storage_versions: StorageVersions,
    /// No write begins after this. One that has begun is finished, so that it leaves no field manager.
    pub stop: CancellationToken,
}

pub enum Outcome {
    /// It is gone, or out of scope.
    Absent,
    Unchanged,
    /// With each change in words. There is none if only a field manager entry was removed.
    Updated(Vec<String>),
    Skipped(String),
    BackedOff(Duration),
    Failed(anyhow::Error),
    /// The failure is the API server's, and says nothing about the object.
    Outage(anyhow::Error),
    Stopped,
}

pub struct Done {
    pub outcome: Outcome,
    pub standing: Standing,
}

struct Worker<'a> {
    shop: &'a Workshop<'a>,
    reflection: &'a Reflection,
    key: &'a Rc<Key>,
    standing: Standing,
}

enum Step {
    Done(Outcome),
    Write(Arc<Kept>, Plan),
}

pub async fn reconcile(shop: &Workshop<'_>, key: &Rc<Key>) -> Done {
    let Some(reflection) = shop.mirror.reflection(&key.group, &key.kind) else {
        return Done {
            outcome: Outcome::Absent,
            standing: Standing::default(),
        };
    };
    let mut worker = Worker {
        shop,
        reflection: &reflection,
        key,
        standing: Standing::default(),
    };
    let outcome = match worker.through_conflicts().await {
        Ok(outcome) => outcome,
        Err(error) if api::status(&error) == Some(404) => Outcome::Absent,
        Err(error) if shop.mirror.api.is_outage(&error).await => Outcome::Outage(error),
        Err(error) => Outcome::Failed(error),
    };
    Done {
        outcome,
        standing: worker.standing,
    }
}

impl Worker<'_> {
    async fn through_conflicts(&mut self) -> Result<Outcome> {
        for _ in 0..MAX_CONFLICTS {
            let (object, plan, turn) =
                match self.shop.stop.run_until_cancelled(self.prepare()).await {
                    None => return Ok(Outcome::Stopped),
                    Some(prepared) => match prepared? {
                        (Step::Done(outcome), _) => return Ok(outcome),
                        (Step::Write(object, plan), None) => return self.pretend(&object, &plan),
                        (Step::Write(object, plan), Some(turn)) => (object, plan, turn),
                    },
                };
            match self.write(&object, &plan, &turn).await {
                Err(error) if api::status(&error) == Some(409) => self.catch_up(&object).await?,
                result => return result,
            }
        }
        Err(anyhow!(
            "it changed {MAX_CONFLICTS} times while it was being written"
        ))
    }

    /// A dry run gets no turn.
    async fn prepare(&mut self) -> Result<(Step, Option<Turn>)> {
        let step = self.step(Reads::Remembered).await?;
        if matches!(step, Step::Done(_)) || self.shop.args.dry_run {
            return Ok((step, None));
        }
        let turn = self.shop.pace.turn().await;
        // The wait may have been long.
        Ok((self.step(Reads::Confirmed).await?, Some(turn)))
    }

    async fn step(&mut self, reads: Reads) -> Result<Step> {
        let Some((object, mut plan)) = self.plan(reads).await? else {
            return Ok(Step::Done(Outcome::Absent));
        };
        self.standing = std::mem::take(&mut plan.standing);
        let descent = self.descent(&object, &plan);
        let pause = || {
            self.shop
                .loops
                .borrow()
                .pause(self.key, descent, &plan.changes, Instant::now())
        };
        let instead = if plan.changes.is_empty() {
            Outcome::Unchanged
        } else if let Some(objection) = plan.objection.take() {
            Outcome::Skipped(objection)
        } else if let Some(pause) = pause() {
            Outcome::BackedOff(pause)
        } else {
            return Ok(Step::Write(object, plan));
        };
        // An interrupted run can leave its entry behind.
        if object.is_claimed && !self.shop.args.dry_run {
            plan.changes = Default::default();
            return Ok(Step::Write(object, plan));
        }
        Ok(Step::Done(instead))
    }

    async fn plan(&self, reads: Reads) -> Result<Option<(Arc<Kept>, Plan)>> {
        let Workshop {
            args,
            scope,
            mirror,
            readers,
            fetches,
            ..
        } = self.shop;
        let mut sources = Sources::new(mirror, reads);
        loop {
            let Some(object) = self.reflection.get(&self.key.namespace, &self.key.name) else {
                readers.borrow_mut().forget(self.key);
                return Ok(None);
            };
            let plan = Planner {
                args,
                scope,
                sources: &sources,
            }
            .plan(&object.object());
            // Before anything is awaited, so that no change to a source goes unnoticed.
            readers.borrow_mut().set(self.key, sources.take_asked());
            if !sources.fill_in(fetches).await? {
                return Ok(plan?.map(|plan| (object, plan)));
            }
        }
    }

    fn pretend(&self, object: &Kept, plan: &Plan) -> Result<Outcome> {
        let (mirror, before) = (&self.shop.mirror, object.object());
        let after = object.pretending(&mirror.settings, &plan.changes.apply(&before)?);
        mirror.replace(self.reflection, after);
        self.remember(object, plan);
        Ok(Outcome::Updated(terminal::describe(&plan.changes, &before)))
    }

    async fn write(&self, object: &Kept, plan: &Plan, turn: &Turn) -> Result<Outcome> {
        let shop = self.shop;
        let writer = Writer::new(
            &shop.mirror,
            self.reflection,
            &shop.storage_versions,
            object,
        )
        .await?;
        if plan.changes.is_empty() {
            writer.disown(writer.read().await?, turn).await?;
            return Ok(Outcome::Updated(Vec::new()));
        }
        let stored = writer.write(&plan.changes).await?;
        let is_admitted = stored.shows_any(&plan.changes);
        if is_admitted {
            self.remember(object, plan);
        }
        writer.disown(stored, turn).await?;
        // This passes when a PolicyServer catches up with new settings, so it is tried again soon.
        ensure!(is_admitted, UNDONE);
        Ok(Outcome::Updated(terminal::describe(
            &plan.changes,
            &object.object(),
        )))
    }

    fn descent(&self, object: &Kept, plan: &Plan) -> Descent {
        Descent::of(self.key, plan.topmost_owner.as_ref(), object.created)
    }

    fn remember(&self, object: &Kept, plan: &Plan) {
        let mut loops = self.shop.loops.borrow_mut();
        loops.written(
            self.key,
            self.descent(object, plan),
            &plan.changes,
            Instant::now(),
        );
    }

    /// Reads the object again, unless its watch has already brought what it conflicted with.
    async fn catch_up(&self, stale: &Kept) -> Result<()> {
        let known = self.reflection.get(&stale.namespace, &stale.name);
        if known.is_some_and(|known| known.resource_version == stale.resource_version) {
            self.shop.mirror.reread(self.reflection, stale).await?;
        }
        Ok(())
    }
}
