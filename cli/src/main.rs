//! `label-consistency`: preview, deploy and backfill the policy.

mod anchors;
mod args;
mod check;
mod controller;
mod examples;
mod explain;
mod inventory;
mod live;
mod manifest;
mod namespaces;
mod policy;
mod printing;
mod report;
mod schema;
mod scope;
mod selection;
mod sync;
mod terminal;
mod validate;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::Result;
use args::{Cli, Command, LogFormat};
use clap::{CommandFactory, Parser};
use tokio::runtime::Runtime;

/// `Ok(false)` is exit code 1: the command ran, and all is not well.
fn run(command: Command) -> Result<bool> {
    match command {
        Command::Report(args) => report::run(&args),
        Command::Explain(args) => explain::run(&args).map(|()| true),
        Command::Check(args) => check::run(&args),
        Command::Validate(args) => validate::run(&args).map(|()| true),
        Command::Test(args) => examples::run(&args),
        Command::Schema { of } => schema::print(of).map(|()| true),
        Command::Manifest(args) => manifest::run(&args).map(|()| true),
        Command::Sync(args) => {
            if args.log_format == LogFormat::Json {
                terminal::log_json();
            }
            let runtime = Runtime::new()?;
            if args.watch {
                runtime.block_on(controller::run(&args)).map(|()| true)
            } else {
                runtime.block_on(sync::run(&args))
            }
        }
        Command::Completion { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "label-consistency", &mut script);
            io::stdout().write_all(&script)?;
            Ok(true)
        }
    }
}

fn main() -> ExitCode {
    match run(Cli::parse().command) {
        Ok(all_is_well) => ExitCode::from(u8::from(!all_is_well)),
        Err(error) => {
            if error
                .downcast_ref::<io::Error>()
                .is_none_or(|error| error.kind() != ErrorKind::BrokenPipe)
            {
                terminal::error(&error);
            }
            ExitCode::from(2)
        }
    }
}
