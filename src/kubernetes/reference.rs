//! How one object names another.

use std::fmt;

use serde::Deserialize;

use super::kinds::GroupKind;
use crate::text::Quoted;

/// Names an object in the namespace of the one that refers to it.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Eq)]
#[serde(from = "WrittenReference")]
pub struct Reference {
    pub api_version: String,
    pub kind: String,
    pub name: String,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(from = "WrittenReference")]
pub struct OwnerReference {
    pub reference: Reference,
    uid: String,
    pub controller: bool,
}

/// Manifests from Git leave out fields that k8s-openapi's types require.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct WrittenReference {
    api_version: Option<String>,
    kind: Option<String>,
    name: Option<String>,
    uid: Option<String>,
    controller: Option<bool>,
}

impl Reference {
    pub fn new(api_version: &str, kind: &str, name: &str) -> Self {
        Self {
            api_version: api_version.into(),
            kind: kind.into(),
            name: name.into(),
        }
    }

    pub fn group_kind(&self) -> GroupKind<'_> {
        GroupKind::of(&self.api_version, &self.kind)
    }

    /// The same object, in whichever version.
    pub fn same(&self, other: &Self) -> bool {
        self.name == other.name && self.group_kind() == other.group_kind()
    }
}

impl OwnerReference {
    pub fn group_kind(&self) -> GroupKind<'_> {
        self.reference.group_kind()
    }

    /// A uid that either side lacks cannot disagree.
    pub fn accepts_uid(&self, uid: &str) -> bool {
        self.uid.is_empty() || uid.is_empty() || self.uid == uid
    }
}

impl From<WrittenReference> for OwnerReference {
    fn from(written: WrittenReference) -> Self {
        let [api_version, kind, name, uid] =
            [written.api_version, written.kind, written.name, written.uid]
                .map(Option::unwrap_or_default);
        Self {
            reference: Reference {
                api_version,
                kind,
                name,
            },
            uid,
            controller: written.controller == Some(true),
        }
    }
}

impl From<WrittenReference> for Reference {
    fn from(written: WrittenReference) -> Self {
        OwnerReference::from(written).reference
    }
}

impl fmt::Display for Reference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kind = Quoted(&self.kind).bare();
        if self.name.is_empty() {
            write!(f, "this {kind}")
        } else {
            write!(f, "{kind} {}", Quoted(&self.name))
        }
    }
}
