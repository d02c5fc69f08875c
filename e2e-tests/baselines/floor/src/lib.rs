//! The least that a policy can cost: it accepts without reading its input.
#![cfg(target_arch = "wasm32")]

use wapc_guest::register_function;

#[expect(unsafe_code, reason = "the host finds this function by its name")]
#[unsafe(no_mangle)]
pub extern "C" fn wapc_init() {
    register_function("validate", |_| Ok(br#"{"accepted":true}"#.into()));
    register_function("validate_settings", |_| Ok(br#"{"valid":true}"#.into()));
    register_function("protocol_version", |_| Ok(br#""v1""#.into()));
}
