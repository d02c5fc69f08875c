//! The part of a stored object that its labels, and those of its children, are decided from.
//! `sync` holds a whole cluster in memory, and keeps no more than this.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::value::RawValue;

use crate::json;
use crate::kubernetes::kinds::{self, GroupKind};
use crate::kubernetes::object::Object;
use crate::kubernetes::well_known;
use crate::labels::record;
use crate::lineage::masks;
use crate::settings::{Settings, kind_name};

const METADATA: [&str; 6] = [
    "deletionTimestamp",
    "labels",
    "name",
    "namespace",
    "ownerReferences",
    "uid",
];

/// The core kinds that are many or large, and that no link of Kubernetes' own reads beyond metadata.
const WITHOUT_SELECTOR_OR_TEMPLATE: [&str; 4] = ["ConfigMap", "Namespace", "Pod", "ServiceAccount"];

/// Above this, the other annotations decide whether a record still fits.
const MANY_ANNOTATION_BYTES: usize = record::MAX_ANNOTATION_BYTES / 2;

const LARGE_OWNER_BYTES: usize = 8 * 1024;

/// A tree of field names. A path goes through lists as if they were not there.
#[derive(Default)]
struct Fields {
    is_whole: bool,
    below: BTreeMap<String, Fields>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Picked<'a> {
    Whole(&'a RawValue),
    Text(&'a str),
    List(Vec<Picked<'a>>),
    Map(BTreeMap<&'a str, Picked<'a>>),
}

/// As JSON, with the fields at `also` too. Equal essentials give equal text.
pub fn of(settings: &Settings, object: &Object, also: &[&[&str]]) -> String {
    let mut object = object.clone();
    object.drop_secret_data();
    let mut fields = fields_of(settings, &object);
    also.iter().for_each(|path| fields.add(path));
    let annotations = object.field(&["metadata", "annotations"]);
    if annotations.is_some_and(|raw| raw.get().len() > MANY_ANNOTATION_BYTES) {
        fields.add(&["metadata", "annotations"]);
    }
    to_json(&object, fields)
}

/// Those that its children read, so that they need not each look through the rest. `None` where
/// that is quicker than picking them out.
pub fn of_owner(settings: &Settings, owner: &Object) -> Option<Object<'static>> {
    if owner.document.json_len() < LARGE_OWNER_BYTES {
        return None;
    }
    let json = to_json(owner, fields_of(settings, owner));
    let mut essentials = Object::from_json(&json).ok()?.into_owned();
    // A manifest need not name it.
    essentials.namespace.clone_from(&owner.namespace);
    Some(essentials)
}

fn to_json(object: &Object, mut fields: Fields) -> String {
    let metadata_fields = fields.below.remove("metadata").unwrap_or_default();
    let manager_fields = manager_fields();

    let mut metadata = metadata_fields.pick_among(&object.document.metadata);
    if !record::keys(object).is_empty() && !metadata.contains_key("managedFields") {
        metadata.insert("managedFields", other_managers(object, &manager_fields));
    }
    let mut root = fields.pick_among(&object.document.body);
    root.insert("apiVersion", Picked::Text(&object.api_version));
    root.insert("kind", Picked::Text(&object.kind));
    root.insert("metadata", Picked::Map(metadata));
    serde_json::to_string(&root).unwrap_or_default()
}

/// Whether no object of the kind has an essential field outside its `metadata`.
pub fn are_in_metadata(settings: &Settings, group: &str, kind: &str) -> bool {
    let is_plain = group.is_empty() && WITHOUT_SELECTOR_OR_TEMPLATE.contains(&kind);
    let kind = GroupKind { group, kind };
    let tested = settings
        .all_profiles()
        .flat_map(|profile| &profile.leave_alone)
        .filter(|entry| kind_name::any_matches(&entry.kinds, kind))
        .flat_map(|entry| entry.child_paths());
    let mut paths = masks::configured_paths(settings, kind)
        .into_iter()
        .chain(tested);
    is_plain && paths.all(|path| path.fields[0] == "metadata")
}

fn fields_of(settings: &Settings, object: &Object) -> Fields {
    let mut fields = Fields::default();
    for field in METADATA {
        fields.add(&["metadata", field]);
    }
    add_annotations(settings, object, &mut fields);

    let kind = object.group_kind();
    for path in masks::built_in_paths(settings, kind) {
        fields.add(&path);
    }
    for path in masks::configured_paths(settings, kind) {
        fields.add(&path.fields);
    }
    // No mask has these, since they are read only of the object under review, or through it.
    match kind {
        kinds::VOLUME => fields.add(&["spec", "claimRef"]),
        kinds::INGRESS => {
            fields.add(&["spec", "defaultBackend"]);
            fields.add(&["spec", "rules", "http", "paths", "backend"]);
        }
        _ => {}
    }
    if let Some(controller) = object.controller() {
        for entry in settings.leave_alone(controller.group_kind()) {
            entry
                .child_paths()
                .for_each(|path| fields.add(&path.fields));
        }
    }
    fields
}

fn add_annotations(settings: &Settings, object: &Object, fields: &mut Fields) {
    let excluding = settings
        .custom_kind(object.group_kind())
        .and_then(|known| known.exclude_annotation.as_deref());
    let stating = || settings.spellings.iter().flat_map(|it| &it.annotations);
    for (key, _) in &object.annotations().0 {
        let is_read = key.starts_with(record::PREFIX)
            || key == well_known::SERVICE_ACCOUNT_NAME
            || excluding == Some(key)
            || stating().any(|own| own == key);
        if is_read {
            fields.add(&["metadata", "annotations", key]);
        }
    }
}

fn manager_fields() -> Fields {
    let mut fields = Fields::default();
    fields.add(&["manager"]);
    fields.add(&["fieldsV1", "f:metadata", "f:labels"]);
    fields.add(&["fieldsV1", "f:metadata", "f:annotations"]);
    fields
}

/// Those that own a label. The entry of `sync` comes and goes with each of its writes.
fn other_managers<'a>(object: &'a Object, fields: &'a Fields) -> Picked<'a> {
    let mut entries = json::items(object.field(&["metadata", "managedFields"]));
    entries.retain(|entry| {
        json::at(entry, &["fieldsV1", "f:metadata", "f:labels"]).is_some()
            && json::text_at(entry, &["manager"]).as_deref() != Some(record::FIELD_MANAGER)
    });
    Picked::List(entries.iter().map(|entry| fields.pick(entry)).collect())
}

impl Fields {
    fn add(&mut self, path: &[impl AsRef<str>]) {
        let mut node = self;
        for field in path {
            node = node.below.entry(field.as_ref().to_owned()).or_default();
        }
        node.is_whole = true;
    }

    fn pick<'a>(&'a self, raw: &'a RawValue) -> Picked<'a> {
        if self.is_whole {
            return Picked::Whole(raw);
        }
        if let Some(items) = json::parse::<Vec<&RawValue>>(raw) {
            return Picked::List(items.iter().map(|item| self.pick(item)).collect());
        }
        let mut members = BTreeMap::new();
        let visited = json::each_member(raw, &mut |json::Text(name), value| {
            if let Some((name, below)) = self.below.get_key_value(&*name) {
                members.insert(name.as_str(), below.pick(value));
            }
        });
        visited.map_or(Picked::Whole(raw), |()| Picked::Map(members))
    }

    fn pick_among<'a>(&'a self, members: &'a json::Members) -> BTreeMap<&'a str, Picked<'a>> {
        let mut picked = BTreeMap::new();
        for (name, value) in &members.0 {
            let fields = if self.is_whole {
                Some(self)
            } else {
                self.below.get(&**name)
            };
            picked.extend(fields.map(|fields| (&**name, fields.pick(value))));
        }
        picked
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn essentials(object: &Value) -> Value {
        let settings =
            r#"{"keys": {"team": {"annotations": ["owner"]}}, "rules": [{"labels": ["team"]}]}"#;
        let (settings, json) = (Settings::from_json(settings).unwrap(), object.to_string());
        let text = of(&settings, &Object::from_json(&json).unwrap(), &[]);
        serde_json::from_str(&text).unwrap()
    }

    #[test]
    fn what_is_not_read_is_dropped() {
        let owning = |field: &str| json!({"f:metadata": {field: {"f:team": {}}}, "f:spec": {}});
        let set = json!({
            "apiVersion": "apps/v1",
            "kind": "StatefulSet",
            "metadata": {
                "name": "db",
                "generation": 3,
                "resourceVersion": "7",
                "labels": {"team": "a"},
                "annotations": {"owner": "b", "note": "c", "label-consistency/statefulset": "team"},
                "managedFields": [
                    {"manager": "helm", "time": "noon", "fieldsV1": owning("f:labels")},
                    {"manager": "label-consistency", "fieldsV1": owning("f:labels")},
                    {"manager": "kubectl", "fieldsV1": owning("f:annotations")},
                ],
            },
            "spec": {
                "replicas": 2,
                "template": {"metadata": {"labels": {"app": "db"}}, "spec": {"containers": []}},
                "volumeClaimTemplates": [{"metadata": {"name": "data"}, "spec": {}}],
            },
            "status": {"replicas": 2},
        });
        let expected = json!({
            "apiVersion": "apps/v1",
            "kind": "StatefulSet",
            "metadata": {
                "name": "db",
                "labels": {"team": "a"},
                "annotations": {"owner": "b", "label-consistency/statefulset": "team"},
                "managedFields": [
                    {"manager": "helm", "fieldsV1": {"f:metadata": {"f:labels": {"f:team": {}}}}},
                ],
            },
            "spec": {
                "template": {"metadata": {"labels": {"app": "db"}}},
                "volumeClaimTemplates": [{"metadata": {"name": "data"}}],
            },
        });
        assert_eq!(essentials(&set), expected);
    }

    #[test]
    fn a_pod_is_read_whole_once_the_settings_look_into_its_spec() {
        for (value, expected) in [
            ("{.owner.metadata.name}", true),
            ("{.owner.spec.nodeName}", false),
        ] {
            let rule = json!({"from": ["Pod"], "set": {"a": value}});
            let settings = crate::testing::settings(&[&rule.to_string()]);
            assert_eq!(are_in_metadata(&settings, "", "Pod"), expected, "{value}");
        }
    }

    #[test]
    fn a_secret_keeps_no_data_however_large_its_annotations_are() {
        let copy = "x".repeat(MANY_ANNOTATION_BYTES);
        let annotations = json!({"kubectl.kubernetes.io/last-applied-configuration": copy});
        let metadata = json!({"name": "key", "annotations": annotations});
        let secret =
            json!({"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "data": {"a": "b"}});
        assert_eq!(
            essentials(&secret),
            json!({"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "key"}})
        );
    }
}
