//! Kubewarden's protocol: from the payload of a call to its response.

#[cfg(target_arch = "wasm32")]
pub mod host;
#[cfg(any(target_arch = "wasm32", test))]
mod host_error;
mod payload;
mod response;
#[cfg(any(target_arch = "wasm32", test))]
mod sieve;

use payload::Payload;
use response::Response;

use crate::decision;
use crate::kubernetes::cluster::Cluster;
use crate::review::Detail;
use crate::settings::Settings;

/// Answers a `validate` call. It cannot fail: a guest error would be a denial that
/// `failurePolicy: Ignore` does not catch.
pub fn validate(payload: &[u8], cluster: &dyn Cluster) -> Vec<u8> {
    respond(payload, cluster)
        .unwrap_or_else(Response::error)
        .to_json()
}

fn respond<'a>(payload: &'a [u8], cluster: &dyn Cluster) -> Result<Response<'a>, String> {
    let unreadable = |problem| format!("cannot read the admission request: {problem}");
    let Some(payload) = Payload::parse(payload).map_err(unreadable)? else {
        return Ok(Response::accept());
    };
    let settings = Settings::from_json(payload.settings).map_err(|invalid| invalid.to_string())?;
    let decision =
        decision::decide_in_detail(&settings, payload.request(), cluster, Detail::Response);
    Response::of(&decision, &payload.object).map_err(unreadable)
}

/// Answers a `validate_settings` call with what is wrong, if anything.
pub fn settings_problems(payload: &[u8]) -> Option<String> {
    Settings::from_json(&String::from_utf8_lossy(payload))
        .err()
        .map(|invalid| invalid.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_cannot_be_read_is_never_quoted() {
        let host = crate::testing::Objects(Vec::new());
        let update = r#"{"request":{"operation":"UPDATE","object":{"data":"hunter2"}}}"#;
        let labels =
            r#"{"request":{"operation":"CREATE","object":{"metadata":{"labels":"hunter2"}}}}"#;
        for (payload, problem) in [
            (
                r#"{"request":"hunter2"}"#,
                "it is not a Kubewarden validation request in JSON",
            ),
            (
                r#"{"request":{"operation":"hunter2"}}"#,
                "`operation` must be CREATE, UPDATE, DELETE or CONNECT",
            ),
            (
                r#"{"request":{"operation":"CREATE"}}"#,
                "it has no `object`",
            ),
            (update, "an UPDATE needs `oldObject`"),
            (
                labels,
                "`metadata.labels` must map keys to text; quote numbers and booleans",
            ),
        ] {
            let expected = format!(
                r#"{{"accepted":false,"code":500,"message":"cannot read the admission request: {problem}"}}"#
            );
            assert_eq!(
                String::from_utf8(validate(payload.as_bytes(), &host)).unwrap(),
                expected
            );
        }
    }

    #[test]
    fn settings_are_checked_without_a_request() {
        assert_eq!(settings_problems(br#"{"autoscalerChecks":{}}"#), None);
        assert_eq!(
            settings_problems(b"{").unwrap(),
            "invalid settings: not JSON: EOF while parsing an object at line 1 column 1"
        );
    }
}
