//! The codes that scripts and settings know findings by.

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
    DisallowedValue,
    HpaVpaConflict,
    MetricUnavailable,
    TargetControlled,
    ReplicasDeclared,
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
            Self::DisallowedValue => "disallowed-value",
            Self::HpaVpaConflict => "hpa-vpa-conflict",
            Self::MetricUnavailable => "metric-unavailable",
            Self::TargetControlled => "target-controlled",
            Self::ReplicasDeclared => "replicas-declared",
        }
    }
}
