//! What people see: colour and progress on a terminal only, and users' text as text.

use std::fmt::{self, Write};
use std::io;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use label_consistency::{Changes, Object};
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const RED: Style = AnsiColor::Red.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();

/// Text with whatever a terminal would act on escaped.
pub struct Plain<T>(pub T);

impl<T: AsRef<str>> fmt::Display for Plain<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = self.0.as_ref();
        let is_plain = |c: char| c == ' ' || c.is_ascii_graphic();
        if text.chars().all(is_plain) {
            return f.pad(text);
        }
        text.chars().try_for_each(|c| {
            if is_plain(c) {
                f.write_char(c)
            } else {
                c.escape_debug().fmt(f)
            }
        })
    }
}

/// Reads `Deployment shop/web`.
pub struct Title<'a>(pub &'a Object<'a>);

impl fmt::Display for Title<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&title(&self.0.kind, &self.0.namespace, &self.0.name))
    }
}

pub fn title(kind: &str, namespace: &str, name: &str) -> String {
    let slash = if namespace.is_empty() { "" } else { "/" };
    let name = if name.is_empty() {
        "(generated name)"
    } else {
        name
    };
    format!("{} {}{slash}{}", Plain(kind), Plain(namespace), Plain(name))
}

/// Each change on its own, such as `+ team=pay`.
pub fn describe(changes: &Changes, object: &Object) -> Vec<String> {
    let (mut lines, none) = (Vec::new(), Default::default());
    for (place, edits, before) in [
        ("", &changes.labels, &object.labels),
        ("pod template ", &changes.pod_template, &none),
        ("annotation ", &changes.annotations, &none),
    ] {
        lines.extend(
            edits
                .iter()
                .map(|(key, value)| match (before.get(key), value) {
                    (None, Some(value)) => {
                        format!("{GREEN}+ {place}{}={}{GREEN:#}", Plain(key), Plain(value))
                    }
                    (Some(old), Some(value)) => {
                        format!(
                            "{YELLOW}~ {}={} (was {}){YELLOW:#}",
                            Plain(key),
                            Plain(value),
                            Plain(if old.is_empty() { "empty" } else { old })
                        )
                    }
                    (_, None) => format!("{RED}- {place}{}{RED:#}", Plain(key)),
                }),
        );
    }
    lines
}

/// Drawn on standard error, if that is a terminal.
pub fn progress(verb: &'static str, total: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(total as u64)
        .with_style(style)
        .with_message(verb)
        .with_finish(ProgressFinish::AndClear)
}

/// From here on, each message is a line of JSON on standard output.
pub fn log_json() {
    let lines = tracing_subscriber::fmt::layer()
        .json()
        .flatten_event(true)
        .with_target(false)
        .with_current_span(false)
        .with_span_list(false);
    // The libraries' own messages repeat ours.
    let ours = Targets::new().with_target(env!("CARGO_CRATE_NAME"), Level::INFO);
    tracing_subscriber::registry().with(lines).with(ours).init();
}

pub fn logs_json() -> bool {
    tracing::dispatcher::has_been_set()
}

pub fn note(text: impl fmt::Display) {
    let text = Plain(text.to_string());
    if logs_json() {
        tracing::info!("{text}");
    } else {
        to_standard_error(format_args!("{text}"));
    }
}

pub fn warning(text: impl fmt::Display) {
    let text = Plain(text.to_string());
    if logs_json() {
        tracing::warn!("{text}");
    } else {
        to_standard_error(format_args!("{YELLOW}warning:{YELLOW:#} {text}"));
    }
}

pub fn error(error: &anyhow::Error) {
    let lines: Vec<String> = format!("{error:#}")
        .lines()
        .map(|line| Plain(line).to_string())
        .collect();
    let text = lines.join("\n");
    if logs_json() {
        tracing::error!("{text}");
    } else {
        to_standard_error(format_args!("{RED}error:{RED:#} {text}"));
    }
}

fn to_standard_error(line: fmt::Arguments) {
    // There is nowhere left to say that this failed, and it must not change the exit code.
    let _ = io::Write::write_fmt(&mut anstream::stderr(), format_args!("{line}\n"));
}
