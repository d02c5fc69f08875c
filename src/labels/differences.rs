//! Stage 3: where the object's labels differ from the desired ones.

use std::collections::BTreeSet;

use super::candidates::Candidate;
use super::desired::Desired;
use super::sources::{Naming, Sources};
use crate::findings::problem::{Mismatch, Name};
use crate::kubernetes::kinds;
use crate::kubernetes::object::Object;
use crate::kubernetes::operation::Request;
use crate::settings::origin::Origin;

#[derive(Clone, Copy)]
pub struct Difference<'a> {
    pub key: &'a str,
    pub origin: Origin<'a>,
    pub kind: DifferenceKind<'a>,
}

#[derive(Clone, Copy)]
pub enum DifferenceKind<'a> {
    Missing {
        desired: &'a Candidate<'a>,
    },
    Conflicting {
        actual: &'a str,
        desired: &'a Candidate<'a>,
    },
    /// Tracked, and its source has another value.
    Outdated {
        actual: &'a str,
        desired: &'a Candidate<'a>,
    },
    /// Tracked, and its source no longer has it.
    Dropped {
        actual: &'a str,
        source: &'a Object<'a>,
    },
}

/// A stored label that an UPDATE omits, and that a failed lookup could keep from being added again.
/// Operators replace labels wholesale, so an outage would otherwise strip them.
#[derive(Clone, Copy)]
pub struct Omission<'a> {
    pub key: &'a str,
    pub stored: &'a str,
    /// If not, only the lookup of its pins can still fail.
    pub has_failed_source: bool,
}

/// `tracked` are the keys in the object's record that still follow their source.
pub fn find<'a>(
    object: &'a Object,
    desired: &'a Desired<'a>,
    tracked: &'a BTreeSet<String>,
) -> Vec<Difference<'a>> {
    let mut differences = Vec::new();
    for (key, candidate) in &desired.labels {
        if let Some(kind) = compare(object, key, candidate, desired, tracked.contains(key)) {
            differences.push(Difference {
                key,
                origin: candidate.origin,
                kind,
            });
        }
    }
    for key in tracked {
        if let Some(actual) = object.labels.get(key)
            && let Some(sources) = desired.dropped_by(key)
        {
            let source = sources.objects().last().map_or(object, |source| &**source);
            differences.push(Difference {
                key,
                origin: sources.origin,
                kind: DifferenceKind::Dropped { actual, source },
            });
        }
    }
    differences
}

fn compare<'a>(
    object: &'a Object,
    key: &str,
    candidate: &'a Candidate<'a>,
    desired: &Desired,
    is_tracked: bool,
) -> Option<DifferenceKind<'a>> {
    let actual = object.labels.get(key);
    if actual == Some(&candidate.value) {
        return None;
    }
    let Some(actual) = actual.filter(|_| desired.counts(key, actual)) else {
        return Some(DifferenceKind::Missing { desired: candidate });
    };
    // An uncertain value is only ever added.
    if !candidate.certainty.is_certain() {
        return None;
    }
    if is_tracked && let Origin::Rule(_) = candidate.origin {
        // Following a record that no rule keeps current would flip the label at every write.
        if !candidate.origin.mutates() || desired.is_recorded(key) {
            return Some(DifferenceKind::Outdated {
                actual,
                desired: candidate,
            });
        }
    }
    // Operators fail over by relabelling Pods, which a pattern must not undo.
    let is_pattern_on_pod = object.group_kind() == kinds::POD && candidate.naming <= Naming::Domain;
    if is_pattern_on_pod || candidate.yields_to_a_label() {
        return None;
    }
    Some(DifferenceKind::Conflicting {
        actual,
        desired: candidate,
    })
}

