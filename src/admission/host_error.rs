//! The Kubewarden host's errors, which are only text.

use crate::kubernetes::cluster::LookupError;

/// Whatever is not known to mean absence is a failure.
pub fn classify(error: &str) -> LookupError {
    // Causes and a backtrace may follow.
    let line = error.lines().next().unwrap_or_default();
    let cause = line
        .trim_start_matches("Host error: ")
        .trim_start_matches("Callback evaluation failure: ");
    let says = |words: &str| cause.contains(words);
    if cause.starts_with("Policy has not been granted access to") {
        if says("host capability") {
            LookupError::NoCapability
        } else {
            LookupError::NotGranted
        }
    } else if cause.starts_with("Cannot find resource ")
        || (cause.starts_with("error finding resource ")
            && (says("404 page not found") || says("code: 404")))
    {
        LookupError::NotServed
    } else if (cause.starts_with("Cannot find ") && says(" named '"))
        || says("no namespace was provided")
    {
        LookupError::NotFound
    } else if says("code: 403") || says("is forbidden") {
        LookupError::Forbidden
    } else if says("ServiceError") || says("HyperError") || says("kube::Client was not initialized")
    {
        LookupError::Unreachable
    } else {
        LookupError::Other(cause.split(" (Status {").next().unwrap_or_default().into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors() {
        for (text, expected) in [
            (
                "Policy has not been granted access to the 'kubernetes/get_resource' host capability.",
                LookupError::NoCapability,
            ),
            (
                "Policy has not been granted access to Kubernetes apps/v1/Deployment resources.",
                LookupError::NotGranted,
            ),
            (
                "Cannot find apps/v1/Deployment named 'web' inside of namespace 'None'",
                LookupError::NotFound,
            ),
            (
                "Resource apps/v1/Deployment is namespaced, but no namespace was provided",
                LookupError::NotFound,
            ),
            (
                "Cannot find resource apps/v1/Widget",
                LookupError::NotServed,
            ),
            (
                "error finding resource a.io/v1 / W: ApiError: 404 page not found\n: Failed to parse",
                LookupError::NotServed,
            ),
            (
                "error finding resource a.io/v1 / W: ServiceError: client error (Connect)\n\nStack",
                LookupError::Unreachable,
            ),
            (
                "kube::Client was not initialized properly",
                LookupError::Unreachable,
            ),
            (
                "ApiError: no: Forbidden (Status { code: 403 })",
                LookupError::Forbidden,
            ),
            (
                "ApiError: slow down (Status { code: 429 })\nCaused by",
                LookupError::Other("ApiError: slow down".into()),
            ),
        ] {
            assert_eq!(
                classify(&format!("Host error: Callback evaluation failure: {text}")),
                expected,
                "{text}"
            );
        }
    }
}
