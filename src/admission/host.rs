//! The cluster as the Kubewarden host shows it: JSON replies, and errors as text.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::cluster::{Cluster, LookupError, Query};
use crate::kubernetes::document::Document;
use crate::kubernetes::object::{Object, Shared};

/// Calls one operation of the host's `kubernetes` capability.
pub struct Host(pub fn(operation: &str, payload: &[u8]) -> Result<Vec<u8>, String>);

#[derive(Serialize)]
struct Lookup<'a> {
    api_version: &'a str,
    kind: &'a str,
    namespace: Option<&'a str>,
    field_masks: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    disable_cache: Option<bool>,
}

#[derive(Deserialize)]
struct List<'a> {
    #[serde(borrow)]
    items: Vec<Document<'a>>,
}

impl Host {
    /// `capability` is spelt in full because `kwctl annotate` looks for it in the module.
    fn call(&self, capability: &str, query: &Query, name: Option<&str>) -> Result<String, LookupError> {
        let Query { api_version, kind, field_masks, .. } = *query;
        let namespace = Some(query.namespace).filter(|namespace| !namespace.is_empty());
        let lookup =
            Lookup { api_version, kind, namespace, field_masks, name, disable_cache: name.map(|_| query.fresh) };
        let operation = std::hint::black_box(capability).trim_start_matches("kubernetes/");
        let reply =
            self.0(operation, &serde_json::to_vec(&lookup).unwrap_or_default()).map_err(|error| classify(&error))?;
        String::from_utf8(reply).map_err(|_| unreadable())
    }
}

impl Cluster for Host {
    fn get(&self, query: &Query, name: &str) -> Result<Shared, LookupError> {
        let reply = self.call("kubernetes/get_resource", query, Some(name))?;
        // Anything else would pass for an owner that has dropped all its labels.
        serde_json::from_str(&reply)
            .ok()
            .and_then(|document| shared(document, query))
            .filter(|object| object.name == name)
            .ok_or_else(unreadable)
    }

    fn list(&self, query: &Query) -> Result<Vec<Shared>, LookupError> {
        let reply = self.call("kubernetes/list_resources_by_namespace", query, None)?;
        let List { items } = serde_json::from_str(&reply).map_err(|_| unreadable())?;
        items.into_iter().map(|document| shared(document, query).ok_or_else(unreadable)).collect()
    }
}

fn shared(document: Document, query: &Query) -> Option<Shared> {
    let mut object = Object::new(document).ok()?;
    // A list's items may lack them.
    query.api_version.clone_into(&mut object.api_version);
    query.kind.clone_into(&mut object.kind);
    Some(Arc::new(object.into_owned()))
}

fn unreadable() -> LookupError {
    LookupError::Other("the host's reply is not what was asked for".into())
}

/// The host's errors are only text. Whatever is not known to mean absence is a failure.
fn classify(error: &str) -> LookupError {
    // Causes and a backtrace may follow.
    let line = error.lines().next().unwrap_or_default();
    let cause = line.trim_start_matches("Host error: ").trim_start_matches("Callback evaluation failure: ");
    let says = |words: &str| cause.contains(words);
    if cause.starts_with("Policy has not been granted access to") {
        if says("host capability") { LookupError::NoCapability } else { LookupError::NotGranted }
    } else if cause.starts_with("Cannot find resource ")
        || (cause.starts_with("error finding resource ") && (says("404 page not found") || says("code: 404")))
    {
        LookupError::NotServed
    } else if (cause.starts_with("Cannot find ") && says(" named '")) || says("no namespace was provided") {
        LookupError::NotFound
    } else if says("code: 403") || says("is forbidden") {
        LookupError::Forbidden
    } else if says("ServiceError") || says("HyperError") || says("kube::Client was not initialized") {
        LookupError::Unreachable
    } else {
        LookupError::Other(cause.split(" (Status {").next().unwrap_or_default().into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors() {
        for (text, expected) in [
            (
                "Policy has not been granted access to the 'kubernetes/get_resource' host capability.",
                LookupError::NoCapability,
            ),
            ("Policy has not been granted access to Kubernetes apps/v1/Deployment resources.", LookupError::NotGranted),
            ("Cannot find apps/v1/Deployment named 'web' inside of namespace 'None'", LookupError::NotFound),
            ("Resource apps/v1/Deployment is namespaced, but no namespace was provided", LookupError::NotFound),
            ("Cannot find resource apps/v1/Widget", LookupError::NotServed),
            (
                "error finding resource a.io/v1 / W: ApiError: 404 page not found\n: Failed to parse",
                LookupError::NotServed,
            ),
            (
                "error finding resource a.io/v1 / W: ServiceError: client error (Connect)\n\nStack",
                LookupError::Unreachable,
            ),
            ("kube::Client was not initialized properly", LookupError::Unreachable),
            ("ApiError: no: Forbidden (Status { code: 403 })", LookupError::Forbidden),
            ("ApiError: slow down (Status { code: 429 })\nCaused by", LookupError::Other("ApiError: slow down".into())),
        ] {
            assert_eq!(classify(&format!("Host error: Callback evaluation failure: {text}")), expected, "{text}");
        }
    }
}
