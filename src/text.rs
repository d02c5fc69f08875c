//! Users' text inside messages.

use std::fmt::{self, Write};

/// The longest label key: a 253-character prefix, a slash and a 63-character name.
const MAX_CHARS: usize = 317;

/// Text in backticks, on one line and of bounded length. Mutating admission runs before
/// validation, so a name or a label can hold anything.
pub struct Quoted<'a>(pub &'a str);

impl Quoted<'_> {
    /// The same without backticks.
    pub fn bare(&self) -> String {
        let mut text = String::new();
        let mut chars = self.0.chars();
        for c in chars.by_ref().take(MAX_CHARS) {
            if c == ' ' || c.is_ascii_graphic() {
                text.push(c);
            } else {
                text.extend(c.escape_default());
            }
        }
        if chars.next().is_some() {
            text.push_str("...");
        }
        text
    }
}

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_char('`')?;
        f.write_str(&self.bare())?;
        f.write_char('`')
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_escaped_and_length_is_bounded() {
        assert_eq!(Quoted("a\n\u{1b}[0m").to_string(), r"`a\n\u{1b}[0m`");
        assert_eq!(
            Quoted(&"x".repeat(1000)).bare(),
            format!("{}...", "x".repeat(317))
        );
    }
}
