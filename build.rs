//! Embeds `operators/*.yaml` as static trees, so that the module parses neither YAML nor JSON for them.
//!
//! It knows nothing of the profile format. `src/settings/profile.rs` is the only parser.

use std::collections::BTreeSet;
use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use serde_json::Value;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=operators");
    let mut files = BTreeSet::new();
    for entry in fs::read_dir("operators")? {
        files.insert(entry?.path());
    }
    files.retain(|file| {
        file.extension()
            .is_some_and(|extension| extension == "yaml")
    });

    let mut table = String::new();
    for file in files {
        let document: Value = serde_saphyr::from_str(&fs::read_to_string(&file)?)
            .map_err(|error| format!("{}: {error}", file.display()))?;
        let name = file.file_stem().unwrap_or_default();
        let tree = tree(&document);
        let mut words = Vec::from_iter(words(&document));
        words.sort_by_key(|word| word.len());
        table += &format!("({name:?}, Embedded {{ tree: {tree}, words: &{words:?} }}),");
    }
    let output = PathBuf::from(env::var("OUT_DIR")?).join("operators.rs");
    Ok(fs::write(output, format!("&[{table}]"))?)
}

/// The Rust expression of a `Tree`.
fn tree(value: &Value) -> String {
    let text = |text: &str| format!("Cow::Borrowed({text:?})");
    match value {
        Value::Null => "Tree::Null".into(),
        Value::Bool(flag) => format!("Tree::Bool({flag})"),
        Value::Number(_) => "Tree::Number".into(),
        Value::String(string) => format!("Tree::Text({})", text(string)),
        Value::Array(items) => {
            let items = Vec::from_iter(items.iter().map(tree));
            format!("Tree::List(Items::Static(&[{}]))", items.join(","))
        }
        Value::Object(fields) => {
            let entry =
                |(key, value): (&String, &Value)| format!("({}, {})", text(key), tree(value));
            let entries = Vec::from_iter(fields.iter().map(entry));
            format!("Tree::Map(Items::Static(&[{}]))", entries.join(","))
        }
    }
}

/// Every text that is one word up to its first dot, as `Tree::mentions` finds it.
fn words(value: &Value) -> BTreeSet<&str> {
    match value {
        Value::String(text) => {
            let is_word = |word: &&str| word.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
            text.split('.')
                .take(1)
                .filter(|word| !word.is_empty())
                .filter(is_word)
                .collect()
        }
        Value::Array(items) => items.iter().flat_map(words).collect(),
        Value::Object(fields) => fields.values().flat_map(words).collect(),
        _ => BTreeSet::new(),
    }
}
