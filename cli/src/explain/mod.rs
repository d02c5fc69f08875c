//! `explain`: why one object has its labels, or lacks them.

mod account;
mod find;
mod text;

use anyhow::Result;

use crate::args::{ExplainArgs, ExplainOutput, Filter};
use crate::inventory::{Inventory, Reach};
use crate::policy::Policy;
use crate::printing;
use crate::report::study::{self, Study};

pub fn run(args: &ExplainArgs) -> Result<()> {
    let policy = study::labels_only(&Policy::read(&args.common.settings)?)?;
    let filter = Filter {
        namespace: args.namespace.clone(),
        ..Filter::default()
    };
    let mut inventory = Inventory::load(
        &args.source,
        &filter,
        &args.common.connection,
        &policy.settings,
    )?;
    let subject = find::object(&mut inventory, &policy.settings, args)?;
    // The object may be cluster-scoped, and its owners may be elsewhere.
    let reach = Reach::as_deployed(&policy, &inventory, &Filter::default())?;
    let account = account::of(&Study::new(&policy, &inventory, &reach), &subject)?;
    match args.output {
        ExplainOutput::Text => printing::styled(|out| text::write(out, &account)),
        ExplainOutput::Json => printing::json(&account),
    }?;
    inventory.finish().map(drop)
}
