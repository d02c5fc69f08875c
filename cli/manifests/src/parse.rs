//! From the text of one file to its objects.

use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use label_consistency::{Object, unstable};
use serde_json::Value;

use crate::document::{Document, Located};
use crate::{json, unquoted, yaml};

/// Helm prints these before the manifests of a chart from a registry.
const HELM_CHATTER: [&str; 2] = ["Pulled", "Digest"];

pub struct Manifest {
    pub object: Object<'static>,
    pub file: Arc<str>,
    pub line: u64,
}

/// The objects in `text`, and why each other document is none. One that is meant to be one is an error.
pub fn parse(file: &str, text: &str) -> Result<(Vec<Manifest>, Vec<String>)> {
    // JSON is YAML too, but its own parser is many times faster.
    let documents = match json::documents(text) {
        Ok(documents) => documents,
        Err(error) if file.ends_with(".json") => bail!("{file}:{}: {error}", error.line()),
        Err(_) => yaml::documents(file, text)?,
    };
    let mut reader = Reader {
        file: file.into(),
        manifests: Vec::new(),
        others: Vec::new(),
    };
    for document in documents {
        match document {
            Document::Single(located) => reader.add(located, None)?,
            Document::List { head, items } => {
                items
                    .into_iter()
                    .try_for_each(|item| reader.add(item, Some(&head)))?;
            }
        }
    }
    // Beside objects, it is a part of one, as after a stray `---`.
    if let Some(problem) = reader
        .others
        .first()
        .filter(|_| !reader.manifests.is_empty())
    {
        bail!("{problem}");
    }
    Ok((reader.manifests, reader.others))
}

struct Reader {
    file: Arc<str>,
    manifests: Vec<Manifest>,
    others: Vec<String>,
}

impl Reader {
    fn add(&mut self, (json, line): Located, list: Option<&(String, String)>) -> Result<()> {
        let file = &self.file;
        if !json.starts_with('{') {
            self.others.push(format!(
                "{file}:{line}: expected a Kubernetes object, which is a map"
            ));
            return Ok(());
        }
        let mut object = Object::from_json(&json).map_err(|problem| {
            let whole: Value = json.parse().unwrap_or_default();
            let key = unquoted::in_labels(&whole["metadata"]["labels"]);
            anyhow!(
                "{file}:{line}: {problem}{}",
                key.map(as_for).unwrap_or_default()
            )
        })?;
        if let Some((api_version, kind)) = list.filter(|_| object.kind.is_empty()) {
            object.api_version.clone_from(api_version);
            object.kind = kind.trim_end_matches("List").into();
        }
        if let Some(field) = missing_field(&object) {
            let problem = format!("{file}:{line}: no Kubernetes object: it has no `{field}`");
            if list.is_some_and(|(_, kind)| !kind.is_empty()) || is_meant_to_be_one(&object) {
                bail!(problem);
            }
            self.others
                .extend((!is_helm_chatter(&json)).then_some(problem));
            return Ok(());
        }
        if let Some((field, key)) = unquoted::in_spec(&object) {
            bail!(
                "{file}:{line}: `{field}` must hold text; quote numbers and booleans{}",
                as_for(&key)
            );
        }
        self.manifests.push(Manifest {
            object: unstable::into_subject(object),
            file: file.clone(),
            line,
        });
        Ok(())
    }
}

/// The line is the object's first, so this says where in it to look.
fn as_for(key: &str) -> String {
    format!(
        ", as for `{}` in the object that starts here",
        key.escape_debug()
    )
}

fn missing_field(object: &Object) -> Option<&'static str> {
    let is_unnamed =
        object.name.is_empty() && object.field(&["metadata", "generateName"]).is_none();
    [
        ("kind", object.kind.is_empty()),
        ("apiVersion", object.api_version.is_empty()),
        ("metadata.name", is_unnamed),
    ]
    .into_iter()
    .find_map(|(field, is_missing)| is_missing.then_some(field))
}

