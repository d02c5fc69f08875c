//! The Kubernetes Event on an object that is skipped or given up on.

use std::num::NonZeroU32;
use std::time::Duration;

use k8s_openapi::api::core::v1::ObjectReference;
use k8s_openapi::api::events::v1::Event;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{MicroTime, ObjectMeta};
use k8s_openapi::jiff::Timestamp;
use kube::api::PostParams;
use kube::{Api, Client};
use label_consistency::{Object, unstable};
use sha2::{Digest, Sha256};
use tokio::sync::mpsc;
use tokio::task::JoinSet;

use crate::live::api;
use crate::terminal;

/// The API server refuses a longer one.
const MAX_NOTE_BYTES: usize = 1024;

/// Sends them in the background, so that they hold up no label.
pub struct Events {
    sender: mpsc::UnboundedSender<Event>,
    _task: JoinSet<()>,
}

impl Events {
    pub fn start(client: Client, qps: NonZeroU32) -> Self {
        let (sender, receiver) = mpsc::unbounded_channel();
        let mut task = JoinSet::new();
        task.spawn(send_all(
            client,
            receiver,
            Duration::from_secs(1) / qps.get(),
        ));
        Self {
            sender,
            _task: task,
        }
    }

    pub fn warn(&self, object: &Object, reason: &str, note: &str) {
        // The receiver goes only together with this.
        let _ = self.sender.send(event(object, reason, note));
    }
}

/// kube's `Recorder` names an Event by the time. This name is the same on every replica and after
/// every restart, so that the API server keeps only the first.
fn event(object: &Object, reason: &str, note: &str) -> Event {
    let digest = Sha256::digest([&object.uid, reason, note].join("\n"));
    let namespace = Some(object.namespace.clone()).filter(|name| !name.is_empty());
    Event {
        metadata: ObjectMeta {
            name: Some(format!("{}.{:.20x}", unstable::FIELD_MANAGER, digest)),
            namespace: namespace.clone().or(Some("default".into())),
            ..ObjectMeta::default()
        },
        regarding: Some(ObjectReference {
            api_version: Some(object.api_version.clone()),
            kind: Some(object.kind.clone()),
            name: Some(object.name.clone()),
            namespace,
            uid: Some(object.uid.clone()),
            ..ObjectReference::default()
        }),
        type_: Some("Warning".into()),
        action: Some("Relabel".into()),
        reason: Some(reason.into()),
        note: Some(note[..note.floor_char_boundary(MAX_NOTE_BYTES)].into()),
        event_time: Some(MicroTime(Timestamp::now())),
        reporting_controller: Some(unstable::FIELD_MANAGER.into()),
        reporting_instance: Some("sync".into()),
        ..Event::default()
    }
}

async fn send_all(client: Client, mut events: mpsc::UnboundedReceiver<Event>, interval: Duration) {
    let mut has_warned = false;
    while let Some(event) = events.recv().await {
        let namespace = event.metadata.namespace.as_deref().unwrap_or_default();
        let in_namespace: Api<Event> = Api::namespaced(client.clone(), namespace);
        if let Err(error) = api::timed(in_namespace.create(&PostParams::default(), &event)).await
            && api::status(&error) != Some(409)
            && !std::mem::replace(&mut has_warned, true)
        {
            terminal::warning(format_args!("cannot record an Event: {error}"));
        }
        tokio::time::sleep(interval).await;
    }
}
