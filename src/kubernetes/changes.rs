//! The only things that the policy ever writes.

use std::collections::BTreeMap;

use crate::kubernetes::document::Document;
use crate::kubernetes::object::{InvalidObject, Object};
use crate::kubernetes::workload;

/// Keys to set, or to remove where the value is `None`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Changes {
    pub labels: BTreeMap<String, Option<String>>,
    /// Tracking records.
    pub annotations: BTreeMap<String, Option<String>>,
    /// Labels of the object's own pod template.
    pub pod_template: BTreeMap<String, Option<String>>,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.labels.is_empty() && self.annotations.is_empty() && self.pod_template.is_empty()
    }

    /// The object with these changes, and every other field as it was.
    pub fn apply<'a>(&self, object: &Object<'a>) -> Result<Object<'a>, InvalidObject> {
        Ok(Object {
            api_version: object.api_version.clone(),
            kind: object.kind.clone(),
            name: object.name.clone(),
            namespace: object.namespace.clone(),
            uid: object.uid.clone(),
            labels: object.labels.edited(&self.labels),
            owners: object.owners.clone(),
            document: self.edit(object)?,
        })
    }

    pub(crate) fn edit<'a>(&self, object: &Object<'a>) -> Result<Document<'a>, InvalidObject> {
        let mut document = object.document.clone();
        let not_a_map = |_| InvalidObject("labels, annotations and the pod template must be maps");
        for (field, edits) in [("labels", &self.labels), ("annotations", &self.annotations)] {
            if !edits.is_empty() {
                document.metadata.edit(&[field], edits).map_err(not_a_map)?;
            }
        }
        if !self.pod_template.is_empty() {
            let path = workload::template_labels_path(object.group_kind());
            document
                .body
                .edit(path, &self.pod_template)
                .map_err(not_a_map)?;
        }
        Ok(document)
    }
}
