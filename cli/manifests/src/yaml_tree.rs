//! From a YAML document to JSON.

use std::fmt;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};
use serde_saphyr::Spanned;

use crate::document::{Document, Located, is_list};

/// A document. Its `items` become text one at a time: as one tree, a dump would take ten times its size.
pub struct Root(Tree);

struct Nested(Tree);

struct Items(Tree);

#[derive(Default)]
struct Tree {
    value: Value,
    /// Only where the [`Place`] is not `Nested`.
    items: Option<Vec<Located<'static>>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Root,
    Items,
    Nested,
}

impl Root {
    /// `None` for an empty one.
    pub fn into_document(self, line: u64) -> Option<Document<'static>> {
        let Tree { mut value, items } = self.0;
        let text = |field: &str| value[field].as_str().unwrap_or_default().to_owned();
        let head = (text("apiVersion"), text("kind"));
        let has_name = !value["metadata"]["name"].is_null();
        if value.get("items").is_some_and(Value::is_null) && is_list(&head.1, has_name) {
            return Some(Document::List {
                head,
                items: items.unwrap_or_default(),
            });
        }
        if let Some(items) = items {
            value["items"] = items
                .iter()
                .filter_map(|(json, _)| json.parse::<Value>().ok())
                .collect();
        }
        (!value.is_null()).then(|| Document::Single((value.to_string().into(), line)))
    }
}

impl<'de> Deserialize<'de> for Root {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Place::Root).map(Self)
    }
}

impl<'de> Deserialize<'de> for Items {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Place::Items).map(Self)
    }
}

impl<'de> Deserialize<'de> for Nested {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Place::Nested).map(Self)
    }
}

fn plain<E>(value: impl Into<Value>) -> Result<Tree, E> {
    Ok(Tree {
        value: value.into(),
        items: None,
    })
}

impl<'de> Visitor<'de> for Place {
    type Value = Tree;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a value that JSON can hold")
    }

    fn visit_unit<E>(self) -> Result<Tree, E> {
        plain(())
    }

    fn visit_bool<E>(self, value: bool) -> Result<Tree, E> {
        plain(value)
    }

    fn visit_i64<E>(self, value: i64) -> Result<Tree, E> {
        plain(value)
    }

    fn visit_u64<E>(self, value: u64) -> Result<Tree, E> {
        plain(value)
    }

    // kubectl too takes an integer beyond 64 bits for a float.
    fn visit_i128<E>(self, value: i128) -> Result<Tree, E> {
        plain(value as f64)
    }

    fn visit_u128<E>(self, value: u128) -> Result<Tree, E> {
        plain(value as f64)
    }

    fn visit_f64<E>(self, value: f64) -> Result<Tree, E> {
        plain(value)
    }

    fn visit_str<E>(self, value: &str) -> Result<Tree, E> {
        plain(value)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Tree, A::Error> {
        if self == Self::Items {
            let mut items = Vec::new();
            while let Some(item) = seq.next_element::<Spanned<Nested>>()? {
                items.push((
                    item.value.0.value.to_string().into(),
                    item.referenced.line(),
                ));
            }
            return Ok(Tree {
                value: Value::Null,
                items: Some(items),
            });
        }
        let mut values = Vec::new();
        while let Some(Nested(item)) = seq.next_element()? {
            values.push(item.value);
        }
        plain(values)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Tree, A::Error> {
        let (mut fields, mut items) = (Map::new(), None);
        while let Some(key) = map.next_key::<String>()? {
            // Only the last would count, and the object before it would be lost.
            if self == Self::Root && key == "kind" && fields.contains_key("kind") {
                return Err(A::Error::custom(
                    "`kind` is given twice; put `---` between two objects",
                ));
            }
            if self == Self::Root && key == "items" {
                let Items(tree) = map.next_value()?;
                items = tree.items;
                fields.insert(key, tree.value);
            } else if key == "<<" {
                merge(&mut fields, map.next_value::<Nested>()?.0.value);
            } else {
                fields.insert(key, map.next_value::<Nested>()?.0.value);
            }
        }
        Ok(Tree {
            value: fields.into(),
            items,
        })
    }
}

/// kubectl lets `<<` overwrite the keys before it, though YAML says otherwise.
fn merge(fields: &mut Map<String, Value>, merged: Value) {
    match merged {
        Value::Object(more) => fields.extend(more),
        Value::Array(maps) => maps.into_iter().rev().for_each(|map| merge(fields, map)),
        _ => {}
    }
}
