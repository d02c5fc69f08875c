//! What can be wrong, as data.

use crate::code::Code;
use crate::kubernetes::cluster::LookupError;
use crate::kubernetes::object::Object;
use crate::kubernetes::reference::Reference;
use crate::kubernetes::selector::Selector;
use crate::settings::allowed::Remedy;
use crate::settings::origin::OriginName;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    /// A reference without a name stands for a list.
    LookupFailed(Reference, LookupError),
    OwnerMissing(Name),
    ChainTooLong,
    RequiredLabel(RequiredLabel),
    DisallowedValue(DisallowedValue),
    WrongLabel(WrongLabel),
    InvalidValue(InvalidValue),
    Autoscaler {
        autoscaler: Name,
        target: Name,
        fault: AutoscalerFault,
    },
}

/// An object as a message names it. Its API version makes no other problem of the same one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    pub kind: String,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RequiredLabel {
    pub object: Name,
    pub key: String,
    pub origin: OriginName,
    pub has_parent: bool,
    /// Whether some rule would copy the key from there.
    pub is_copied_from_owner: bool,
    pub is_copied_from_namespace: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DisallowedValue {
    pub object: Name,
    pub key: String,
    pub value: String,
    /// Where to change it, if the label is only filled in from there.
    pub stated_in: Option<StatedIn>,
    pub origin: OriginName,
    pub remedy: Remedy,
}

/// Another place than its label in which an object states a key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StatedIn {
    Alias(String),
    Annotation(String),
    PodTemplate(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrongLabel {
    pub place: Place,
    pub key: String,
    pub mismatch: Mismatch,
    pub origin: OriginName,
    pub handling: Handling,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Place {
    Metadata(Name),
    PodTemplate(Name),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mismatch {
    Missing {
        expected: Expected,
    },
    Conflicting {
        actual: String,
        expected: Expected,
    },
    /// Tracked, and its source has another value.
    Outdated {
        actual: String,
        expected: Expected,
    },
    /// Tracked, and its source no longer has it.
    Dropped {
        actual: String,
        source: Name,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expected {
    pub value: String,
    pub provenance: Provenance,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Provenance {
    CopiedFrom(Name),
    StatedBy(Name, StatedIn),
    StatedByItself(StatedIn),
    SetUnder(Name),
    Settings,
}

/// What the policy did about a wrong label.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Handling {
    Reported,
    Overwritten,
    Pinned(Pin),
}

/// Why a label must not move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pin {
    HeldBy(Name),
    Orphan,
    ChoosesOwner,
    DeclaredByTemplate,
    MentionedBySelector,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidValue {
    pub key: String,
    pub fault: ValueFault,
    pub source: Option<Name>,
    pub origin: OriginName,
}

/// The value may come from any field of the source, so it is described and never kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueFault {
    MapOrList,
    TooLong { characters: usize },
    BadSyntax,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AutoscalerFault {
    /// `right` is known for a built-in kind.
    WrongApiVersion {
        written: String,
        right: Option<String>,
    },
    TargetCannotScale,
    TargetMissing,
    SelectorLacks {
        selector: Selector,
        key: String,
        value: String,
    },
    SelectorMissesTemplate {
        selector: Selector,
        workload: Name,
    },
    SelectorOverlaps {
        selector: Selector,
        workload: Name,
    },
    DuplicateHorizontal(Name),
    DuplicateVertical(Name),
    /// One of the two is an HPA, and the other a VPA.
    SharesResource {
        other: Name,
        resource: String,
    },
    NoRequest {
        container: String,
        resource: String,
    },
    NoContainer(String),
    NoPublishedSelector,
    TargetControlledBy(Name),
    ReplicasDeclared,
}

impl Problem {
    pub fn code(&self) -> Code {
        match self {
            Self::LookupFailed(..) => Code::LookupFailed,
            Self::OwnerMissing(_) => Code::OwnerMissing,
            Self::ChainTooLong => Code::ChainTooLong,
            Self::RequiredLabel(_) => Code::RequiredLabel,
            Self::DisallowedValue(_) => Code::DisallowedValue,
            Self::WrongLabel(label) => label.code(),
            Self::InvalidValue(_) => Code::InvalidValue,
            Self::Autoscaler { fault, .. } => fault.code(),
        }
    }
}

impl WrongLabel {
    fn code(&self) -> Code {
        match (&self.handling, &self.mismatch) {
            (Handling::Pinned(_), _) => Code::PinnedLabel,
            (_, Mismatch::Missing { .. }) => Code::MissingLabel,
            (_, Mismatch::Conflicting { .. }) => Code::ConflictingLabel,
            (_, Mismatch::Outdated { .. } | Mismatch::Dropped { .. }) => Code::StaleLabel,
        }
    }
}

impl AutoscalerFault {
    pub fn code(&self) -> Code {
        match self {
            Self::WrongApiVersion { .. } | Self::TargetCannotScale => Code::TargetInvalid,
            Self::TargetMissing => Code::TargetMissing,
            Self::SelectorLacks { .. } | Self::SelectorMissesTemplate { .. } => {
                Code::SelectorMissesPods
            }
            Self::SelectorOverlaps { .. } => Code::SelectorOverlap,
            Self::DuplicateHorizontal(_) | Self::DuplicateVertical(_) => Code::DuplicateAutoscaler,
            Self::SharesResource { .. } => Code::HpaVpaConflict,
            Self::NoRequest { .. } | Self::NoContainer(_) | Self::NoPublishedSelector => {
                Code::MetricUnavailable
            }
            Self::TargetControlledBy(_) => Code::TargetControlled,
            Self::ReplicasDeclared => Code::ReplicasDeclared,
        }
    }
}

impl Name {
    pub fn of(object: &Object) -> Self {
        Self {
            kind: object.kind.clone(),
            name: object.name.clone(),
        }
    }
}

impl From<&Reference> for Name {
    fn from(reference: &Reference) -> Self {
        Self {
            kind: reference.kind.clone(),
            name: reference.name.clone(),
        }
    }
}
