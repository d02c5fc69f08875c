//! Paths into an object: the part of kubectl's JSONPath that always means one thing.

use std::fmt;

use serde_json::Value;
use serde_json::value::RawValue;

use crate::json;
use crate::kubernetes::object::Object;

const SYNTAX: &str = r"write only fields (`.a.b`), quoted keys (`['a.b/c']`), escaped keys (`.a\.b/c`), indexes (`[0]`) and filters (`[?(@.name=='app')]`)";
const MAX_STEPS: usize = 32;

#[derive(Debug, PartialEq, Eq)]
pub struct Path {
    /// The steps up to the first index, filter or wildcard.
    pub fields: Vec<String>,
    rest: Vec<Step>,
}

#[derive(Debug, PartialEq, Eq)]
enum Step {
    Field(String),
    Index(i32),
    Every,
    /// The items of a list whose field is this text.
    Filter {
        field: String,
        text: String,
    },
}

impl Path {
    pub fn of(fields: &[&str]) -> Self {
        Self {
            fields: fields.iter().map(|field| (*field).to_owned()).collect(),
            rest: Vec::new(),
        }
    }

    /// A path to one value.
    pub fn parse(text: &str) -> Result<Self, String> {
        let path = Self::parse_with_wildcards(text)?;
        if path.rest.contains(&Step::Every) {
            Err(format!("`*` is not allowed in this path; {SYNTAX}"))
        } else {
            Ok(path)
        }
    }

    /// A path in which `[*]` or `.*` stands for every item or value.
    ///
    /// jsonpath_lib panics on some slices and filters that it compiles, so it sees only checked steps.
    pub fn parse_with_wildcards(text: &str) -> Result<Self, String> {
        let mut path = Self {
            fields: Vec::new(),
            rest: Vec::new(),
        };
        let mut text = text.strip_prefix('$').unwrap_or(text);
        while !text.is_empty() {
            let (step, rest) = Step::parse(text)
                .ok_or_else(|| format!("unsupported path; start with a dot, and {SYNTAX}"))?;
            match step {
                Step::Field(field) if path.rest.is_empty() => path.fields.push(field),
                step => path.rest.push(step),
            }
            text = rest;
        }
        match path.fields.len() {
            0 => Err("a path starts with a field, such as `.spec`".into()),
            fields if fields + path.rest.len() > MAX_STEPS => {
                Err(format!("the path is over the limit of {MAX_STEPS} steps"))
            }
            _ => Ok(path),
        }
    }

    pub fn is_fields_only(&self) -> bool {
        self.rest.is_empty()
    }

    /// The field mask that keeps this path. Masks cannot escape a dot, so it ends before one.
    pub fn field_mask(&self) -> String {
        let plain = self
            .fields
            .iter()
            .map(String::as_str)
            .take_while(|field| !field.contains('.'));
        plain.collect::<Vec<_>>().join(".")
    }

    /// The values at the path, without nulls. Only what lies under its leading fields is parsed.
    pub fn find(&self, object: &Object) -> Vec<Box<RawValue>> {
        let Some(raw) = object.field(&self.fields) else {
            return Vec::new();
        };
        if self.rest.is_empty() {
            return vec![raw.to_owned()];
        }
        let tree: Value = json::parse(raw).unwrap_or_default();
        let mut found = vec![&tree];
        for steps in self
            .rest
            .split_inclusive(|step| matches!(step, Step::Filter { .. }))
        {
            found = found
                .into_iter()
                .flat_map(|value| select(value, steps))
                .collect();
        }
        let values = found.into_iter().filter(|value| !value.is_null());
        values
            .filter_map(|value| serde_json::value::to_raw_value(value).ok())
            .collect()
    }

    /// The texts at the path. Numbers and booleans are printed; an empty text counts as absent.
    pub fn texts(&self, object: &Object) -> Vec<String> {
        self.find(object)
            .iter()
            .filter_map(|raw| scalar(raw))
            .filter(|text| !text.is_empty())
            .collect()
    }
}

/// Only the last step may be a filter. jsonpath_lib's own also looks into maps and nested lists,
/// where kubectl finds nothing.
fn select<'v>(value: &'v Value, steps: &[Step]) -> Vec<&'v Value> {
    let mut expression = String::from("$");
    expression.extend(steps.iter().map(Step::to_string));
    let mut found = jsonpath_lib::select(value, &expression).unwrap_or_default();
    if let Some(Step::Filter { field, text }) = steps.last() {
        found.retain(|item| item[field] == *text);
    }
    found
}

/// `None` for a map or a list.
pub fn scalar(raw: &RawValue) -> Option<String> {
    match raw.get().as_bytes().first()? {
        b'{' | b'[' => None,
        b'"' => json::parse(raw),
        _ => Some(raw.get().to_owned()),
    }
}

