//! `--watch`: keeps the objects in memory current, and syncs whatever a change can affect.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

use anyhow::Result;
use futures::{Stream, StreamExt, TryStreamExt};
use indicatif::ProgressBar;
use k8s_openapi::api::core::v1::Secret;
use kube::api::{DynamicObject, PartialObjectMeta};
use kube::runtime::watcher::{self, Event};
use kube::{Api, ResourceExt};
use label_consistency::ApiKind;
use label_consistency_manifests::Key;
use serde_json::json;

use super::syncer::Syncer;
use super::writer::resource_version;
use crate::live::cache::Live;
use crate::live::discovery::Served;
use crate::terminal;

const FIRST_RETRY: Duration = Duration::from_secs(2);
const LAST_RETRY: Duration = Duration::from_secs(300);
/// The longest wait before a broken watch is opened again.
const LAST_RECONNECT: Duration = Duration::from_secs(8);
/// How soon a signal is noticed. Nothing is asked of the API server in between.
const IDLE: Duration = Duration::from_millis(200);

pub fn run(syncer: &mut Syncer, stopped: &AtomicBool) -> Result<()> {
    let live = syncer.live;
    let (sender, events) = mpsc::channel();
    let (mut watched, mut relisted) = (BTreeSet::new(), BTreeMap::new());
    let (mut delay, mut retry_at) = (FIRST_RETRY, None);
    while !stopped.load(Ordering::Relaxed) {
        let is_busy = syncer.step(&ProgressBar::hidden())?;
        // Owners' kinds turn up as decisions ask for them.
        for kind in live.loaded_kinds() {
            if let Some(served) = live
                .api
                .find(&kind.group, &kind.kind)
                .filter(|_| watched.insert(kind))
            {
                live.api.runtime.spawn(forward(
                    watch_api(live, served),
                    served.clone(),
                    live.namespace.clone(),
                    sender.clone(),
                ));
            }
        }
        let first = events.recv_timeout(if is_busy { Duration::ZERO } else { IDLE });
        for (kind, event) in first.into_iter().chain(events.try_iter()) {
            apply(syncer, &kind, event, &mut relisted)?;
        }
        if !syncer.has_failures() {
            (delay, retry_at) = (FIRST_RETRY, None);
        } else if Instant::now() >= *retry_at.get_or_insert_with(|| Instant::now() + delay) {
            syncer.retry_failures();
            (delay, retry_at) = (LAST_RETRY.min(delay * 2), None);
        }
    }
    Ok(())
}

fn watch_api(live: &Live, kind: &Served) -> Api<DynamicObject> {
    match live.namespace_of(kind).filter(|_| kind.is_namespaced) {
        Some(namespace) => {
            Api::namespaced_with(live.api.client.clone(), namespace, &kind.resource())
        }
        None => Api::all_with(live.api.client.clone(), &kind.resource()),
    }
}

async fn forward(
    api: Api<DynamicObject>,
    kind: Served,
    namespace: Option<String>,
    sender: Sender<(Served, Event<DynamicObject>)>,
) {
    let field_selector = namespace
        .filter(|_| kind.kind.kind == "Namespace")
        .map(|name| format!("metadata.name={name}"));
    let config = watcher::Config {
        field_selector,
        ..watcher::Config::default()
    };
    let mut stream = if kind.is_confidential() {
        metadata_events(api, config).boxed()
    } else {
        watcher::watcher(api, config).boxed()
    };
    let (mut delay, mut last_error) = (Duration::ZERO, None::<Instant>);
    while let Some(event) = stream.next().await {
        match event {
            Ok(event) => drop(sender.send((kind.clone(), event))),
            Err(error) => {
                // A quiet watch sends no event to show that it works again.
                if last_error.is_none_or(|at| at.elapsed() > LAST_RECONNECT * 4) {
                    terminal::warning(format_args!(
                        "cannot watch {}, and will keep trying: {}",
                        kind.kind.plural,
                        cause(&error)
                    ));
                    delay = Duration::ZERO;
                }
                (delay, last_error) = (
                    (delay * 2).clamp(Duration::from_millis(500), LAST_RECONNECT),
                    Some(Instant::now()),
                );
                tokio::time::sleep(delay).await;
            }
        }
    }
}

fn metadata_events(
    api: Api<DynamicObject>,
    config: watcher::Config,
) -> impl Stream<Item = watcher::Result<Event<DynamicObject>>> + Send {
    let namespace = api.namespace().map(str::to_owned);
    let api: Api<PartialObjectMeta<Secret>> = match namespace {
        Some(namespace) => Api::namespaced(api.into_client(), &namespace),
        None => Api::all(api.into_client()),
    };
    let object = |partial: PartialObjectMeta<Secret>| DynamicObject {
        types: None,
        metadata: partial.metadata,
        data: json!({}),
    };
    watcher::watcher(api, config).map_ok(move |event| match event {
        Event::Apply(partial) => Event::Apply(object(partial)),
        Event::Delete(partial) => Event::Delete(object(partial)),
        Event::InitApply(partial) => Event::InitApply(object(partial)),
        Event::Init => Event::Init,
        Event::InitDone => Event::InitDone,
    })
}

/// kube-rs would print the API server's whole status.
fn cause(error: &watcher::Error) -> String {
    match error {
        watcher::Error::InitialListFailed(kube::Error::Api(status))
        | watcher::Error::WatchStartFailed(kube::Error::Api(status))
        | watcher::Error::WatchError(status) => status.message.clone(),
        other => other.to_string(),
    }
}

/// `relisted` holds what each list in progress has shown so far.
fn apply(
    syncer: &mut Syncer,
    kind: &Served,
    event: Event<DynamicObject>,
    relisted: &mut BTreeMap<ApiKind, HashSet<Key>>,
) -> Result<()> {
    let live = syncer.live;
    let key = |object: &DynamicObject| {
        Key::new(
            &kind.kind.group,
            &kind.kind.kind,
            &object.namespace().unwrap_or_default(),
            &object.name_any(),
        )
    };
    let stored_version = |key: &Key| live.stored(key).map(|stored| resource_version(&stored));
    let (changed, gone) = match event {
        Event::Init => {
            relisted.insert(kind.kind.clone(), HashSet::new());
            return Ok(());
        }
        Event::InitApply(object) => {
            relisted
                .entry(kind.kind.clone())
                .or_default()
                .insert(key(&object));
            (
                Some(object)
                    .filter(|object| stored_version(&key(object)) != object.resource_version()),
                Vec::new(),
            )
        }
        Event::InitDone => {
            let present = relisted.remove(&kind.kind).unwrap_or_default();
            (
                None,
                live.objects(kind)
                    .iter()
                    .map(|object| Key::of(object))
                    .filter(|key| !present.contains(key))
                    .collect(),
            )
        }
        Event::Apply(object) => {
            // The echo of a write of ours is no newer than the reply to it.
            let number = |version: Option<String>| version?.parse::<u64>().ok();
            let is_echo = number(stored_version(&key(&object)))
                .zip(number(object.resource_version()))
                .is_some_and(|(stored, new)| new <= stored);
            (Some(object).filter(|_| !is_echo), Vec::new())
        }
        Event::Delete(object) => (None, vec![key(&object)]),
    };
    if let Some(object) = changed {
        live.keep(kind, &serde_json::to_string(&object)?)?;
        syncer.notice(&key(&object));
    }
    for key in gone {
        live.forget(&key);
        syncer.notice(&key);
    }
    Ok(())
}
