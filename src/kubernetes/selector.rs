//! Label selectors, in each form that Kubernetes has for them.

use std::fmt;
use std::str::FromStr;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::LabelSelector;
use serde_json::value::RawValue;

use super::label_set::Labels;
use super::syntax;
use crate::json::{self, Members};
use crate::text::Quoted;

/// A label selector. The empty one matches everything.
///
/// ```
/// # use label_consistency::Selector;
/// let selector: Selector = "app=web,tier notin (db)".parse().unwrap();
/// assert!(selector.matches(&[("app", "web")].into_iter().collect()));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selector(pub(crate) Vec<Requirement>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Requirement {
    pub key: String,
    pub operator: Operator,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operator {
    In(Vec<String>),
    NotIn(Vec<String>),
    Exists,
    DoesNotExist,
    GreaterThan(i64),
    LessThan(i64),
}

/// The requirement of a selector that could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidSelector(String);

impl Selector {
    /// Reads `matchLabels` and `matchExpressions`, a Service's plain map, or a selector string.
    pub fn from_json(raw: &RawValue) -> Option<Self> {
        if raw.get().starts_with('"') {
            return json::parse::<String>(raw)?.parse().ok();
        }
        if !Self::is_structured(raw) {
            return Labels::parse(raw).map(Self::from_labels);
        }
        let structured: LabelSelector = json::parse(raw)?;
        let mut selector =
            Self::from_labels(structured.match_labels.into_iter().flatten().collect());
        for expression in structured.match_expressions.unwrap_or_default() {
            let values = expression.values.unwrap_or_default();
            let operator = match expression.operator.as_str() {
                "In" => Operator::In(values),
                "NotIn" => Operator::NotIn(values),
                "Exists" => Operator::Exists,
                "DoesNotExist" => Operator::DoesNotExist,
                _ => return None,
            };
            selector.0.push(Requirement {
                key: expression.key,
                operator,
            });
        }
        Some(selector)
    }

    pub(crate) fn is_structured(raw: &RawValue) -> bool {
        Members::of(raw)
            .0
            .iter()
            .any(|(key, _)| key == "matchLabels" || key == "matchExpressions")
    }

    fn from_labels(labels: Labels) -> Self {
        Self(
            labels
                .iter()
                .map(|(key, value)| Requirement {
                    key: key.into(),
                    operator: Operator::In(vec![value.into()]),
                })
                .collect(),
        )
    }

    pub fn matches(&self, labels: &Labels) -> bool {
        self.0.iter().all(|requirement| requirement.matches(labels))
    }

    /// The label keys that the selector mentions.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|requirement| requirement.key.as_str())
    }

    /// Whether it selects only objects whose `key` is `value`.
    pub(crate) fn demands(&self, key: &str, value: &str) -> bool {
        self.0.iter().any(|r| {
            r.key == key && matches!(&r.operator, Operator::In(values) if values == &[value])
        })
    }
}

impl Requirement {
    pub fn matches(&self, labels: &Labels) -> bool {
        let value = labels.get(&self.key);
        let number = || value.and_then(|value| value.parse::<i64>().ok());
        match &self.operator {
            Operator::In(values) => {
                value.is_some_and(|value| values.iter().any(|own| own == value))
            }
            Operator::NotIn(values) => {
                value.is_none_or(|value| !values.iter().any(|own| own == value))
            }
            Operator::Exists => value.is_some(),
            Operator::DoesNotExist => value.is_none(),
            Operator::GreaterThan(bound) => number().is_some_and(|number| number > *bound),
            Operator::LessThan(bound) => number().is_some_and(|number| number < *bound),
        }
    }

    fn parse(text: &str) -> Option<Self> {
        let (key, operator) = if let Some(key) = text.strip_prefix('!') {
            (key.trim_start(), Operator::DoesNotExist)
        } else {
            let end = text
                .bytes()
                .position(|byte| !syntax::is_value_byte(byte) && byte != b'/');
            let (key, rest) = text.split_at(end.unwrap_or(text.len()));
            (key, Operator::parse(rest.trim_start())?)
        };
        syntax::is_key(key).then(|| Self {
            key: key.to_owned(),
            operator,
        })
    }
}

