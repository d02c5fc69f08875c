//! The response to a `validate` call. The SDK's type would need the object as a parsed tree.

use serde::Serialize;

use crate::code::Code;
use crate::decision::Decision;
use crate::findings::finding::Finding;
use crate::kubernetes::changes::Changes;
use crate::kubernetes::document::Document;
use crate::kubernetes::object::{InvalidObject, Object};
use crate::text::Quoted;

/// The most findings or changes that are spelt out.
const MAX_SHOWN: usize = 20;

#[derive(Default, Serialize)]
pub struct Response<'a> {
    accepted: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    audit_annotations: Option<AuditAnnotations>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mutated_object: Option<Document<'a>>,
}

#[derive(Serialize)]
struct AuditAnnotations {
    changes: String,
}

impl<'a> Response<'a> {
    pub fn accept() -> Self {
        Self {
            accepted: true,
            ..Self::default()
        }
    }

    pub fn error(message: String) -> Self {
        Self {
            code: Some(500),
            message: Some(message),
            ..Self::default()
        }
    }

    pub fn of(decision: &Decision, object: &Object<'a>) -> Result<Self, InvalidObject> {
        let said = |rejects| {
            bounded(
                &mut decision
                    .findings
                    .iter()
                    .filter(|finding| finding.rejects == rejects)
                    .map(Finding::to_string),
            )
        };
        let mut response = Self {
            accepted: !decision.is_rejected(),
            warnings: said(false),
            ..Self::default()
        };
        if !response.accepted {
            let is_failure = decision
                .findings
                .iter()
                .any(|finding| finding.rejects && finding.code == Code::LookupFailed);
            response.code = Some(if is_failure { 500 } else { 403 });
            response.message = Some(said(true).join(". "));
        } else if !decision.changes.is_empty() {
            response.mutated_object = Some(decision.changes.edit(object)?);
            response.audit_annotations = Some(AuditAnnotations {
                changes: summary(&decision.changes),
            });
        }
        Ok(response)
    }

    pub fn to_json(&self) -> Vec<u8> {
        // Growing the buffer would copy a large object several times.
        let mut json =
            Vec::with_capacity(self.mutated_object.as_ref().map_or(0, Document::json_len) + 256);
        let _infallible = serde_json::to_writer(&mut json, self);
        json
    }
}

fn summary(changes: &Changes) -> String {
    let places = [
        ("label", &changes.labels),
        ("pod template label", &changes.pod_template),
        ("annotation", &changes.annotations),
    ];
    let mut lines = places.into_iter().flat_map(|(place, edits)| {
        edits.iter().map(move |(key, value)| match value {
            Some(value) => [
                "set ",
                place,
                " ",
                &Quoted(key).bare(),
                "=",
                &Quoted(value).bare(),
            ]
            .concat(),
            None => ["removed ", place, " ", &Quoted(key).bare()].concat(),
        })
    });
    bounded(&mut lines).join("; ")
}

fn bounded(lines: &mut dyn Iterator<Item = String>) -> Vec<String> {
    let mut shown: Vec<String> = lines.take(MAX_SHOWN).collect();
    let more = lines.count();
    if more > 0 {
        shown.push(format!("and {more} more"));
    }
    shown
}
