//! Runs the built module under its hosts: an embedded one, kwctl, and a PolicyServer behind a real
//! API server.
//!
//! Internal to label-consistency. It makes no promise of compatibility.

pub mod advice;
pub mod control_plane;
pub mod kubectl;
pub mod kwctl;
pub mod module;
pub mod policy_server;
pub mod process;
pub mod recorder;
pub mod registry;
pub mod rest;
pub mod stand_ins;
pub mod trial;
pub mod webhook;

use std::process::Command;

pub use label_consistency_kit::{
    built, case, fake_cluster, native, objects, outcome, project, request,
};

/// The CLI that was built beside the running test.
pub fn cli() -> Command {
    let test = std::env::current_exe().expect("the test knows its own path");
    let built = test
        .ancestors()
        .skip(1)
        .take(2)
        .map(|folder| folder.join("label-consistency"))
        .find(|path| path.is_file());
    let mut command =
        Command::new(built.expect("the CLI is not built; run the tests with `make test`"));
    // No test may reach the developer's own cluster.
    command
        .current_dir(project("."))
        .env("KUBECONFIG", "/dev/null")
        .env_remove("KUBERNETES_SERVICE_HOST")
        .env_remove("CLICOLOR_FORCE");
    command
}
