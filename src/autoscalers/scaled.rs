//! On a workload's write: would an existing autoscaler measure its Pods by mistake?

use std::collections::BTreeSet;

use super::pods::{self, Pods};
use super::{Autoscaler, Checker, MAX_OFFENDERS, selectors};
use crate::finding::Code;
use crate::kubernetes::kinds;
use crate::kubernetes::object::Shared;
use crate::kubernetes::reference::Reference;
use crate::lineage::Unread;

impl Checker<'_> {
    pub(super) fn check_workload(&mut self, workload: &Shared) {
        let review = self.review;
        let pods = Pods::of(workload);
        let selecting = |target: &Shared| {
            pods::scale_selector(review.settings, target).filter(|selector| pods.are_selected_by(selector, review))
        };
        let mut kinds = review.settings.horizontal_kinds();
        kinds.push(kinds::VPA);
        let mut reported = BTreeSet::new();
        let autoscalers = self.list(&kinds);
        let targets =
            autoscalers.iter().filter_map(|listed| Some((listed, Autoscaler::of(review.settings, listed)?.target)));
        // The others can use up the pass's lookups.
        let (of_workloads, others): (Vec<_>, Vec<_>) =
            targets.partition(|(_, target)| kinds::WORKLOADS.contains(&target.group_kind()));
        for (listed, reference) in of_workloads.into_iter().chain(others) {
            let key = [reference.group_kind().group, &reference.kind, &reference.name].join("/");
            if reported.len() == MAX_OFFENDERS || reported.contains(&key) || workload.is(&reference) {
                continue;
            }
            let Some(target) = self.target(&reference).filter(|target| selecting(target).is_some()) else { continue };
            let belongs = self.belongs_to(workload, &target);
            let is_unchanged = |(current, _): &(Shared, bool)| {
                Autoscaler::of(review.settings, current).is_some_and(|now| now.target.same(&reference))
            };
            if belongs != Some(true)
                && let Some((autoscaler, autoscaler_is_sure)) = self.confirm(listed).filter(is_unchanged)
                && let Some((target, target_is_sure)) = self.confirm(&target)
                && let Some(selector) = selecting(&target)
            {
                let is_sure = belongs.is_some() && autoscaler_is_sure && target_is_sure;
                self.report(
                    Code::SelectorOverlap,
                    selectors::overlap(&autoscaler, &target, &selector, workload),
                    is_sure,
                );
                reported.insert(key);
            }
        }
    }

    /// A list that RBAC denies hangs the host, so a kind that the settings do not foresee is read
    /// one object at a time.
    fn target(&mut self, reference: &Reference) -> Option<Shared> {
        let (reader, kind) = (self.review.reader, reference.group_kind());
        let found = if kinds::WORKLOADS.contains(&kind) {
            reader.list(kind).and_then(|items| {
                let index =
                    items.binary_search_by(|item| item.name.cmp(&reference.name)).map_err(|_| Unread::Absent)?;
                Ok(items[index].clone())
            })
        } else {
            reader.get(reference)
        };
        match found {
            Ok(target) => return Some(target).filter(|target| !target.is_terminating()),
            Err(Unread::Absent) => {}
            Err(unread) => self.note(&unread, self.enforcing),
        }
        None
    }
}
