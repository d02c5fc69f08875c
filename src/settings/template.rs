//! `set` values: text with `{.paths}` in it.

use super::path::{self, Path};
use crate::kubernetes::kinds;
use crate::kubernetes::object::Object;
use crate::kubernetes::syntax;
use crate::text::Quoted;

#[derive(Debug)]
pub struct Template(Vec<Part>);

#[derive(Debug)]
enum Part {
    Text(String),
    ChildName,
    ChildNamespace,
    Owner(Path),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Rendered {
    Text(String),
    /// A path had no result.
    Nothing,
    /// A path led to a map or a list.
    NotText,
}

impl Template {
    pub fn parse(text: &str) -> Result<Self, String> {
        let constant = |text: &str| Part::Text(text.to_owned());
        let Some((mut before, mut rest)) = text.split_once('{') else {
            return if syntax::is_value(text) {
                Ok(Self(vec![constant(text)]))
            } else {
                Err(format!(
                    "{} is no label value; write {}",
                    Quoted(text),
                    syntax::VALUE_SYNTAX
                ))
            };
        };
        let mut parts = Vec::new();
        loop {
            let (path, after) = rest
                .split_once('}')
                .ok_or("a `{` is never closed; add `}`")?;
            parts.extend([constant(before), Part::parse(path.trim())?]);
            let Some(next) = after.split_once('{') else {
                parts.push(constant(after));
                break;
            };
            (before, rest) = next;
        }
        parts.retain(|part| !matches!(part, Part::Text(text) if text.is_empty()));
        match parts.iter().find(
            |part| matches!(part, Part::Text(text) if !text.bytes().all(syntax::is_value_byte)),
        ) {
            Some(Part::Text(text)) => Err(format!(
                "{} cannot be part of a label value; write {}",
                Quoted(text),
                syntax::VALUE_SYNTAX
            )),
            _ => Ok(Self(parts)),
        }
    }

    pub fn reads_child_name(&self) -> bool {
        self.0.iter().any(|part| matches!(part, Part::ChildName))
    }

    pub fn owner_paths(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().filter_map(|part| {
            if let Part::Owner(path) = part {
                Some(path)
            } else {
                None
            }
        })
    }

    pub fn render(&self, child: &Object, owner: Option<&Object>) -> Rendered {
        let mut text = String::new();
        for part in &self.0 {
            let rendered = match part {
                Part::Text(text) => Rendered::Text(text.clone()),
                Part::ChildName => Rendered::non_empty(&child.name),
                Part::ChildNamespace => Rendered::non_empty(&child.namespace),
                Part::Owner(path) => {
                    owner.map_or(Rendered::Nothing, |owner| from_owner(path, owner))
                }
            };
            match rendered {
                Rendered::Text(part) => text.push_str(&part),
                other => return other,
            }
        }
        Rendered::Text(text)
    }
}

impl Rendered {
    fn non_empty(text: &str) -> Self {
        if text.is_empty() {
            Self::Nothing
        } else {
            Self::Text(text.to_owned())
        }
    }

    pub fn text(self) -> Option<String> {
        if let Self::Text(text) = self {
            Some(text)
        } else {
            None
        }
    }
}

impl Part {
    fn parse(text: &str) -> Result<Self, String> {
        let mut path =
            Path::parse(text).map_err(|problem| format!("{}: {problem}", Quoted(text)))?;
        let root = path.fields.remove(0);
        match root.as_str() {
            "owner" => Ok(Self::Owner(path)),
            "child" if path == Path::of(&["metadata", "name"]) => Ok(Self::ChildName),
            "child" if path == Path::of(&["metadata", "namespace"]) => Ok(Self::ChildNamespace),
            _ => Err(format!(
                "{} is out of reach; a path is `.child.metadata.name`, `.child.metadata.namespace` or starts with `.owner`",
                Quoted(text)
            )),
        }
    }
}

fn from_owner(path: &Path, owner: &Object) -> Rendered {
    let fields: Vec<&str> = path.fields.iter().map(String::as_str).collect();
    match (fields.as_slice(), path.is_fields_only()) {
        // A manifest may leave its namespace to the command line.
        (["metadata", "namespace"], true) => Rendered::non_empty(&owner.namespace),
        (["metadata", "name"], true) => Rendered::non_empty(&owner.name),
        (["metadata", "labels", ..], _) => found(path, owner),
        _ if owner.group_kind() == kinds::SECRET => Rendered::Nothing,
        ([] | ["metadata"], true) => Rendered::NotText,
        _ => found(path, owner),
    }
}

fn found(path: &Path, owner: &Object) -> Rendered {
    match &path.find(owner)[..] {
        [] => Rendered::Nothing,
        [raw] => path::scalar(raw).map_or(Rendered::NotText, Rendered::Text),
        // A filter has left several.
        _ => Rendered::NotText,
    }
}
