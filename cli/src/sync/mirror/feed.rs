//! Lists one kind, watches it if asked to, and sends on what is kept of each object.

use std::pin::pin;
use std::sync::Arc;

use anyhow::Result;
use futures::StreamExt;
use kube::Api;
use kube::runtime::watcher::{self, Event};
use label_consistency::Settings;
use tokio::sync::mpsc::Sender;
use tokio::time::timeout;

use super::kept::Kept;
use super::unparsed::Unparsed;
use crate::live::discovery::Served;
use crate::live::{api, watching};
use crate::{selection, terminal};

pub struct Feed {
    pub api: api::Api,
    pub settings: Arc<Settings>,
    pub kind: Arc<Served>,
    /// `None` for all.
    pub namespace: Option<String>,
    pub keeps_watching: bool,
    pub sender: Sender<(Arc<Served>, News)>,
}

pub enum News {
    Event(Event<Kept>),
    ListFailed(anyhow::Error),
    WatchBroke(anyhow::Error),
    /// The API server is down, so the list or the watch waits for it.
    Outage(anyhow::Error),
}

/// Why a watcher was given up.
enum End {
    Listed,
    ListFailed(anyhow::Error),
    /// Only a list can tell what is wrong.
    Unreadable,
}

impl Feed {
    pub async fn run(self) {
        // A NetworkPolicy can select the Pods of any namespace.
        let mut is_widened = self.namespace.is_some() && self.kind.kind.kind == "NetworkPolicy";
        let mut backoff = watching::backoff();
        loop {
            let namespace = self.namespace.as_deref().filter(|_| !is_widened);
            let end = if self.kind.is_metadata_only {
                self.follow::<true>(namespace).await
            } else {
                self.follow::<false>(namespace).await
            };
            match end {
                End::ListFailed(error) if is_widened && api::status(&error) == Some(403) => {
                    terminal::warning(selection::HIDDEN_POLICIES);
                    is_widened = false;
                    continue;
                }
                // The pages took longer than etcd keeps its history.
                End::ListFailed(error) if api::status(&error) == Some(410) => {}
                End::ListFailed(error) if self.api.is_outage(&error).await => {
                    self.send(News::Outage(error)).await;
                }
                End::ListFailed(error) => {
                    self.send(News::ListFailed(error)).await;
                    if !self.keeps_watching {
                        return;
                    }
                }
                End::Unreadable => {}
                End::Listed => return,
            }
            watching::pause(&mut backoff).await;
        }
    }

    async fn follow<const METADATA_ONLY: bool>(&self, namespace: Option<&str>) -> End {
        let mut events = pin!(self.watcher::<METADATA_ONLY>(namespace));
        let (mut backoff, mut is_listing) = (watching::backoff(), true);
        loop {
            let next = if is_listing {
                timeout(api::TIMEOUT, events.next()).await
            } else {
                Ok(events.next().await)
            };
            let event = match next {
                Err(_) | Ok(None) => return End::ListFailed(api::NoAnswer.into()),
                Ok(Some(Ok(event))) => event,
                Ok(Some(Err(error))) if is_listing => {
                    return End::ListFailed(watching::plain(error));
                }
                // The watch of a deleted CRD is answered with plain text.
                Ok(Some(Err(watcher::Error::WatchFailed(kube::Error::SerdeError(_))))) => {
                    return End::Unreadable;
                }
                Ok(Some(Err(error))) => {
                    self.report(watching::plain(error)).await;
                    watching::pause(&mut backoff).await;
                    continue;
                }
            };
            is_listing = matches!(event, Event::Init | Event::InitApply(_));
            match self.keep(event) {
                Ok(event) => self.send(News::Event(event)).await,
                Err(error) => return End::ListFailed(error),
            }
            if !is_listing && !self.keeps_watching {
                return End::Listed;
            }
        }
    }

    fn watcher<const METADATA_ONLY: bool>(
        &self,
        namespace: Option<&str>,
    ) -> impl futures::Stream<Item = watcher::Result<Event<Unparsed<METADATA_ONLY>>>> + use<METADATA_ONLY>
    {
        let (client, resource) = (self.api.client.clone(), self.kind.resource());
        let mut config = watcher::Config::default();
        let objects = match namespace {
            Some(namespace) if self.kind.is_namespaced => {
                Api::namespaced_with(client, namespace, &resource)
            }
            Some(name) if self.kind.is_namespace() => {
                config = config.fields(&format!("metadata.name={name}"));
                Api::all_with(client, &resource)
            }
            _ => Api::all_with(client, &resource),
        };
        watcher::watcher(objects, config)
    }

    fn keep<const METADATA_ONLY: bool>(
        &self,
        event: Event<Unparsed<METADATA_ONLY>>,
    ) -> Result<Event<Kept>> {
        let read = |object: Unparsed<METADATA_ONLY>| {
            Kept::read(&self.settings, &self.kind, object.json.get())
        };
        Ok(match event {
            Event::Init => Event::Init,
            Event::InitApply(object) => Event::InitApply(read(object)?),
            Event::InitDone => Event::InitDone,
            Event::Apply(object) => Event::Apply(read(object)?),
            Event::Delete(object) => Event::Delete(read(object)?),
        })
    }

    async fn report(&self, broken_watch: anyhow::Error) {
        let news = if self.api.is_outage(&broken_watch).await {
            News::Outage(broken_watch)
        } else {
            News::WatchBroke(broken_watch)
        };
        self.send(news).await;
    }

    async fn send(&self, news: News) {
        // The receiver goes only together with this task.
        let _ = self.sender.send((self.kind.clone(), news)).await;
    }
}
