//! The syntax of label keys, label values and kinds.

pub const MAX_VALUE_LENGTH: usize = 63;
pub const VALUE_SYNTAX: &str =
    "at most 63 letters, digits, `-`, `_` or `.`, with a letter or digit at each end";

pub fn is_value(text: &str) -> bool {
    text.is_empty() || is_name(text)
}

pub fn is_key(text: &str) -> bool {
    match text.split_once('/') {
        Some((prefix, name)) => is_domain(prefix) && is_name(name),
        None => is_name(text),
    }
}

pub fn is_domain(text: &str) -> bool {
    let is_lower = |byte: &u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
    text.len() <= 253
        && text
            .as_bytes()
            .split(|byte| *byte == b'.')
            .all(|part| is_word(part, is_lower, b"-"))
}

pub fn is_kind(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

pub fn is_value_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"-_.".contains(&byte)
}

fn is_name(text: &str) -> bool {
    text.len() <= MAX_VALUE_LENGTH && is_word(text.as_bytes(), u8::is_ascii_alphanumeric, b"-_.")
}

fn is_word(bytes: &[u8], is_end: impl Fn(&u8) -> bool, inside: &[u8]) -> bool {
    bytes.first().is_some_and(&is_end)
        && bytes.last().is_some_and(&is_end)
        && bytes
            .iter()
            .all(|byte| is_end(byte) || inside.contains(byte))
}

/// Whether the key's prefix is `domain` or one of its subdomains.
pub fn is_in_domain(key: &str, domain: &str) -> bool {
    let rest = key
        .split_once('/')
        .and_then(|(prefix, _)| prefix.strip_suffix(domain));
    rest.is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys() {
        for key in [
            "a",
            "A_b.c-9",
            "example.com/Team",
            &format!("{}/a", "a".repeat(253)),
        ] {
            assert!(is_key(key), "{key}");
        }
        for key in [
            "",
            "-a",
            "a-",
            "a b",
            "/a",
            "a/",
            "A.com/b",
            "a..b/c",
            "a/b/c",
            "é",
            &"a".repeat(64),
        ] {
            assert!(!is_key(key), "{key}");
        }
    }

    #[test]
    fn domains_match_whole_parts() {
        assert!(is_in_domain("k8s.io/a", "k8s.io") && is_in_domain("x.k8s.io/a", "k8s.io"));
        assert!(!is_in_domain("notk8s.io/a", "k8s.io") && !is_in_domain("k8s.io", "k8s.io"));
    }
}
