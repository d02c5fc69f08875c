//! The least that the autoscaler checks can cost: their lists, whose replies it ignores.
#![cfg(target_arch = "wasm32")]

use wapc_guest::{CallResult, host_call, register_function};

const OF_WORKLOAD: &str = r#""spec.selector","spec.template.metadata.labels""#;

#[expect(unsafe_code, reason = "the host finds this function by its name")]
#[unsafe(no_mangle)]
pub extern "C" fn wapc_init() {
    register_function("validate", validate);
    register_function("validate_settings", |_| Ok(br#"{"valid":true}"#.into()));
}

/// The other kinds' lists are empty in the benchmark.
fn validate(_: &[u8]) -> CallResult {
    for (api_version, kind, masks) in [
        ("apps/v1", "Deployment", OF_WORKLOAD),
        (
            "autoscaling/v2",
            "HorizontalPodAutoscaler",
            r#""spec.scaleTargetRef""#,
        ),
    ] {
        let list = format!(
            r#"{{"api_version":"{api_version}","kind":"{kind}","namespace":"crowded","field_masks":["metadata",{masks}]}}"#
        );
        host_call(
            "kubewarden",
            "kubernetes",
            "list_resources_by_namespace",
            list.as_bytes(),
        )?;
    }
    Ok(br#"{"accepted":true}"#.into())
}
