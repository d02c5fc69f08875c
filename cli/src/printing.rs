//! Results on standard output, with users' text as text.

use std::io::{BufWriter, Result, Write};

use label_consistency::Object;
use serde::Serialize;

/// Prose is wrapped for the narrowest usual terminal.
pub const WIDTH: usize = 80;
const BUFFER_BYTES: usize = 1 << 16;

/// An object, as all JSON output names one.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Name<'a> {
    api_version: &'a str,
    kind: &'a str,
    namespace: &'a str,
    name: &'a str,
}

impl<'a> Name<'a> {
    pub fn of(object: &'a Object) -> Self {
        Self {
            api_version: &object.api_version,
            kind: &object.kind,
            namespace: &object.namespace,
            name: &object.name,
        }
    }
}

/// A finding, as all JSON output gives one.
#[derive(Serialize)]
pub struct Finding {
    pub code: &'static str,
    pub message: String,
    pub rejects: bool,
}

impl Finding {
    pub fn of(finding: &label_consistency::Finding) -> Self {
        Self {
            code: finding.code.as_str(),
            message: finding.message.clone(),
            rejects: finding.rejects,
        }
    }
}

/// With colour, if that is a terminal.
pub fn styled(body: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    buffered(anstream::stdout().lock(), body)
}

/// For programs. anstream would scan every byte for colours to strip.
pub fn raw(body: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    buffered(std::io::stdout().lock(), body)
}

pub fn json(value: &impl Serialize) -> Result<()> {
    raw(|out| {
        serde_json::to_writer_pretty(AsciiOnly(out), value)?;
        writeln!(out)
    })
}

/// The lines after the first stand below its text.
pub fn paragraph(out: &mut dyn Write, prefix: &str, text: &str) -> Result<()> {
    let indent = " ".repeat(textwrap::core::display_width(prefix));
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(prefix)
        .subsequent_indent(&indent)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    writeln!(out, "{}", textwrap::fill(text, options))
}

/// Reads `1 object` or `2 objects`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn buffered(out: impl Write, body: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(BUFFER_BYTES, out);
    body(&mut out)?;
    out.flush()
}

/// JSON needs only the first 32 characters escaped, but a terminal acts on U+009B and U+202E too.
struct AsciiOnly<'a>(&'a mut dyn Write);

impl Write for AsciiOnly<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize> {
        if bytes.iter().all(|byte| *byte < 0x7f) {
            return self.0.write(bytes);
        }
        // serde_json writes whole characters.
        for unit in String::from_utf8_lossy(bytes).encode_utf16() {
            match u8::try_from(unit) {
                Ok(byte @ ..0x7f) => self.0.write_all(&[byte]),
                _ => write!(self.0, "\\u{unit:04x}"),
            }?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<()> {
        self.0.flush()
    }
}
