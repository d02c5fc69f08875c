//! `make bench-cli`: `check` and `report` on large dumps, and how `check` grows with its input.

mod dump;
mod shapes;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use serde_json::{Value, json};

const CLI: &str = env!("CARGO_BIN_EXE_label-consistency");
const RUNS: usize = 4;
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

/// The commands take turns, and each one's best run counts, since other work only ever adds time.
fn best<const N: usize>(commands: [&[&str]; N]) -> Result<[Cost; N]> {
    let mut best = [(f64::INFINITY, 0); N];
    for _ in 0..RUNS {
        for (command, best) in commands.iter().zip(&mut best) {
            let mut measuring = Command::new(std::env::current_exe()?);
            let output = measuring
                .arg("measure")
                .args(*command)
                .stderr(Stdio::inherit())
                .output()?;
            let cost: Cost = serde_json::from_slice(&output.stdout)?;
            *best = if cost.0 < best.0 { cost } else { *best };
        }
    }
    Ok(best)
}

fn file(name: &str, content: &Value) -> Result<String> {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, content.to_string())?;
    Ok(path.display().to_string())
}

fn dumps() -> Result<()> {
    let this = std::env::current_exe()?.display().to_string();
    let team = file("team.json", &json!({"rules": [{"labels": ["team"]}]}))?;
    let absent = file(
        "absent.json",
        &json!({"rules": [{"labels": ["team", "absent"]}]}),
    )?;
    println!(
        "| Dump | Objects | Size | Parsing alone | `check` | Memory | `report` (× `check`) | The same, with a key that none has |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for (format, count) in [("json", 10_000), ("json", 100_000), ("yaml", 10_000)] {
        let dump = dump::write(format, count)?;
        let path = dump.to_str().context("a path in UTF-8")?;
        let [parsing, check, report, check_absent, report_absent] = best([
            &[&this, "read", path],
            &[CLI, "check", "-s", &team, path],
            &[CLI, "report", "-s", &team, path],
            &[CLI, "check", "-s", &absent, path],
            &[CLI, "report", "-s", &absent, path],
        ])?;
        println!(
            "| {format} | {count} | {} MB | {:.2} s | {:.2} s | {} MiB | {:.2} | {:.2} |",
            dump.metadata()?.len() / 1_000_000,
            parsing.0,
            check.0,
            check.1,
            report.0 / check.0,
            report_absent.0 / check_absent.0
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
    for shape in shapes::all() {
        let settings = file("settings.json", &shape.settings)?;
        let input = |size| {
            file(
                &format!("{size}.json"),
                &json!({"kind": "List", "items": (shape.objects)(size)}),
            )
        };
        let [small, large] = best([
            &[CLI, "check", "-s", &settings, &input(SMALL)?],
            &[CLI, "check", "-s", &settings, &input(SMALL * 10)?],
        ])?;
        let (time, memory) = (large.0 / small.0, large.1 as f64 / small.1 as f64);
        println!(
            "| {} | {:.2} s | {:.2} s | {time:.1} | {memory:.1} |",
            shape.name, small.0, large.0
        );
    }
    Ok(())
}
