//! Admission requests, as an API server and the audit scanner send them.

use serde_json::{Value, json};

/// A CREATE, or with `old` an UPDATE.
pub fn write(object: &Value, old: Option<&Value>) -> Value {
    let api_version = object["apiVersion"].as_str().unwrap_or_default();
    let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
    let kind = object["kind"].as_str().unwrap_or_default();
    let mut request = json!({
        "uid": "request",
        "kind": {"group": group, "version": version, "kind": kind},
        "resource": {"group": group, "version": version, "resource": format!("{}s", kind.to_lowercase())},
        "operation": if old.is_some() { "UPDATE" } else { "CREATE" },
        "userInfo": {"username": "tester"},
        "object": object,
    });
    for (field, value) in [
        ("name", object["metadata"].get("name")),
        ("namespace", object["metadata"].get("namespace")),
        ("oldObject", old),
    ] {
        if let Some(value) = value {
            request[field] = value.clone();
        }
    }
    request
}

pub fn audit(object: &Value) -> Value {
    let mut request = write(object, None);
    request["uid"] = object["metadata"]["uid"].clone();
    request["userInfo"] = json!({});
    request
}

/// The request in an AdmissionReview, a bare request, or the creation of a manifest.
pub fn in_document(document: &Value) -> Value {
    match (document.get("request"), document.get("operation")) {
        (Some(request), _) => request.clone(),
        (None, Some(_)) => document.clone(),
        (None, None) => write(document, None),
    }
}

pub fn review(request: &Value) -> Value {
    json!({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": request})
}

/// What a host passes to `validate`.
pub fn payload(request: &Value, settings: &Value) -> Vec<u8> {
    json!({"request": request, "settings": settings})
        .to_string()
        .into_bytes()
}
