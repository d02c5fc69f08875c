//! Embeds `operators/*.yaml` as compact JSON, so that the module needs no YAML parser.

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=operators");
    let mut files = fs::read_dir("operators")?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "yaml"));
    files.sort();

    let mut table = String::new();
    for file in files {
        let profile: serde_json::Value = serde_saphyr::from_str(&fs::read_to_string(&file)?)
            .map_err(|error| format!("{}: {error}", file.display()))?;
        writeln!(table, "({:?}, {:?}),", file.file_stem().unwrap_or_default(), profile.to_string())?;
    }
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("operators.rs"), format!("&[{table}]"))?)
}
