//! The loop of `sync`: events fill the queue, and workers empty it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, UNIX_EPOCH};

use anyhow::{Result, anyhow};
use futures::StreamExt;
use futures::channel::mpsc;
use futures::stream::FuturesUnordered;
use kube::runtime::scheduler::{ScheduleRequest, scheduler};
use label_consistency_manifests::Key;
use tokio::time::{Instant, interval};
use tokio_util::sync::CancellationToken;

use super::ledger::Ledger;
use super::loops::Loops;
use super::metrics::Metrics;
use super::mirror::reflection::{Change, Reflection, State};
use super::mirror::{Alert, Inbox, Mirror};
use super::outage::Outage;
use super::output::Output;
use super::pace::Pace;
use super::queue::{Order, Queue};
use super::worker::{self, Done, Outcome, Workshop};
use crate::args::SyncArgs;
use crate::live::api::Api;
use crate::policy::Policy;
use crate::scope::Scope;
use crate::terminal;

/// An object that has just been edited waits this long. Its owner's event may be on its way, and its
/// operator may have more to write.
const SETTLE: Duration = Duration::from_millis(250);
const TICK: Duration = Duration::from_secs(1);
const SWEEP: Duration = Duration::from_secs(60);

/// What outlives one run under one policy.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub args: &'a SyncArgs,
    pub metrics: &'a Metrics,
    pub loops: &'a RefCell<Loops>,
}

/// How a run ended.
pub struct Summary<'a> {
    pub ledger: Ledger<'a>,
    /// The plurals of the kinds in scope that could not be listed.
    pub unlisted: Vec<String>,
    /// `None` if everything was looked at.
    pub left_over: Option<usize>,
}

impl Summary<'_> {
    pub fn problems(&self) -> String {
        format!(
            "{} skipped, {} failed",
            self.ledger.skipped.len(),
            self.ledger.failures()
        )
    }

    /// Empty if there is none.
    pub fn unlisted_clause(&self) -> String {
        if self.unlisted.is_empty() {
            return String::new();
        }
        format!("; could not list {}", self.unlisted.join(", "))
    }
}

struct Engine<'a, 'b> {
    shop: &'b Workshop<'a>,
    metrics: &'a Metrics,
    in_scope: Vec<Rc<Reflection>>,
    queue: Queue,
    later: mpsc::UnboundedSender<ScheduleRequest<Rc<Key>>>,
    ledger: Ledger<'a>,
    output: Output,
    outage: Outage,
    /// By plural, with the cause.
    unlisted: BTreeMap<String, String>,
}

/// Runs until `stop` or, without `--watch`, until nothing is left to do.
pub async fn run<'a>(
    around: Surroundings<'a>,
    api: &Api,
    policy: Policy,
    scope: Scope,
    stop: CancellationToken,
) -> Result<Summary<'a>> {
    let Surroundings {
        args,
        metrics,
        loops,
    } = around;
    let kinds = scope.served_kinds(api, &policy.settings);
    let namespace = scope.namespace().map(str::to_owned);
    let (mirror, inbox) = Mirror::new(
        api.clone(),
        Arc::new(policy.settings),
        namespace,
        args.watch,
    );
    let in_scope = kinds
        .iter()
        .filter_map(|served| mirror.reflection(&served.kind.group, &served.kind.kind))
        .collect();
    let shop = Workshop {
        args,
        scope,
        mirror,
        readers: RefCell::default(),
        loops,
        fetches: Default::default(),
        pace: Pace::new(args.qps),
        storage_versions: Default::default(),
        stop,
    };
    let (order, output) = match (args.watch, args.dry_run) {
        (true, _) => (Order::Fair, Output::as_it_happens()),
        (_, true) => (Order::Serial, Output::in_order()),
        _ => (Order::Sorted, Output::in_order()),
    };
    let (later, scheduled) = mpsc::unbounded();
    let mut engine = Engine {
        shop: &shop,
        metrics,
        in_scope,
        queue: Queue::new(order),
        later,
        ledger: Ledger::new(args, metrics, &shop.mirror),
        output,
        outage: Outage::new(args.watch),
        unlisted: BTreeMap::new(),
    };
    let is_done = engine.run(inbox, scheduled).await?;
    Ok(Summary {
        left_over: (!is_done).then_some(engine.queue.len()),
        unlisted: engine.unlisted.into_keys().collect(),
        ledger: engine.ledger,
    })
}

impl Engine<'_, '_> {
    /// Whether everything was looked at.
    async fn run(
        &mut self,
        mut inbox: Inbox,
        scheduled: mpsc::UnboundedReceiver<ScheduleRequest<Rc<Key>>>,
    ) -> Result<bool> {
        let shop = self.shop;
        let mut due = std::pin::pin!(scheduler(scheduled));
        let mut workers = FuturesUnordered::new();
        let (mut ticks, mut sweeps) = (interval(TICK), interval(SWEEP));
        let (mut tickets, mut is_listed, mut broken_output) = (0.., false, None);
        loop {
            self.take_changes();
            is_listed = is_listed || self.is_listed();
            let is_stopping = shop.stop.is_cancelled();
            if is_listed && !is_stopping && !self.outage.is_on() {
                for (key, ticket) in std::iter::from_fn(|| self.queue.start()).zip(&mut tickets) {
                    workers.push(async move { (worker::reconcile(shop, &key).await, key, ticket) });
                }
            }
            let is_done = is_listed && workers.is_empty() && self.queue.len() == 0;
            if (is_done && !shop.args.watch) || (is_stopping && workers.is_empty()) {
                return broken_output.map_or(Ok(is_done), Err);
            }
            tokio::select! {
                Some((done, key, ticket)) = workers.next() => {
                    if let Err(error) = self.finish(&key, ticket, done) {
                        broken_output = Some(error);
                        shop.stop.cancel();
                    }
                }
                alert = shop.mirror.update(&mut inbox) => self.heed(alert),
                Some(key) = due.next() => self.queue.push(key),
                is_over = self.outage.end(&shop.mirror.api), if self.outage.is_on() && !is_stopping => {
                    if !is_over {
                        shop.stop.cancel();
                    }
                }
                _ = ticks.tick() => self.tick(is_listed),
                _ = sweeps.tick() => shop.loops.borrow_mut().sweep(Instant::now().into_std()),
                () = shop.stop.cancelled(), if !is_stopping => {}
            }
        }
    }

