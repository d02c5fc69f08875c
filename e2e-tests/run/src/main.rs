//! `make run`: runs the module on one request, and prints the verdict.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use label_consistency_kit::fake_cluster::FakeCluster;
use label_consistency_kit::outcome::Outcome;
use label_consistency_kit::request;
use label_consistency_manifests::{Manifests, place, read, read_document};
use label_consistency_run::Interpreter;
use serde_json::{Value, json};

#[derive(Parser)]
struct Args {
    #[arg(long)]
    module: PathBuf,
    /// Bare settings or a ClusterAdmissionPolicy
    #[arg(long)]
    settings: PathBuf,
    /// An AdmissionReview, a bare request, or a manifest to create
    #[arg(long)]
    request: PathBuf,
    /// The files or folders with the objects that lookups find
    cluster: Vec<PathBuf>,
}

fn main() -> ExitCode {
    let Err(error) = run(&Args::parse()) else {
        return ExitCode::SUCCESS;
    };
    eprintln!("error: {error:#}");
    ExitCode::from(2)
}

fn run(args: &Args) -> Result<()> {
    let document = only_document(&args.settings)?;
    let settings = document.pointer("/spec/settings").unwrap_or(&document);
    let mut request = request::in_document(&only_document(&args.request)?);
    ensure!(
        request["kind"]["kind"]
            .as_str()
            .is_some_and(|kind| !kind.is_empty()),
        "{}: no admission request or manifest",
        args.request.display()
    );
    let Manifests {
        objects: mut manifests,
        broken,
        ..
    } = read(&args.cluster, &[])?;
    if let Some(first) = broken.first() {
        anyhow::bail!("{}", first.cause);
    }
    place(&mut manifests, request["namespace"].as_str(), &|_| None);
    if request["namespace"].is_null() {
        request["namespace"] = manifests
            .iter()
            .map(|read| &*read.object.namespace)
            .find(|name| !name.is_empty())
            .unwrap_or("default")
            .into();
    }
    let cluster = FakeCluster::of(
        manifests
            .iter()
            .map(|read| as_value(&read.object))
            .collect(),
    );

    let module = Interpreter::load(&args.module)?;
    let validation = module.call(
        "validate_settings",
        settings.to_string().as_bytes(),
        &cluster,
    )?;
    if let Some(problems) = serde_json::from_str::<Value>(&validation.text)?["message"].as_str() {
        bail!("{}: {problems}", args.settings.display());
    }
    let reply = module.call("validate", &request::payload(&request, settings), &cluster)?;
    let outcome = Outcome::of_module(&request, &reply.text)?;
    let subject = [
        &request["kind"]["kind"],
        &request["object"]["metadata"]["name"],
    ]
    .map(|part| part.as_str().unwrap_or_default().escape_debug().to_string())
    .join(" ");
    match &outcome.rejection {
        Some(rejection) => println!(
            "{}: rejected ({})\n  {}",
            subject.trim_end(),
            rejection.code,
            rejection.message
        ),
        None => {
            println!(
                "{}: accepted{}",
                subject.trim_end(),
                if outcome.patch.is_empty() {
                    ", unchanged"
                } else {
                    ""
                }
            )
        }
    }
    let changes =
        serde_json::from_str::<Value>(&reply.text)?["audit_annotations"]["changes"].take();
    changes
        .as_str()
        .into_iter()
        .flat_map(|changes| changes.split("; "))
        .for_each(|change| println!("  {change}"));
    outcome
        .warnings
        .iter()
        .for_each(|warning| println!("  warning: {warning}"));
    Ok(())
}

fn only_document(path: &Path) -> Result<Value> {
    let mut documents = read_document(path)?;
    if documents.len() > 1 {
        documents.retain(|document| document["kind"] == "ClusterAdmissionPolicy");
    }
    documents
        .pop()
        .filter(|_| documents.is_empty())
        .with_context(|| format!("{}: expected one document", path.display()))
}

fn as_value(object: &label_consistency::Object) -> Value {
    let mut value = json!(object);
    value["apiVersion"] = object.api_version.as_str().into();
    value["kind"] = object.kind.as_str().into();
    if !object.namespace.is_empty() {
        value["metadata"]["namespace"] = object.namespace.as_str().into();
    }
    value
}
