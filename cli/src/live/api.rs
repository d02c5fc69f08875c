//! Blocking calls to the API server. kube-rs retries a 429 by itself.

use std::time::Duration;

use anyhow::{Context, Result};
use kube::Client;
use kube::api::{GetParams, ListParams, Patch, PatchParams};
use kube::core::Request;
use label_consistency::LookupError;
use label_consistency::unstable::FIELD_MANAGER;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;
use tokio::runtime::Runtime;

use super::connection;
use super::discovery::{self, Served};
use crate::args::Common;

const PAGE_SIZE: u32 = 500;
const TIMEOUT: Duration = Duration::from_secs(120);

pub struct Api {
    pub client: Client,
    pub runtime: Runtime,
    pub served: Vec<Served>,
}

#[derive(Deserialize)]
struct Page<'a> {
    metadata: k8s_openapi::apimachinery::pkg::apis::meta::v1::ListMeta,
    #[serde(borrow)]
    items: Option<Vec<&'a RawValue>>,
}

impl Api {
    pub fn connect(args: &Common) -> Result<Self> {
        let runtime = Runtime::new()?;
        let (client, served) = runtime.block_on(async {
            let config = connection::config(args).await?;
            let url = config.cluster_url.to_string();
            let client = Client::try_from(config)?;
            let served = timed(discovery::served(&client))
                .await
                .with_context(|| format!("cannot use the API server at {url}"))?;
            anyhow::Ok((client, served))
        })?;
        Ok(Self {
            client,
            runtime,
            served,
        })
    }

    pub fn find(&self, group: &str, kind: &str) -> Option<&Served> {
        self.served
            .iter()
            .find(|served| served.kind.kind == kind && served.kind.group == group)
    }

    pub fn get(&self, kind: &Served, namespace: &str, name: &str) -> Result<String> {
        let get = if kind.is_confidential() {
            Request::get_metadata
        } else {
            Request::get
        };
        let request = get(
            &Request::new(kind.path(Some(namespace))),
            name,
            &GetParams::default(),
        )?;
        self.runtime
            .block_on(timed(self.client.request_text(request)))
    }

    /// Calls `each` with the JSON of every object, a page at a time.
    pub fn list(
        &self,
        kind: &Served,
        namespace: Option<&str>,
        each: impl FnMut(&str) -> Result<()>,
    ) -> Result<()> {
        self.list_with(kind, namespace, ListParams::default(), each)
    }

    /// The objects with these labels.
    pub fn select(
        &self,
        kind: &Served,
        namespace: Option<&str>,
        labels: &str,
    ) -> Result<Vec<Value>> {
        let mut objects = Vec::new();
        self.list_with(
            kind,
            namespace,
            ListParams::default().labels(labels),
            |json| {
                objects.push(serde_json::from_str(json)?);
                Ok(())
            },
        )?;
        Ok(objects)
    }

    fn list_with(
        &self,
        kind: &Served,
        namespace: Option<&str>,
        params: ListParams,
        mut each: impl FnMut(&str) -> Result<()>,
    ) -> Result<()> {
        let mut params = params.limit(PAGE_SIZE);
        let list = if kind.is_confidential() {
            Request::list_metadata
        } else {
            Request::list
        };
        loop {
            let request = list(&Request::new(kind.path(namespace)), &params)?;
            let text = self
                .runtime
                .block_on(timed(self.client.request_text(request)))?;
            let Page { metadata, items } = serde_json::from_str(&text)?;
            items
                .iter()
                .flatten()
                .try_for_each(|item| each(item.get()))?;
            let Some(token) = metadata.continue_.filter(|token| !token.is_empty()) else {
                return Ok(());
            };
            params = params.continue_token(&token);
        }
    }

    pub fn patch(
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
        let send = if kind.is_confidential() {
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
        self.runtime
            .block_on(timed(self.client.request_text(request)))
    }
}

/// An API error is cut down to its message. kube-rs would print the whole status, twice.
async fn timed<T>(request: impl Future<Output = kube::Result<T>>) -> Result<T> {
    tokio::time::timeout(TIMEOUT, request)
        .await
        .context("the API server does not answer")?
        .map_err(|error| match error {
            kube::Error::Api(status) => Refusal {
                code: status.code,
                message: status.message,
            }
            .into(),
            other => other.into(),
        })
}

#[derive(Debug)]
struct Refusal {
    code: u16,
    message: String,
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Refusal {}

/// The HTTP status with which the API server refused.
pub fn status(error: &anyhow::Error) -> Option<u16> {
    error.downcast_ref::<Refusal>().map(|refusal| refusal.code)
}

pub fn lookup_error(error: &anyhow::Error) -> LookupError {
    if status(error) == Some(404) {
        LookupError::NotFound
    } else {
        LookupError::Other(format!("{error:#}"))
    }
}
