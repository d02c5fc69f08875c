//! The fields that the policy reads of each kind. They depend on the settings alone, so that a
//! kind is always listed with the same mask.

use super::target;
use crate::kubernetes::kinds::{self, GroupKind};
use crate::kubernetes::workload;
use crate::settings::link::By;
use crate::settings::path::Path;
use crate::settings::{Settings, kind_name};

pub fn of(settings: &Settings, kind: GroupKind) -> Vec<String> {
    let mut masks = vec!["metadata".to_owned()];
    if kind == kinds::SECRET {
        return masks;
    }
    let fixed = fixed_paths(settings, kind)
        .into_iter()
        .map(|path| path.join("."));
    for mask in fixed.chain(
        configured_paths(settings, kind)
            .into_iter()
            .map(Path::field_mask),
    ) {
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

fn configured_paths<'a>(settings: &'a Settings, kind: GroupKind) -> Vec<&'a Path> {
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
        if let By::Path(path) = &link.by
            && link.applies_to(kind)
        {
            paths.push(path);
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
