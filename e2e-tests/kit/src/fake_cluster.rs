//! Answers lookups from a list of objects, with PolicyServer's errors, masks and stale cache.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use label_consistency::{Cluster, LookupError, Object, Query};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Clone, Debug, Default)]
pub struct FakeCluster {
    pub objects: Vec<Value>,
    /// Older copies, which a cached get and a list still see.
    pub cached: Vec<Value>,
    /// By `Kind` or `apiVersion/Kind`.
    pub faults: BTreeMap<String, Fault>,
    /// A fault for the lookup with this index alone.
    pub injected: Option<(usize, Fault)>,
}

#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "camelCase")]
pub enum Fault {
    NotGranted,
    NotServed,
    Forbidden,
    Unreachable,
    /// This text in place of the answer.
    Reply(String),
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Lookup {
    pub api_version: String,
    pub kind: String,
    pub namespace: Option<String>,
    pub field_masks: Vec<String>,
    /// `None` for a list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub disable_cache: Option<bool>,
    /// Only `null` is taken, since each selector would open a watch of its own.
    #[serde(default, skip_serializing)]
    pub label_selector: (),
    #[serde(default, skip_serializing)]
    pub field_selector: (),
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub error: LookupError,
    /// As the host words it.
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct Exchange {
    pub lookup: Lookup,
    pub reply: Result<String, Failure>,
}

pub const CALLBACK_FAILURE: &str = "Callback evaluation failure: ";

impl FakeCluster {
    pub fn of(objects: Vec<Value>) -> Self {
        Self {
            objects,
            ..Self::default()
        }
    }

    pub fn answer(&self, lookup: &Lookup, index: usize) -> Result<String, Failure> {
        let Lookup {
            api_version,
            kind,
            namespace,
            ..
        } = lookup;
        let resource = format!("{api_version}/{kind}");
        let fail = |error, text: String| {
            Err(Failure {
                error,
                text: format!("{CALLBACK_FAILURE}{text}"),
            })
        };
        let injected = self
            .injected
            .as_ref()
            .filter(|(at, _)| *at == index)
            .map(|(_, fault)| fault);
        match injected
            .or(self.faults.get(&resource))
            .or(self.faults.get(kind))
        {
            Some(Fault::Reply(text)) => return Ok(text.clone()),
            Some(Fault::NotGranted) => {
                let text = format!(
                    "Policy has not been granted access to Kubernetes {resource} resources. The violation has been reported."
                );
                return Err(Failure {
                    error: LookupError::NotGranted,
                    text,
                });
            }
            Some(Fault::NotServed) => {
                return fail(
                    LookupError::NotServed,
                    format!(
                        "error finding resource {api_version} / {kind}: ApiError: 404 page not found"
                    ),
                );
            }
            Some(Fault::Forbidden) => {
                return fail(
                    LookupError::Forbidden,
                    "ApiError: denied: Forbidden (Status { code: 403 })".into(),
                );
            }
            Some(Fault::Unreachable) => {
                let text = format!(
                    "error finding resource {api_version} / {kind}: ServiceError: client error (Connect)\n\nStack backtrace:\n   0: main"
                );
                return fail(LookupError::Unreachable, text);
            }
            None => {}
        }
        let cached = if lookup.disable_cache == Some(true) {
            &[][..]
        } else {
            &self.cached
        };
        let visible = cached
            .iter()
            .chain(&self.objects)
            .filter(|object| lookup.covers(object));
        let Some(name) = &lookup.name else {
            let by_name: BTreeMap<_, _> = visible
                .rev()
                .map(|object| (object["metadata"]["name"].as_str(), object))
                .collect();
            return Ok(
                json!({"items": by_name.values().rev().map(|object| lookup.masked(object)).collect::<Vec<_>>()})
                    .to_string(),
            );
        };
        match visible
            .into_iter()
            .find(|object| object["metadata"]["name"] == **name)
        {
            Some(object) => Ok(lookup.masked(object).to_string()),
            None => fail(
                LookupError::NotFound,
                format!(
                    "Cannot find {resource} named '{name}' inside of namespace '{namespace:?}'"
                ),
            ),
        }
    }

    fn native(&self, query: &Query, name: Option<&str>) -> Result<String, LookupError> {
        // The CLI reads whole objects, so a mask that hides a needed field shows as a difference.
        let lookup = Lookup {
            field_masks: Vec::new(),
            ..Lookup::of(query, name)
        };
        self.answer(&lookup, usize::MAX)
            .map_err(|failure| failure.error)
    }
}

impl Cluster for FakeCluster {
    fn get(&self, query: &Query, name: &str) -> Result<Arc<Object<'static>>, LookupError> {
        shared(&self.native(query, Some(name))?).and_then(|object| {
            if object.name == name {
                Ok(object)
            } else {
                Err(unreadable())
            }
        })
    }

    fn list(&self, query: &Query) -> Result<Vec<Arc<Object<'static>>>, LookupError> {
        let list: Value =
            serde_json::from_str(&self.native(query, None)?).map_err(|_| unreadable())?;
        list["items"]
            .as_array()
            .ok_or_else(unreadable)?
            .iter()
            .map(|item| shared(&item.to_string()))
            .collect()
    }
}

