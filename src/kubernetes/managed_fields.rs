//! Who set a label, as `metadata.managedFields` tells. What admission writes has no manager.

use serde_json::value::RawValue;

use super::object::Object;
use crate::json;

/// One manager's fields of `metadata`.
pub struct Entry<'a> {
    pub manager: String,
    metadata: &'a RawValue,
}

pub fn entries<'a>(object: &'a Object) -> Vec<Entry<'a>> {
    let all: Vec<&RawValue> = object
        .field(&["metadata", "managedFields"])
        .and_then(json::parse)
        .unwrap_or_default();
    let entry = |raw| {
        let metadata = json::member(json::member(raw, "fieldsV1")?, "f:metadata")?;
        Some(Entry {
            manager: json::member(raw, "manager")
                .and_then(json::parse)
                .unwrap_or_default(),
            metadata,
        })
    };
    all.into_iter().filter_map(entry).collect()
}

impl Entry<'_> {
    pub fn owns_label(&self, key: &str) -> bool {
        self.owns("f:labels", key)
    }

    pub fn owns_annotation(&self, key: &str) -> bool {
        self.owns("f:annotations", key)
    }

    fn owns(&self, map: &str, key: &str) -> bool {
        json::member(self.metadata, map)
            .is_some_and(|keys| json::member(keys, &["f:", key].concat()).is_some())
    }
}
