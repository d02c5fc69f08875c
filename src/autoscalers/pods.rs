//! Which Pods an autoscaler's target selects, and whose they are.

use std::cell::OnceCell;

use super::Checker;
use crate::json;
use crate::kubernetes::labels::Labels;
use crate::kubernetes::object::{Object, Shared};
use crate::kubernetes::reference::Reference;
use crate::kubernetes::selector::{Operator, Selector};
use crate::kubernetes::{kinds, workload};
use crate::labels;
use crate::lineage::{Lineage, Unread, target};
use crate::review::Review;
use crate::settings::Settings;

/// Where most custom resources publish their scale selector.
pub const STATUS_SELECTOR: [&str; 2] = ["status", "selector"];
/// A workload that lends its pod template to the target.
pub const WORKLOAD_REF: [&str; 2] = ["spec", "workloadRef"];

/// Leaves most of a pass's lookups to the other checks.
const MAX_OWNERS_SEARCHED: usize = 8;

/// The target's selector. `None` when it is unpublished, empty or unparsable.
pub fn scale_selector(settings: &Settings, target: &Object) -> Option<Selector> {
    let kind = target.group_kind();
    let selector = if let Some(path) = settings.profile_kind(kind).and_then(|known| known.scale_selector.as_ref()) {
        Selector::from_json(path.find(target).first()?)
    } else if kinds::find(kind).is_some() {
        target.spec_selector()
    } else if let Some(published) = target.field(&STATUS_SELECTOR).filter(|raw| raw.get().starts_with('"')) {
        Selector::from_json(published)
    } else {
        target.field(&["spec", "selector"]).filter(|raw| Selector::is_structured(raw)).and_then(Selector::from_json)
    };
    selector.filter(|selector| !selector.0.is_empty())
}

/// The Pods that a workload would make.
pub struct Pods<'a> {
    workload: &'a Shared,
    declared: Labels,
    /// With what the rules add. Working that out can cost lookups.
    admitted: OnceCell<Labels>,
}

impl<'a> Pods<'a> {
    pub fn of(workload: &'a Shared) -> Self {
        Self { workload, declared: workload.pod_template_labels(), admitted: OnceCell::new() }
    }

    pub fn are_selected_by(&self, selector: &Selector, review: Review) -> bool {
        let mut open = Vec::new();
        for requirement in &selector.0 {
            let key = requirement.key.as_str();
            let matches = if self.declared.contains_key(key) {
                requirement.matches(&self.declared)
            } else if workload::controller_label_keys(self.workload.group_kind()).contains(&key) {
                // The Pods will have it, with a value that no one can foresee.
                matches!(requirement.operator, Operator::Exists | Operator::NotIn(_))
            } else if labels::may_add_to_pods(review.settings, key) {
                open.push(requirement);
                true
            } else {
                requirement.matches(&self.declared)
            };
            if !matches {
                return false;
            }
        }
        open.iter().all(|requirement| {
            requirement.matches(self.admitted.get_or_init(|| labels::of_new_pod(review, self.workload)))
        })
    }
}

impl Checker<'_> {
    /// The workloads that the target owns or, if there are none, one from further down.
    pub(super) fn descendants<'w>(&self, workloads: &'w [Shared], target: &Object) -> Vec<&'w Shared> {
        let children: Vec<&Shared> =
            workloads.iter().filter(|workload| workload.owners.iter().any(|owner| owner.names(target))).collect();
        if !children.is_empty() {
            return children;
        }
        let mut candidates: Vec<(&Shared, &Reference)> = workloads
            .iter()
            .filter_map(|workload| Some((workload, &workload.owner()?.reference)))
            .filter(|(_, owner)| kinds::find(owner.group_kind()).is_none())
            .collect();
        // The likeliest first, since each owner costs a lookup.
        candidates.sort_by_key(|(_, owner)| {
            (!owner.name.contains(&target.name), owner.group_kind().group != target.group(), &owner.name)
        });
        candidates.dedup_by(|(_, a), (_, b)| a.same(b));
        // Most belong to other operators, so an owner that cannot be read is no finding.
        let is_below_target = |workload: &&Shared| {
            let mut lineage = Lineage::new(self.review.reader, workload, &workload.labels);
            lineage.find(&|ancestor| ancestor.is(&target.reference())).is_some()
        };
        let searched = candidates.into_iter().take(MAX_OWNERS_SEARCHED);
        searched.map(|(workload, _)| workload).find(is_below_target).into_iter().collect()
    }

    /// Whether the workload's Pods are the target's own. `None` when its owners cannot be read.
    pub(super) fn belongs_to(&mut self, workload: &Object, target: &Object) -> Option<bool> {
        let lender = target
            .field(&WORKLOAD_REF)
            .and_then(json::parse::<Reference>)
            .map(|lender| target::current(self.review.settings, lender));
        if workload.is(&target.reference())
            || workload.owners.iter().any(|owner| owner.names(target))
            || lender.is_some_and(|lender| workload.is(&lender))
        {
            return Some(true);
        }
        // Only a custom resource has workloads further down.
        if kinds::find(target.group_kind()).is_some() {
            return Some(false);
        }
        let mut lineage = Lineage::new(self.review.reader, workload, &workload.labels);
        if lineage.find(&|ancestor| ancestor.is(&target.reference())).is_some() {
            return Some(true);
        }
        let Some(gap) = lineage.gaps.iter().find(|gap| !matches!(gap.unread, Unread::Absent)) else {
            return Some(false);
        };
        self.note(&gap.unread, false);
        None
    }
}
