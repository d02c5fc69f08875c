//! Every finding's message: what is wrong, where the value comes from, and how to fix it.
//!
//! The alternate form, `{:#}`, is for a preview. That writes nothing, and may not see every object.

use std::fmt::{Display, Formatter, Result};

use super::problem::{
    AutoscalerFault, DisallowedValue, Expected, Handling, InvalidValue, Mismatch, Name, Pin, Place,
    Problem, Provenance, RequiredLabel, StatedIn, ValueFault, WrongLabel,
};
use crate::kubernetes::cluster::LookupError;
use crate::kubernetes::reference::Reference;
use crate::kubernetes::syntax::VALUE_SYNTAX;
use crate::lineage::chain::MAX_ANCESTORS;
use crate::lineage::reader::MAX_LOOKUPS;
use crate::settings::allowed::Remedy;
use crate::settings::origin::OriginName;
use crate::text::Quoted;

impl Display for Problem {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::LookupFailed(reference, error) => write_failure(f, reference, error),
            Self::OwnerMissing(owner) if f.alternate() => write!(
                f,
                "the owner {owner} was not found with that uid, so its labels are unknown"
            ),
            Self::OwnerMissing(owner) => write!(
                f,
                "the owner {owner} is gone or has another uid, so its labels are unknown; correct or remove the \
                 ownerReference"
            ),
            Self::ChainTooLong => write!(
                f,
                "owners past {MAX_ANCESTORS} ancestors or {MAX_LOOKUPS} lookups are not read, so their labels are \
                 unknown; name a nearer source with `from`"
            ),
            Self::RequiredLabel(label) => label.fmt(f),
            Self::DisallowedValue(value) => value.fmt(f),
            Self::WrongLabel(label) => label.fmt(f),
            Self::InvalidValue(value) => value.fmt(f),
            Self::Autoscaler {
                autoscaler,
                target,
                fault,
            } => write_autoscaler_fault(f, autoscaler, target, fault),
        }
    }
}

fn write_failure(f: &mut Formatter, reference: &Reference, error: &LookupError) -> Result {
    let api_version = Quoted(&reference.api_version).bare();
    let kind = Quoted(&reference.kind).bare();
    let (verbs, capability) = if reference.name.is_empty() {
        write!(f, "cannot list {kind} objects: ")?;
        ("`list` and `watch`", "list_resources_by_namespace")
    } else {
        write!(f, "cannot read {reference}: ")?;
        ("`get`", "get_resource")
    };
    match error {
        LookupError::NotGranted => {
            write!(
                f,
                "add {{apiVersion: {api_version}, kind: {kind}}} to the policy's contextAwareResources"
            )
        }
        LookupError::NoCapability => write!(
            f,
            "add `kubernetes/{capability}` to the policy's hostCapabilities"
        ),
        LookupError::Forbidden => write!(
            f,
            "RBAC denies it; grant the service account {verbs} on {api_version} {kind}"
        ),
        LookupError::Unreachable => f.write_str(
            "no connection to the API server; check the PolicyServer's network and kubeconfig",
        ),
        LookupError::Other(cause) => f.write_str(&Quoted(cause).bare()),
        LookupError::NotFound | LookupError::NotServed => f.write_str("it does not exist"),
    }
}

impl Display for RequiredLabel {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let from_owner = self.has_parent && self.is_copied_from_owner;
        let place = match (from_owner, self.is_copied_from_namespace) {
            (true, true) => "its metadata, its owner's or its Namespace's",
            (true, false) => "its metadata or its owner's",
            (false, true) => "its metadata or its Namespace's",
            (false, false) if self.has_parent => {
                "its metadata, or name it in `labels` to copy it from its owner"
            }
            (false, false) => "its metadata",
        };
        let (object, key, origin) = (&self.object, Quoted(&self.key), Aside(&self.origin));
        write!(
            f,
            "{object} lacks the required label {key}{origin}; add it to {place}"
        )
    }
}

impl Display for DisallowedValue {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let (object, label) = (&self.object, Label(&self.key, &self.value));
        match &self.stated_in {
            Some(place) => write!(f, "{object} states {label} in its {place}"),
            None => write!(f, "{object} has the label {label}"),
        }?;
        write!(f, ", which is not allowed{}; ", Aside(&self.origin))?;
        match &self.remedy {
            Remedy::NearestValue(value) => {
                write!(f, "the nearest allowed value is {}", Quoted(value))
            }
            Remedy::Pattern(pattern) => write!(f, "make the whole value match {}", Quoted(pattern)),
        }
    }
}

