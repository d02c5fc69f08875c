//! The module's code, compiled for this machine: from a payload to its response.

use std::cell::RefCell;
use std::sync::Arc;

use anyhow::Result;
use label_consistency::{Cluster, LookupError, Object, Query, unstable};
use serde_json::Value;

use crate::fake_cluster::{FakeCluster, Lookup};
use crate::outcome::Outcome;
use crate::request;

struct Recording<'a> {
    cluster: &'a FakeCluster,
    lookups: RefCell<Vec<String>>,
}

/// The outcome, and the lookups as a case lists them.
pub fn validate(
    request: &Value,
    settings: &Value,
    cluster: &FakeCluster,
) -> Result<(Outcome, Vec<String>)> {
    let recording = Recording {
        cluster,
        lookups: RefCell::default(),
    };
    let response = unstable::validate(&request::payload(request, settings), &recording);
    Ok((
        Outcome::of_module(request, str::from_utf8(&response)?)?,
        recording.lookups.take(),
    ))
}

impl Cluster for Recording<'_> {
    fn get(&self, query: &Query, name: &str) -> Result<Arc<Object<'static>>, LookupError> {
        self.lookups
            .borrow_mut()
            .push(Lookup::of(query, Some(name)).to_string());
        self.cluster.get(query, name)
    }

    fn list(&self, query: &Query) -> Result<Vec<Arc<Object<'static>>>, LookupError> {
        self.lookups
            .borrow_mut()
            .push(Lookup::of(query, None).to_string());
        self.cluster.list(query)
    }
}
