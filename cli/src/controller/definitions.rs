//! Discovers the cluster's kinds again when a CRD comes, goes or changes.

use std::pin::pin;
use std::time::Duration;

use futures::StreamExt;
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::api::PartialObjectMeta;
use kube::runtime::WatchStreamExt;
use kube::runtime::watcher::{self, Event};
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until};

use crate::live::api::{self, Api};
use crate::live::watching;
use crate::terminal;

/// A chart installs many at once, and discovery shows each a moment later.
const QUIET: Duration = Duration::from_secs(2);
/// A steady trickle of them must not put it off for ever.
const LONGEST_DELAY: Duration = Duration::from_secs(30);

pub fn follow(api: Api) -> watch::Receiver<Api> {
    let (sender, receiver) = watch::channel(api);
    tokio::spawn(report(sender));
    receiver
}

async fn report(sender: watch::Sender<Api>) {
    let client = sender.borrow().client.clone();
    let definitions = kube::Api::<PartialObjectMeta<CustomResourceDefinition>>::all(client.clone());
    let mut events = pin!(
        watcher::watcher(definitions, watcher::Config::default()).backoff(watching::backoff())
    );
    let (mut since, mut due, mut has_been_allowed) = (None, None, false);
    loop {
        tokio::select! {
            Some(event) = events.next() => match event.map_err(watching::plain) {
                Ok(Event::Init | Event::InitApply(_)) => {}
                Ok(_) => {
                    has_been_allowed = true;
                    let first = *since.get_or_insert_with(Instant::now);
                    due = Some((Instant::now() + QUIET).min(first + LONGEST_DELAY));
                }
                // An API server that is starting refuses too, until it has read the roles.
                Err(error) if api::status(&error) == Some(403) && !has_been_allowed => {
                    terminal::warning("the CRDs may not be watched, so one that is installed later needs a restart");
                    return;
                }
                Err(_) => {}
            },
            () = sleep_until(due.unwrap_or_else(Instant::now)), if due.is_some() => {
                (since, due) = (None, None);
                match Api::discover(client.clone()).await {
                    Ok(api) => update(&sender, api),
                    Err(_) => due = Some(Instant::now() + QUIET),
                }
            }
        }
    }
}

fn update(sender: &watch::Sender<Api>, api: Api) {
    if sender.borrow().served != api.served {
        terminal::note("the cluster's kinds have changed");
        sender.send_replace(api);
    }
}
