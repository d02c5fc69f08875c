//! Folders whose files become manifests only through another tool.

use std::path::Path;

use serde_json::Value;

use crate::read_document;

pub const KUSTOMIZATIONS: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];

/// With no other field than these, kustomize leaves names, namespaces and labels as the files have them.
const HARMLESS: [&str; 9] = [
    "apiVersion",
    "configMapGenerator",
    "generatorOptions",
    "images",
    "kind",
    "metadata",
    "replicas",
    "resources",
    "secretGenerator",
];

/// What the folder is, and how to get its manifests. `None` for a folder of plain files.
pub fn advice(folder: &Path) -> Option<String> {
    let (what, command) = if folder.join("Chart.yaml").is_file() {
        ("a Helm chart", "helm template")
    } else if is_overlay(folder) {
        ("a kustomize overlay", "kubectl kustomize")
    } else {
        return None;
    };
    let name = folder.display().to_string();
    let word = shlex::try_quote(&name).ok()?;
    Some(format!(
        "{name} is {what}; pipe in `{command} {word}`, with `-` for the path"
    ))
}

fn is_overlay(folder: &Path) -> bool {
    let Some(file) = KUSTOMIZATIONS
        .iter()
        .map(|name| folder.join(name))
        .find(|file| file.is_file())
    else {
        return false;
    };
    read_document(&file).map_or(true, |documents| documents.iter().any(alters_or_imports))
}

fn alters_or_imports(kustomization: &Value) -> bool {
    let mut fields = kustomization
        .as_object()
        .into_iter()
        .flat_map(|fields| fields.keys());
    let resources = kustomization["resources"].as_array().into_iter().flatten();
    let is_elsewhere = |resource: &str| resource.starts_with("..") || resource.contains("//");
    fields.any(|field| !HARMLESS.contains(&field.as_str()))
        || resources.filter_map(Value::as_str).any(is_elsewhere)
}