impl Operator {
    fn parse(text: &str) -> Option<Self> {
        let value = |text: &str| {
            Some(text.trim())
                .filter(|value| syntax::is_value(value))
                .map(str::to_owned)
        };
        let set = |text: &str| {
            text.trim_start()
                .strip_prefix('(')?
                .strip_suffix(')')?
                .split(',')
                .map(value)
                .collect::<Option<_>>()
        };
        let after = |prefix: &str| text.strip_prefix(prefix);
        Some(if text.is_empty() {
            Self::Exists
        } else if let Some(rest) = after("==").or(after("=")) {
            Self::In(vec![value(rest)?])
        } else if let Some(rest) = after("!=") {
            Self::NotIn(vec![value(rest)?])
        } else if let Some(rest) = after(">") {
            Self::GreaterThan(value(rest)?.parse().ok()?)
        } else if let Some(rest) = after("<") {
            Self::LessThan(value(rest)?.parse().ok()?)
        } else if let Some(rest) = after("in") {
            Self::In(set(rest)?)
        } else {
            Self::NotIn(set(after("notin")?)?)
        })
    }
}

/// The syntax of `kubectl -l`, which custom resources also use to publish their scale selector.
impl FromStr for Selector {
    type Err = InvalidSelector;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.trim().is_empty() {
            return Ok(Self::default());
        }
        let mut in_set = false;
        let parts = text.split(|c| {
            in_set = c == '(' || (in_set && c != ')');
            c == ',' && !in_set
        });
        let requirements = parts.map(|part| {
            Requirement::parse(part.trim()).ok_or_else(|| InvalidSelector(part.into()))
        });
        requirements.collect::<Result<_, _>>().map(Self)
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, Requirement { key, operator }) in self.0.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "," })?;
            match operator {
                Operator::In(values) if values.len() == 1 => write!(f, "{key}={}", values[0]),
                Operator::NotIn(values) if values.len() == 1 => write!(f, "{key}!={}", values[0]),
                Operator::In(values) => write!(f, "{key} in ({})", values.join(",")),
                Operator::NotIn(values) => write!(f, "{key} notin ({})", values.join(",")),
                Operator::Exists => f.write_str(key),
                Operator::DoesNotExist => write!(f, "!{key}"),
                Operator::GreaterThan(bound) => write!(f, "{key}>{bound}"),
                Operator::LessThan(bound) => write!(f, "{key}<{bound}"),
            }?;
        }
        Ok(())
    }
}

impl fmt::Display for InvalidSelector {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{} is no label requirement; write `key=value`, `key in (a,b)`, `key` or `!key`",
            Quoted(&self.0)
        )
    }
}

impl std::error::Error for InvalidSelector {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings() {
        let labels = Labels::from_iter([("a", "1"), ("x.io/b", "")]);
        for (text, canonical, matches) in [
            (" ", "", true),
            ("a == 1 , x.io/b=", "a=1,x.io/b=", true),
            ("a!=1", "a!=1", false),
            ("c!=1", "c!=1", true),
            ("a in(2, 1),c notin (1,2)", "a in (2,1),c notin (1,2)", true),
            ("x.io/b in ()", "x.io/b=", true),
            ("a,! c", "a,!c", true),
            ("a>0,a<2", "a>0,a<2", true),
            ("x.io/b>0", "x.io/b>0", false),
            ("in in (in)", "in=in", false),
        ] {
            let selector: Selector = text.parse().unwrap();
            assert_eq!(
                (selector.to_string().as_str(), selector.matches(&labels)),
                (canonical, matches)
            );
        }
    }

    #[test]
    fn unparsable_strings() {
        for text in [
            "a=b,", ",", "a in (b", "a in b", "a=b=c", "!a=b", "a>b", "a b", "=b", "a=é", "<none>",
        ] {
            assert!(text.parse::<Selector>().is_err(), "{text}");
        }
    }

    #[test]
    fn json_forms() {
        for (json, expected) in [
            (r#"{"a":"1"}"#, Some("a=1")),
            (r#""a=1""#, Some("a=1")),
            (
                r#"{"matchLabels":{"a":"1"},"matchExpressions":[{"key":"b","operator":"Exists"}]}"#,
                Some("a=1,b"),
            ),
            (
                r#"{"matchExpressions":[{"key":"b","operator":"Near"}]}"#,
                None,
            ),
            ("[]", None),
        ] {
            let selector = Selector::from_json(serde_json::from_str(json).unwrap());
            assert_eq!(
                selector.map(|selector| selector.to_string()).as_deref(),
                expected,
                "{json}"
            );
        }
    }
}
