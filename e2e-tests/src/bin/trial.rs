//! Runs one operator once, and prints the journal. `make test-operators` starts it.

use std::path::PathBuf;

use clap::Parser;
use label_consistency_e2e::trial::{self, Variant};

#[derive(Parser)]
struct Args {
    operator: String,
    variant: Variant,
    #[arg(long)]
    cli: PathBuf,
    /// The annotated module
    #[arg(long)]
    module: PathBuf,
}

fn main() -> serde_json::Result<()> {
    let args = Args::parse();
    let journal = trial::run(&args.operator, args.variant, &args.cli, &args.module);
    serde_json::to_writer(std::io::BufWriter::new(std::io::stdout()), &journal)
}
