//! The cluster in memory. Each kind is listed when it is first needed, and watched from then on.

mod feed;
pub mod kept;
pub mod reflection;
mod unparsed;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use feed::{Feed, News};
use kept::Kept;
use kube::runtime::watcher::Event;
use label_consistency::{Settings, unstable};
use label_consistency_manifests::Key;
use reflection::{Change, Reflection, State};
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::Instant;

use crate::live::api::{self, Api};
use crate::live::discovery::Served;
use crate::terminal;

/// Events that wait to be applied. Beyond these, the watches wait.
const BACKLOG: usize = 256;
/// A watch that has not broken for this long is warned of again.
const QUIET: Duration = Duration::from_secs(60);

pub struct Mirror {
    pub api: Api,
    pub settings: Arc<Settings>,
    /// `None` for all.
    pub namespace: Option<String>,
    pub last_event: Cell<Option<SystemTime>>,
    keeps_watching: bool,
    reflections: RefCell<Vec<Rc<Reflection>>>,
    changes: RefCell<Vec<Change>>,
    /// By plural.
    last_broken: RefCell<HashMap<String, Instant>>,
    /// Dropping these ends the watches.
    feeds: RefCell<JoinSet<()>>,
    sender: mpsc::Sender<(Arc<Served>, News)>,
}

pub enum Alert {
    /// A kind that could not be listed now is.
    Recovered,
    Outage(anyhow::Error),
}

pub struct Inbox(mpsc::Receiver<(Arc<Served>, News)>);

impl Mirror {
    pub fn new(
        api: Api,
        settings: Arc<Settings>,
        namespace: Option<String>,
        keeps_watching: bool,
    ) -> (Self, Inbox) {
        let (sender, receiver) = mpsc::channel(BACKLOG);
        let mirror = Self {
            api,
            settings,
            namespace,
            last_event: Cell::new(None),
            keeps_watching,
            reflections: RefCell::default(),
            changes: RefCell::default(),
            last_broken: RefCell::default(),
            feeds: RefCell::default(),
            sender,
        };
        (mirror, Inbox(receiver))
    }

    /// `None` for a kind that is not served.
    pub fn reflection(&self, group: &str, kind: &str) -> Option<Rc<Reflection>> {
        let is_it = |known: &&Rc<Reflection>| {
            known.kind.kind.kind == kind && known.kind.kind.group == group
        };
        if let Some(known) = self.reflections.borrow().iter().find(is_it) {
            return Some(known.clone());
        }
        let mut served = self.api.find(group, kind)?.clone();
        served.is_metadata_only |=
            unstable::essentials_are_in_metadata(&self.settings, group, kind);
        let kind = Arc::new(served);
        let feed = Feed {
            api: self.api.clone(),
            settings: self.settings.clone(),
            kind: kind.clone(),
            namespace: self.namespace.clone(),
            keeps_watching: self.keeps_watching,
            sender: self.sender.clone(),
        };
        self.feeds.borrow_mut().spawn(feed.run());
        let reflection = Rc::new(Reflection::new(kind));
        self.reflections.borrow_mut().push(reflection.clone());
        Some(reflection)
    }

    pub fn get(&self, key: &Key) -> Option<Arc<Kept>> {
        self.reflection(&key.group, &key.kind)?
            .get(&key.namespace, &key.name)
    }

    /// Waits for the next event, and applies it.
    pub async fn update(&self, inbox: &mut Inbox) -> Option<Alert> {
        let (kind, news) = inbox.0.recv().await?;
        let reflection = self.reflection(&kind.kind.group, &kind.kind.kind)?;
        match news {
            News::Event(event) => {
                return self.apply(&reflection, &event).then_some(Alert::Recovered);
            }
            News::ListFailed(error) => self.list_failed(&reflection, &error),
            News::WatchBroke(error) => self.broke(&reflection, &error),
            News::Outage(error) => {
                reflection.is_current.set(false);
                return Some(Alert::Outage(error));
            }
        }
        None
    }

    /// `true` if the kind had failed, and is listed now.
    fn apply(&self, reflection: &Reflection, event: &Event<Kept>) -> bool {
        self.last_event.set(Some(SystemTime::now()));
        self.changes.borrow_mut().extend(reflection.apply(event));
        let is_listing = matches!(event, Event::Init | Event::InitApply(_));
        reflection
            .is_current
            .set(self.keeps_watching && !is_listing);
        matches!(event, Event::InitDone)
            && matches!(
                reflection.state.send_replace(State::Listed),
                State::Failed(_)
            )
    }

    fn list_failed(&self, reflection: &Reflection, error: &anyhow::Error) {
        let was_listed = *reflection.state.borrow() == State::Listed;
        if api::status(error) == Some(404) {
            self.apply(reflection, &Event::Init);
            self.apply(reflection, &Event::InitDone);
            reflection.state.send_replace(State::Gone);
            if was_listed {
                let plural = &reflection.kind.kind.plural;
                terminal::warning(format_args!("the cluster no longer serves {plural}"));
            }
        } else if was_listed {
            self.broke(reflection, error);
        } else {
            reflection
                .state
                .send_replace(State::Failed(format!("{error:#}")));
        }
    }

    fn broke(&self, reflection: &Reflection, error: &anyhow::Error) {
        reflection.is_current.set(false);
        // Every watch expires now and then, and a new list follows.
        if api::status(error) == Some(410) {
            return;
        }
        let plural = &reflection.kind.kind.plural;
        let last = self
            .last_broken
            .borrow_mut()
            .insert(plural.clone(), Instant::now());
        // A quiet watch sends no event to show that it works again.
        if last.is_none_or(|at| at.elapsed() > QUIET) {
            terminal::warning(format_args!(
                "cannot watch {plural}, and will keep trying: {error}"
            ));
        }
    }

    /// How many kinds are not listed, or have a watch that keeps breaking.
    pub fn broken_kinds(&self) -> usize {
        let last_broken = self.last_broken.borrow();
        let is_broken = |reflection: &&Rc<Reflection>| {
            let broke_at = last_broken.get(&reflection.kind.kind.plural);
            let keeps_breaking =
                broke_at.is_some_and(|at| at.elapsed() < QUIET) && !reflection.is_current.get();
            keeps_breaking || matches!(*reflection.state.borrow(), State::Failed(_))
        };
        self.reflections.borrow().iter().filter(is_broken).count()
    }

    /// Reads the object from the API server, and takes it in.
    pub async fn reread(&self, reflection: &Reflection, object: &Kept) -> Result<()> {
        let json = self
            .api
            .get(&reflection.kind, &object.namespace, &object.name)
            .await?;
        self.accept(reflection, &json).map(drop)
    }

    /// Takes in the reply to a request, and gives what is kept of it.
    pub fn accept(&self, reflection: &Reflection, json: &str) -> Result<Kept> {
        let kept = Kept::read(&self.settings, &reflection.kind, json)?;
        self.replace(reflection, kept.clone());
        Ok(kept)
    }

    /// Never adds an object: the reply may have crossed the event of its deletion.
    pub fn replace(&self, reflection: &Reflection, kept: Kept) {
        if reflection.get(&kept.namespace, &kept.name).is_some() {
            let changes = reflection.apply(&Event::Apply(kept));
            self.changes.borrow_mut().extend(changes);
        }
    }

    /// Those since the last call, whether an event or a reply showed them.
    pub fn take_changes(&self) -> Vec<Change> {
        self.changes.take()
    }
}
