//! The cluster as one decision sees it. A decision cannot wait, so this notes what it lacked, and
//! the caller gets that and decides again.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use label_consistency::{Cluster, LookupError, Object, Query};
use label_consistency_manifests::Key;
use tokio::sync::OnceCell;
use tokio::time::Instant;

use super::mirror::Mirror;
use super::mirror::kept::Kept;
use super::mirror::reflection::{Reflection, State};
use crate::live::api;

/// How long one read of an owner serves all its children.
const FRESH: Duration = Duration::from_secs(2);

type Answer = Result<Kept, LookupError>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reads {
    /// Enough to tell that there is nothing to do.
    Remembered,
    /// For a write: what no working watch keeps current is read again.
    Confirmed,
}

pub struct Sources<'a> {
    pub mirror: &'a Mirror,
    reads: Reads,
    answers: HashMap<Key, Answer>,
    asked: RefCell<Vec<Key>>,
    lacking: RefCell<Option<Lack>>,
}

enum Lack {
    List(Rc<Reflection>),
    Object(Rc<Reflection>, Key),
}

/// The reads that are under way or recent.
#[derive(Default)]
pub struct Fetches(RefCell<HashMap<Key, Rc<Fetch>>>);

struct Fetch {
    started: Instant,
    answer: OnceCell<Answer>,
}

impl<'a> Sources<'a> {
    pub fn new(mirror: &'a Mirror, reads: Reads) -> Self {
        Self {
            mirror,
            reads,
            answers: HashMap::new(),
            asked: RefCell::default(),
            lacking: RefCell::default(),
        }
    }

    /// What was asked for since the last call, found or not.
    pub fn take_asked(&self) -> Vec<Key> {
        self.asked.take()
    }

    /// Gets what the last decision lacked. `false` if it had everything.
    pub async fn fill_in(&mut self, fetches: &Fetches) -> Result<bool, anyhow::Error> {
        match self.lacking.take() {
            None => return Ok(false),
            Some(Lack::List(reflection)) => {
                let mut state = reflection.state.subscribe();
                // The sender lives as long as the reflection.
                let _ = state.wait_for(|state| *state != State::Listing).await;
            }
            Some(Lack::Object(reflection, key)) => {
                let answer = fetches.get(self.mirror, &reflection, &key).await?;
                self.answers.insert(key, answer);
            }
        }
        Ok(true)
    }

    pub fn object(
        &self,
        group: &str,
        kind: &str,
        namespace: &str,
        name: &str,
    ) -> Result<Arc<Object<'static>>, LookupError> {
        let reflection = self.served(group, kind, namespace)?;
        let kind = &reflection.kind;
        let key = reflection.key(if kind.is_namespaced { namespace } else { "" }, name);
        self.asked.borrow_mut().push(key.clone());

        let is_elsewhere = |only: &String| {
            (kind.is_namespaced && only != namespace) || (kind.is_namespace() && only != name)
        };
        // A profile's link can lead out of the one namespace that is listed.
        if self.mirror.namespace.as_ref().is_some_and(is_elsewhere) {
            return self.fetched(reflection, key);
        }
        match self.listed(&reflection) {
            // Someone who is confined to a namespace may get it, but not list it.
            Err(_) if kind.is_namespace() && self.mirror.namespace.is_some() => {
                return self.fetched(reflection, key);
            }
            listed => listed?,
        }
        let is_fresh = reflection.is_current.get() || reflection.listed_at.get().elapsed() < FRESH;
        if self.reads == Reads::Confirmed && !is_fresh {
            return self.fetched(reflection, key);
        }
        let kept = reflection.get(&key.namespace, name);
        kept.map(|kept| kept.shared()).ok_or(LookupError::NotFound)
    }

    /// The kind, for a list of `namespace`.
    pub fn list_of(
        &self,
        group: &str,
        kind: &str,
        namespace: &str,
    ) -> Result<Rc<Reflection>, LookupError> {
        let reflection = self.served(group, kind, namespace)?;
        self.asked.borrow_mut().push(reflection.key(namespace, ""));
        self.listed(&reflection).map(|()| reflection)
    }

    fn served(
        &self,
        group: &str,
        kind: &str,
        namespace: &str,
    ) -> Result<Rc<Reflection>, LookupError> {
        let reflection = self.mirror.reflection(group, kind);
        reflection
            .filter(|reflection| !reflection.kind.is_namespaced || !namespace.is_empty())
            .ok_or(LookupError::NotServed)
    }

    fn listed(&self, reflection: &Rc<Reflection>) -> Result<(), LookupError> {
        match &*reflection.state.borrow() {
            State::Listed => Ok(()),
            State::Gone => Err(LookupError::NotServed),
            State::Failed(cause) => Err(LookupError::Other(cause.clone())),
            State::Listing => Err(self.lack(Lack::List(reflection.clone()))),
        }
    }

    fn fetched(
        &self,
        reflection: Rc<Reflection>,
        key: Key,
    ) -> Result<Arc<Object<'static>>, LookupError> {
        let Some(answer) = self.answers.get(&key) else {
            return Err(self.lack(Lack::Object(reflection, key)));
        };
        let fetched = answer.as_ref().map_err(Clone::clone)?;
        // It may have been written since.
        Ok(match reflection.get(&key.namespace, &key.name) {
            Some(kept) if fetched.is_older_than(&kept) => kept.shared(),
            _ => fetched.shared(),
        })
    }

    fn lack(&self, lack: Lack) -> LookupError {
        self.lacking.borrow_mut().get_or_insert(lack);
        // Nobody sees this, since the decision is made again.
        LookupError::Unreachable
    }
}

impl Cluster for Sources<'_> {
    fn get(&self, query: &Query, name: &str) -> Result<Arc<Object<'static>>, LookupError> {
        self.object(query.group(), query.kind, query.namespace, name)
    }

    fn list(&self, query: &Query) -> Result<Vec<Arc<Object<'static>>>, LookupError> {
        self.list_of(query.group(), query.kind, query.namespace)?
            .list(query)
    }

    fn has_cache(&self) -> bool {
        false
    }
}

impl Fetches {
    /// Fails if there was no answer, since that says nothing about the object.
    async fn get(
        &self,
        mirror: &Mirror,
        reflection: &Reflection,
        key: &Key,
    ) -> Result<Answer, anyhow::Error> {
        let read = || async {
            match mirror
                .api
                .get(&reflection.kind, &key.namespace, &key.name)
                .await
            {
                Ok(json) => mirror.accept(reflection, &json).map(Ok),
                Err(error) if api::is_unanswered(&error) => Err(error),
                Err(error) => Ok(Err(api::lookup_error(&error))),
            }
        };
        self.recent(key).answer.get_or_try_init(read).await.cloned()
    }

    fn recent(&self, key: &Key) -> Rc<Fetch> {
        let mut all = self.0.borrow_mut();
        if let Some(fetch) = all.get(key).filter(|fetch| fetch.started.elapsed() < FRESH) {
            return fetch.clone();
        }
        let fetch = Rc::new(Fetch {
            started: Instant::now(),
            answer: OnceCell::new(),
        });
        all.insert(key.clone(), fetch.clone());
        fetch
    }

    /// Frees those that are too old to serve.
    pub fn sweep(&self) {
        self.0
            .borrow_mut()
            .retain(|_, fetch| fetch.started.elapsed() < FRESH);
    }
}
