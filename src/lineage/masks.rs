//! The fields that the policy reads of each kind. They depend on the settings alone, so that a
//! kind is always listed with the same mask.

use super::target;
use crate::code::Code;
use crate::kubernetes::kinds::{self, GroupKind};
use crate::kubernetes::{containers, workload};
use crate::settings::inferred_link::InferredLink;
use crate::settings::path::Path;
use crate::settings::{Settings, kind_name};

pub fn of(settings: &Settings, kind: GroupKind) -> Vec<String> {
    let mut masks = vec!["metadata".to_owned()];
    if kind == kinds::SECRET {
        return masks;
    }
    let built_in = built_in_paths(settings, kind).map(|path| path.join("."));
    let configured = configured_paths(settings, kind)
        .into_iter()
        .map(Path::field_mask);
    for mask in built_in.chain(configured) {
        if mask.is_empty() {
            return Vec::new();
        }
        // Given a path and one below it, the host keeps only the narrower.
        if !masks.iter().any(|wider| is_within(&mask, wider)) {
            masks.retain(|narrower| !is_within(narrower, &mask));
            masks.push(mask);
        }
    }
    masks
}

pub fn built_in_paths(
    settings: &Settings,
    kind: GroupKind,
) -> impl Iterator<Item = Vec<&'static str>> {
    let fixed = fixed_paths(settings, kind).into_iter().map(<[_]>::to_vec);
    fixed.chain(opted_in_paths(settings, kind))
}

fn fixed_paths(settings: &Settings, kind: GroupKind) -> Vec<&'static [&'static str]> {
    let mut paths = match kind {
        kinds::NAMESPACE => Vec::new(),
        kinds::HPA => vec![&target::HPA_TARGET[..]],
        kinds::VPA => vec![&target::VPA_TARGET[..], &target::VPA_MODE],
        _ => vec![
            workload::selector_path(kind),
            workload::template_labels_path(kind),
        ],
    };
    if kind == kinds::STATEFUL_SET {
        paths.push(&["spec", "volumeClaimTemplates", "metadata", "name"]);
    }
    if settings.autoscaler_checks.is_some() && kinds::find(kind).is_none() {
        paths.extend([&workload::STATUS_SELECTOR[..], &workload::WORKLOAD_REF]);
    }
    paths
}

/// For the links and checks that are off unless the settings ask for them.
fn opted_in_paths(settings: &Settings, kind: GroupKind) -> Vec<Vec<&'static str>> {
    let wants = |code| {
        settings
            .autoscaler_checks
            .as_ref()
            .is_some_and(|checks| checks.wants(code))
    };
    let mut paths = Vec::new();
    if settings.follows(InferredLink::Mount) && kinds::WORKLOADS.contains(&kind) {
        paths.push(workload::pod_spec_path(kind, &workload::CLAIM_OF_VOLUME));
    }
    match kind {
        kinds::NAMESPACE => {}
        kinds::HPA if wants(Code::HpaVpaConflict) => paths.push(target::HPA_METRICS.to_vec()),
        kinds::VPA if wants(Code::HpaVpaConflict) => {
            paths.push(target::VPA_CONTAINER_POLICIES.to_vec())
        }
        kinds::HPA | kinds::VPA => {}
        _ if wants(Code::HpaVpaConflict) || wants(Code::MetricUnavailable) => {
            paths.extend(containers::FIELDS.map(|field| workload::pod_spec_path(kind, field)));
        }
        _ => {}
    }
    let publishes_selector = || {
        settings
            .custom_kind(kind)
            .is_some_and(|known| known.scale_selector.is_some())
    };
    if wants(Code::MetricUnavailable) && publishes_selector() {
        paths.push(vec!["status"]);
    }
    paths
}

/// Those that the settings and their profiles name.
pub fn configured_paths<'a>(settings: &'a Settings, kind: GroupKind) -> Vec<&'a Path> {
    let (mut paths, mut templates) = (Vec::new(), Vec::new());
    for origin in settings.origins_about(kind) {
        if kind_name::any_matches(origin.source_kinds(), kind) {
            templates.extend(origin.set().templates());
        }
    }
    if let Some(known) = settings.custom_kind(kind) {
        paths.extend(&known.scale_selector);
        templates.extend(known.scale_selector_requires.templates());
        if let Some(target) = &known.scale_target {
            paths.push(&target.path);
            templates.extend(&target.hpa_names);
        }
    }
    paths.extend(
        settings
            .leave_alone(kind)
            .flat_map(|entry| entry.controller_paths()),
    );
    for link in settings.links(kind) {
        if link.owner.group_kind() == kind {
            paths.extend(
                link.suspend_when
                    .iter()
                    .flat_map(|condition| &condition.paths),
            );
        }
        if link.applies_to(kind) {
            paths.extend(link.child_paths());
        }
    }
    paths.extend(
        templates
            .into_iter()
            .flat_map(|template| template.owner_paths())
            .filter(|path| !path.fields.is_empty()),
    );
    paths
}

fn is_within(mask: &str, wider: &str) -> bool {
    mask.strip_prefix(wider)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}
