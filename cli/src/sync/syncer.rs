//! Works off the queue, one object at a time.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::io::Write;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use indicatif::ProgressBar;
use label_consistency::{
    Changes, Cluster, Code, Object, Operation, Query, Settings, decide, untrack,
};
use label_consistency_manifests::Key;

use super::queue::{Queue, Recording};
use super::writer::{MAX_CONFLICTS, Writer};
use crate::args::SyncArgs;
use crate::live::api;
use crate::live::cache::{Live, Snapshot};
use crate::live::discovery::Served;
use crate::scope::{self, Scope};
use crate::selection::{self, Selections};
use crate::terminal::{self, Plain, RED, Title, YELLOW};

pub struct Syncer<'a> {
    args: &'a SyncArgs,
    settings: &'a Settings,
    scope: &'a Scope,
    pub live: &'a Live,
    kinds: Vec<&'a Served>,
    pub queue: Queue,
    writer: Writer<'a>,
    /// Built when a Pod first needs it.
    selections: Option<Selections>,
    updated: HashSet<Key>,
    /// Objects with findings that no rule mutates away.
    unfixed: HashSet<Key>,
    has_seen_any: bool,
    /// Each with what was last said about it, so that it is not said again.
    skipped: BTreeMap<Key, String>,
    failed: BTreeMap<Key, String>,
    unlisted: BTreeSet<&'a str>,
}

enum Outcome {
    Unchanged,
    Updated(Vec<String>),
    Skipped(String),
}

impl<'a> Syncer<'a> {
    pub fn new(
        args: &'a SyncArgs,
        settings: &'a Settings,
        scope: &'a Scope,
        live: &'a Live,
    ) -> Self {
        let kinds = scope.served_kinds(live, settings);
        let unlisted = kinds.iter().map(|kind| &*kind.kind.plural).collect();
        Self {
            args,
            settings,
            scope,
            live,
            kinds,
            queue: Queue::default(),
            writer: Writer::new(live, args.qps),
            selections: None,
            updated: HashSet::new(),
            unfixed: HashSet::new(),
            has_seen_any: false,
            skipped: BTreeMap::new(),
            failed: BTreeMap::new(),
            unlisted,
        }
    }

    /// Queues the objects of each kind in scope that has not been listed yet.
    pub fn load(&mut self) {
        let unlisted = std::mem::take(&mut self.unlisted);
        for kind in self
            .kinds
            .iter()
            .filter(|kind| unlisted.contains(&*kind.kind.plural))
        {
            match self.live.require(kind) {
                Ok(()) => self
                    .live
                    .objects(kind)
                    .iter()
                    .for_each(|object| self.queue.push(Key::of(object))),
                Err(error) => {
                    terminal::error(&error);
                    self.unlisted.insert(&kind.kind.plural);
                }
            }
        }
    }

    pub fn has_failures(&self) -> bool {
        !self.failed.is_empty() || !self.unlisted.is_empty()
    }

    pub fn retry_failures(&mut self) {
        self.live.forget_failures();
        self.load();
        self.failed
            .keys()
            .for_each(|key| self.queue.push(key.clone()));
    }

    /// Queues what a change to this object, or its deletion, can affect.
    pub fn notice(&mut self, key: &Key) {
        self.queue.push(key.clone());
        self.queue.push_readers_of(key);
        if selection::selects_pods(&key.group, &key.kind) {
            self.selections = None;
            self.skipped
                .keys()
                .for_each(|key| self.queue.push(key.clone()));
        }
    }

    /// `false` when the queue is empty.
    pub fn step(&mut self, progress: &ProgressBar) -> Result<bool> {
        let Some(key) = self.queue.pop() else {
            return Ok(false);
        };
        let kind = self
            .kinds
            .iter()
            .find(|kind| kind.kind.kind == key.kind && kind.kind.group == key.group)
            .copied();
        let (was_skipped, had_failed) = (self.skipped.remove(&key), self.failed.remove(&key));
        let (Some(kind), Some(object)) = (kind, self.live.stored(&key)) else {
            self.queue.set_reads(&key, Vec::new());
            self.writer.forget(&key);
            return Ok(true);
        };
        let line = match self.sync(kind, &key, object.clone()) {
            Ok(Outcome::Unchanged) => None,
            Ok(Outcome::Updated(changes)) => {
                // Looked at again, in case admission has undone the change.
                self.notice(&key);
                if !self.args.watch {
                    self.updated.insert(key);
                }
                Some(format!(
                    "{}: {}",
                    if self.args.dry_run {
                        "would be updated"
                    } else {
                        "updated"
                    },
                    changes.join(", ")
                ))
            }
            Ok(Outcome::Skipped(reason)) => {
                self.skipped.insert(key, reason.clone());
                (was_skipped.as_ref() != Some(&reason))
                    .then(|| format!("{YELLOW}skipped:{YELLOW:#} {reason}"))
            }
            Err(error) => {
                let reason = format!("{error:#}");
                self.failed.insert(key, reason.clone());
                (had_failed.as_ref() != Some(&reason))
                    .then(|| format!("{RED}failed:{RED:#} {}", Plain(reason)))
            }
        };
        let written = line.map(|line| {
            progress.suspend(|| writeln!(anstream::stdout(), "{} {line}", Title(&object)))
        });
        written
            .transpose()
            .map_err(|error| anyhow!("stopped, since the output cannot be written: {error}"))?;
        Ok(true)
    }

