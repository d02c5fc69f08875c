//! The cluster as the Kubewarden host shows it.

use std::sync::Arc;

use kubewarden_policy_sdk::error::Error;
use kubewarden_policy_sdk::host_capabilities::kubernetes::{
    GetResourceRequest, ListResourcesByNamespaceRequest, get_resource,
};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::host_error::classify;
use super::sieve::Sieve;
use crate::json;
use crate::kubernetes::cluster::{Cluster, LookupError, Query};
use crate::kubernetes::document::Document;
use crate::kubernetes::object::{Object, Shared};

pub struct Host;

/// An object that outlives the reply that it came in.
#[derive(Clone)]
struct Owned(Object<'static>);

#[derive(Deserialize)]
struct List<'a> {
    #[serde(borrow)]
    items: Vec<&'a RawValue>,
}

impl Cluster for Host {
    fn get(&self, query: &Query, name: &str) -> Result<Shared, LookupError> {
        let request = GetResourceRequest {
            api_version: query.api_version.into(),
            kind: query.kind.into(),
            name: name.into(),
            namespace: Some(query.namespace.to_owned()).filter(|namespace| !namespace.is_empty()),
            disable_cache: query.fresh,
            field_masks: Some(query.field_masks.iter().cloned().collect()),
        };
        match get_resource::<Owned>(&request) {
            Ok(reply) if reply.0.name == name => Ok(reply.share(query)),
            Err(Error::HostCall { source, .. }) => Err(classify(&source.to_string())),
            // It would pass for an owner that has dropped all its labels.
            Ok(_) | Err(_) => Err(unreadable()),
        }
    }

    /// The SDK lists only kinds that are known at compile time, so this calls the host itself.
    fn list(&self, query: &Query) -> Result<Vec<Shared>, LookupError> {
        let request = ListResourcesByNamespaceRequest {
            api_version: query.api_version.into(),
            kind: query.kind.into(),
            namespace: query.namespace.into(),
            label_selector: None,
            field_selector: None,
            field_masks: Some(query.field_masks.iter().cloned().collect()),
        };
        let payload = serde_json::to_vec(&request).unwrap_or_default();
        let reply = wapc_guest::host_call(
            "kubewarden",
            "kubernetes",
            "list_resources_by_namespace",
            &payload,
        )
        .map_err(|error| classify(&error.to_string()))?;
        let reply = str::from_utf8(&reply).map_err(|_| unreadable())?;
        let List { items } = serde_json::from_str(reply).map_err(|_| unreadable())?;
        // Among thousands of items, parsing them all would cost more than the list itself.
        let sieve = Sieve::for_any_of(query.mentioning);
        let parse = |item| Some(json::parse::<Owned>(item)?.share(query));
        let wanted = items.into_iter().filter(|item| sieve.passes(item));
        wanted
            .map(|item| parse(item).ok_or_else(unreadable))
            .collect()
    }
}

impl<'de> Deserialize<'de> for Owned {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let object = Object::new(Document::deserialize(deserializer)?).map_err(D::Error::custom)?;
        Ok(Self(object.into_owned()))
    }
}

impl Owned {
    /// A list's items may lack their kind, which also says what has to be dropped of a Secret.
    fn share(self, query: &Query) -> Shared {
        let Self(mut object) = self;
        query.api_version.clone_into(&mut object.api_version);
        query.kind.clone_into(&mut object.kind);
        object.drop_secret_data();
        Arc::new(object)
    }
}

fn unreadable() -> LookupError {
    LookupError::Other("the host's reply is not what was asked for".into())
}
