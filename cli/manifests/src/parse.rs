//! From the text of one file to its objects.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use label_consistency::Object;
use serde::de::{DeserializeOwned, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use serde_json::{Map, Value};
use serde_saphyr::{DuplicateKeyPolicy, Spanned};

const MAX_DEPTH: usize = 100;
/// How many nodes and bytes the aliases of one file may repeat.
const MAX_ALIASED_NODES: usize = 1_000_000;
const MAX_ALIASED_BYTES: usize = 256 << 20;

pub struct Manifest {
    pub object: Object<'static>,
    pub file: Arc<str>,
    pub line: u64,
}

/// The JSON of a document or of a list's item, and its line.
type Located<'a> = (Cow<'a, str>, u64);

/// A document, and its `items` if it is a list.
type Document<'a> = (Located<'a>, Option<Vec<Located<'a>>>);

/// The objects in `text`, and why each other document is none.
pub fn parse(file: &str, text: &str) -> Result<(Vec<Manifest>, Vec<String>)> {
    // JSON is YAML too, but its own parser is many times faster.
    let documents = match json_documents(text) {
        Ok(documents) => documents,
        Err(error) if file.ends_with(".json") => bail!("{file}:{}: {error}", error.line()),
        Err(_) => yaml_documents(file, text)?,
    };
    let (file, mut manifests, mut others) = (Arc::<str>::from(file), Vec::new(), Vec::new());
    for (document, items) in documents {
        // The items of a `DeploymentList` may leave their kind to it.
        let list = items
            .as_ref()
            .and_then(|_| Object::from_json(&document.0).ok())
            .map(|list| (list.api_version, list.kind));
        for (json, line) in items.unwrap_or_else(|| vec![document]) {
            if !json.starts_with('{') {
                others.push(format!(
                    "{file}:{line}: expected a Kubernetes object, which is a map"
                ));
                continue;
            }
            let mut object = Object::from_json(&json).map_err(|problem| {
                anyhow!(
                    "{file}:{line}: {problem}{}",
                    unquoted_label(&json).unwrap_or_default()
                )
            })?;
            if let Some((api_version, kind)) = list.as_ref().filter(|_| object.kind.is_empty()) {
                (object.api_version, object.kind) =
                    (api_version.clone(), kind.trim_end_matches("List").into());
            }
            match missing_field(&object) {
                Some(field) => others.push(format!(
                    "{file}:{line}: no Kubernetes object: it has no `{field}`"
                )),
                None => manifests.push(Manifest {
                    object: label_consistency::unstable::into_subject(object),
                    file: file.clone(),
                    line,
                }),
            }
        }
    }
    Ok((manifests, others))
}

/// The non-empty documents of `text`. A key that is given twice is an error.
pub fn values(file: &str, text: &str) -> Result<Vec<Value>> {
    Ok(yaml::<Value>(file, text, DuplicateKeyPolicy::Error)?
        .into_iter()
        .filter(|value| !value.is_null())
        .collect())
}

/// The line is the object's first, so this says where in it to look.
fn unquoted_label(json: &str) -> Option<String> {
    let object: Value = serde_json::from_str(json).ok()?;
    let (key, _) = object["metadata"]["labels"]
        .as_object()?
        .iter()
        .find(|(_, value)| !value.is_string() && !value.is_null())?;
    Some(format!(
        ", as for `{}` in the object that starts here",
        key.escape_debug()
    ))
}

fn missing_field(object: &Object) -> Option<&'static str> {
    let is_unnamed =
        object.name.is_empty() && object.field(&["metadata", "generateName"]).is_none();
    [
        ("kind", object.kind.is_empty()),
        ("apiVersion", object.api_version.is_empty()),
        ("metadata.name", is_unnamed),
    ]
    .into_iter()
    .find_map(|(field, is_missing)| is_missing.then_some(field))
}