impl Step {
    /// The first step, and what follows it.
    fn parse(text: &str) -> Option<(Self, &str)> {
        if let Some(rest) = text.strip_prefix("[*]").or(text.strip_prefix(".*")) {
            return Some((Self::Every, rest));
        }
        if let Some(filter) = text.strip_prefix("[?(") {
            let (condition, rest) = filter.split_once(")]")?;
            return Some((Self::filter(condition)?, rest));
        }
        if let Some(bracket) = text.strip_prefix('[').or(text.strip_prefix(".[")) {
            let (inside, rest) = bracket.split_once(']')?;
            let step = match unquote(inside) {
                Some(key) => Self::field(key, can_be_quoted)?,
                None => Self::Index(inside.parse().ok()?),
            };
            return Some((step, rest));
        }
        let text = text.strip_prefix('.')?;
        let mut escaped = false;
        let end = text.find(|c| {
            let ends = !escaped && (c == '.' || c == '[');
            escaped = c == '\\';
            ends
        });
        let (name, rest) = text.split_at(end.unwrap_or(text.len()));
        Some((
            Self::field(name, |c| c.is_ascii_alphanumeric() || "-_/.".contains(c))?,
            rest,
        ))
    }

    /// From `@.name=='app'`.
    fn filter(condition: &str) -> Option<Self> {
        let (field, text) = condition.split_once("==")?;
        let field = field.trim_ascii().strip_prefix("@.")?;
        let text = unquote(text.trim_ascii())?;
        let is_field = !field.is_empty()
            && field
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        (is_field && text.chars().all(can_be_quoted)).then(|| Self::Filter {
            field: field.into(),
            text: text.into(),
        })
    }

    fn field(text: &str, allowed: fn(char) -> bool) -> Option<Self> {
        let name = if text.contains('\\') {
            text.replace("\\.", ".")
        } else {
            text.to_owned()
        };
        (!name.is_empty() && name.chars().all(allowed)).then_some(Self::Field(name))
    }
}

fn unquote(text: &str) -> Option<&str> {
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    inside('\'').or(inside('"'))
}

fn can_be_quoted(c: char) -> bool {
    !c.is_control() && !"'\"\\".contains(c)
}

/// As jsonpath_lib has to be told it. It would clamp an index, and apply it to the lists inside a map,
/// where kubectl finds nothing. A slice of one item does neither.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Field(name) => write!(f, "['{name}']"),
            Self::Index(-1) => write!(f, "[-1:]"),
            Self::Index(index) => write!(f, "[{index}:{}]", index.saturating_add(1)),
            Self::Every => write!(f, ".*"),
            Self::Filter { .. } => write!(f, "[0:]"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_find_what_kubectl_finds() {
        let json = r#"{"metadata":{"labels":{"a.b/c":"1"}},"spec":{"n":1e3,"l":[{"p":{"x":"X","y":true}},{"p":null},"z"]}}"#;
        let object = Object::from_json(json).unwrap();
        for (path, expected) in [
            (r".metadata.labels.a\.b/c", &["1"][..]),
            (".metadata.labels['a.b/c']", &["1"]),
            (r#"$.metadata['labels']["a\.b/c"]"#, &["1"]),
            (".spec.n", &["1e3"]),
            (".spec.l[0].p.x", &["X"]),
            (".spec.l[-1]", &["z"]),
            (".spec.l[*].p.*", &["X", "true"]),
            (".spec.l[3]", &[]),
            (".spec.l[-4].p.x", &[]),
            (".spec[0].p.x", &[]),
            (".spec.l.p", &[]),
            (".spec.*.p", &[]),
            (".spec.*[2]", &["z"]),
            (".spec.l[-3].p.x", &["X"]),
            (".spec.l[0][0]", &[]),
            (".spec.l[0].absent[0].x", &[]),
        ] {
            assert_eq!(
                Path::parse_with_wildcards(path).unwrap().texts(&object),
                expected,
                "{path}"
            );
        }
    }

    #[test]
    fn a_filter_tests_only_the_items_of_a_list() {
        let json = r#"{"spec":{"map":{"n":"a","v":"M"},"list":[
            {"n":"a","v":"1"},{"n":"b c","v":"2","x-y":"a"},{"in":{"n":"a","v":"deep"}},[{"n":"a","v":"nested"}],
            {"n":1,"v":"number"},{"n":"","v":"empty"},{"n":["a"],"v":"list"},"a",null]}}"#;
        let object = Object::from_json(json).unwrap();
        for (path, expected) in [
            (".spec.list[?(@.n=='a')].v", &["1"][..]),
            (r#".spec.list[?(@.n == "b c")].v"#, &["2"]),
            (".spec.list[?(@.x-y=='a')].v", &["2"]),
            (".spec.list[?(@.n=='')].v", &["empty"]),
            (".spec.list[?(@.n=='1')].v", &[]),
            (".spec.list[?(@.n=='z')].v", &[]),
            (".spec.list[?(@.absent=='a')].v", &[]),
            (".spec.list[?(@.n=='a')][?(@.n=='a')].v", &[]),
            (".spec.map[?(@.n=='a')].v", &[]),
        ] {
            assert_eq!(
                Path::parse(path).unwrap().texts(&object),
                expected,
                "{path}"
            );
        }
    }

    #[test]
    fn other_syntax_is_refused() {
        for path in [
            "",
            "a",
            ".",
            ".a.",
            "..a",
            ".a[0:1:0]",
            ".a[?(@['a','b'])]",
            ".a[?(@.b!='c')]",
            ".a[?(@.b==1)]",
            ".a[?(@.b.c=='d')]",
            ".a[?(@.b=='c' || @.d=='e')]",
            ".a['b','c']",
            ".a[*]",
            ".a[",
            ".a b",
            "[0]",
        ] {
            assert!(Path::parse(path).is_err(), "{path}");
        }
    }
}
