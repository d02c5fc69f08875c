//! Which Pods an autoscaler's target selects.

use std::cell::OnceCell;

use crate::kubernetes::label_set::Labels;
use crate::kubernetes::object::{Object, Shared};
use crate::kubernetes::selector::{Operator, Selector};
use crate::kubernetes::{kinds, workload};
use crate::labels::new_pod;
use crate::review::Review;
use crate::settings::Settings;

/// The target's selector. `None` when it is unpublished, empty or unparsable.
pub fn scale_selector(settings: &Settings, target: &Object) -> Option<Selector> {
    let kind = target.group_kind();
    let selector = if let Some(path) = settings
        .custom_kind(kind)
        .and_then(|known| known.scale_selector.as_ref())
    {
        Selector::from_json(path.find(target).first()?)
    } else if kinds::find(kind).is_some() {
        target.spec_selector()
    } else if let Some(published) = target
        .field(&workload::STATUS_SELECTOR)
        .filter(|raw| raw.get().starts_with('"'))
    {
        Selector::from_json(published)
    } else {
        target
            .field(&["spec", "selector"])
            .filter(|raw| Selector::is_structured(raw))
            .and_then(Selector::from_json)
    };
    selector.filter(|selector| !selector.0.is_empty())
}

/// A pod template has to declare one of these for the selector to match. Empty if there are none such.
pub fn values_to_declare<'s>(settings: &Settings, selector: &'s Selector) -> &'s [String] {
    for requirement in &selector.0 {
        if let Operator::In(values) = &requirement.operator
            && !new_pod::may_gain(settings, &requirement.key)
        {
            return values;
        }
    }
    &[]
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
        Self {
            workload,
            declared: workload.pod_template_labels(),
            admitted: OnceCell::new(),
        }
    }

    /// A workload's selector has to hold one of these strings to match them. Empty if there are
    /// none such.
    pub fn signs_of_their_selectors(&self, settings: &Settings) -> Vec<String> {
        let Some(gainable) = new_pod::gainable_keys(settings) else {
            return Vec::new();
        };
        let values = self.declared.iter().map(|(_, value)| value);
        let signs = values.chain(gainable).chain(["matchExpressions"]);
        signs.map(str::to_owned).collect()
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
            } else if new_pod::may_gain(review.settings, key) {
                // Left for last, since any other requirement may spare us the lookups.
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
            requirement.matches(
                self.admitted
                    .get_or_init(|| new_pod::labels(review, self.workload)),
            )
        })
    }
}
