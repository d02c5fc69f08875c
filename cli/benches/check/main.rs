//! `make bench-cli`: `check` on large dumps, beside only parsing them.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use serde_json::{Value, json};

/// A Deployment, its HPA, its ReplicaSet and seven Pods.
const FAMILY: usize = 10;

fn main() -> Result<()> {
    // Each measurement is a process of its own, so that its peak memory is its own too.
    let args: Vec<String> = std::env::args().skip(1).collect();
    match &args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["measure", command @ ..] => measure(command),
        ["read", path] => {
            label_consistency_manifests::read(&[path.into()], None).map(std::mem::forget)
        }
        _ => report(),
    }
}

fn measure(command: &[&str]) -> Result<()> {
    let start = Instant::now();
    let status = Command::new(command[0])
        .args(&command[1..])
        .stdout(Stdio::null())
        .status()?;
    ensure!(
        matches!(status.code(), Some(0 | 1)),
        "{command:?}: {status}"
    );
    println!(
        "[{}, {}]",
        start.elapsed().as_secs_f64(),
        getrusage(UsageWho::RUSAGE_CHILDREN)?.max_rss() / 1024
    );
    Ok(())
}

fn report() -> Result<()> {
    let this = std::env::current_exe()?.display().to_string();
    let median = |command: &[&str]| -> Result<(f64, u64)> {
        let once = || {
            Ok(serde_json::from_slice(
                &Command::new(&this)
                    .arg("measure")
                    .args(command)
                    .stderr(Stdio::inherit())
                    .output()?
                    .stdout,
            )?)
        };
        let mut runs = (0..3)
            .map(|_| once())
            .collect::<Result<Vec<(f64, u64)>>>()?;
        runs.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(runs[1])
    };
    let settings = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../examples/basic/settings.yaml"
    );
    println!(
        "| Dump | Objects | Size | Parsing alone | `check` | Ratio | Memory |\n|---|--:|--:|--:|--:|--:|--:|"
    );
    for format in ["json", "yaml"] {
        for count in [10_000, 100_000] {
            let dump = write_dump(format, count)?;
            let path = dump.to_str().context("a path in UTF-8")?;
            let (parsing, _) = median(&[&this, "read", path])?;
            let (checking, memory) = median(&[
                env!("CARGO_BIN_EXE_label-consistency"),
                "check",
                "-s",
                settings,
                path,
            ])?;
            let size = dump.metadata()?.len() / 1_000_000;
            println!(
                "| {format} | {count} | {size} MB | {parsing:.2} s | {checking:.2} s | {:.2} | {memory} MiB |",
                checking / parsing
            );
            std::fs::remove_file(dump)?;
        }
    }
    Ok(())
}

/// As `kubectl get -A -o FORMAT` prints it. Nine objects in ten lack their label.
fn write_dump(format: &str, count: usize) -> Result<PathBuf> {
    let mut family = String::new();
    for (kind, copies) in [
        ("deployment", 1),
        ("horizontalpodautoscaler", 1),
        ("replicaset", 1),
        ("pod", FAMILY - 3),
    ] {
        let mut object: Value = serde_json::from_reader(File::open(format!(
            "{}/../e2e-tests/captured/{kind}.json",
            env!("CARGO_MANIFEST_DIR")
        ))?)?;
        object["metadata"]
            .as_object_mut()
            .context("a map")?
            .remove("managedFields");
        let name = object["metadata"]["name"]
            .as_str()
            .context("a name")?
            .to_owned();
        for copy in 0..copies {
            object["metadata"]["name"] = if copies == 1 {
                name.clone()
            } else {
                format!("{name}{copy}")
            }
            .into();
            family += &if format == "json" {
                format!("{object:#},\n")
            } else {
                serde_saphyr::to_string(&json!([object]))?
            };
        }
    }
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("dump.{format}"));
    let mut file = BufWriter::new(File::create(&path)?);
    let (head, tail) = if format == "json" {
        ("{\"kind\": \"List\", \"items\": [\n", "]}\n")
    } else {
        ("kind: List\nitems:\n", "")
    };
    file.write_all(head.as_bytes())?;
    for index in 0..count / FAMILY {
        let text = family
            .replace("web", &format!("web{index}"))
            .replace("shop", &format!("shop{}", index / 50));
        file.write_all(
            if index + 1 == count / FAMILY {
                text.trim_end_matches(",\n")
            } else {
                &text
            }
            .as_bytes(),
        )?;
    }
    file.write_all(tail.as_bytes())?;
    file.flush()?;
    Ok(path)
}