impl Display for StatedIn {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Alias(key) => write!(f, "label {}", Quoted(key)),
            Self::Annotation(key) => write!(f, "annotation {}", Quoted(key)),
            Self::PodTemplate(key) => write!(f, "pod template's label {}", Quoted(key)),
        }
    }
}

impl Display for WrongLabel {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let Self {
            place,
            key,
            mismatch,
            origin,
            handling,
        } = self;
        let label = |value| Label(key, value);
        match mismatch {
            Mismatch::Missing { expected } => write!(
                f,
                "{place} lacks the label {}, which {expected}",
                Quoted(key)
            ),
            Mismatch::Conflicting { actual, expected }
            | Mismatch::Outdated { actual, expected } => {
                write!(
                    f,
                    "{place} has the label {}, but it {expected}",
                    label(actual)
                )
            }
            Mismatch::Dropped { actual, source } => {
                write!(
                    f,
                    "{place} has the tracked label {}, which {source} no longer gives",
                    label(actual)
                )
            }
        }?;
        write!(f, "{}; ", Aside(origin))?;
        match (handling, mismatch) {
            (Handling::Pinned(pin), _) => write!(f, "it is left alone because {pin}"),
            (Handling::Overwritten, Mismatch::Conflicting { expected, .. }) => {
                let was = if f.alternate() { "would be" } else { "was" };
                write!(
                    f,
                    "it {was} overwritten; write {} or leave the label out",
                    label(&expected.value)
                )
            }
            (_, Mismatch::Missing { expected }) => write!(f, "add {}", label(&expected.value)),
            (_, Mismatch::Conflicting { expected, .. } | Mismatch::Outdated { expected, .. }) => {
                write!(f, "change it to {}", label(&expected.value))
            }
            (_, Mismatch::Dropped { .. }) => f.write_str("remove it"),
        }
    }
}

impl Display for Expected {
    fn fmt(&self, f: &mut Formatter) -> Result {
        let value = Quoted(&self.value);
        match &self.provenance {
            Provenance::CopiedFrom(source) => write!(f, "is {value} on {source}"),
            Provenance::StatedBy(source, place) => {
                write!(f, "is {value} in the {place} of {source}")
            }
            Provenance::StatedByItself(place) => write!(f, "is {value} in its {place}"),
            Provenance::SetUnder(source) => write!(f, "is set to {value} under {source}"),
            Provenance::Settings => write!(f, "is set to {value} by the policy's settings"),
        }
    }
}

impl Display for Pin {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::HeldBy(workload) => {
                write!(f, "the selector or pod template of {workload} holds it; change it there, or exclude the key")
            }
            Self::Orphan => {
                f.write_str("it has no controller, and the next one adopts it by that label; apply its workload again")
            }
            Self::ChoosesOwner => {
                f.write_str("changing it would link the object to another owner and back; make the owners agree")
            }
            Self::DeclaredByTemplate => f.write_str("the template declares it; change it there"),
            Self::MentionedBySelector => f.write_str("the selector mentions it; exclude the key"),
        }
    }
}

impl Display for InvalidValue {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "the value for {}", Quoted(&self.key))?;
        if let Some(source) = &self.source {
            write!(f, " from {source}")?;
        }
        write!(f, "{} ", Aside(&self.origin))?;
        match self.fault {
            ValueFault::MapOrList => f.write_str("is a map or a list"),
            ValueFault::TooLong { characters } => write!(f, "is {characters} characters long"),
            ValueFault::BadSyntax => f.write_str("is not valid in a label"),
        }?;
        write!(f, ", so it is not written; make it {VALUE_SYNTAX}")
    }
}

