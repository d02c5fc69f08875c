//! `schema`: the JSON Schema of the settings, or of one profile.

use anyhow::Result;
use serde_json::Value;

use crate::args::SchemaOf;
use crate::printing;

/// The parser has the last word. A test keeps this file in step with it.
const SCHEMA: &str = include_str!("../schema.yaml");

pub fn print(of: SchemaOf) -> Result<()> {
    let mut schema: Value = serde_saphyr::from_str(SCHEMA)?;
    let name = match of {
        SchemaOf::Settings => "settings",
        SchemaOf::Profile => "profile",
    };
    let root = schema["definitions"][name].clone();
    for (keyword, value) in root.as_object().into_iter().flatten() {
        schema[keyword] = value.clone();
    }
    Ok(printing::json(&schema)?)
}
