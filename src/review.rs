//! One write under review, and when a rejection of it would reach someone who can act.

use crate::finding::Finding;
use crate::kubernetes::kinds;
use crate::kubernetes::object::Object;
use crate::lineage::{Reader, Unread};
use crate::settings::Settings;
use crate::settings::rule::Rule;

/// What is being done to the object.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Operation<'a> {
    Create,
    /// With the stored object.
    Update(&'a Object<'a>),
    /// The audit scanner looks at a stored object.
    Audit,
}

#[derive(Clone, Copy)]
pub struct Review<'a> {
    pub settings: &'a Settings,
    pub reader: &'a Reader<'a>,
    pub object: &'a Object<'a>,
    pub operation: Operation<'a>,
    /// Whether anyone reads how each label stands. An admission response has no place for it.
    pub explains: bool,
    /// Whether only the rules that name the kind in `to` apply.
    pub needs_naming: bool,
}

impl<'a> Review<'a> {
    pub fn old(&self) -> Option<&'a Object<'a>> {
        if let Operation::Update(old) = self.operation { Some(old) } else { None }
    }

    pub fn is_audit(&self) -> bool {
        matches!(self.operation, Operation::Audit)
    }

    /// Whether a controller makes this write, and would only retry a rejection for ever.
    pub fn is_by_controller(&self) -> bool {
        [kinds::POD, kinds::REPLICA_SET, kinds::JOB].contains(&self.object.group_kind())
            && self.object.controller().is_some()
    }

    /// A rule that names the kind in `to` asks for rejections even of a controller's writes.
    pub fn may_reject_for(&self, rule: &Rule) -> bool {
        !self.is_by_controller() || (!rule.to.is_empty() && !rule.is_identity())
    }

    /// What to say about an unread object. `enforcing` is whether what needed it can reject.
    pub fn report(&self, unread: &Unread, enforcing: bool) -> Option<Finding> {
        let relabels = || self.old().is_none_or(|old| old.labels != self.object.labels);
        let rejects = unread.is_failure() && enforcing && self.settings.reject_on_lookup_failure && relabels();
        Some(unread.finding()?.rejecting(rejects))
    }
}
