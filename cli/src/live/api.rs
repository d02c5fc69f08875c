//! Calls to the API server. kube-rs retries a 429 by itself.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use kube::Client;
use kube::api::{GetParams, ListParams, Patch, PatchParams};
use kube::core::Request;
use label_consistency::unstable::FIELD_MANAGER;
use label_consistency::{ApiKind, LookupError};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::connection;
use super::discovery::{self, Served};
use crate::args::Connection;

const PAGE_SIZE: u32 = 500;
pub const TIMEOUT: Duration = Duration::from_secs(120);
/// A list expires when its pages take longer than etcd keeps its history.
const MAX_LIST_RESTARTS: usize = 3;

#[derive(Clone)]
pub struct Api {
    pub client: Client,
    pub served: Arc<[Served]>,
}

#[derive(Deserialize)]
struct Page<'a> {
    metadata: k8s_openapi::apimachinery::pkg::apis::meta::v1::ListMeta,
    #[serde(borrow)]
    items: Option<Vec<&'a RawValue>>,
}

impl Api {
    pub async fn connect(args: &Connection) -> Result<Self> {
        let config = connection::config(args).await?;
        let url = config.cluster_url.to_string();
        Self::discover(Client::try_from(config)?)
            .await
            .with_context(|| format!("cannot use the API server at {url}"))
    }

    pub async fn discover(client: Client) -> Result<Self> {
        let served = timed(discovery::served(&client)).await?.into();
        Ok(Self { client, served })
    }

    pub fn kinds(&self) -> Vec<ApiKind> {
        self.served
            .iter()
            .map(|served| served.kind.clone())
            .collect()
    }

    pub fn find(&self, group: &str, kind: &str) -> Option<&Served> {
        self.served
            .iter()
            .find(|served| served.kind.kind == kind && served.kind.group == group)
    }

    pub async fn get(&self, kind: &Served, namespace: &str, name: &str) -> Result<String> {
        let get = if kind.is_metadata_only {
            Request::get_metadata
        } else {
            Request::get
        };
        let request = get(
            &Request::new(kind.path(Some(namespace))),
            name,
            &GetParams::default(),
        )?;
        timed(self.client.request_text(request)).await
    }

    /// What `read` makes of the JSON of each object that has these labels.
    pub async fn list<T>(
        &self,
        kind: &Served,
        namespace: Option<&str>,
        labels: Option<&str>,
        read: impl Fn(&str) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut params = ListParams::default().limit(PAGE_SIZE);
        params.label_selector = labels.map(str::to_owned);
        let list = if kind.is_metadata_only {
            Request::list_metadata
        } else {
            Request::list
        };
        let (mut objects, mut restarts) = (Vec::new(), 0);
        loop {
            let request = list(&Request::new(kind.path(namespace)), &params)?;
            let text = match timed(self.client.request_text(request)).await {
                Err(error) if status(&error) == Some(410) && restarts < MAX_LIST_RESTARTS => {
                    objects.clear();
                    params.continue_token = None;
                    restarts += 1;
                    continue;
                }
                text => text?,
            };
            let Page { metadata, items } = serde_json::from_str(&text)?;
            for item in items.iter().flatten() {
                objects.push(read(item.get())?);
            }
            params.continue_token = metadata.continue_.filter(|token| !token.is_empty());
            if params.continue_token.is_none() {
                return Ok(objects);
            }
        }
    }

    /// The objects with these labels.
    pub async fn select(
        &self,
        kind: &Served,
        namespace: Option<&str>,
        labels: &str,
    ) -> Result<Vec<Value>> {
        let read = |json: &str| Ok(serde_json::from_str(json)?);
        self.list(kind, namespace, Some(labels), read).await
    }

    pub async fn patch(
        &self,
        kind: &Served,
        namespace: &str,
        name: &str,
        patch: &Value,
    ) -> Result<String> {
        let params = PatchParams {
            field_manager: Some(FIELD_MANAGER.into()),
            ..PatchParams::default()
        };
        let send = if kind.is_metadata_only {
            Request::patch_metadata
        } else {
            Request::patch
        };
        let request = send(
            &Request::new(kind.path(Some(namespace))),
            name,
            &params,
            &Patch::Merge(patch),
        )?;
        timed(self.client.request_text(request)).await
    }

    /// Whether the error is due to the API server as a whole, and not to what was asked.
    pub async fn is_outage(&self, error: &anyhow::Error) -> bool {
        is_unanswered(error) && !self.is_up().await
    }

    /// Whether the API server says that it is ready. Someone who may not ask has reached it all the same.
    pub async fn is_up(&self) -> bool {
        let Ok(request) = axum::http::Request::get("/readyz").body(Vec::new()) else {
            return false;
        };
        let answer = timed(self.client.request_text(request)).await;
        answer.map_or_else(
            |error| status(&error).is_some_and(|code| code < 500),
            |_| true,
        )
    }
}

pub async fn timed<T>(request: impl Future<Output = kube::Result<T>>) -> Result<T> {
    let answer = tokio::time::timeout(TIMEOUT, request).await;
    answer.map_err(|_| NoAnswer)?.map_err(plain)
}

/// An API error is cut down to its message. kube-rs would print the whole status, twice.
pub fn plain(error: kube::Error) -> anyhow::Error {
    match error {
        kube::Error::Api(status) => Refusal {
            code: status.code,
            message: status.message.trim().to_owned(),
        }
        .into(),
        other => other.into(),
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the API server does not answer")]
pub struct NoAnswer;

#[derive(Debug, thiserror::Error)]
#[error("{message}")]
struct Refusal {
    code: u16,
    message: String,
}

/// The HTTP status with which the API server refused.
pub fn status(error: &anyhow::Error) -> Option<u16> {
    error.downcast_ref::<Refusal>().map(|refusal| refusal.code)
}

/// Whether a request failed on its way, or at a gateway.
pub fn is_unanswered(error: &anyhow::Error) -> bool {
    error.is::<kube::Error>() || error.is::<NoAnswer>() || matches!(status(error), Some(502..=504))
}

pub fn lookup_error(error: &anyhow::Error) -> LookupError {
    if status(error) == Some(404) {
        LookupError::NotFound
    } else {
        LookupError::Other(format!("{error:#}"))
    }
}