    fn sync(
        &mut self,
        kind: &Served,
        key: &Key,
        mut object: Arc<Object<'static>>,
    ) -> Result<Outcome> {
        for _ in 0..MAX_CONFLICTS {
            let error = match self.attempt(kind, key, &object) {
                Err(error) => error,
                done => return done,
            };
            let reread = match api::status(&error) {
                Some(409) => self.live.api.get(kind, &key.namespace, &key.name),
                _ => Err(error),
            };
            object = match reread {
                Err(error) if api::status(&error) == Some(404) => return Ok(Outcome::Unchanged),
                json => self.live.keep(kind, &json?)?,
            };
        }
        bail!("it changed {MAX_CONFLICTS} times while it was being written")
    }

    fn attempt(&mut self, kind: &Served, key: &Key, object: &Object<'static>) -> Result<Outcome> {
        let live = self.live;
        let snapshot = Snapshot(live);
        let is_namespaced = |query: &Query| {
            live.api
                .find(query.group(), query.kind)
                .is_none_or(|kind| kind.is_namespaced)
        };
        // A real write is decided on fresh reads, since the lists may be minutes old.
        let cluster: &dyn Cluster = if self.args.dry_run { &snapshot } else { live };
        let recording = Recording {
            cluster,
            is_namespaced: &is_namespaced,
            reads: Default::default(),
        };
        let namespace_labels = |name: &str| {
            recording
                .reads
                .borrow_mut()
                .push(Key::new("", "Namespace", "", name));
            live.namespace_labels(name)
        };
        let is_covered = !object.is_terminating() && self.scope.covers(object, namespace_labels);
        self.has_seen_any |= is_covered;
        let changes = is_covered.then(|| self.changes(object, &recording));
        self.queue.set_reads(key, recording.reads.take());
        let Some(changes) = changes.transpose()? else {
            return Ok(Outcome::Unchanged);
        };

        if changes.is_empty() {
            // An interrupted run can leave its entry behind.
            if live.is_claimed(key) && !self.args.dry_run {
                self.writer
                    .disown(kind, key, live.api.get(kind, &key.namespace, &key.name)?)?;
            }
            return Ok(Outcome::Unchanged);
        }
        if let Some(reason) = self.selection_change(object, &changes)? {
            return Ok(Outcome::Skipped(reason));
        }
        if self.args.dry_run {
            live.insert(Arc::new(changes.apply(object)?));
        } else {
            self.writer.write(kind, object, &changes)?;
        }
        Ok(Outcome::Updated(terminal::describe(&changes, object)))
    }

    fn changes(&mut self, object: &Object, cluster: &dyn Cluster) -> Result<Changes> {
        if self.args.remove {
            return untrack(self.settings, object, cluster)
                .context("its controller cannot be read, so any label might be pinned");
        }
        // An unchanged UPDATE never touches a pod template.
        let decision = decide(self.settings, object, Operation::Update(object), cluster);
        if decision.changes.is_empty() && !decision.findings.is_empty() && !self.args.watch {
            self.unfixed.insert(Key::of(object));
        }
        match decision
            .findings
            .iter()
            .find(|finding| finding.code == Code::LookupFailed)
        {
            Some(finding) => bail!("{finding}"),
            None => Ok(decision.changes),
        }
    }

    fn selection_change(&mut self, object: &Object, changes: &Changes) -> Result<Option<String>> {
        if self.args.force || object.kind != "Pod" || !object.group().is_empty() {
            return Ok(None);
        }
        let selections = self
            .selections
            .take()
            .map_or_else(|| self.live.selections(Err), Ok)?;
        let altered =
            self.selections
                .insert(selections)
                .altered_by(object, &changes.labels, |name| {
                    self.live.namespace_labels(name)
                });
        let effects: Vec<String> = altered
            .iter()
            .map(|(holder, gains)| {
                format!(
                    "{} would {} selecting it",
                    Title(holder),
                    if *gains { "start" } else { "stop" }
                )
            })
            .collect();
        Ok((!effects.is_empty()).then(|| {
            format!(
                "[{}] {}; add --force to relabel it all the same",
                selection::CODE,
                effects.join(", ")
            )
        }))
    }

    /// Whether all went well.
    pub fn summarize(&self, is_done: bool) -> Result<bool> {
        let (skipped, failed) = (self.skipped.len(), self.failed.len());
        let unfixed = self
            .unfixed
            .iter()
            .filter(|key| !self.failed.contains_key(key))
            .count();
        if unfixed > 0 {
            terminal::warning(format_args!(
                "objects with findings that these settings do not mutate away: {unfixed}; `check --cluster` shows them"
            ));
        }
        if is_done && !self.has_seen_any {
            terminal::warning(scope::EMPTY);
        }
        let mut summary = match (self.args.watch, self.args.dry_run) {
            (true, _) => format!("stopped: {skipped} skipped, {failed} failed"),
            (_, true) => {
                format!(
                    "{} would be updated, {skipped} skipped, {failed} failed (dry run)",
                    self.updated.len()
                )
            }
            _ => format!(
                "{} updated, {skipped} skipped, {failed} failed",
                self.updated.len()
            ),
        };
        if !self.unlisted.is_empty() {
            summary += &format!(
                "; could not list {}",
                Vec::from_iter(self.unlisted.iter().copied()).join(", ")
            );
        }
        if !is_done {
            summary += &format!("; interrupted with {} not looked at", self.queue.len());
        }
        writeln!(anstream::stdout(), "{summary}")?;
        Ok(is_done && !self.has_failures())
    }
}
