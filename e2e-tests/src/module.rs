//! The embedded waPC host. Like PolicyServer, it makes a new instance for each call.

use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex};

use anyhow::{Context, Result};
use serde_json::Value;
use wapc::WapcHost;
use wasmtime_provider::{
    ResourceLimits, WasmtimeEngineProviderBuilder, WasmtimeEngineProviderPre, wasmtime,
};

use crate::fake_cluster::{Exchange, FakeCluster, Lookup};
pub use crate::request::payload;

const PAGE: usize = 64 * 1024;

pub static POLICY: LazyLock<Module> =
    LazyLock::new(|| Module::load(&crate::built("policy.wasm")).expect("a module"));

pub struct Module {
    compiled: wasmtime::Module,
    template: WasmtimeEngineProviderPre,
}

pub struct Reply {
    pub text: String,
    pub exchanges: Vec<Exchange>,
}

impl Module {
    pub fn load(path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path).with_context(|| path.display().to_string())?;
        Self::limited(
            wasmtime::Module::new(&wasmtime::Engine::default(), bytes)
                .map_err(anyhow::Error::msg)?,
            None,
        )
    }

    fn limited(compiled: wasmtime::Module, max_memory_size: Option<usize>) -> Result<Self> {
        let builder = WasmtimeEngineProviderBuilder::new()
            .engine(compiled.engine().clone())
            .module(compiled.clone());
        let limits = ResourceLimits {
            max_memory_size,
            ..ResourceLimits::default()
        };
        Ok(Self {
            template: builder.enable_resource_limits(limits).build_pre()?,
            compiled,
        })
    }

    /// The modules that it imports from.
    pub fn imports(&self) -> Vec<&str> {
        let mut modules: Vec<&str> = self
            .compiled
            .imports()
            .map(|import| import.module())
            .collect();
        modules.dedup();
        modules
    }

    /// A trap or a guest error is an `Err`.
    pub fn call(
        &self,
        operation: &str,
        payload: &[u8],
        cluster: &Arc<FakeCluster>,
    ) -> Result<Reply> {
        let exchanges = Arc::new(Mutex::new(Vec::new()));
        let (cluster, log) = (cluster.clone(), exchanges.clone());
        let host = WapcHost::new(
            Box::new(self.template.rehydrate(None)?),
            Some(Box::new(move |_, _, capability, operation, payload| {
                let lookup: Lookup = serde_json::from_slice(payload)?;
                let expected = if lookup.name.is_some() {
                    "get_resource"
                } else {
                    "list_resources_by_namespace"
                };
                assert_eq!((capability, operation), ("kubernetes", expected));
                let mut log = log.lock().expect("no call panics");
                let reply = cluster.answer(&lookup, log.len());
                log.push(Exchange {
                    lookup,
                    reply: reply.clone(),
                });
                Ok(reply.map_err(|failure| failure.text)?.into_bytes())
            })),
        )?;
        let text = String::from_utf8(host.call(operation, payload)?)?;
        Ok(Reply {
            text,
            exchanges: std::mem::take(&mut exchanges.lock().expect("no call panics")),
        })
    }

    pub fn validate(
        &self,
        request: &Value,
        settings: &Value,
        cluster: &Arc<FakeCluster>,
    ) -> Result<Reply> {
        self.call("validate", &payload(request, settings), cluster)
    }

    /// What is wrong with the settings, if anything.
    pub fn validate_settings(&self, settings: &Value) -> Result<Option<String>> {
        let response: Value = serde_json::from_str(
            &self
                .call(
                    "validate_settings",
                    settings.to_string().as_bytes(),
                    &Arc::default(),
                )?
                .text,
        )?;
        Ok((response["valid"] != true)
            .then(|| response["message"].as_str().unwrap_or_default().into()))
    }

    /// The least guest memory, in bytes, with which a `validate` call succeeds.
    pub fn memory_needed(&self, payload: &[u8], cluster: &Arc<FakeCluster>) -> Result<usize> {
        let (mut too_few, mut enough) = (0, 4096);
        self.call("validate", payload, cluster)?;
        while enough - too_few > 1 {
            let pages = usize::midpoint(too_few, enough);
            let fits = Self::limited(self.compiled.clone(), Some(pages * PAGE))?
                .call("validate", payload, cluster)
                .is_ok();
            *(if fits { &mut enough } else { &mut too_few }) = pages;
        }
        Ok(enough * PAGE)
    }
}