fn shared(json: &str) -> Result<Arc<Object<'static>>, LookupError> {
    Object::from_json(json)
        .map(|object| Arc::new(object.into_owned()))
        .map_err(|_| unreadable())
}

fn unreadable() -> LookupError {
    LookupError::Other("the host's reply is not what was asked for".into())
}

impl Lookup {
    pub fn of(query: &Query, name: Option<&str>) -> Self {
        Self {
            api_version: query.api_version.into(),
            kind: query.kind.into(),
            namespace: Some(query.namespace.into()),
            field_masks: query.field_masks.to_vec(),
            name: name.map(str::to_owned),
            disable_cache: name.map(|_| query.fresh),
            label_selector: (),
            field_selector: (),
        }
    }

    fn covers(&self, object: &Value) -> bool {
        let group = |api_version: &str| {
            api_version
                .split_once('/')
                .map(|(group, _)| group.to_owned())
        };
        object["kind"] == *self.kind
            && group(object["apiVersion"].as_str().unwrap_or_default()) == group(&self.api_version)
            && object["metadata"]["namespace"]
                .as_str()
                .is_none_or(|namespace| Some(namespace) == self.namespace.as_deref())
    }

    fn masked(&self, object: &Value) -> Value {
        let masks: Vec<Vec<&str>> = self
            .field_masks
            .iter()
            .map(|mask| mask.split('.').collect())
            .collect();
        let mut masked = prune(object, &masks.iter().map(Vec::as_slice).collect::<Vec<_>>());
        masked["apiVersion"] = self.api_version.as_str().into();
        masked["kind"] = self.kind.as_str().into();
        masked["metadata"] = object["metadata"].clone();
        masked
    }
}

/// As in the host, a path beats its own prefix, and a path goes through lists.
fn prune(value: &Value, masks: &[&[&str]]) -> Value {
    match value {
        _ if masks.iter().all(|mask| mask.is_empty()) => value.clone(),
        Value::Array(items) => items.iter().map(|item| prune(item, masks)).collect(),
        Value::Object(fields) => {
            let below = |name: &str| {
                masks
                    .iter()
                    .filter_map(|mask| mask.strip_prefix(&[name][..]).map(|_| &mask[1..]))
                    .collect::<Vec<_>>()
            };
            fields
                .iter()
                .filter(|(name, _)| !below(name).is_empty())
                .map(|(name, field)| (name.clone(), prune(field, &below(name))))
                .collect()
        }
        _ => value.clone(),
    }
}

/// Reads `get Deployment web`, `get fresh Deployment web` or `list Job`.
impl fmt::Display for Lookup {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.name {
            Some(name) => {
                write!(
                    f,
                    "get {}{} {name}",
                    if self.disable_cache == Some(true) {
                        "fresh "
                    } else {
                        ""
                    },
                    self.kind
                )
            }
            None => write!(f, "list {}", self.kind),
        }
    }
}
