//! What has become of each object, and what there is to say about it.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::time::Duration;

use label_consistency_manifests::Key;

use super::events::Events;
use super::metrics::{Census, Metrics};
use super::mirror::Mirror;
use super::output::{Line, Verb};
use super::worker::{Done, Outcome, UNDONE};
use crate::args::SyncArgs;
use crate::terminal::Plain;

const FIRST_RETRY: Duration = Duration::from_secs(2);
const LAST_RETRY: Duration = Duration::from_secs(300);

pub struct Ledger<'a> {
    args: &'a SyncArgs,
    metrics: &'a Metrics,
    census: Option<Census>,
    events: Option<Events>,
    /// Only for a run that ends, as is `unfixable`.
    pub updated: HashSet<Rc<Key>>,
    pub unfixable: HashSet<Rc<Key>>,
    pub has_seen_any: bool,
    /// Each with what was last said about it, so that it is not said again.
    pub skipped: HashMap<Rc<Key>, String>,
    pub failed: HashMap<Rc<Key>, Failure>,
    pub backed_off: HashSet<Rc<Key>>,
}

pub struct Failure {
    reason: String,
    pub retry_in: Duration,
}

impl<'a> Ledger<'a> {
    pub fn new(args: &'a SyncArgs, metrics: &'a Metrics, mirror: &Mirror) -> Self {
        Self {
            args,
            metrics,
            census: args.listen.as_ref().map(|_| Census::new(metrics)),
            events: args
                .watch
                .then(|| Events::start(mirror.api.client.clone(), args.qps)),
            updated: HashSet::new(),
            unfixable: HashSet::new(),
            has_seen_any: false,
            skipped: HashMap::new(),
            failed: HashMap::new(),
            backed_off: HashSet::new(),
        }
    }

    pub fn failures(&self) -> usize {
        self.failed.len() + self.backed_off.len()
    }

    /// Gives a line if there is news.
    pub fn enter(&mut self, mirror: &Mirror, key: &Rc<Key>, done: &Done) -> Option<Line> {
        let was_skipped = self.skipped.remove(key);
        let had_failed = self.failed.remove(key);
        let was_backed_off = self.backed_off.remove(key);
        self.note_standing(key, done);

        let (result, detail) = match &done.outcome {
            Outcome::Updated(changes) if !changes.is_empty() => self.update(key, changes),
            Outcome::Skipped(reason) => {
                self.skipped.insert(key.clone(), reason.clone());
                if was_skipped.as_ref() == Some(reason) {
                    return None;
                }
                self.metrics.skips.inc();
                self.warn_in_cluster(mirror, key, "RelabelSkipped", reason);
                (Verb::Skipped, reason.clone())
            }
            Outcome::BackedOff(_) => {
                self.backed_off.insert(key.clone());
                if was_backed_off {
                    return None;
                }
                self.warn_in_cluster(mirror, key, "RelabelBackedOff", UNDONE);
                (Verb::Failed, UNDONE.into())
            }
            Outcome::Failed(error) => {
                self.failure(mirror, key, format!("{error:#}"), had_failed)?
            }
            _ => return None,
        };
        Some(Line {
            key: (**key).clone(),
            result,
            detail,
        })
    }

    fn note_standing(&mut self, key: &Rc<Key>, done: &Done) {
        self.has_seen_any |= !matches!(done.outcome, Outcome::Absent);
        if let Some(census) = &mut self.census {
            census.set(key, &done.standing);
        }
        if done.standing.is_unfixable && !self.args.watch {
            self.unfixable.insert(key.clone());
        }
    }

    fn update(&mut self, key: &Rc<Key>, changes: &[String]) -> (Verb, String) {
        self.metrics.writes.inc();
        if !self.args.watch {
            self.updated.insert(key.clone());
        }
        let verb = if self.args.dry_run {
            Verb::WouldBeUpdated
        } else {
            Verb::Updated
        };
        (verb, changes.join(", "))
    }

    fn failure(
        &mut self,
        mirror: &Mirror,
        key: &Rc<Key>,
        reason: String,
        earlier: Option<Failure>,
    ) -> Option<(Verb, String)> {
        self.metrics.failures.inc();
        let retry_in = earlier
            .as_ref()
            .map_or(FIRST_RETRY, |earlier| LAST_RETRY.min(earlier.retry_in * 2));
        // From here on it is as good as given up on.
        if retry_in == LAST_RETRY
            && earlier
                .as_ref()
                .is_some_and(|earlier| earlier.retry_in < LAST_RETRY)
        {
            self.warn_in_cluster(mirror, key, "RelabelFailed", &reason);
        }
        let is_news = earlier.is_none_or(|earlier| earlier.reason != reason);
        let detail = Plain(&reason).to_string();
        self.failed
            .insert(key.clone(), Failure { reason, retry_in });
        is_news.then_some((Verb::Failed, detail))
    }

    fn warn_in_cluster(&self, mirror: &Mirror, key: &Key, reason: &str, note: &str) {
        if let Some((events, kept)) = self.events.as_ref().zip(mirror.get(key)) {
            events.warn(&kept.object(), reason, note);
        }
    }

    pub fn update_gauges(&self) {
        let count = |len: usize| i64::try_from(len).unwrap_or(i64::MAX);
        self.metrics.skipped_objects.set(count(self.skipped.len()));
        self.metrics.failed_objects.set(count(self.failed.len()));
        self.metrics
            .backed_off_objects
            .set(count(self.backed_off.len()));
    }
}
