//! YAML files, read as kubectl reads them.

use anyhow::{Result, anyhow};
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle};
use serde_saphyr::{
    DuplicateKeyPolicy, Error, MergeKeyPolicy, NonFiniteFloatPolicy, Options, Spanned,
};

use crate::document::Document;
use crate::yaml_tree::Root;

const MAX_DEPTH: usize = 100;
/// How many nodes and bytes the aliases of one file may repeat.
const MAX_ALIASED_NODES: usize = 1_000_000;
const MAX_ALIASED_BYTES: usize = 256 << 20;

pub fn documents(file: &str, text: &str) -> Result<Vec<Document<'static>>> {
    let mut options = options(text);
    // Charts often repeat a label.
    options.duplicate_keys = DuplicateKeyPolicy::LastWins;
    // `Root` merges them, in kubectl's order.
    options.merge_keys = MergeKeyPolicy::AsOrdinary;
    options.ignore_binary_tag_for_string = true;
    let roots: Vec<Spanned<Root>> = read(file, text, options)?;
    Ok(roots
        .into_iter()
        .filter_map(|root| root.value.into_document(root.referenced.line()))
        .collect())
}

/// The non-empty documents of `text`. A key that is given twice is an error.
pub fn values(file: &str, text: &str) -> Result<Vec<Value>> {
    let mut values: Vec<Value> = read(file, text, options(text))?;
    values.retain(|value| !value.is_null());
    Ok(values)
}

fn options(text: &str) -> Options {
    serde_saphyr::options! {
        duplicate_keys: DuplicateKeyPolicy::Error,
        with_snippet: false,
        alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: MAX_ALIASED_NODES },
        // What the file spells out is bounded by its size.
        budget: serde_saphyr::budget! {
            max_depth: MAX_DEPTH,
            max_total_scalar_bytes: text.len() * 2 + MAX_ALIASED_BYTES,
            max_events: usize::MAX,
            max_nodes: usize::MAX,
            max_documents: usize::MAX,
            max_aliases: MAX_ALIASED_NODES,
            max_anchors: MAX_ALIASED_NODES,
            max_merge_keys: MAX_ALIASED_NODES,
            enforce_alias_anchor_ratio: false,
        },
    }
}

fn read<T: DeserializeOwned>(file: &str, text: &str, mut options: Options) -> Result<Vec<T>> {
    // Files that were joined bring their byte order marks along.
    let joined = text
        .contains("\n\u{feff}")
        .then(|| text.replace("\n\u{feff}", "\n"));
    let text = joined.as_deref().unwrap_or(text);
    let mut result = serde_saphyr::from_multiple_with_options(text, options.clone());
    if let Err(Error::NonFiniteFloat { .. }) = result {
        options.non_finite_float_policy = NonFiniteFloatPolicy::AsString;
        result = serde_saphyr::from_multiple_with_options(&quote_overflows(text), options);
    }
    result.map_err(|error| {
        let message = error.render_with_formatter(&serde_saphyr::UserMessageFormatter);
        let Some(line) = error.location().map(|location| location.line()) else {
            return anyhow!("{file}: {message}");
        };
        // Nobody can see one, and the parser may stumble only on the line after it.
        let mut around = (1..)
            .zip(text.lines())
            .filter(|(number, _)| (line.saturating_sub(1)..=line).contains(number));
        let spaced = around.find(|(_, text)| text.contains('\u{a0}'));
        let hint = spaced.map(|(number, _)| format!("; line {number} has a no-break space"));
        anyhow!("{file}:{line}: {message}{}", hint.unwrap_or_default())
    })
}

/// To kubectl, `12e4567` is text, since no float is that large. So it prints one short Git hash in a
/// hundred without quotes. The library has no setting that keeps such a text.
fn quote_overflows(text: &str) -> String {
    let (mut quoted, mut copied) = (String::with_capacity(text.len()), 0);
    for (event, span) in Parser::new_from_str(text).map_while(Result::ok) {
        if let Event::Scalar {
            value: scalar,
            style: ScalarStyle::Plain { .. },
            ..
        } = event
            && scalar.parse().is_ok_and(f64::is_infinite)
            && let Some(range) = span.byte_range()
        {
            quoted.extend([&text[copied..range.start], "'", &scalar, "'"]);
            copied = range.end;
        }
    }
    quoted + &text[copied..]
}
