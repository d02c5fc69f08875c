//! What no policy for this job can avoid: it finds the object and the settings in the payload, asks
//! for the owner, and hands back a labelled object. It reads none of them, and fits only the benchmark.
#![cfg(target_arch = "wasm32")]

use serde::Deserialize;
use serde_json::value::RawValue;
use wapc_guest::{CallResult, host_call, register_function};

const LOOKUP: &[u8] = br#"{"api_version":"apps/v1","kind":"StatefulSet","namespace":"shop","name":"db","disable_cache":false,"field_masks":["metadata"]}"#;

#[derive(Deserialize)]
struct Payload<'a> {
    #[serde(borrow)]
    request: Request<'a>,
    settings: Settings,
}

#[derive(Deserialize)]
struct Request<'a> {
    #[serde(borrow)]
    object: &'a RawValue,
}

/// The benchmark adds these to the settings that the policy has for the same request.
#[derive(Deserialize)]
struct Settings {
    looks_up: bool,
    mutates: bool,
}

#[expect(unsafe_code, reason = "the host finds this function by its name")]
#[unsafe(no_mangle)]
pub extern "C" fn wapc_init() {
    register_function("validate", validate);
    register_function("validate_settings", |_| Ok(br#"{"valid":true}"#.into()));
}

fn validate(payload: &[u8]) -> CallResult {
    let Payload { request, settings } = serde_json::from_str(str::from_utf8(payload)?)?;
    if settings.looks_up {
        host_call("kubewarden", "kubernetes", "get_resource", LOOKUP)?;
    }
    if !settings.mutates {
        return Ok(br#"{"accepted":true}"#.into());
    }
    let (before, after) = request
        .object
        .get()
        .split_once(r#""labels":{"#)
        .ok_or("no labels")?;
    let start = r#"{"accepted":true,"mutated_object":"#;
    Ok([start, before, r#""labels":{"team":"cart","#, after, "}"]
        .concat()
        .into())
}