/// Many tools' own files have an `apiVersion` and a `kind`, and a chart's values may have a `kind`.
fn is_meant_to_be_one(object: &Object) -> bool {
    let (has_version, has_kind) = (!object.api_version.is_empty(), !object.kind.is_empty());
    let has_body = ["spec", "data"]
        .iter()
        .any(|field| object.field(&[field]).is_some());
    if object.name.is_empty() {
        has_version && has_kind && has_body
    } else {
        has_version || has_kind
    }
}

fn is_helm_chatter(json: &str) -> bool {
    let document: Value = json.parse().unwrap_or_default();
    document.as_object().is_some_and(|fields| {
        !fields.is_empty()
            && fields
                .keys()
                .all(|key| HELM_CHATTER.contains(&key.as_str()))
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const HEAD: &str = "apiVersion: example.com/v1\nkind: Widget\n";

    fn objects(text: &str) -> Vec<Value> {
        let (manifests, others) = parse("file", text).unwrap();
        assert_eq!(others, [""; 0]);
        manifests
            .iter()
            .map(|manifest| json!(manifest.object))
            .collect()
    }

    #[test]
    fn values_come_out_as_kubectl_has_them() {
        for (yaml, expected) in [
            (
                "{commit: 12e4567, 'é': \"a: 12e4567, b\"}",
                json!({"commit": "12e4567", "é": "a: 12e4567, b"}),
            ),
            (
                "{size: 123456789012345678901234567890}",
                json!({"size": 1.2345678901234568e29}),
            ),
            ("{key: !!binary /w==}", json!({"key": "/w=="})),
            (
                "{a: own, <<: {a: merged, b: merged}, b: own}",
                json!({"a": "merged", "b": "own"}),
            ),
            ("{<<: [{a: first}, {a: second}]}", json!({"a": "first"})),
            ("{1: one, true: yes}", json!({"1": "one", "true": true})),
        ] {
            let text = format!("{HEAD}metadata: {{name: w}}\nspec: {yaml}");
            assert_eq!(objects(&text)[0]["spec"], expected, "{yaml}");
        }
    }

    #[test]
    fn only_a_list_has_items() {
        for items in [
            json!(null),
            json!("text"),
            json!({"a": 1}),
            json!([{"a": 1}]),
        ] {
            let widget = json!({"apiVersion": "a.io/v1", "kind": "AllowList", "metadata": {"name": "w"}, "items": items});
            for text in [widget.to_string(), format!("# YAML\n{widget}")] {
                assert_eq!(objects(&text), std::slice::from_ref(&widget));
            }
        }
        for text in [r#"{"kind": "List", "items": null}"#, "kind: List\nitems:\n"] {
            assert_eq!(objects(text).len(), 0);
        }
    }

    #[test]
    fn what_tools_put_around_documents_is_passed_over() {
        let widget = format!("{HEAD}metadata: {{name: w}}\n");
        for text in [
            format!("Pulled: example.com/chart:1\nDigest: sha256:0a\n---\n{widget}---\n{widget}"),
            format!("{widget}---\n\u{feff}{widget}"),
        ] {
            assert_eq!(objects(&text).len(), 2, "{text}");
        }
    }

    #[test]
    fn an_unquoted_label_is_an_error_wherever_it_stands() {
        for (kind, spec, field) in [
            (
                "v1\nkind: Service",
                "{selector: {debug: y}}",
                "spec.selector",
            ),
            (
                "apps/v1\nkind: Deployment",
                "{selector: {matchLabels: {debug: y}}}",
                "spec.selector",
            ),
            (
                "apps/v1\nkind: Deployment",
                "{template: {metadata: {labels: {debug: 1}}}}",
                "spec.template.metadata.labels",
            ),
            (
                "networking.k8s.io/v1\nkind: NetworkPolicy",
                "{egress: [{to: [{podSelector: {matchExpressions: [{key: debug, values: [no]}]}}]}]}",
                "spec.egress",
            ),
        ] {
            let error = parse(
                "file",
                &format!("apiVersion: {kind}\nmetadata: {{name: a}}\nspec: {spec}"),
            )
            .err();
            let expected = format!(
                "file:1: `{field}` must hold text; quote numbers and booleans{}",
                as_for("debug")
            );
            assert_eq!(error.map(|error| error.to_string()), Some(expected));
        }
    }
}
