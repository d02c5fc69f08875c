//! Embeds `operators/*.yaml` as JSON, so that the module needs no YAML parser.
//!
//! Settings are parsed anew for every request. So each profile is also cut into one excerpt for each
//! kind that it mentions, and a request parses only those about the kinds that it meets.

use std::collections::BTreeSet;
use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use serde_json::{Value, json};

/// The fields of links and identity entries that name the child's kinds, and the owner's.
const CHILD_FIELDS: [&str; 2] = ["children", "to"];
const OWNER_FIELDS: [&str; 3] = ["owner", "from", "controlledBy"];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=operators");
    let mut files = fs::read_dir("operators")?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "yaml"));
    files.sort();

    let mut table = String::new();
    for file in files {
        let profile: Value = serde_saphyr::from_str(&fs::read_to_string(&file)?)
            .map_err(|error| format!("{}: {error}", file.display()))?;
        let entries = || items(&profile["links"]).chain(items(&profile["identity"]));
        let mentioned = entries().flat_map(kinds_in);
        let kinds: BTreeSet<&str> =
            items(&profile["kinds"]).map(|known| text(&known["kind"])).chain(mentioned).collect();
        let excerpts: Vec<_> = kinds.into_iter().map(|kind| (kind, excerpt(&profile, kind).to_string())).collect();
        let identity_keys =
            entries().filter_map(|entry| entry["set"].as_object()).flatten().map(|(key, _)| key.as_str());
        let reserved =
            Vec::from_iter(items(&profile["reservedLabels"]).map(text).chain(identity_keys).collect::<BTreeSet<_>>());
        let aliases: Vec<_> = items(&profile["kinds"]).flat_map(aliases).collect();
        let (name, whole) = (text(&profile["name"]), profile.to_string());
        writeln!(
            table,
            "({name:?}, &Embedded {{ whole: {whole:?}, excerpts: &{excerpts:?}, reserved: &{reserved:?}, aliases: &{aliases:?} }}),"
        )?;
    }
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("operators.rs"), format!("&[{table}]"))?)
}

/// A valid profile that says all that `profile` says about objects of one kind.
fn excerpt(profile: &Value, kind: &str) -> Value {
    let about = |section: &str| -> Vec<Value> {
        let mentions = |entry: &&Value| kinds_in(entry).any(|named| named == kind);
        items(&profile[section]).filter(mentions).map(|entry| narrowed(entry, kind)).collect()
    };
    let (links, identity) = (about("links"), about("identity"));
    let named: Vec<&str> = links.iter().chain(&identity).flat_map(kinds_in).collect();
    let needed = items(&profile["kinds"])
        .enumerate()
        .filter(|(index, known)| *index == 0 || known["kind"] == kind || named.contains(&text(&known["kind"])));
    let outline = |known: &Value| json!({"kind": known["kind"], "group": known["group"], "plural": known["plural"], "versions": known["versions"]});
    let kinds: Vec<Value> =
        needed.map(|(_, known)| if known["kind"] == kind { known.clone() } else { outline(known) }).collect();
    json!({"name": profile["name"], "kinds": kinds, "links": links, "identity": identity, "leaveAlone": about("leaveAlone")})
}

/// With one child kind left: `kind` if the entry has it, else any.
fn narrowed(entry: &Value, kind: &str) -> Value {
    let mut entry = entry.clone();
    for field in CHILD_FIELDS {
        if let Some(children) = entry.get_mut(field).and_then(Value::as_array_mut) {
            let first = children.iter().take(1).cloned().collect();
            children.retain(|child| without_group(child) == kind);
            if children.is_empty() {
                *children = first;
            }
        }
    }
    entry
}

fn aliases(known: &Value) -> impl Iterator<Item = [&str; 3]> {
    items(&known["shortNames"])
        .chain([&known["plural"]])
        .map(|alias| [alias, &known["group"], &known["kind"]].map(text))
}

fn kinds_in(entry: &Value) -> impl Iterator<Item = &str> {
    CHILD_FIELDS.iter().chain(&OWNER_FIELDS).flat_map(|field| items(&entry[field])).map(without_group)
}

fn without_group(name: &Value) -> &str {
    text(name).split('.').next().unwrap_or_default()
}

/// A single text counts as a list of one.
fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten().chain(value.is_string().then_some(value))
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
