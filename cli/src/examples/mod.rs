//! `test`: runs folders of settings, manifests and expected results.

mod expectation;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use expectation::Expectations;
use walkdir::WalkDir;

use crate::args::{Connection, Filter, Source, TestArgs};
use crate::inventory::Inventory;
use crate::policy::Policy;
use crate::terminal::{self, GREEN, Plain, RED};
use crate::{check, printing};

const EXTENSIONS: [&str; 3] = ["yaml", "yml", "json"];

pub fn run(args: &TestArgs) -> Result<bool> {
    let mut examples = Vec::new();
    for folder in &args.folders {
        let found = examples_under(folder)?;
        ensure!(
            !found.is_empty(),
            "{} holds no folder with settings.yaml and manifests.yaml",
            folder.display()
        );
        examples.extend(found);
    }
    let (mut out, mut failed, mut unreadable) = (anstream::stdout(), 0, 0);
    for example in &examples {
        let name = Plain(example.display().to_string());
        match try_example(example, args.update) {
            Ok(differences) if differences.is_empty() => {
                writeln!(out, "{GREEN}ok{GREEN:#}      {name}")?
            }
            Ok(_) if args.update => writeln!(out, "updated {name}")?,
            Ok(differences) => {
                failed += 1;
                writeln!(out, "{RED}FAILED{RED:#}  {name}")?;
                differences
                    .iter()
                    .try_for_each(|text| writeln!(out, "  {}", Plain(text)))?;
            }
            Err(error) => {
                unreadable += 1;
                terminal::error(&error);
            }
        }
    }
    ensure!(
        unreadable == 0,
        "{} could not be run",
        printing::count(unreadable, "example")
    );
    writeln!(
        out,
        "{}: {failed} failed",
        printing::count(examples.len(), "example")
    )?;
    Ok(failed == 0)
}

/// One that has only a part of its files is an error later, so that it cannot pass unnoticed.
fn examples_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut examples = Vec::new();
    let walk = WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter();
    for entry in walk.filter_entry(|entry| {
        entry.depth() == 0
            || (entry.path().is_dir() && !entry.file_name().as_encoded_bytes().starts_with(b"."))
    }) {
        let path = entry?.into_path();
        let has_manifests = file(&path, "manifests").is_some() || path.join("manifests").is_dir();
        if file(&path, "expected").is_some()
            || (has_manifests && path.ancestors().any(|it| file(it, "settings").is_some()))
        {
            examples.push(path);
        }
    }
    Ok(examples)
}

fn file(folder: &Path, stem: &str) -> Option<PathBuf> {
    EXTENSIONS
        .iter()
        .map(|extension| folder.join(stem).with_extension(extension))
        .find(|path| path.is_file())
}

/// How the result differs from what is expected.
fn try_example(folder: &Path, update: bool) -> Result<Vec<String>> {
    let lacks = |what: &str| format!("{} has no {what}", folder.display());
    // Several examples can share the settings of a folder above them.
    let settings = folder
        .ancestors()
        .find_map(|it| file(it, "settings"))
        .with_context(|| lacks("settings.yaml"))?;
    let manifests =
        file(folder, "manifests").or(Some(folder.join("manifests")).filter(|it| it.is_dir()));
    let source = Source {
        paths: vec![manifests.with_context(|| lacks("manifests.yaml"))?],
        ..Source::default()
    };

    let (policy, filter) = (Policy::read(&settings)?, Filter::default());
    let inventory = Inventory::load(&source, &filter, &Connection::default(), &policy.settings)?;
    let (subjects, results) = check::check(&policy, &inventory, &filter)?;
    let actual = Expectations::of(&results);
    let stated = file(folder, "expected");
    let differences = match &stated {
        Some(file) => Expectations::read(file)?.differences(&actual, &subjects),
        None if update => vec![lacks("expected.yaml")],
        None => bail!("{}; --update writes one", lacks("expected.yaml")),
    };
    inventory.finish()?;
    if update && !differences.is_empty() {
        actual.write(&stated.unwrap_or_else(|| folder.join("expected.yaml")))?;
    }
    Ok(differences)
}
