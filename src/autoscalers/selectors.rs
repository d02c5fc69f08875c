//! On an autoscaler's write: does its target's selector match the right Pods?

use super::pods::{self, Pods};
use super::{Checker, MAX_OFFENDERS};
use crate::finding::Code;
use crate::kubernetes::kinds;
use crate::kubernetes::object::{Object, Shared};
use crate::kubernetes::selector::Selector;
use crate::kubernetes::workload;
use crate::labels::reserved;
use crate::text::Quoted;

impl Checker<'_> {
    pub(super) fn check_selector(&mut self, autoscaler: &Object, target: &Shared) {
        let Some(selector) = pods::scale_selector(self.review.settings, target) else { return };
        if self.checks.wants(Code::SelectorMissesPods)
            && let Some((problem, is_sure)) =
                self.unmet_demand(target, &selector).or_else(|| self.unmatched_templates(target, &selector))
        {
            let text = selector.to_string();
            self.report(
                Code::SelectorMissesPods,
                format!("{autoscaler} targets {target}, whose selector {} {problem}", Quoted(&text)),
                is_sure,
            );
        }
        if self.checks.wants(Code::SelectorOverlap) {
            self.check_overlap(autoscaler, target, &selector);
        }
    }

    fn unmet_demand(&self, target: &Object, selector: &Selector) -> Option<(String, bool)> {
        let demands = &self.review.settings.profile_kind(target.group_kind())?.scale_selector_requires;
        let mut rendered =
            demands.iter().filter_map(|(key, template)| Some((key, template.render(target, Some(target)).text()?)));
        let (key, value) = rendered.find(|(key, value)| !selector.demands(key, value))?;
        let label = format!("{key}={value}");
        Some((format!("lacks {}, which marks its Pods; upgrade the operator that publishes it", Quoted(&label)), true))
    }

    fn unmatched_templates(&mut self, target: &Shared, selector: &Selector) -> Option<(String, bool)> {
        // Controllers add these keys to Pods themselves.
        let selector = Selector(
            selector.0.iter().filter(|requirement| !reserved::is_never_copied(&requirement.key)).cloned().collect(),
        );
        let review = self.review;
        let matches = |workload: &Shared| Pods::of(workload).are_selected_by(&selector, review);
        let (example, is_sure) = if kinds::find(target.group_kind()).is_some() {
            target.field(workload::template_path(target.group_kind()))?;
            (!matches(target)).then(|| (target.clone(), true))?
        } else {
            let listed = self.list(&kinds::WORKLOADS);
            let has_matching_template = !target.pod_template_labels().is_empty() && matches(target);
            if self.incomplete || has_matching_template {
                return None;
            }
            let owned = self.descendants(&listed, target);
            if owned.is_empty()
                || listed.iter().any(|workload| matches(workload) && self.belongs_to(workload, target) != Some(false))
            {
                return None;
            }
            let current: Vec<(Shared, bool)> = owned.iter().filter_map(|workload| self.confirm(workload)).collect();
            let (example, _) = current.first().filter(|_| !current.iter().any(|(workload, _)| matches(workload)))?;
            (example.clone(), current.iter().all(|(_, is_sure)| *is_sure))
        };
        Some((format!("matches none of its Pods; make it agree with the pod template of {example}"), is_sure))
    }

    fn check_overlap(&mut self, autoscaler: &Object, target: &Object, selector: &Selector) {
        let review = self.review;
        let matches = |workload: &Shared| Pods::of(workload).are_selected_by(selector, review);
        let mut reported: Vec<Shared> = Vec::new();
        // CronJobs come before Jobs, so that one stands for all its runs.
        for listed in
            &self.list(&[kinds::DEPLOYMENT, kinds::STATEFUL_SET, kinds::DAEMON_SET, kinds::CRON_JOB, kinds::JOB])
        {
            if reported.len() == MAX_OFFENDERS {
                break;
            }
            let is_reported = listed.owners.iter().any(|owner| reported.iter().any(|known| owner.names(known)));
            if is_reported || !matches(listed) || self.belongs_to(listed, target) == Some(true) {
                continue;
            }
            let Some((workload, is_sure)) = self.confirm(listed).filter(|(workload, _)| matches(workload)) else {
                continue;
            };
            let belongs = self.belongs_to(&workload, target);
            if belongs != Some(true) {
                self.report(
                    Code::SelectorOverlap,
                    overlap(autoscaler, target, selector, &workload),
                    is_sure && belongs.is_some(),
                );
                reported.push(workload);
            }
        }
    }
}

pub fn overlap(autoscaler: &Object, target: &Object, selector: &Selector, workload: &Object) -> String {
    let text = selector.to_string();
    let key = Quoted(selector.keys().next().unwrap_or_default());
    format!(
        "{autoscaler} targets {target}, whose selector {} also matches the Pods of {workload}; give those Pods another {key}, or select on a label that only the target's Pods have",
        Quoted(&text)
    )
}
