//! Files, folders and standard input.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use label_consistency::Object;
use serde_json::Value;
use walkdir::WalkDir;

use crate::parse::{self, Manifest};

const MAX_BYTES: u64 = 2 << 30;
const MAX_DOCUMENT_BYTES: u64 = 16 << 20;

/// Without a cluster to ask, any other kind is taken to be namespaced.
const CLUSTER_SCOPED: [&str; 15] = [
    "APIService",
    "CSIDriver",
    "ClusterAdmissionPolicy",
    "ClusterRole",
    "ClusterRoleBinding",
    "CustomResourceDefinition",
    "IngressClass",
    "MutatingWebhookConfiguration",
    "Namespace",
    "Node",
    "PersistentVolume",
    "PriorityClass",
    "RuntimeClass",
    "StorageClass",
    "ValidatingWebhookConfiguration",
];

#[derive(Default)]
pub struct Manifests {
    pub objects: Vec<Manifest>,
    /// Why each document in a folder that is no Kubernetes object was passed over.
    pub skipped: Vec<String>,
}

/// Reads every object under `paths`, where `-` is standard input. An object that names no
/// namespace gets `namespace`, else the only one that the others name, else `default`.
pub fn read(paths: &[PathBuf], namespace: Option<&str>) -> Result<Manifests> {
    let mut manifests = Manifests::default();
    for path in paths {
        let is_folder = path.is_dir();
        for file in if is_folder {
            files_under(path)?
        } else {
            vec![path.clone()]
        } {
            let text = text(&file, MAX_BYTES)?;
            let (objects, mut others) = match parse::parse(&name(&file), &text) {
                Err(error) if is_folder && !text.contains("apiVersion") => {
                    (Vec::new(), vec![error.to_string()])
                }
                Err(error) if text.contains("{{") => {
                    bail!(
                        "{error}; if this is a chart's template, check the output of `helm template`"
                    )
                }
                result => result?,
            };
            // Folders also hold values.yaml, kustomization.yaml and the like.
            if let Some(problem) = others.first().filter(|_| !is_folder) {
                bail!("{problem}");
            }
            manifests.objects.extend(objects);
            manifests.skipped.append(&mut others);
        }
    }
    let named: BTreeSet<&str> = manifests
        .objects
        .iter()
        .map(|manifest| &*manifest.object.namespace)
        .filter(|name| !name.is_empty())
        .collect();
    let namespace = namespace
        .or(named.first().copied().filter(|_| named.len() == 1))
        .unwrap_or("default")
        .to_owned();
    for Manifest { object, .. } in manifests
        .objects
        .iter_mut()
        .filter(|manifest| lacks_namespace(&manifest.object))
    {
        object.namespace.clone_from(&namespace);
    }
    Ok(manifests)
}

/// Reads a YAML or JSON file's documents as they are, for settings and requests.
pub fn read_document(path: &Path) -> Result<Vec<Value>> {
    parse::values(&name(path), &text(path, MAX_DOCUMENT_BYTES)?)
}

/// A stored object without a namespace is cluster-scoped.
fn lacks_namespace(object: &Object) -> bool {
    object.namespace.is_empty() && object.uid.is_empty() && !CLUSTER_SCOPED.contains(&&*object.kind)
}

fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    }) {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_manifest(entry.path()) => {
                files.push(entry.into_path())
            }
            // A dangling link that no one would have read.
            Err(error)
                if error
                    .path()
                    .is_some_and(|path| !path.exists() && !is_manifest(path)) => {}
            Err(error) => bail!("{error}"),
            Ok(_) => {}
        }
    }
    Ok(files)
}

fn is_manifest(path: &Path) -> bool {
    ["yaml", "yml", "json"].iter().any(|known| {
        path.extension()
            .unwrap_or_default()
            .eq_ignore_ascii_case(known)
    })
}

fn name(path: &Path) -> String {
    if path == "-" {
        "<stdin>".into()
    } else {
        path.display().to_string()
    }
}

fn text(path: &Path, limit: u64) -> Result<String> {
    let read = || {
        let (source, size): (Box<dyn Read>, u64) = if path == "-" {
            (Box::new(io::stdin()), 0)
        } else {
            (Box::new(File::open(path)?), path.metadata()?.len())
        };
        let too_large = || format!("over the limit of {} MiB; split it", limit >> 20);
        ensure!(size <= limit, too_large());
        let mut text = String::with_capacity(usize::try_from(size)?);
        let mut decoded = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(source)
            .take(limit + 1);
        decoded.read_to_string(&mut text)?;
        ensure!(decoded.limit() > 0, too_large());
        Ok(text)
    };
    read().with_context(|| name(path))
}