pub fn omissions<'a>(
    request: Request<'a>,
    desired: &Desired,
    tracked: &BTreeSet<String>,
) -> Vec<Omission<'a>> {
    let Some(old) = request.old_object() else {
        return Vec::new();
    };
    let mut omissions = Vec::new();
    for (key, stored) in old
        .labels
        .iter()
        .filter(|(key, _)| !request.object.labels.contains_key(key))
    {
        let writers = || {
            desired
                .sources
                .iter()
                .filter(|sources| would_write(sources, key, tracked.contains(key)))
        };
        let candidate = desired.labels.get(key);
        let is_in_doubt = candidate.is_none_or(|candidate| !candidate.certainty.is_certain());
        let has_failed_source = is_in_doubt && writers().any(Sources::has_failed);
        let is_added_again = candidate.is_some_and(|candidate| candidate.origin.mutates())
            && writers().next().is_some();
        if has_failed_source || is_added_again {
            omissions.push(Omission {
                key,
                stored,
                has_failed_source,
            });
        }
    }
    omissions
}

/// A bare wildcard would claim every label, so it counts only for those that it has tracked.
fn would_write(sources: &Sources, key: &str, is_tracked: bool) -> bool {
    let least = if is_tracked && sources.origin.tracks() {
        Naming::Wildcard
    } else {
        Naming::Domain
    };
    sources.origin.mutates()
        && sources
            .could_write(key)
            .is_some_and(|naming| naming >= least)
}

impl<'a> DifferenceKind<'a> {
    /// `None` when the label should go.
    pub fn desired(self) -> Option<&'a Candidate<'a>> {
        match self {
            Self::Missing { desired }
            | Self::Conflicting { desired, .. }
            | Self::Outdated { desired, .. } => Some(desired),
            Self::Dropped { .. } => None,
        }
    }

    pub fn is_conflict(self) -> bool {
        matches!(self, Self::Conflicting { .. })
    }

    pub fn mismatch(self) -> Mismatch {
        match self {
            Self::Missing { desired } => Mismatch::Missing {
                expected: desired.expected(),
            },
            Self::Conflicting { actual, desired } => Mismatch::Conflicting {
                actual: actual.into(),
                expected: desired.expected(),
            },
            Self::Outdated { actual, desired } => Mismatch::Outdated {
                actual: actual.into(),
                expected: desired.expected(),
            },
            Self::Dropped { actual, source } => Mismatch::Dropped {
                actual: actual.into(),
                source: Name::of(source),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::labels::fixtures::{Parents, desired};
    use crate::labels::record;
    use crate::testing::{object, settings};

    #[test]
    fn what_differs() {
        let (named, wildcard) = (
            r#"{"labels":["team"],"track":true}"#,
            r#"{"labels":["*"],"track":true}"#,
        );
        let keep = r#"{"labels":["team"],"track":true,"onConflict":"keep"}"#;
        for (rule, owner, parents, own, expected) in [
            (named, "team=a", Parents::AllRead, "team=a", &[][..]),
            (named, "team=a", Parents::AllRead, "", &["missing"]),
            (
                named,
                "team=a",
                Parents::AllRead,
                "team=b",
                &["conflicting"],
            ),
            (named, "team=a", Parents::AllRead, "team=b*", &["outdated"]),
            (named, "", Parents::AllRead, "team=b*", &["dropped"]),
            (named, "", Parents::AllRead, "team=b", &[]),
            (named, "team=a", Parents::NextFailed, "", &["missing"]),
            (named, "team=a", Parents::NextFailed, "team=b*", &[]),
            (named, "", Parents::NextFailed, "team=b*", &[]),
            (keep, "team=a", Parents::AllRead, "team=b", &[]),
            (keep, "team=a", Parents::AllRead, "team=b*", &["outdated"]),
            (wildcard, "team=a", Parents::AllRead, "team=b", &[]),
        ] {
            let (settings, pod) = (settings(&[rule]), object("Pod", "web", own));
            let (desired, tracked) = (desired(&settings, owner, parents), record::keys(&pod));
            let name = |difference: Difference| match difference.kind {
                DifferenceKind::Missing { .. } => "missing",
                DifferenceKind::Conflicting { .. } => "conflicting",
                DifferenceKind::Outdated { .. } => "outdated",
                DifferenceKind::Dropped { .. } => "dropped",
            };
            let found = Vec::from_iter(find(&pod, &desired, &tracked).into_iter().map(name));
            assert_eq!(found, expected, "{rule}: `{own}` below `{owner}`");
        }
    }
}
