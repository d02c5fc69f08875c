//! A key's `values` or `pattern`.

use regex_lite::{Regex, RegexBuilder};

use super::field::{self, Field};
use super::keys;

/// Matching takes time in proportion to this, and a short pattern can repeat its way to any size.
const MAX_COMPILED_BYTES: usize = 32 * 1024;

#[derive(Debug)]
pub enum AllowedValues {
    /// Never empty.
    List(Vec<String>),
    Pattern {
        text: String,
        whole_value: Regex,
    },
}

impl AllowedValues {
    pub fn parse(values: &Field, pattern: &Field) -> Option<Self> {
        if pattern.is_absent() {
            let values = values.list(keys::stated_value);
            return (!values.is_empty()).then_some(Self::List(values));
        }
        if !values.is_absent() {
            pattern.problem("`values` is given too; keep one of the two");
        }
        pattern.parsed(Self::compile)
    }

    fn compile(text: &str) -> Result<Self, String> {
        let build = |pattern: &str| {
            let regex = RegexBuilder::new(pattern)
                .size_limit(MAX_COMPILED_BYTES)
                .build();
            regex.map_err(|error| {
                format!(
                    "{error}; write a regular expression such as `cc-[0-9]+`, which compiles to at most \
                     {MAX_COMPILED_BYTES} bytes"
                )
            })
        };
        // `a)|(b` is no pattern, but would pass for one inside the group below.
        if text.contains(')') {
            build(text)?;
        }
        let whole_value = build(&["^(?:", text, ")$"].concat())?;
        Ok(Self::Pattern {
            text: text.to_owned(),
            whole_value,
        })
    }

    pub fn contains(&self, value: &str) -> bool {
        match self {
            Self::List(values) => values.iter().any(|own| own == value),
            Self::Pattern { whole_value, .. } => whole_value.is_match(value),
        }
    }

    /// What to tell someone whose value is refused.
    pub fn remedy(&self, value: &str) -> Remedy {
        match self {
            Self::List(values) => {
                let values = Vec::from_iter(values.iter().map(String::as_str));
                let nearest = field::nearest(value, &values).map(|(_, nearest)| nearest);
                Remedy::NearestValue(nearest.unwrap_or_default().to_owned())
            }
            Self::Pattern { text, .. } => Remedy::Pattern(text.clone()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    NearestValue(String),
    Pattern(String),
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_is_for_the_whole_value() {
        for (pattern, value, expected) in [
            ("cc-[0-9]+", "cc-12", Some(true)),
            ("cc-[0-9]+", "cc-1x", Some(false)),
            ("cc-[0-9]+", "xcc-1", Some(false)),
            ("a|ab", "ab", Some(true)),
            ("a|b", "ab", Some(false)),
            ("^a$", "a", Some(true)),
            ("(?i)pay", "Pay", Some(true)),
            ("[a-z0-9-]{1,63}", "a", Some(true)),
            ("(a*)*b", &"a".repeat(63), Some(false)),
            ("a)|(b", "a", None),
            ("a{100}{100}", "a", None),
        ] {
            let allowed = AllowedValues::compile(pattern).ok();
            assert_eq!(
                allowed.map(|it| it.contains(value)),
                expected,
                "{pattern} {value}"
            );
        }
    }
}
