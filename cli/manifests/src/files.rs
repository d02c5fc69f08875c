//! Files, folders and standard input.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use globset::{Glob, GlobSet};
use serde_json::Value;
use walkdir::WalkDir;

use crate::parse::{self, Manifest};
use crate::sources::{self, KUSTOMIZATIONS};
use crate::{text, yaml};

const MAX_BYTES: u64 = 2 << 30;
const MAX_DOCUMENT_BYTES: u64 = 16 << 20;

#[derive(Default)]
pub struct Manifests {
    pub objects: Vec<Manifest>,
    /// Why each thing in a folder that is no manifest was passed over.
    pub skipped: Vec<String>,
    /// The manifests in a folder that cannot be read.
    pub broken: Vec<Unread>,
    /// The charts and overlays in a folder. `skipped` has them too.
    pub unrendered: Vec<Unread>,
}

pub struct Unread {
    pub file: String,
    /// It starts with the file, and the line if there is one.
    pub cause: String,
}

/// Reads every object under `paths`, where `-` is standard input. A file that is named there has to
/// hold manifests and nothing else.
pub fn read(paths: &[PathBuf], exclude: &[Glob]) -> Result<Manifests> {
    let (mut manifests, exclude) = (Manifests::default(), GlobSet::new(exclude)?);
    for path in paths {
        if path.is_dir() {
            manifests.add_folder(path, &exclude)?;
        } else if !is_excluded(&exclude, path, Path::new("")) {
            let (objects, others) = read_file(path)?;
            if let Some(problem) = others.first() {
                bail!("{problem}");
            }
            manifests.objects.extend(objects);
        }
    }
    Ok(manifests)
}

/// Reads a YAML or JSON file's documents as they are, for settings and requests.
pub fn read_document(path: &Path) -> Result<Vec<Value>> {
    yaml::values(&text::name(path), &text::read(path, MAX_DOCUMENT_BYTES)?)
}

fn read_file(path: &Path) -> Result<(Vec<Manifest>, Vec<String>)> {
    let text = text::read(path, MAX_BYTES)?;
    parse::parse(&text::name(path), &text).map_err(|error| {
        if text.contains("{{") {
            anyhow!("{error}; if this is a chart's template, pipe in the output of `helm template`")
        } else {
            error
        }
    })
}

impl Manifests {
    fn add_folder(&mut self, folder: &Path, exclude: &GlobSet) -> Result<()> {
        let mut walk = WalkDir::new(folder)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(|entry| {
                let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
                entry.depth() == 0 || !(is_hidden || is_excluded(exclude, entry.path(), folder))
            });
        while let Some(entry) = walk.next() {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => match sources::advice(entry.path()) {
                    Some(advice) if entry.depth() == 0 => bail!(advice),
                    Some(advice) => {
                        self.skipped
                            .push(advice.replacen(" is a", ", which is a", 1));
                        self.unrendered.push(Unread {
                            file: text::name(entry.path()),
                            cause: advice,
                        });
                        walk.skip_current_dir();
                    }
                    None => {}
                },
                Ok(entry) if entry.file_type().is_file() && has_manifests_name(entry.path()) => {
                    self.add_file(entry.path())
                }
                Ok(_) => {}
                Err(error) => {
                    let path = error.path().unwrap_or(folder);
                    // No one would have read a dangling link of another name.
                    let is_irrelevant = !path.exists() && !has_manifests_name(path);
                    if !is_irrelevant && !is_excluded(exclude, path, folder) {
                        self.add_broken(path, &anyhow!("{}: {error}", text::name(path)));
                    }
                }
            }
        }
        Ok(())
    }

    fn add_file(&mut self, path: &Path) {
        match read_file(path) {
            Ok((objects, mut others)) => {
                self.objects.extend(objects);
                self.skipped.append(&mut others);
            }
            Err(error) if may_be_a_manifest(path) => self.add_broken(path, &error),
            Err(error) => self.skipped.push(format!("{error:#}")),
        }
    }

    fn add_broken(&mut self, path: &Path, error: &anyhow::Error) {
        self.broken.push(Unread {
            file: text::name(path),
            cause: format!("{error:#}"),
        });
    }
}

/// As in `.gitignore`, a pattern may stand for a path, for one below `root`, or for a name.
fn is_excluded(exclude: &GlobSet, path: &Path, root: &Path) -> bool {
    let below = [root, Path::new(".")].map(|start| path.strip_prefix(start).unwrap_or(path));
    let name = path.file_name().map(Path::new);
    below
        .into_iter()
        .chain([path])
        .chain(name)
        .any(|path| exclude.is_match(path))
}

fn has_manifests_name(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["yaml", "yml", "json"]
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
        && !KUSTOMIZATIONS.iter().any(|name| path.ends_with(name))
}

/// Of a file that cannot be parsed. In doubt it is one, so that it cannot pass as clean.
fn may_be_a_manifest(path: &Path) -> bool {
    let is_small = path
        .metadata()
        .is_ok_and(|it| it.len() <= MAX_DOCUMENT_BYTES);
    let Some(mut bytes) = is_small.then(|| std::fs::read(path).ok()).flatten() else {
        return true;
    };
    // These are half of UTF-16.
    bytes.retain(|byte| *byte != 0);
    let text = String::from_utf8_lossy(&bytes);
    text.contains("apiVersion") || (text.contains("kind") && text.contains("metadata"))
}
