//! A waPC host on the wasmi interpreter. It builds in a fraction of wasmtime's time, and counts
//! instructions. The `wapc` crate has no provider for it.
//!
//! Internal to label-consistency. It makes no promise of compatibility.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use label_consistency_kit::fake_cluster::{FakeCluster, Lookup};
use wasmi::{Caller, CompilationMode, Config, Engine, Error, Linker, Memory, Module, Store};

pub struct Interpreter(Module);

pub struct Reply {
    pub text: String,
    /// wasmi's count of instructions. It charges for a whole block on entry, so it counts high.
    pub fuel: u64,
}

/// The state of one call.
struct Call<'a> {
    operation: &'a str,
    payload: &'a [u8],
    cluster: &'a FakeCluster,
    /// The answer to the last lookup, or its error.
    from_host: Vec<u8>,
    /// The response, or the guest's error.
    from_guest: Vec<u8>,
}

type Guest<'c, 'a> = Caller<'c, Call<'a>>;

impl Interpreter {
    pub fn load(path: &Path) -> Result<Self> {
        let bytes = std::fs::read(path).with_context(|| path.display().to_string())?;
        let mut config = Config::default();
        // Compiling a function on its first call would count as fuel.
        config
            .consume_fuel(true)
            .compilation_mode(CompilationMode::Eager);
        Ok(Self(Module::new(&Engine::new(&config), bytes)?))
    }

    /// On a new instance, as in PolicyServer. A trap or a guest error is an `Err`.
    pub fn call(&self, operation: &str, payload: &[u8], cluster: &FakeCluster) -> Result<Reply> {
        let call = Call {
            operation,
            payload,
            cluster,
            from_host: Vec::new(),
            from_guest: Vec::new(),
        };
        let mut store = Store::new(self.0.engine(), call);
        store.set_fuel(u64::MAX)?;
        let instance = imports(self.0.engine())?.instantiate_and_start(&mut store, &self.0)?;
        instance
            .get_typed_func::<(), ()>(&store, "wapc_init")?
            .call(&mut store, ())?;

        let lengths = (
            u32::try_from(operation.len())?,
            u32::try_from(payload.len())?,
        );
        let status: u32 = instance
            .get_typed_func(&store, "__guest_call")?
            .call(&mut store, lengths)?;
        let fuel = u64::MAX - store.get_fuel()?;
        let text = String::from_utf8(store.into_data().from_guest)?;
        ensure!(status == 1, "the module failed: {text}");
        Ok(Reply { text, fuel })
    }
}

fn imports<'a>(engine: &Engine) -> Result<Linker<Call<'a>>> {
    let mut linker = Linker::new(engine);
    linker.func_wrap(
        "wapc",
        "__guest_request",
        |mut guest: Guest, operation_at: u32, payload_at: u32| {
            let Call {
                operation, payload, ..
            } = *guest.data();
            write(&mut guest, operation_at, operation.as_bytes())?;
            write(&mut guest, payload_at, payload)
        },
    )?;
    linker.func_wrap("wapc", "__host_call", host_call)?;
    for name in ["__host_response", "__host_error"] {
        linker.func_wrap("wapc", &format!("{name}_len"), |guest: Guest| {
            guest.data().from_host.len() as u32
        })?;
        linker.func_wrap("wapc", name, |mut guest: Guest, at: u32| {
            let bytes = std::mem::take(&mut guest.data_mut().from_host);
            write(&mut guest, at, &bytes)
        })?;
    }
    for name in ["__guest_response", "__guest_error"] {
        linker.func_wrap("wapc", name, |mut guest: Guest, at: u32, length: u32| {
            guest.data_mut().from_guest = read(&guest, at, length)?;
            Ok(())
        })?;
    }
    Ok(linker)
}

/// The first six arguments name the operation, which the lookup itself shows too.
#[expect(clippy::too_many_arguments, reason = "waPC defines them")]
fn host_call(
    mut guest: Guest,
    _: u32,
    _: u32,
    _: u32,
    _: u32,
    _: u32,
    _: u32,
    at: u32,
    length: u32,
) -> Result<u32, Error> {
    let lookup: Lookup = serde_json::from_slice(&read(&guest, at, length)?)
        .map_err(|error| Error::new(error.to_string()))?;
    let answer = guest.data().cluster.answer(&lookup, usize::MAX);
    let has_succeeded = answer.is_ok();
    guest.data_mut().from_host = answer.unwrap_or_else(|failure| failure.text).into_bytes();
    Ok(has_succeeded.into())
}

fn memory(guest: &Guest) -> Result<Memory, Error> {
    let export = guest
        .get_export("memory")
        .and_then(|export| export.into_memory());
    export.ok_or_else(|| Error::new("the module exports no memory"))
}

fn read(guest: &Guest, at: u32, length: u32) -> Result<Vec<u8>, Error> {
    let mut bytes = vec![0; length as usize];
    memory(guest)?.read(guest, at as usize, &mut bytes)?;
    Ok(bytes)
}

fn write(guest: &mut Guest, at: u32, bytes: &[u8]) -> Result<(), Error> {
    Ok(memory(guest)?.write(guest, at as usize, bytes)?)
}
