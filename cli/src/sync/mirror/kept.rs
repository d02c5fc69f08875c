//! What is kept of one object.

use std::borrow::Cow;
use std::sync::Arc;

use anyhow::Result;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::Time;
use k8s_openapi::jiff::Timestamp;
use kube::runtime::reflector::Lookup;
use label_consistency::{Object, Settings, unstable};
use serde::Deserialize;

use crate::live::discovery::Served;
use crate::selection;

#[derive(Clone)]
pub struct Kept {
    /// Empty for a cluster-scoped object.
    pub namespace: String,
    pub name: String,
    pub resource_version: String,
    pub created: Timestamp,
    /// Whether it still names this program among its field managers.
    pub is_claimed: bool,
    /// The fields that are read. Text takes a third of the memory of a parsed object.
    essentials: Arc<str>,
}

#[derive(Deserialize)]
struct Manager {
    manager: Option<String>,
}

impl Kept {
    /// From what the API server sent.
    pub fn read(settings: &Settings, kind: &Served, json: &str) -> Result<Self> {
        let object = kind.object(json)?;
        let metadata = |field| object.field(&["metadata", field]).map(|raw| raw.get());
        let managers: Vec<Manager> =
            serde_json::from_str(metadata("managedFields").unwrap_or("[]"))?;
        let is_ours = |entry: &Manager| entry.manager.as_deref() == Some(unstable::FIELD_MANAGER);
        Ok(Self {
            resource_version: serde_json::from_str(metadata("resourceVersion").unwrap_or("\"\""))?,
            created: metadata("creationTimestamp")
                .and_then(|json| serde_json::from_str(json).ok())
                .map_or(Timestamp::MAX, |Time(time)| time),
            is_claimed: managers.iter().any(is_ours),
            essentials: essentials(settings, &object),
            namespace: object.namespace,
            name: object.name,
        })
    }

    /// As if this had been written.
    pub fn pretending(&self, settings: &Settings, object: &Object) -> Self {
        Self {
            essentials: essentials(settings, object),
            ..self.clone()
        }
    }

    pub fn object(&self) -> Object<'_> {
        // It was made from an object, so it is one.
        Object::from_json(&self.essentials).unwrap_or_default()
    }

    pub fn shared(&self) -> Arc<Object<'static>> {
        Arc::new(self.object().into_owned())
    }

    pub fn reads_like(&self, other: &Self) -> bool {
        self.essentials == other.essentials
    }

    /// A watch can lag behind the reply to a request. Versions that are no numbers have no order.
    pub fn is_older_than(&self, other: &Self) -> bool {
        let number = |kept: &Self| kept.resource_version.parse::<u64>().ok();
        number(self)
            .zip(number(other))
            .is_some_and(|(own, others)| own < others)
    }
}

fn essentials(settings: &Settings, object: &Object) -> Arc<str> {
    let also: &[&[&str]] = if selection::selects_pods(object.group(), &object.kind) {
        &selection::FIELDS
    } else {
        &[]
    };
    unstable::essentials(settings, object, also).into()
}

/// Each kind has a store of its own, so namespace and name are the whole key.
impl Lookup for Kept {
    type DynamicType = ();

    fn kind((): &()) -> Cow<'_, str> {
        Cow::default()
    }

    fn group((): &()) -> Cow<'_, str> {
        Cow::default()
    }

    fn version((): &()) -> Cow<'_, str> {
        Cow::default()
    }

    fn plural((): &()) -> Cow<'_, str> {
        Cow::default()
    }

    fn name(&self) -> Option<Cow<'_, str>> {
        Some(Cow::Borrowed(&self.name))
    }

    fn namespace(&self) -> Option<Cow<'_, str>> {
        Some(Cow::Borrowed(&self.namespace))
    }

    fn resource_version(&self) -> Option<Cow<'_, str>> {
        None
    }

    fn uid(&self) -> Option<Cow<'_, str>> {
        None
    }
}
