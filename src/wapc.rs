//! The module's exports.

use kubewarden_policy_sdk::protocol_version_guest;
use kubewarden_policy_sdk::settings::SettingsValidationResponse;
use wapc_guest::{CallResult, host_call, register_function};

use crate::admission::{self, Host};

#[expect(unsafe_code, reason = "the host finds this function by its name")]
#[unsafe(no_mangle)]
pub extern "C" fn wapc_init() {
    register_function("validate", validate);
    register_function("validate_settings", validate_settings);
    register_function("protocol_version", protocol_version_guest);
}

fn validate(payload: &[u8]) -> CallResult {
    let host = Host(|operation, lookup| {
        host_call("kubewarden", "kubernetes", operation, lookup).map_err(|error| error.to_string())
    });
    Ok(admission::validate(payload, &host))
}

fn validate_settings(payload: &[u8]) -> CallResult {
    let message = admission::settings_problems(payload);
    Ok(serde_json::to_vec(&SettingsValidationResponse { valid: message.is_none(), message })?)
}
