//! A selector string. Printing one and reading it again gives the same selector.
#![no_main]

use label_consistency::Selector;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(selector) = text.parse::<Selector>() {
        selector.matches(&[("a", "1"), ("b", "")].into_iter().collect());
        assert_eq!(selector.to_string().parse(), Ok(selector));
    }
});
