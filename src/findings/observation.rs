//! A problem, with the facts that decide whether it rejects.

use super::problem::Problem;
use crate::lineage::unread::Unread;
use crate::settings::action::Action;
use crate::settings::origin::Origin;

#[derive(Clone, Debug)]
pub struct Observation {
    pub problem: Problem,
    pub enforcement: Enforcement,
    pub certainty: Certainty,
    pub age: Age,
}

/// What the settings ask for, from the mildest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Enforcement {
    Warn,
    /// But for a controller's writes.
    Reject,
    RejectControllersToo,
}

/// Ordered so that `min` gives the certainty of two things together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// Something that was not read could overturn it.
    Uncertain,
    Certain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Age {
    /// The request brings it about.
    New,
    /// The stored object has it too.
    Stored,
}

impl Observation {
    /// A new and certain one.
    pub fn new(problem: Problem, enforcement: Enforcement) -> Self {
        Self {
            problem,
            enforcement,
            certainty: Certainty::Certain,
            age: Age::New,
        }
    }

    pub fn warning(problem: Problem) -> Self {
        Self::new(problem, Enforcement::Warn)
    }

    /// `None` for an absence that is normal. `enforcement` is that of whatever needed the object.
    pub fn of_unread(unread: &Unread, enforcement: Enforcement) -> Option<Self> {
        match unread {
            Unread::Absent => None,
            Unread::OwnerMissing(owner) => Some(Self::warning(Problem::OwnerMissing(owner.into()))),
            Unread::OverLimit => Some(Self::warning(Problem::ChainTooLong)),
            Unread::Failed(reference, error) => Some(Self::new(
                Problem::LookupFailed(reference.clone(), error.clone()),
                enforcement,
            )),
        }
    }
}

impl Enforcement {
    /// The most that it asks for. Even `mutate` rejects what it cannot mend.
    pub fn of(origin: Origin) -> Self {
        match origin {
            _ if origin.action() == Action::Warn => Self::Warn,
            // Whoever names Pod in `to` has asked for Pods to be refused.
            Origin::Rule(rule) if !rule.to.is_empty() => Self::RejectControllersToo,
            Origin::Rule(_) | Origin::Identity(_) => Self::Reject,
        }
    }
}

impl Certainty {
    pub fn unless(is_in_doubt: bool) -> Self {
        if is_in_doubt {
            Self::Uncertain
        } else {
            Self::Certain
        }
    }

    pub fn is_certain(self) -> bool {
        self == Self::Certain
    }
}
