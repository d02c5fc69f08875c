//! The patches: metadata only, and on one resourceVersion.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use label_consistency::unstable::FIELD_MANAGER;
use label_consistency::{ApiKind, Changes};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::mirror::Mirror;
use super::mirror::kept::Kept;
use super::mirror::reflection::Reflection;
use super::pace::Turn;
use crate::live::discovery::Served;
use crate::live::{api, storage};

pub const MAX_CONFLICTS: usize = 8;
/// An upgrade of a CRD can change the version that it is stored in.
const STORAGE_VERSION_LIFETIME: Duration = Duration::from_secs(60);

/// Each kind as it is stored, and when that was asked.
#[derive(Default)]
pub struct StorageVersions(RefCell<BTreeMap<ApiKind, (Rc<Served>, Instant)>>);

/// Writes one object.
pub struct Writer<'a> {
    mirror: &'a Mirror,
    reflection: &'a Reflection,
    stored_as: Rc<Served>,
    object: &'a Kept,
}

/// The object as the API server has it now.
pub struct Stored {
    json: String,
    metadata: Metadata,
}

#[derive(Deserialize)]
struct Reply {
    metadata: Metadata,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Metadata {
    resource_version: String,
    labels: Map<String, Value>,
    annotations: Map<String, Value>,
    managed_fields: Vec<Value>,
}

impl StorageVersions {
    async fn of(&self, mirror: &Mirror, kind: &Served) -> Result<Rc<Served>> {
        let known = self.0.borrow().get(&kind.kind).cloned();
        if let Some((stored_as, _)) =
            known.filter(|(_, at)| at.elapsed() < STORAGE_VERSION_LIFETIME)
        {
            return Ok(stored_as);
        }
        let stored_as = Rc::new(storage::preferring_it(&mirror.api, kind).await?);
        self.0
            .borrow_mut()
            .insert(kind.kind.clone(), (stored_as.clone(), Instant::now()));
        Ok(stored_as)
    }
}

impl<'a> Writer<'a> {
    pub async fn new(
        mirror: &'a Mirror,
        reflection: &'a Reflection,
        versions: &StorageVersions,
        object: &'a Kept,
    ) -> Result<Self> {
        Ok(Self {
            mirror,
            reflection,
            stored_as: versions.of(mirror, &reflection.kind).await?,
            object,
        })
    }

    /// Fails with a conflict if the object is no longer as it was read.
    pub async fn write(&self, changes: &Changes) -> Result<Stored> {
        let mut metadata = json!({"resourceVersion": self.object.resource_version});
        for (field, edits) in [
            ("labels", &changes.labels),
            ("annotations", &changes.annotations),
        ] {
            if !edits.is_empty() {
                metadata[field] = json!(edits);
            }
        }
        self.patch(metadata).await
    }

    pub async fn read(&self) -> Result<Stored> {
        let Kept {
            namespace, name, ..
        } = self.object;
        Stored::new(
            self.mirror
                .api
                .get(&self.stored_as, namespace, name)
                .await?,
        )
    }

    /// Takes this program out of `managedFields`. While it owns a label, someone else's server-side
    /// apply of that label is refused.
    pub async fn disown(&self, mut stored: Stored, turn: &Turn) -> Result<()> {
        for attempt in 0.. {
            let Some(others) = stored.other_managers() else {
                break;
            };
            ensure!(
                attempt < MAX_CONFLICTS,
                "the labels are written, but the field manager entry could not be removed; run sync again"
            );
            // Should this fail, the mirror has to know what is left to do.
            self.show_mirror(&stored)?;
            turn.second().await;
            let version = &stored.metadata.resource_version;
            stored = match self
                .patch(json!({"resourceVersion": version, "managedFields": others}))
                .await
            {
                Err(error) if api::status(&error) == Some(409) => self.read().await?,
                result => result?,
            };
        }
        if !self.show_mirror(&stored)? {
            self.mirror.reread(self.reflection, self.object).await?;
        }
        Ok(())
    }

    /// `false` if the mirror holds the kind in another version.
    fn show_mirror(&self, stored: &Stored) -> Result<bool> {
        let is_same_version = *self.stored_as == *self.reflection.kind;
        if is_same_version {
            self.mirror.accept(self.reflection, &stored.json)?;
        }
        Ok(is_same_version)
    }

    async fn patch(&self, metadata: Value) -> Result<Stored> {
        let (
            Kept {
                namespace, name, ..
            },
            patch,
        ) = (self.object, json!({"metadata": metadata}));
        Stored::new(
            self.mirror
                .api
                .patch(&self.stored_as, namespace, name, &patch)
                .await?,
        )
    }
}

impl Stored {
    fn new(json: String) -> Result<Self> {
        let Reply { metadata } = serde_json::from_str(&json)?;
        Ok(Self { json, metadata })
    }

    /// Whether admission has let any of the changes through.
    pub fn shows_any(&self, changes: &Changes) -> bool {
        let Metadata {
            labels,
            annotations,
            ..
        } = &self.metadata;
        [
            (&changes.labels, labels),
            (&changes.annotations, annotations),
        ]
        .into_iter()
        .any(|(edits, now)| {
            edits
                .iter()
                .any(|(key, value)| now.get(key).and_then(Value::as_str) == value.as_deref())
        })
    }

    /// `None` if this program is not among the managers.
    fn other_managers(&self) -> Option<Vec<Value>> {
        let all = &self.metadata.managed_fields;
        let mut others = all.clone();
        others.retain(|entry| entry["manager"] != FIELD_MANAGER);
        if others.len() == all.len() {
            return None;
        }
        // An empty list would mean "leave as is".
        if others.is_empty() {
            others.push(json!({}));
        }
        Some(others)
    }
}
