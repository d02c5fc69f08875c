//! Watches the ClusterAdmissionPolicy that `--policy` names.

use std::pin::pin;

use futures::StreamExt;
use kube::api::{ApiResource, DynamicObject, GroupVersionKind};
use kube::runtime::watcher::watch_object;
use kube::{Api, Client};
use serde_json::{Value, json};
use tokio::sync::watch;

use crate::live::kubewarden::{GROUP, POLICY_KIND};
use crate::live::{api, watching};

#[derive(Clone, PartialEq, Eq)]
pub enum Sighting {
    Pending,
    /// It may have been edited or deleted since.
    Unreadable(String),
    /// `None` if it is absent.
    Read(Option<Value>),
}

pub fn follow(client: &Client, name: Option<&str>) -> watch::Receiver<Sighting> {
    let (sender, receiver) = watch::channel(Sighting::Pending);
    if let Some(name) = name {
        let kind = ApiResource::from_gvk(&GroupVersionKind::gvk(GROUP, "v1", POLICY_KIND));
        tokio::spawn(report(
            Api::all_with(client.clone(), &kind),
            name.to_owned(),
            sender,
        ));
    }
    receiver
}

async fn report(policies: Api<DynamicObject>, name: String, sender: watch::Sender<Sighting>) {
    let send = |sighting: Sighting| {
        sender.send_if_modified(|last| std::mem::replace(last, sighting.clone()) != sighting)
    };
    let mut backoff = watching::backoff();
    loop {
        // A new list after each error, since a watch that has resumed does not say so.
        let (mut versions, mut is_listed) = (pin!(watch_object(policies.clone(), &name)), false);
        while let Some(version) = versions.next().await {
            match version.map_err(watching::plain) {
                Ok(policy) => {
                    is_listed = true;
                    send(Sighting::Read(policy.as_ref().map(what_counts)));
                    continue;
                }
                Err(_) if is_listed => {}
                Err(error) if api::status(&error) == Some(404) => drop(send(Sighting::Read(None))),
                Err(error) => drop(send(Sighting::Unreadable(error.root_cause().to_string()))),
            }
            break;
        }
        watching::pause(&mut backoff).await;
    }
}

/// A change of its status or its labels is none.
fn what_counts(policy: &DynamicObject) -> Value {
    let metadata = json!({"name": policy.metadata.name, "deletionTimestamp": policy.metadata.deletion_timestamp});
    json!({"kind": POLICY_KIND, "metadata": metadata, "spec": policy.data["spec"]})
}
