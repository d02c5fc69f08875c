//! An object as it was sent, split into its fields in one pass over the text.

use std::borrow::Cow;
use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::json::{Members, Text};

#[derive(Clone, Debug, Default)]
pub struct Document<'a> {
    pub metadata: Members<'a>,
    /// Every top-level field but `metadata`.
    pub body: Members<'a>,
}

impl Document<'_> {
    /// About how long its JSON is.
    pub fn json_len(&self) -> usize {
        self.metadata
            .0
            .iter()
            .chain(&self.body.0)
            .map(|(key, value)| key.len() + value.get().len() + 4)
            .sum()
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Document<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct DocumentVisitor;
        impl<'de> Visitor<'de> for DocumentVisitor {
            type Value = Document<'de>;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a Kubernetes object")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                let mut document = Document::default();
                while let Some(Text(key)) = map.next_key()? {
                    if key == "metadata" {
                        document.metadata =
                            map.next_value::<Option<Members>>()?.unwrap_or_default();
                    } else {
                        document
                            .body
                            .0
                            .push((key, Cow::Borrowed(map.next_value()?)));
                    }
                }
                Ok(document)
            }
        }
        deserializer.deserialize_map(DocumentVisitor)
    }
}

impl Serialize for Document<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("metadata", &self.metadata)?;
        for (key, value) in &self.body.0 {
            map.serialize_entry(key, value)?;
        }
        map.end()
    }
}
