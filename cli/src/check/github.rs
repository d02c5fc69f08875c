//! Workflow commands, which GitHub shows as annotations.

use std::io::{Result, Write};

use super::notes::{self, Note};
use crate::args::Level;
use crate::terminal::Plain;

pub fn write(out: &mut dyn Write, notes: &[Note]) -> Result<()> {
    for note in notes {
        let command = match note.level {
            Level::Change => "notice",
            Level::Warning => "warning",
            Level::Reject => "error",
        };
        write!(out, "::{command} ")?;
        if let Some((file, line)) = &note.place {
            write!(out, "file={},line={line},", property(notes::relative(file)))?;
        }
        writeln!(
            out,
            "title={}::{}",
            note.code,
            note.message.replace('%', "%25")
        )?;
    }
    Ok(())
}

fn property(text: &str) -> String {
    let escape = |c: char| match c {
        '%' | ':' | ',' | '\r' | '\n' => format!("%{:02X}", u32::from(c)),
        _ => Plain(c.to_string()).to_string(),
    };
    text.chars().map(escape).collect()
}
