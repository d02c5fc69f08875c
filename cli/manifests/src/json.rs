//! JSON files, cut into documents with nothing copied.

use serde::{Deserialize, Deserializer};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::document::{Document, is_list};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct List<'a> {
    api_version: Option<String>,
    kind: Option<String>,
    metadata: Option<Name>,
    #[serde(borrow, deserialize_with = "null_as_empty")]
    items: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
struct Name {
    name: Option<Value>,
}

fn null_as_empty<'de: 'a, 'a, D: Deserializer<'de>>(
    items: D,
) -> Result<Vec<&'a RawValue>, D::Error> {
    Option::deserialize(items).map(Option::unwrap_or_default)
}

pub fn documents(text: &str) -> serde_json::Result<Vec<Document<'_>>> {
    let (mut counted, mut line) = (0, 1);
    let mut locate = |raw: &RawValue| {
        let offset = raw.get().as_ptr().addr() - text.as_ptr().addr();
        line += text.as_bytes()[counted..offset]
            .iter()
            .filter(|byte| **byte == b'\n')
            .count() as u64;
        counted = offset;
        line
    };
    let mut documents = Vec::new();
    for raw in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
        let raw = raw?;
        documents.push(match as_list(raw) {
            Some(list) => Document::List {
                head: (
                    list.api_version.unwrap_or_default(),
                    list.kind.unwrap_or_default(),
                ),
                items: list
                    .items
                    .into_iter()
                    .map(|item| (item.get().into(), locate(item)))
                    .collect(),
            },
            None => Document::Single((raw.get().into(), locate(raw))),
        });
    }
    Ok(documents)
}

fn as_list(raw: &RawValue) -> Option<List<'_>> {
    let list: List = serde_json::from_str(raw.get()).ok()?;
    let has_name = list.metadata.as_ref().is_some_and(|it| it.name.is_some());
    (raw.get().starts_with('{') && is_list(list.kind.as_deref().unwrap_or_default(), has_name))
        .then_some(list)
}
