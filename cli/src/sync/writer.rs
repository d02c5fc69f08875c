//! The patches: metadata only, on one resourceVersion, at a limited rate.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use label_consistency::unstable::FIELD_MANAGER;
use label_consistency::{Changes, Object};
use label_consistency_manifests::Key;
use serde_json::{Value, json};

use crate::live::api;
use crate::live::cache::Live;
use crate::live::discovery::Served;

pub const MAX_CONFLICTS: usize = 8;

/// The same change is written at most this often in `QUIET_PERIOD`.
const MAX_REPEATS: usize = 3;
const QUIET_PERIOD: Duration = Duration::from_secs(3600);

pub struct Writer<'a> {
    live: &'a Live,
    interval: Duration,
    next_slot: Instant,
    /// Each object's last change, how often it was written, and since when.
    written: HashMap<Key, (Changes, usize, Instant)>,
}

impl<'a> Writer<'a> {
    pub fn new(live: &'a Live, qps: NonZeroU32) -> Self {
        Self {
            live,
            interval: Duration::from_secs(1) / qps.get(),
            next_slot: Instant::now(),
            written: HashMap::new(),
        }
    }

    /// Fails with a conflict if the object is no longer as it was read.
    pub fn write(&mut self, kind: &Served, object: &Object, changes: &Changes) -> Result<()> {
        let key = Key::of(object);
        let earlier = self
            .written
            .get(&key)
            .filter(|(last, _, since)| last == changes && since.elapsed() < QUIET_PERIOD);
        let (repeats, since) = earlier.map_or((0, Instant::now()), |(_, repeats, since)| {
            (*repeats, *since)
        });
        // An operator that strips the labels, and reacts to every write, would make this a loop.
        ensure!(
            repeats < MAX_REPEATS,
            "something keeps undoing this change, so it is left alone; only the admission policy, with the same settings, can make it stay"
        );

        let mut metadata = json!({"resourceVersion": resource_version(object)});
        for (field, edits) in [
            ("labels", &changes.labels),
            ("annotations", &changes.annotations),
        ]
        .into_iter()
        .filter(|(_, edits)| !edits.is_empty())
        {
            metadata[field] = json!(edits);
        }
        let stored = self.patch(kind, &key, metadata)?;
        self.written
            .insert(key.clone(), (changes.clone(), repeats + 1, since));
        self.disown(kind, &key, stored)
    }

    /// Takes this program out of `managedFields`. While it owns a label, someone else's server-side
    /// apply of that label is refused.
    pub fn disown(&mut self, kind: &Served, key: &Key, mut stored: String) -> Result<()> {
        for attempt in 1.. {
            self.live.keep(kind, &stored)?;
            if !self.live.is_claimed(key) {
                break;
            }
            let metadata = serde_json::from_str::<Value>(&stored)?["metadata"].take();
            let mut others: Vec<&Value> = metadata["managedFields"]
                .as_array()
                .into_iter()
                .flatten()
                .filter(|entry| entry["manager"] != FIELD_MANAGER)
                .collect();
            // An empty list would mean "leave as is".
            let reset = json!({});
            if others.is_empty() {
                others.push(&reset);
            }
            stored = match self.patch(
                kind,
                key,
                json!({"resourceVersion": metadata["resourceVersion"], "managedFields": others}),
            ) {
                Err(error) if api::status(&error) == Some(409) => {
                    self.live.api.get(kind, &key.namespace, &key.name)?
                }
                result => result?,
            };
            ensure!(
                attempt <= MAX_CONFLICTS,
                "the labels are written, but the field manager entry could not be removed; run sync again"
            );
        }
        Ok(())
    }

    pub fn forget(&mut self, key: &Key) {
        self.written.remove(key);
    }

    fn patch(&mut self, kind: &Served, key: &Key, metadata: Value) -> Result<String> {
        std::thread::sleep(self.next_slot.saturating_duration_since(Instant::now()));
        self.next_slot = Instant::now() + self.interval;
        self.live.api.patch(
            kind,
            &key.namespace,
            &key.name,
            &json!({"metadata": metadata}),
        )
    }
}

pub fn resource_version(object: &Object) -> String {
    object
        .field(&["metadata", "resourceVersion"])
        .and_then(|raw| serde_json::from_str(raw.get()).ok())
        .unwrap_or_default()
}
