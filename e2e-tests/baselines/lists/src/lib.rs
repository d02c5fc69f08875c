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

const OF_HPA: (&str, &str, &str) = (
    "autoscaling/v2",
    "HorizontalPodAutoscaler",
    r#""spec.scaleTargetRef""#,
);

/// On an autoscaler's write and, with `"workload"` in the settings, on a workload's.
fn validate(payload: &[u8]) -> CallResult {
    let lists: &[_] = if str::from_utf8(payload)?.contains(r#""workload":"#) {
        &[
            OF_HPA,
            (
                "autoscaling.k8s.io/v1",
                "VerticalPodAutoscaler",
                r#""spec.targetRef""#,
            ),
            ("apps/v1", "Deployment", OF_WORKLOAD),
        ]
    } else {
        &[
            ("apps/v1", "Deployment", OF_WORKLOAD),
            ("apps/v1", "StatefulSet", OF_WORKLOAD),
            ("apps/v1", "DaemonSet", OF_WORKLOAD),
            ("batch/v1", "CronJob", OF_WORKLOAD),
            ("batch/v1", "Job", OF_WORKLOAD),
            OF_HPA,
        ]
    };
    for (api_version, kind, masks) in lists {
        let list = format!(
            r#"{{"api_version":"{api_version}","kind":"{kind}","namespace":"crowded","field_masks":["metadata",{masks}]}}"#
        );
        let reply = host_call(
            "kubewarden",
            "kubernetes",
            "list_resources_by_namespace",
            list.as_bytes(),
        );
        // VPAs need not be installed.
        if *kind != "VerticalPodAutoscaler" {
            reply?;
        }
    }
    Ok(br#"{"accepted":true}"#.into())
}
