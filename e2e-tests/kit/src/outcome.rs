//! What a client of the API server would see, from any of the hosts.

use anyhow::{Context, Result};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use label_consistency::{Cluster, Code, Finding, Object, Operation, Settings, decide};
use serde::{Deserialize, Serialize};
use serde_json::Value;

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Outcome {
    /// A JSON Patch, sorted by path.
    pub patch: Vec<Value>,
    pub warnings: Vec<String>,
    pub rejection: Option<Rejection>,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Rejection {
    pub code: u16,
    pub message: String,
}

impl Outcome {
    /// From the module's own response. The patch is worked out as the host does it.
    pub fn of_module(request: &Value, response: &str) -> Result<Self> {
        let response: Value = serde_json::from_str(response)?;
        let patch = response
            .get("mutated_object")
            .map(|mutated| diff(&request["object"], mutated));
        Self::new(
            patch.unwrap_or_default(),
            &response,
            (response["accepted"] != true).then_some(&response),
        )
    }

    /// From the AdmissionResponse of kwctl or policy-server.
    pub fn of_admission_response(response: &Value) -> Result<Self> {
        let patch = response["patch"]
            .as_str()
            .map(|patch| anyhow::Ok(serde_json::from_slice(&BASE64_STANDARD.decode(patch)?)?));
        let is_allowed = response["allowed"]
            .as_bool()
            .with_context(|| format!("no AdmissionResponse: {response}"))?;
        Self::new(
            patch.transpose()?.unwrap_or_default(),
            response,
            (!is_allowed).then_some(&response["status"]),
        )
    }

    /// From the library, called as the CLI calls it.
    pub fn of_library(request: &Value, settings: &Value, cluster: &dyn Cluster) -> Result<Self> {
        let (object, old) = (
            request["object"].to_string(),
            request.get("oldObject").map(Value::to_string),
        );
        let (object, old) = (
            Object::from_json(&object)?,
            old.as_deref().map(Object::from_json).transpose()?,
        );
        let operation = match &old {
            _ if request["userInfo"].get("username").is_none() => Operation::Audit,
            Some(old) => Operation::Update(old),
            None => Operation::Create,
        };
        let decision = decide(
            &Settings::from_json(&settings.to_string())?,
            &object,
            operation,
            cluster,
        );
        let said = |rejects| {
            decision
                .findings
                .iter()
                .filter(move |finding| finding.rejects == rejects)
        };
        let mut outcome = Self {
            warnings: said(false).map(Finding::to_string).collect(),
            ..Self::default()
        };
        if decision.is_rejected() {
            let code = if said(true).any(|finding| finding.code == Code::LookupFailed) {
                500
            } else {
                403
            };
            outcome.rejection = Some(Rejection {
                code,
                message: said(true)
                    .map(Finding::to_string)
                    .collect::<Vec<_>>()
                    .join(". "),
            });
        } else {
            outcome.patch = diff(
                &request["object"],
                &serde_json::to_value(decision.changes.apply(&object)?)?,
            );
        }
        Ok(outcome)
    }

    fn new(patch: Vec<Value>, response: &Value, status: Option<&Value>) -> Result<Self> {
        let warnings: Option<Vec<String>> = serde_json::from_value(response["warnings"].clone())?;
        Ok(Self {
            patch: sorted(patch),
            warnings: warnings.unwrap_or_default(),
            rejection: status.map(Rejection::deserialize).transpose()?,
        })
    }

    /// The object as it would be stored.
    pub fn patched(&self, object: &Value) -> Value {
        let (mut patched, patch) = (
            object.clone(),
            json_patch::Patch::deserialize(Value::from(self.patch.clone())),
        );
        json_patch::patch(&mut patched, &patch.expect("a JSON Patch"))
            .expect("the patch fits its object");
        patched
    }
}

pub fn diff(before: &Value, after: &Value) -> Vec<Value> {
    sorted(
        json_patch::diff(before, after)
            .iter()
            .map(|operation| serde_json::json!(operation))
            .collect(),
    )
}

fn sorted(mut patch: Vec<Value>) -> Vec<Value> {
    patch.sort_by_key(|operation| operation["path"].to_string());
    patch
}
