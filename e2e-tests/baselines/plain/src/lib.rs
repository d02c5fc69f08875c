//! The plain SDK way to copy the label `team` from an object's first owner.
#![cfg(target_arch = "wasm32")]

use kubewarden_policy_sdk::host_capabilities::kubernetes::{GetResourceRequest, get_resource};
use kubewarden_policy_sdk::request::ValidationRequest;
use kubewarden_policy_sdk::{accept_request, mutate_request, protocol_version_guest};
use serde_json::Value;
use wapc_guest::{CallResult, register_function};

#[expect(unsafe_code, reason = "the host finds this function by its name")]
#[unsafe(no_mangle)]
pub extern "C" fn wapc_init() {
    register_function("validate", validate);
    register_function("validate_settings", |_| Ok(br#"{"valid":true}"#.into()));
    register_function("protocol_version", protocol_version_guest);
}

fn validate(payload: &[u8]) -> CallResult {
    let request = ValidationRequest::<Value>::new(payload)?.request;
    let mut object = request.object;
    let Some(reference) = object["metadata"]["ownerReferences"].get(0) else {
        return accept_request();
    };
    let field = |name| reference[name].as_str().unwrap_or_default().to_owned();
    let owner: Value = get_resource(&GetResourceRequest {
        api_version: field("apiVersion"),
        kind: field("kind"),
        name: field("name"),
        namespace: Some(request.namespace),
        disable_cache: false,
        field_masks: Some(["metadata".to_owned()].into()),
    })?;
    let team = &owner["metadata"]["labels"]["team"];
    if object["metadata"]["labels"]["team"] == *team {
        return accept_request();
    }
    object["metadata"]["labels"]["team"] = team.clone();
    mutate_request(object)
}