fn json_documents(text: &str) -> serde_json::Result<Vec<Document<'_>>> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct List<'a> {
        api_version: Option<Value>,
        kind: Option<Value>,
        #[serde(borrow)]
        items: Option<Vec<&'a RawValue>>,
    }
    let (mut counted, mut line) = (0, 1);
    let mut locate = |json: &str| {
        let offset = json.as_ptr().addr() - text.as_ptr().addr();
        line += text.as_bytes()[counted..offset]
            .iter()
            .filter(|byte| **byte == b'\n')
            .count() as u64;
        counted = offset;
        line
    };
    let mut documents = Vec::new();
    for raw in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
        let json = raw?.get();
        let line = locate(json);
        documents.push(match serde_json::from_str(json) {
            Ok(List {
                api_version,
                kind,
                items: Some(items),
            }) if json.starts_with('{') => {
                let head = serde_json::json!({"apiVersion": api_version, "kind": kind}).to_string();
                (
                    (head.into(), line),
                    Some(
                        items
                            .iter()
                            .map(|item| (item.get().into(), locate(item.get())))
                            .collect(),
                    ),
                )
            }
            _ => ((json.into(), line), None),
        });
    }
    Ok(documents)
}

fn yaml_documents(file: &str, text: &str) -> Result<Vec<Document<'static>>> {
    // Like kubectl, since charts often repeat a label.
    let documents = yaml::<Spanned<YamlDocument>>(file, text, DuplicateKeyPolicy::LastWins)?;
    let documents = documents
        .into_iter()
        .filter(|document| document.value.json != "null");
    Ok(documents
        .map(
            |Spanned {
                 value, referenced, ..
             }| ((value.json.into(), referenced.line()), value.items),
        )
        .collect())
}

fn yaml<T: DeserializeOwned>(
    file: &str,
    text: &str,
    duplicate_keys: DuplicateKeyPolicy,
) -> Result<Vec<T>> {
    let options = serde_saphyr::options! {
        duplicate_keys: duplicate_keys,
        with_snippet: false,
        alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: MAX_ALIASED_NODES },
        // What the file spells out is bounded by its size.
        budget: serde_saphyr::budget! {
            max_depth: MAX_DEPTH,
            max_total_scalar_bytes: text.len() * 2 + MAX_ALIASED_BYTES,
            max_events: usize::MAX,
            max_nodes: usize::MAX,
            max_documents: usize::MAX,
            max_aliases: MAX_ALIASED_NODES,
            max_anchors: MAX_ALIASED_NODES,
            max_merge_keys: MAX_ALIASED_NODES,
            enforce_alias_anchor_ratio: false,
        },
    };
    serde_saphyr::from_multiple_with_options(text, options).map_err(|error| {
        let line = error
            .location()
            .map(|location| format!(":{}", location.line()))
            .unwrap_or_default();
        anyhow!(
            "{file}{line}: {}",
            error.render_with_formatter(&serde_saphyr::UserMessageFormatter)
        )
    })
}

/// Turns a list's items into JSON one at a time. As one tree, a dump would take ten times its size.
struct YamlDocument {
    json: String,
    items: Option<Vec<Located<'static>>>,
}

#[derive(Deserialize)]
#[serde(from = "Spanned<Value>")]
struct YamlItem(Located<'static>);

impl From<Spanned<Value>> for YamlItem {
    fn from(item: Spanned<Value>) -> Self {
        Self((item.value.to_string().into(), item.referenced.line()))
    }
}

impl<'de> Deserialize<'de> for YamlDocument {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(DocumentVisitor)
    }
}

struct DocumentVisitor;

impl<'de> Visitor<'de> for DocumentVisitor {
    type Value = YamlDocument;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a Kubernetes object")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(YamlDocument {
            json: "null".into(),
            items: None,
        })
    }

    // The default error would quote the text, which may be a secret.
    fn visit_str<E>(self, _: &str) -> Result<Self::Value, E> {
        Ok(YamlDocument {
            json: r#""""#.into(),
            items: None,
        })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, seq: A) -> Result<Self::Value, A::Error> {
        IgnoredAny.visit_seq(seq).map(|_| YamlDocument {
            json: "[]".into(),
            items: None,
        })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let (mut fields, mut items) = (Map::new(), None);
        while let Some(key) = map.next_key::<String>()? {
            if key == "items" {
                items = Some(
                    map.next_value::<Option<Vec<YamlItem>>>()?
                        .into_iter()
                        .flatten()
                        .map(|item| item.0)
                        .collect(),
                );
            } else {
                fields.insert(key, map.next_value()?);
            }
        }
        Ok(YamlDocument {
            json: Value::Object(fields).to_string(),
            items,
        })
    }
}
