//! Whose a workload's Pods are.

use super::checker::Checker;
use crate::findings::observation::{Certainty, Enforcement};
use crate::json;
use crate::kubernetes::object::{Object, Shared};
use crate::kubernetes::reference::Reference;
use crate::kubernetes::{kinds, workload};
use crate::lineage::chain::Chain;
use crate::lineage::reader::Reader;
use crate::lineage::target;
use crate::lineage::unread::Unread;

/// Leaves most of a pass's lookups to the other checks.
const MAX_OWNERS_SEARCHED: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ownership {
    /// They are the target's own.
    Own,
    Foreign,
    /// The workload's owners cannot be read.
    Unknown,
}

impl Ownership {
    pub fn certainty(self) -> Certainty {
        Certainty::unless(self == Self::Unknown)
    }
}

pub fn of(checker: &mut Checker, workload: &Object, target: &Object) -> Ownership {
    let lender = target
        .field(&workload::WORKLOAD_REF)
        .and_then(json::parse::<Reference>);
    let lends_template =
        lender.is_some_and(|lender| workload.is(&target::current(checker.review.settings, lender)));
    if workload.is(&target.reference()) || workload.is_owned_by(target) || lends_template {
        return Ownership::Own;
    }
    // Only a custom resource has workloads further down.
    if kinds::find(target.group_kind()).is_some() {
        return Ownership::Foreign;
    }
    let mut chain = Chain::of(checker.review.reader, workload);
    if chain
        .find(&|ancestor| ancestor.is(&target.reference()))
        .is_some()
    {
        return Ownership::Own;
    }
    let Some(parent) = chain
        .unread
        .iter()
        .find(|parent| !matches!(parent.cause, Unread::Absent))
    else {
        return Ownership::Foreign;
    };
    // It is someone else's owner as likely as not, so it cannot refuse this write.
    checker.note_unread_with(&parent.cause, Enforcement::Warn);
    Ownership::Unknown
}

/// The workloads that the target owns or, if there are none, one from further down.
pub fn descendants<'w>(
    reader: &Reader,
    workloads: &'w [Shared],
    target: &Object,
) -> Vec<&'w Shared> {
    let children = Vec::from_iter(
        workloads
            .iter()
            .filter(|workload| workload.is_owned_by(target)),
    );
    if !children.is_empty() {
        return children;
    }
    let mut below_custom_owners: Vec<(&Shared, &Reference)> = workloads
        .iter()
        .filter_map(|workload| Some((workload, &workload.owner()?.reference)))
        .filter(|(_, owner)| kinds::find(owner.group_kind()).is_none())
        .collect();
    // The likeliest first, since each owner costs a lookup.
    below_custom_owners.sort_by_key(|(_, owner)| {
        (
            !owner.name.contains(&target.name),
            owner.group_kind().group != target.group(),
            &owner.name,
        )
    });
    below_custom_owners.dedup_by(|(_, a), (_, b)| a.same(b));
    // Most belong to other operators, so an owner that cannot be read is no finding.
    let is_below_target = |workload: &&Shared| {
        Chain::of(reader, workload)
            .find(&|ancestor| ancestor.is(&target.reference()))
            .is_some()
    };
    let searched = below_custom_owners.into_iter().take(MAX_OWNERS_SEARCHED);
    searched
        .map(|(workload, _)| workload)
        .find(is_below_target)
        .into_iter()
        .collect()
}
