//! Rules out the items of a list by their text, which is far cheaper than parsing them.

use serde_json::value::RawValue;

use crate::kubernetes::syntax;

/// Each string costs a search of every item.
const MAX_STRINGS: usize = 16;

/// The strings in their quotes. With none, everything passes.
pub struct Sieve(Vec<String>);

impl Sieve {
    pub fn for_any_of(strings: &[String]) -> Self {
        // JSON has several spellings for other characters.
        let is_plain = |text: &String| {
            text.bytes()
                .all(|byte| syntax::is_value_byte(byte) || byte == b'/')
        };
        if strings.len() > MAX_STRINGS || !strings.iter().all(is_plain) {
            return Self(Vec::new());
        }
        let quoted = |text: &String| ["\"", text, "\""].concat();
        Self(strings.iter().map(quoted).collect())
    }

    pub fn passes(&self, item: &RawValue) -> bool {
        self.0.is_empty() || self.0.iter().any(|text| item.get().contains(text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_item_that_certainly_lacks_every_string_is_ruled_out() {
        let item = r#"{"name": "web-1", "note": "a\u0026b", "tier": ""}"#;
        let item: &RawValue = serde_json::from_str(item).unwrap();
        let cases: [(&[&str], bool); 7] = [
            (&[], true),
            (&["web-1"], true),
            (&["api", "web-1"], true),
            (&[""], true),
            (&["a&b"], true),
            (&["web"], false),
            (&["api", "db"], false),
        ];
        for (strings, passes) in cases {
            let strings = Vec::from_iter(strings.iter().map(|text| text.to_string()));
            let sieve = Sieve::for_any_of(&strings);
            assert_eq!(sieve.passes(item), passes, "{strings:?}");
        }
    }
}
