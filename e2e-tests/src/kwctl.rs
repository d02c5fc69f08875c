//! The real kwctl.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::fake_cluster::{CALLBACK_FAILURE, Exchange};
use crate::outcome::Outcome;
use crate::process::{self, Output};

/// kwctl, with its store and caches under `home`.
pub fn command(home: &Path) -> Command {
    crate::built("annotated-policy.wasm");
    let mut command = Command::new("kwctl");
    command
        .current_dir(crate::project("."))
        .env("XDG_CACHE_HOME", home)
        .env("XDG_CONFIG_HOME", home)
        .env("KUBECONFIG", "/dev/null")
        .arg("--no-color");
    command
}

/// The lookups as `--replay-host-capabilities-interactions` takes them. A missing grant is refused
/// before the replay, so it is left out.
pub fn session(exchanges: &[Exchange]) -> Value {
    let replayed = exchanges.iter().filter_map(|Exchange { lookup, reply }| {
        let tag = if lookup.name.is_some() { "KubernetesGetResource" } else { "KubernetesListResourceNamespace" };
        let response = match reply {
            Ok(payload) => json!({"type": "Success", "payload": payload}),
            Err(failure) => json!({"type": "Error", "message": failure.text.strip_prefix(CALLBACK_FAILURE)?}),
        };
        Some(json!({"type": "Exchange", "request": format!("!{tag} {}", json!(lookup)), "response": response}))
    });
    replayed.collect()
}

/// Runs a `kwctl run` command. To the policy a replay that goes wrong is only a failed lookup,
/// so it is caught here.
pub fn outcome(command: &mut Command) -> Result<Outcome> {
    let Output {
        code,
        stdout,
        stderr,
    } = process::run(command);
    ensure!(code == 0, "kwctl failed: {stderr}");
    for sign in [
        "Replay error",
        "list of recorded responses is empty",
        "have not been replayed",
    ] {
        ensure!(
            !stderr.contains(sign) && !stdout.contains(sign),
            "the lookups differ from the recorded ones: {stderr}"
        );
    }
    Outcome::of_admission_response(&serde_json::from_str(&stdout)?)
}
