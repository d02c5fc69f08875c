//! The text of a file, or of standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

pub fn name(path: &Path) -> String {
    if path == "-" {
        "<stdin>".into()
    } else {
        path.display().to_string()
    }
}

/// `limit` is in bytes.
pub fn read(path: &Path, limit: u64) -> Result<String> {
    let read = || {
        let (source, size): (Box<dyn Read>, u64) = if path == "-" {
            (Box::new(io::stdin()), 0)
        } else {
            (Box::new(File::open(path)?), path.metadata()?.len())
        };
        let too_large = || format!("over the limit of {} MiB; split it", limit >> 20);
        ensure!(size <= limit, too_large());
        let mut text = String::with_capacity(usize::try_from(size)?);
        let mut decoded = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(source)
            .take(limit + 1);
        decoded.read_to_string(&mut text)?;
        ensure!(decoded.limit() > 0, too_large());
        Ok(text)
    };
    read().with_context(|| name(path))
}