fn write_autoscaler_fault(
    f: &mut Formatter,
    autoscaler: &Name,
    target: &Name,
    fault: &AutoscalerFault,
) -> Result {
    let targets = format!("{autoscaler} targets {target}");
    let whose = |selector: &dyn Display| {
        format!(
            "{targets}, whose selector {}",
            Quoted(&selector.to_string())
        )
    };
    let both = |other| {
        format!("{autoscaler} and {other} both target {target}, and would undo each other's work")
    };
    match fault {
        AutoscalerFault::WrongApiVersion { written, right } => {
            write!(
                f,
                "{targets} in {}, which has no such kind; ",
                Quoted(written)
            )?;
            match right {
                Some(right) => write!(f, "write `apiVersion: {right}`"),
                None => f.write_str("write the `apiVersion` of its CustomResourceDefinition"),
            }
        }
        AutoscalerFault::TargetCannotScale => {
            write!(
                f,
                "{targets}, which has no replicas to scale; target a Deployment or StatefulSet instead"
            )
        }
        AutoscalerFault::TargetMissing => {
            let is_absent = if f.alternate() {
                "was not found"
            } else {
                "does not exist"
            };
            write!(
                f,
                "{targets}, which {is_absent}; create it, or correct the reference"
            )
        }
        AutoscalerFault::SelectorLacks {
            selector,
            key,
            value,
        } => write!(
            f,
            "{} lacks {}, which marks its Pods; upgrade the operator that publishes it",
            whose(selector),
            Label(key, value)
        ),
        AutoscalerFault::SelectorMissesTemplate { selector, workload } => {
            write!(
                f,
                "{} matches none of its Pods; make it agree with the pod template of {workload}",
                whose(selector)
            )
        }
        AutoscalerFault::SelectorOverlaps { selector, workload } => write!(
            f,
            "{} also matches the Pods of {workload}; give those Pods another {}, or select on a label that only the \
             target's Pods have",
            whose(selector),
            Quoted(selector.keys().next().unwrap_or_default())
        ),
        AutoscalerFault::DuplicateHorizontal(other) => {
            write!(
                f,
                "{}; delete one, and give the other both sets of metrics",
                both(other)
            )
        }
        AutoscalerFault::DuplicateVertical(other) => {
            write!(
                f,
                "{}; delete one, or set its `updateMode` to `Off`",
                both(other)
            )
        }
        AutoscalerFault::SharesResource { other, resource } => write!(
            f,
            "{autoscaler} and {other} both act on the {} of {target}, so each new request shifts the utilization \
             that sets the replicas; scale on `AverageValue`, or leave the resource out of the VPA's `controlledResources`",
            Quoted(resource)
        ),
        AutoscalerFault::NoRequest {
            container,
            resource,
        } => write!(
            f,
            "{targets}, whose container {} has no request for {}, so there is no utilization to scale on; \
             give it one, or scale on `AverageValue`",
            Quoted(container),
            Quoted(resource)
        ),
        AutoscalerFault::NoContainer(container) => {
            write!(
                f,
                "{targets}, which has no container {}; correct the metric's `container`",
                Quoted(container)
            )
        }
        AutoscalerFault::NoPublishedSelector => write!(
            f,
            "{targets}, whose status has no selector, so its Pods cannot be measured; upgrade the operator that publishes it"
        ),
        AutoscalerFault::TargetControlledBy(controller) => {
            write!(
                f,
                "{targets}, which {controller} controls and would set back; target that instead"
            )
        }
        AutoscalerFault::ReplicasDeclared => {
            write!(
                f,
                "{targets}, whose manifest sets `replicas`, so every apply undoes the scaling; remove `spec.replicas`"
            )
        }
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Self::Metadata(object) => object.fmt(f),
            Self::PodTemplate(workload) => write!(f, "the pod template of {workload}"),
        }
    }
}

impl Display for Name {
    fn fmt(&self, f: &mut Formatter) -> Result {
        Reference::new("", &self.kind, &self.name).fmt(f)
    }
}

/// A key and its value.
struct Label<'a>(&'a str, &'a String);

impl Display for Label<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        write!(f, "`{}={}`", Quoted(self.0).bare(), Quoted(self.1).bare())
    }
}

/// The rule or the profile in brackets, if it has a name.
struct Aside<'a>(&'a OriginName);

impl Display for Aside<'_> {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self.0 {
            OriginName::Rule { name: None, .. } => Ok(()),
            OriginName::Rule {
                name: Some(name), ..
            } => write!(f, " (rule {})", Quoted(name)),
            OriginName::Profile(name) => write!(f, " (profile {})", Quoted(name)),
        }
    }
}
