//! The payload of a `validate` call. The SDK's type would copy all of it, and quote it in errors.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::json::Text;
use crate::kubernetes::document::Document;
use crate::kubernetes::kinds;
use crate::kubernetes::object::{InvalidObject, Object};
use crate::kubernetes::operation::{Operation, Request};

/// A write that the policy has to decide.
pub struct Payload<'a> {
    pub settings: &'a str,
    pub object: Object<'a>,
    old: Option<Object<'a>>,
    is_audit: bool,
}

#[derive(Deserialize)]
struct ValidationRequest<'a> {
    #[serde(borrow)]
    request: AdmissionRequest<'a>,
    settings: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", bound = "'de: 'a")]
struct AdmissionRequest<'a> {
    operation: Text<'a>,
    uid: Option<Text<'a>>,
    kind: Option<GroupVersionKind<'a>>,
    sub_resource: Option<Text<'a>>,
    namespace: Option<Text<'a>>,
    user_info: Option<UserInfo<'a>>,
    object: Option<Document<'a>>,
    old_object: Option<Document<'a>>,
}

#[derive(Deserialize)]
#[serde(bound = "'de: 'a")]
struct GroupVersionKind<'a> {
    group: Option<Text<'a>>,
    version: Option<Text<'a>>,
    kind: Option<Text<'a>>,
}

#[derive(Deserialize)]
#[serde(bound = "'de: 'a")]
struct UserInfo<'a> {
    username: Option<Text<'a>>,
}

impl<'a> Payload<'a> {
    /// `None` for a request that is accepted untouched, whatever the settings.
    pub fn parse(payload: &'a [u8]) -> Result<Option<Self>, InvalidObject> {
        // serde's own errors can quote a value.
        let parsed = str::from_utf8(payload)
            .ok()
            .and_then(|json| serde_json::from_str(json).ok());
        let ValidationRequest {
            mut request,
            settings,
        } = parsed.ok_or(InvalidObject(
            "it is not a Kubewarden validation request in JSON",
        ))?;
        let is_update = match &*request.operation.0 {
            "DELETE" | "CONNECT" => return Ok(None),
            _ if !text(&request.sub_resource).is_empty() => return Ok(None),
            "CREATE" => false,
            "UPDATE" => true,
            _ => {
                return Err(InvalidObject(
                    "`operation` must be CREATE, UPDATE, DELETE or CONNECT",
                ));
            }
        };
        let (object, old) = (request.object.take(), request.old_object.take());
        let object = request.identify(object.ok_or(InvalidObject("it has no `object`"))?)?;
        if object.is_terminating() {
            return Ok(None);
        }
        let old = is_update
            .then(|| request.identify(old.ok_or(InvalidObject("an UPDATE needs `oldObject`"))?))
            .transpose()?;
        // The scanner sets no flag, but no API server sends a request like its own.
        let is_anonymous = request
            .user_info
            .as_ref()
            .is_none_or(|user| text(&user.username).is_empty());
        let is_audit = is_anonymous && !object.uid.is_empty() && text(&request.uid) == object.uid;
        Ok(Some(Self {
            settings: settings.map_or("{}", RawValue::get),
            object,
            old,
            is_audit,
        }))
    }

    pub fn request(&self) -> Request<'_> {
        let operation = match &self.old {
            _ if self.is_audit => Operation::Audit,
            Some(old) => Operation::Update(old),
            None => Operation::Create,
        };
        Request {
            object: &self.object,
            operation,
        }
    }
}

impl<'a> AdmissionRequest<'a> {
    /// The object, with the kind and namespace that it may leave to the request.
    fn identify(&self, document: Document<'a>) -> Result<Object<'a>, InvalidObject> {
        let mut object = Object::new(document)?;
        if let Some(named) = self
            .kind
            .as_ref()
            .filter(|named| !text(&named.kind).is_empty())
        {
            object.api_version = kinds::api_version(text(&named.group), text(&named.version));
            text(&named.kind).clone_into(&mut object.kind);
        }
        // A Namespace's request carries the Namespace's own name.
        if object.namespace.is_empty() && object.group_kind() != kinds::NAMESPACE {
            object.namespace = text(&self.namespace).into();
        }
        Ok(object)
    }
}

fn text<'t>(field: &'t Option<Text>) -> &'t str {
    field.as_ref().map_or("", |text| &text.0)
}
