//! The account for people.

use std::io::{Result, Write};

use super::account::{Account, Label, Named, Offer};
use crate::printing::paragraph;
use crate::terminal::{self, BOLD, DIM, GREEN, Plain, RED, YELLOW};

pub fn write(out: &mut dyn Write, account: &Account) -> Result<()> {
    let Named {
        kind,
        namespace,
        name,
        ..
    } = &account.object;
    write!(
        out,
        "{BOLD}{}{BOLD:#}",
        terminal::title(kind, namespace, name)
    )?;
    if let Some((file, line)) = account.file.as_ref().zip(account.line) {
        write!(out, " {DIM}({}:{line}){DIM:#}", Plain(file))?;
    }
    writeln!(out)?;
    write_chain(out, account)?;
    for label in &account.labels {
        writeln!(out)?;
        write_label(out, account, label)?;
    }
    if account.left_alone.is_some() || !account.findings.is_empty() {
        writeln!(out)?;
    }
    if let Some(reason) = &account.left_alone {
        paragraph(out, "left alone: ", &Plain(reason).to_string())?;
    }
    for finding in &account.findings {
        let (style, verdict) = if finding.rejects {
            (RED, "rejected")
        } else {
            (YELLOW, "warning")
        };
        paragraph(
            out,
            &format!("{style}{verdict}:{style:#} "),
            &format!("[{}] {}", finding.code, finding.message),
        )?;
    }
    Ok(())
}

fn write_chain(out: &mut dyn Write, account: &Account) -> Result<()> {
    let has_namespace = account
        .chain
        .last()
        .is_some_and(|link| link.link == "namespace");
    let mut depth = 0;
    for (index, link) in account.chain.iter().enumerate() {
        let is_last = index + 1 == account.chain.len();
        if has_namespace && is_last {
            depth = 0;
        }
        // A link that fails is followed by its sibling, unless only the Namespace is left.
        let further = account.chain.len() - index - 1 - usize::from(has_namespace && !is_last);
        let has_sibling =
            (link.parent.is_none() && further > 0) || (depth == 0 && has_namespace && !is_last);
        let trunk = if has_namespace && depth > 0 {
            "│"
        } else {
            ""
        };
        let branch = format!(
            "{trunk:width$}{} ",
            if has_sibling { "├─" } else { "└─" },
            width = depth * 3
        );
        let what = match (&link.parent, &link.unread) {
            (Some(parent), _) => short(parent, account),
            (None, unread) => format!(
                "{YELLOW}unread:{YELLOW:#} {}",
                unread.as_deref().unwrap_or_default()
            ),
        };
        paragraph(
            out,
            &branch,
            &format!("{what} {DIM}(by {}){DIM:#}", Plain(&link.link)),
        )?;
        depth += usize::from(link.parent.is_some());
    }
    Ok(())
}

fn write_label(out: &mut dyn Write, account: &Account, label: &Label) -> Result<()> {
    let (key, style) = (Plain(&label.key), if label.covered { GREEN } else { RED });
    match &label.value {
        Some(value) => write!(out, "{style}{key}={}{style:#}", Plain(value)),
        None => write!(out, "{style}{key} is missing{style:#}"),
    }?;
    match &label.now {
        now if *now == label.value => writeln!(out),
        None => writeln!(out, " {DIM}(would be added){DIM:#}"),
        Some(now) if now.is_empty() => writeln!(out, " {DIM}(is now empty){DIM:#}"),
        Some(now) => writeln!(out, " {DIM}(is now `{}`){DIM:#}", Plain(now)),
    }?;
    let mut line = |heading: &str, text: &str| paragraph(out, &format!("  {heading:10}"), text);
    let is_taken = label
        .supplied
        .as_ref()
        .is_some_and(|offer| Some(&offer.value) == label.value.as_ref());
    if !is_taken && label.value.is_some() {
        line("from", "its own label")?;
    }
    if let Some(offer) = label.supplied.as_ref().filter(|_| !is_taken) {
        line("offered", &with_value(offer, account))?;
    }
    let copies = std::iter::successors(label.supplied.as_ref().filter(|_| is_taken), |offer| {
        offer.origin.as_deref()
    });
    for (index, offer) in copies.enumerate() {
        line(
            if index == 0 { "from" } else { "that from" },
            &source(offer, account, index > 0),
        )?;
    }
    for offer in &label.outranked {
        line("outranks", &with_value(offer, account))?;
    }
    for (heading, text) in [
        ("pinned", &label.pinned),
        ("why", &label.why),
        ("fix", &label.fix),
    ] {
        text.iter()
            .try_for_each(|text| line(heading, &Plain(text).to_string()))?;
    }
    Ok(())
}

fn with_value(offer: &Offer, account: &Account) -> String {
    format!(
        "`{}` from {}",
        Plain(&offer.value),
        source(offer, account, false)
    )
}

fn source(offer: &Offer, account: &Account, is_of_a_source: bool) -> String {
    let place = match (&offer.source, &offer.stated_in) {
        (Some(source), Some(place)) => format!("the {place} of {}", short(source, account)),
        (Some(source), None) => short(source, account),
        (None, Some(place)) if is_of_a_source => format!("its {place}"),
        (None, Some(place)) => format!("its own {place}"),
        (None, None) => "the settings".into(),
    };
    format!("{place}, by {}", Plain(&offer.rule))
}

/// Without the namespace, if that is the object's own.
fn short(other: &Named, account: &Account) -> String {
    let is_near = other.namespace == account.object.namespace;
    terminal::title(
        &other.kind,
        if is_near { "" } else { &other.namespace },
        &other.name,
    )
}
