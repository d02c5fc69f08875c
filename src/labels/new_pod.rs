//! The labels that a workload's Pods will get, for the autoscaler checks.

use super::gather::{self, Applicable};
use super::pins::Pins;
use super::sources::Sources;
use crate::kubernetes::kinds;
use crate::kubernetes::label_set::Labels;
use crate::kubernetes::object::{Object, Shared};
use crate::kubernetes::operation::Operation;
use crate::lineage::chain::Chain;
use crate::review::{Detail, Review};
use crate::settings::Settings;

/// Whether some rule could give a Pod this key.
pub fn may_gain(settings: &Settings, key: &str) -> bool {
    let mut writing = settings
        .origins_for(kinds::POD)
        .filter(|origin| origin.mutates());
    writing.any(|origin| {
        let sources = Sources::none(settings, origin);
        sources.could_write(key).is_some()
            || (settings.spelling(key).is_some() && sources.names(key))
    })
}

/// At least the keys that a Pod [may gain](may_gain). `None` if a pattern leaves them open.
pub fn gainable_keys(settings: &Settings) -> Option<Vec<&str>> {
    let mut keys = Vec::from_iter(
        settings
            .spellings
            .iter()
            .map(|spelling| spelling.key.as_str()),
    );
    for origin in settings.origins_for(kinds::POD) {
        keys.extend(origin.set().keys());
        if let Some(rule) = origin.rule() {
            if !rule.labels.patterns.is_empty() {
                return None;
            }
            keys.extend(rule.labels.texts());
        }
    }
    Some(keys)
}

/// The labels that a new Pod of `workload` would be stored with.
pub fn labels(review: Review, workload: &Shared) -> Labels {
    let pod = Object {
        api_version: "v1".into(),
        kind: kinds::POD.kind.into(),
        namespace: review.request.object.namespace.clone(),
        labels: workload.pod_template_labels(),
        ..Object::default()
    };
    let review = Review::new(review.reader, &pod, Operation::Create, Detail::Response);
    let mut chain = Chain::below(review.reader, &pod, workload.clone());
    let desired = gather::desired(review, &mut chain, Applicable::All);
    let pins = Pins::of_controller(review.settings, workload.clone());
    let added = desired
        .labels
        .into_iter()
        .filter(|(key, candidate)| candidate.origin.mutates() && !pins.contains(key));
    pod.labels.edited(
        &added
            .map(|(key, candidate)| (key, Some(candidate.value)))
            .collect(),
    )
}
