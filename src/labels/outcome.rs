//! What the label decision comes to.

use std::collections::BTreeMap;

use super::reasons::Reason;
use crate::findings::observation::Observation;
use crate::kubernetes::changes::Changes;
use crate::kubernetes::object::Shared;

#[derive(Default)]
pub struct Outcome {
    pub changes: Changes,
    pub observations: Vec<Observation>,
    /// The ancestors that were read, nearest first.
    pub chain: Vec<Shared>,
    pub statuses: BTreeMap<String, Status>,
    pub reasons: Vec<Reason>,
    /// Whether something that was needed was absent or unreadable.
    pub incomplete: bool,
    /// Why the object does not get the labels that the rules have for it.
    pub left_alone: Option<String>,
}

/// How one label of an object stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    Consistent,
    Inconsistent,
    /// Something unread could decide it.
    Unchecked,
    /// A rule names the key, and no source has it.
    Unsupplied,
}

impl Outcome {
    pub fn leave_alone(&mut self, reason: &str) {
        self.changes = Changes::default();
        self.observations.clear();
        self.statuses
            .retain(|_, status| *status != Status::Inconsistent);
        self.left_alone = Some(reason.to_owned());
    }

    pub fn inconsistent_keys(&self) -> impl Iterator<Item = &String> {
        self.statuses
            .iter()
            .filter(|(_, status)| **status == Status::Inconsistent)
            .map(|(key, _)| key)
    }
}
