//! The repository's own files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

/// A path from the root of the repository.
pub fn project(path: &str) -> PathBuf {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
    root.expect("this crate is two folders down").join(path)
}

/// A file that make builds, brought up to date first. `cargo test` alone would leave it stale.
pub fn built(target: &'static str) -> PathBuf {
    static DONE: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut done = DONE.lock().expect("no earlier build has failed");
    if done.insert(target) {
        let mut make = Command::new("make");
        let output = make
            .current_dir(project("."))
            .env_remove("MAKEFLAGS")
            .arg(target)
            .output()
            .expect("make");
        assert!(
            output.status.success(),
            "make {target}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
    }
    project(target)
}
