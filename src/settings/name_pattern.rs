//! How an operator names a child after its owner, such as `datadir-{owner}-pxc-*`.

use crate::text::Quoted;

/// `{owner}` is the owner's name, and `*` one part of a name: a run without `-`.
#[derive(Debug)]
pub struct NamePattern {
    before: String,
    after: String,
}

impl NamePattern {
    pub fn parse(text: &str) -> Result<Self, String> {
        let is_plain = |side: &str| {
            side.bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || b"-.:_*".contains(&byte))
        };
        let stars_stand_alone = || {
            text.split('-')
                .all(|part| part == "*" || !part.contains('*'))
        };
        match text.split_once("{owner}") {
            Some((before, after)) if is_plain(before) && is_plain(after) && stars_stand_alone() => {
                Ok(Self {
                    before: before.into(),
                    after: after.into(),
                })
            }
            _ => Err(format!(
                "{} is no name pattern; write `{{owner}}` once, and `*` only for a whole part between dashes, as in `data-{{owner}}-*`",
                Quoted(text)
            )),
        }
    }

    pub fn owner<'a>(&self, name: &'a str) -> Option<&'a str> {
        let mut rest = name;
        for (index, literal) in self.before.split('*').enumerate() {
            let start = if index == 0 {
                0
            } else {
                rest.find('-').filter(|dash| *dash > 0)?
            };
            rest = rest[start..].strip_prefix(literal)?;
        }
        for (index, literal) in self.after.rsplit('*').enumerate() {
            let end = if index == 0 {
                rest.len()
            } else {
                Some(rest.rfind('-')? + 1).filter(|end| *end < rest.len())?
            };
            rest = rest[..end].strip_suffix(literal)?;
        }
        Some(rest).filter(|owner| !owner.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_owner_is_what_the_pattern_leaves() {
        for (pattern, name, owner) in [
            ("{owner}", "a-b", Some("a-b")),
            ("hpa-{owner}", "hpa-a-b", Some("a-b")),
            ("hpa-{owner}", "hpa-", None),
            ("data-{owner}-db-*", "data-a-db-db-0", Some("a-db")),
            ("data-{owner}-db-*", "data-a-db-", None),
            ("data-{owner}-db-*", "data-a-db-0-1", None),
            ("*-x-{owner}-*-*", "q-x-a-b-1-2", Some("a-b")),
            ("a-{owner}-a", "a-a", None),
        ] {
            assert_eq!(
                NamePattern::parse(pattern).unwrap().owner(name),
                owner,
                "{pattern} on {name}"
            );
        }
    }
}
