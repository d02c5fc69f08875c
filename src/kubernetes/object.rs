//! A Kubernetes object: parsed metadata, and the rest as text.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::document::Document;
use super::kinds::{self, GroupKind};
use super::label_set::Labels;
use super::reference::{OwnerReference, Reference};
use crate::json::{self, Members};

/// A Kubernetes object of any kind. It borrows from the JSON that it was read from.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Object<'a> {
    pub api_version: String,
    pub kind: String,
    /// Empty while only `generateName` is set.
    pub name: String,
    /// Empty for a cluster-scoped object.
    pub namespace: String,
    /// Empty until the object is stored.
    pub uid: String,
    pub labels: Labels,
    pub(crate) owners: Vec<OwnerReference>,
    pub(crate) document: Document<'a>,
}

/// An object that a lookup returned.
pub type Shared = Arc<Object<'static>>;

/// Why some JSON is no Kubernetes object. It never quotes the JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InvalidObject(pub(crate) &'static str);

impl<'a> Object<'a> {
    /// Reads one object. Fields that it lacks are empty.
    pub fn from_json(json: &'a str) -> Result<Self, InvalidObject> {
        let document = serde_json::from_str(json);
        Self::new(
            document.map_err(|_| InvalidObject("the object and its `metadata` must be maps"))?,
        )
    }

    pub(crate) fn new(document: Document<'a>) -> Result<Self, InvalidObject> {
        let Document { metadata, body } = &document;
        let text = |raw: Option<&RawValue>, problem| {
            raw.map_or(Some(String::new()), json::parse)
                .ok_or(InvalidObject(problem))
        };
        if metadata
            .get("annotations")
            .is_some_and(|raw| !raw.get().starts_with('{'))
        {
            return Err(InvalidObject("`metadata.annotations` must be a map"));
        }
        let labels = metadata
            .get("labels")
            .map_or(Some(Labels::default()), Labels::parse);
        let owners = metadata
            .get("ownerReferences")
            .map_or(Some(Vec::new()), json::parse);
        Ok(Self {
            api_version: text(body.get("apiVersion"), "`apiVersion` must be text")?,
            kind: text(body.get("kind"), "`kind` must be text")?,
            name: text(
                metadata.get("name"),
                "`metadata.name` must be text; quote it",
            )?,
            namespace: text(
                metadata.get("namespace"),
                "`metadata.namespace` must be text; quote it",
            )?,
            uid: text(metadata.get("uid"), "`metadata.uid` must be text; quote it")?,
            labels: labels.ok_or(InvalidObject(
                "`metadata.labels` must map keys to text; quote numbers and booleans",
            ))?,
            owners: owners.ok_or(InvalidObject(
                "`metadata.ownerReferences` must be a list of references",
            ))?,
            document,
        })
    }

    /// Frees the object from its JSON, for use as an owner. Leaves out `managedFields`, and all
    /// of a Secret that could hold its data.
    pub fn into_owned(self) -> Object<'static> {
        self.into_owned_with(|field| field != "managedFields")
    }

    /// The same with the fields of `metadata` that `keeps` accepts.
    pub(crate) fn into_owned_with(mut self, keeps: impl Fn(&str) -> bool) -> Object<'static> {
        self.drop_secret_data();
        let Document { metadata, body } = self.document;
        Object {
            api_version: self.api_version,
            kind: self.kind,
            name: self.name,
            namespace: self.namespace,
            uid: self.uid,
            labels: self.labels,
            owners: self.owners,
            document: Document {
                metadata: metadata.into_owned(keeps),
                body: body.into_owned(|_| true),
            },
        }
    }

    pub(crate) fn drop_secret_data(&mut self) {
        if self.group_kind() != kinds::SECRET {
            return;
        }
        let Document { metadata, body } = &mut self.document;
        body.0.clear();
        let copy = json::Edits::from([(
            "kubectl.kubernetes.io/last-applied-configuration".into(),
            None,
        )]);
        if metadata.edit(&["annotations"], &copy).is_err() {
            metadata.0.retain(|(name, _)| name != "annotations");
        }
    }

    /// The API group; empty for the core group.
    pub fn group(&self) -> &str {
        self.group_kind().group
    }

    /// The JSON at a path of field names, as it was read.
    pub fn field<S: AsRef<str>>(&self, path: &[S]) -> Option<&RawValue> {
        match path {
            [first, rest @ ..] if first.as_ref() == "metadata" => self.document.metadata.at(rest),
            _ => self.document.body.at(path),
        }
    }

    /// Whether the object is being deleted.
    pub fn is_terminating(&self) -> bool {
        self.document.metadata.get("deletionTimestamp").is_some()
    }

    pub(crate) fn group_kind(&self) -> GroupKind<'_> {
        GroupKind::of(&self.api_version, &self.kind)
    }

    pub(crate) fn reference(&self) -> Reference {
        Reference::new(&self.api_version, &self.kind, &self.name)
    }

    pub(crate) fn is(&self, reference: &Reference) -> bool {
        self.name == reference.name && self.group_kind() == reference.group_kind()
    }

    pub(crate) fn is_owned_by(&self, owner: &Object) -> bool {
        self.owners
            .iter()
            .any(|own| owner.is(&own.reference) && own.accepts_uid(&owner.uid))
    }

    /// The items of an annotation that joins them with commas.
    pub(crate) fn annotation_items(&self, key: &str) -> BTreeSet<String> {
        let text = self.annotation(key).unwrap_or_default();
        let items = text
            .split(',')
            .map(str::trim)
            .filter(|item| !item.is_empty());
        let mut sorted = BTreeSet::new();
        sorted.extend(items.map(str::to_owned));
        sorted
    }

    pub(crate) fn annotation(&self, key: &str) -> Option<String> {
        json::parse(self.field(&["metadata", "annotations", key])?)
    }

    pub(crate) fn annotations(&self) -> Members<'_> {
        self.document
            .metadata
            .get("annotations")
            .map(Members::of)
            .unwrap_or_default()
    }

    pub(crate) fn controller(&self) -> Option<&OwnerReference> {
        self.owners.iter().find(|owner| owner.controller)
    }

    /// The ownerReference that names the parent. A Node is no parent.
    pub(crate) fn owner(&self) -> Option<&OwnerReference> {
        let only = self.owners.first().filter(|_| self.owners.len() == 1);
        self.controller()
            .or(only)
            .filter(|owner| owner.group_kind() != kinds::NODE)
    }
}

/// The JSON that it was read from, with any [`Changes`](super::changes::Changes) applied.
impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.document.serialize(serializer)
    }
}

/// Reads ``Deployment `web` ``, safe to print.
impl fmt::Display for Object<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.reference().fmt(f)
    }
}

impl fmt::Display for InvalidObject {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl std::error::Error for InvalidObject {}
