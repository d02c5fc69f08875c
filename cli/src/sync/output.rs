//! The line that `sync` prints about an object.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::{Result, anyhow};
use indicatif::ProgressBar;
use label_consistency_manifests::Key;

use crate::terminal::{self, RED, YELLOW};

pub struct Line {
    pub key: Key,
    pub result: Verb,
    /// Safe to print.
    pub detail: String,
}

#[derive(Clone, Copy)]
pub enum Verb {
    Updated,
    WouldBeUpdated,
    Skipped,
    Failed,
}

pub struct Output {
    pub progress: ProgressBar,
    /// For a run that ends: the lines of objects that finished before an earlier one, by ticket.
    held: Option<BTreeMap<usize, Option<Line>>>,
    next_ticket: usize,
}

impl Output {
    pub fn as_it_happens() -> Self {
        Self {
            progress: ProgressBar::hidden(),
            held: None,
            next_ticket: 0,
        }
    }

    /// In the order in which the objects were started, so that two runs can be compared.
    pub fn in_order() -> Self {
        Self {
            progress: terminal::progress("syncing", 0),
            held: Some(BTreeMap::new()),
            next_ticket: 0,
        }
    }

    /// Each ticket has to come once, with or without a line.
    pub fn print(&mut self, ticket: usize, line: Option<Line>) -> Result<()> {
        let Some(held) = &mut self.held else {
            return line.map_or(Ok(()), |line| line.print());
        };
        held.insert(ticket, line);
        while let Some(line) = held.remove(&self.next_ticket) {
            self.next_ticket += 1;
            self.progress.inc(1);
            if let Some(line) = line {
                self.progress.suspend(|| line.print())?;
            }
        }
        Ok(())
    }
}

impl Line {
    fn print(&self) -> Result<()> {
        let Key {
            kind,
            namespace,
            name,
            ..
        } = &self.key;
        let (result, style) = match self.result {
            Verb::Updated => ("updated", anstyle::Style::new()),
            Verb::WouldBeUpdated => ("would be updated", anstyle::Style::new()),
            Verb::Skipped => ("skipped", YELLOW),
            Verb::Failed => ("failed", RED),
        };
        if !terminal::logs_json() {
            let title = terminal::title(kind, namespace, name);
            return plain(&format!(
                "{title} {style}{result}:{style:#} {}",
                self.detail
            ));
        }
        let detail = anstream::adapter::strip_str(&self.detail);
        let name = terminal::Plain(name).to_string();
        match self.result {
            Verb::Updated | Verb::WouldBeUpdated => {
                tracing::info!(kind, namespace, name, result, "{detail}")
            }
            Verb::Skipped => tracing::warn!(kind, namespace, name, result, "{detail}"),
            Verb::Failed => tracing::error!(kind, namespace, name, result, "{detail}"),
        }
        Ok(())
    }
}

pub fn summary(text: &str) -> Result<()> {
    if terminal::logs_json() {
        tracing::info!("{text}");
        return Ok(());
    }
    Ok(writeln!(anstream::stdout(), "{text}")?)
}

fn plain(line: &str) -> Result<()> {
    writeln!(anstream::stdout(), "{line}")
        .map_err(|error| anyhow!("stopped, since the output cannot be written: {error}"))
}