    /// Work begins only then, so that owners come before their children.
    fn is_listed(&mut self) -> bool {
        let is_listing = |kind: &Rc<Reflection>| *kind.state.borrow() == State::Listing;
        if self.in_scope.iter().any(is_listing) {
            return false;
        }
        self.report_unlisted();
        true
    }

    fn report_unlisted(&mut self) {
        for reflection in &self.in_scope {
            let plural = &reflection.kind.kind.plural;
            let State::Failed(cause) = &*reflection.state.borrow() else {
                self.unlisted.remove(plural);
                continue;
            };
            if self.unlisted.insert(plural.clone(), cause.clone()).as_ref() != Some(cause) {
                terminal::error(&anyhow!("cannot list {plural}: {cause}"));
            }
        }
    }

    fn take_changes(&mut self) {
        let shop = self.shop;
        for change in shop.mirror.take_changes() {
            let (key, delay) = match change {
                Change::Listed(key) => (key, Duration::ZERO),
                Change::Edited(key) => (key, SETTLE),
                Change::Deleted(key) => {
                    shop.loops
                        .borrow_mut()
                        .deleted(&key, Instant::now().into_std());
                    (key, Duration::ZERO)
                }
                Change::Claimed(key) => {
                    // A worker removes its own entry.
                    let is_left_over = shop.mirror.get(&key).is_some_and(|kept| kept.is_claimed);
                    if is_left_over && !self.queue.is_running(&key) {
                        self.look_at(key, SETTLE);
                    }
                    continue;
                }
            };
            let readers = shop.readers.borrow().of(&key);
            // An owner must not come after its children.
            let delay = if readers.is_empty() {
                delay
            } else {
                Duration::ZERO
            };
            self.look_at(key, delay);
            readers
                .into_iter()
                .for_each(|reader| self.queue.push(reader));
        }
    }

    fn look_at(&mut self, key: Key, delay: Duration) {
        let is_its_kind = |known: &Rc<Reflection>| {
            known.kind.kind.kind == key.kind && known.kind.kind.group == key.group
        };
        if self.in_scope.iter().any(is_its_kind) {
            self.schedule(Rc::new(key), delay);
        }
    }

    fn schedule(&mut self, key: Rc<Key>, delay: Duration) {
        if delay.is_zero() {
            self.queue.push(key);
        } else if self.shop.args.watch {
            let request = ScheduleRequest {
                message: key,
                run_at: Instant::now() + delay,
            };
            // The receiver lives as long as the loop.
            let _ = self.later.unbounded_send(request);
        }
    }

    fn finish(&mut self, key: &Rc<Key>, ticket: usize, done: Done) -> Result<()> {
        self.queue.finish(key);
        let line = match done.outcome {
            Outcome::Stopped | Outcome::Outage(_) => None,
            _ => self.ledger.enter(&self.shop.mirror, key, &done),
        };
        let again_in = match done.outcome {
            Outcome::Absent | Outcome::Unchanged | Outcome::Skipped(_) => None,
            // Admission may have undone a part of the change.
            Outcome::Updated(_) | Outcome::Stopped => Some(Duration::ZERO),
            Outcome::BackedOff(pause) => Some(pause),
            Outcome::Failed(_) => self.ledger.failed.get(key).map(|failure| failure.retry_in),
            Outcome::Outage(error) => {
                self.outage.begin(&error);
                Some(Duration::ZERO)
            }
        };
        if let Some(delay) = again_in {
            self.schedule(key.clone(), delay);
        }
        let progress = &self.output.progress;
        progress.set_length(progress.position() + self.queue.len() as u64 + 1);
        self.output.print(ticket, line)
    }

    fn heed(&mut self, alert: Option<Alert>) {
        match alert {
            Some(Alert::Recovered) => self
                .ledger
                .failed
                .keys()
                .for_each(|key| self.queue.push(key.clone())),
            Some(Alert::Outage(error)) => self.outage.begin(&error),
            None => {}
        }
    }

    fn tick(&mut self, is_listed: bool) {
        let (mirror, metrics) = (&self.shop.mirror, self.metrics);
        if is_listed {
            self.report_unlisted();
        }
        self.shop.fetches.sweep();
        self.ledger.update_gauges();
        let count = |len: usize| i64::try_from(len).unwrap_or(i64::MAX);
        metrics.queue_depth.set(count(self.queue.len()));
        metrics.broken_kinds.set(count(mirror.broken_kinds()));
        metrics
            .active
            .set(i64::from(is_listed && !self.outage.is_on()));
        let last_event = mirror
            .last_event
            .get()
            .and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        last_event.inspect(|time| metrics.last_event.set(time.as_secs_f64()));
    }
}
