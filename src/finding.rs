//! What the policy has to say about an object.

use std::fmt;

/// One problem, and what it means for the request.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Finding {
    pub code: Code,
    /// What is wrong, where the value comes from and how to fix it, on one line.
    pub message: String,
    /// Whether it rejects the request. If not, it is a warning.
    pub rejects: bool,
}

/// The kinds of finding, in the order in which they are reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Code {
    LookupFailed,
    OwnerMissing,
    ChainTooLong,
    RequiredLabel,
    MissingLabel,
    ConflictingLabel,
    StaleLabel,
    PinnedLabel,
    InvalidValue,
    TargetInvalid,
    TargetMissing,
    SelectorMissesPods,
    SelectorOverlap,
    DuplicateAutoscaler,
}

impl Code {
    /// The code as messages and settings spell it, such as `missing-label`.
    pub const fn as_str(self) -> &'static str {
        match self {
            Self::LookupFailed => "lookup-failed",
            Self::OwnerMissing => "owner-missing",
            Self::ChainTooLong => "chain-too-long",
            Self::RequiredLabel => "required-label",
            Self::MissingLabel => "missing-label",
            Self::ConflictingLabel => "conflicting-label",
            Self::StaleLabel => "stale-label",
            Self::PinnedLabel => "pinned-label",
            Self::InvalidValue => "invalid-value",
            Self::TargetInvalid => "target-invalid",
            Self::TargetMissing => "target-missing",
            Self::SelectorMissesPods => "selector-misses-pods",
            Self::SelectorOverlap => "selector-overlap",
            Self::DuplicateAutoscaler => "duplicate-autoscaler",
        }
    }
}

impl Finding {
    pub(crate) fn warning(code: Code, message: String) -> Self {
        Self { code, message, rejects: false }
    }

    #[must_use]
    pub(crate) fn rejecting(self, rejects: bool) -> Self {
        Self { rejects, ..self }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "[{}] {}", self.code.as_str(), self.message)
    }
}
