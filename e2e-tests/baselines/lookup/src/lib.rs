//! The least that a policy with an owner can cost: one cached lookup, whose reply it ignores.
#![cfg(target_arch = "wasm32")]

use wapc_guest::{CallResult, host_call, register_function};

const LOOKUP: &[u8] = br#"{"api_version":"apps/v1","kind":"StatefulSet","namespace":"shop","name":"db","disable_cache":false,"field_masks":["metadata"]}"#;

#[expect(unsafe_code, reason = "the host finds this function by its name")]
#[unsafe(no_mangle)]
pub extern "C" fn wapc_init() {
    register_function("validate", validate);
    register_function("validate_settings", |_| Ok(br#"{"valid":true}"#.into()));
}

fn validate(_: &[u8]) -> CallResult {
    host_call("kubewarden", "kubernetes", "get_resource", LOOKUP)?;
    Ok(br#"{"accepted":true}"#.into())
}
