//! `make bench-cli`: `check` and `report` on large dumps, and how `check` grows with its input.

mod dump;
mod shapes;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use serde_json::json;

const CLI: &str = env!("CARGO_BIN_EXE_label-consistency");
const SMALL: usize = 2000;

/// Seconds and mebibytes.
type Cost = (f64, u64);

fn main() -> Result<()> {
    // Each measurement is a process of its own, so that its peak memory is its own too.
    let args: Vec<String> = std::env::args().skip(1).collect();
    match &args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["measure", command @ ..] => measure(command),
        ["read", path] => {
            label_consistency_manifests::read(&[path.into()], &[]).map(std::mem::forget)
        }
        _ => dumps().and_then(|()| growth()),
    }
}

fn measure(command: &[&str]) -> Result<()> {
    let start = Instant::now();
    let status = Command::new(command[0])
        .args(&command[1..])
        .stdout(Stdio::null())
        .stderr(Stdio::null())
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

fn median(command: &[&str]) -> Result<Cost> {
    let once = || {
        let mut measuring = Command::new(std::env::current_exe()?);
        let output = measuring
            .arg("measure")
            .args(command)
            .stderr(Stdio::inherit())
            .output()?;
        Ok(serde_json::from_slice(&output.stdout)?)
    };
    let mut runs = (0..3).map(|_| once()).collect::<Result<Vec<Cost>>>()?;
    runs.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(runs[1])
}

fn dumps() -> Result<()> {
    let this = std::env::current_exe()?.display().to_string();
    let settings = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../examples/basic/settings.yaml"
    );
    println!(
        "| Dump | Objects | Size | Parsing alone | `check` | Memory | `report` (× `check`) |\n|---|--:|--:|--:|--:|--:|--:|"
    );
    for (format, count) in [("json", 10_000), ("json", 100_000), ("yaml", 10_000)] {
        let dump = dump::write(format, count)?;
        let path = dump.to_str().context("a path in UTF-8")?;
        let (parsing, _) = median(&[&this, "read", path])?;
        let (checking, memory) = median(&[CLI, "check", "-s", settings, path])?;
        let (reporting, _) = median(&[CLI, "report", "-s", settings, path])?;
        let (size, ratio) = (dump.metadata()?.len() / 1_000_000, reporting / checking);
        println!(
            "| {format} | {count} | {size} MB | {parsing:.2} s | {checking:.2} s | {memory} MiB | {ratio:.2} |"
        );
        std::fs::remove_file(dump)?;
    }
    Ok(())
}

fn growth() -> Result<()> {
    println!(
        "\n| Shape | {SMALL} | {} | Time grows | Memory grows |\n|---|--:|--:|--:|--:|",
        SMALL * 10
    );
    let [settings, input] = ["settings.json", "shape.json"]
        .map(|name| Path::new(env!("CARGO_TARGET_TMPDIR")).join(name));
    for shape in shapes::all() {
        std::fs::write(&settings, shape.settings.to_string())?;
        let cost = |size| {
            std::fs::write(
                &input,
                json!({"kind": "List", "items": (shape.objects)(size)}).to_string(),
            )?;
            median(&[
                CLI,
                "check",
                "-s",
                &settings.to_string_lossy(),
                &input.to_string_lossy(),
            ])
        };
        let (small, large) = (cost(SMALL)?, cost(SMALL * 10)?);
        let (time, memory) = (large.0 / small.0, large.1 as f64 / small.1 as f64);
        println!(
            "| {} | {:.2} s | {:.2} s | {time:.1} | {memory:.1} |",
            shape.name, small.0, large.0
        );
    }
    Ok(())
}
