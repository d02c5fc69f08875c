//! What an autoscaler scales.

use crate::json;
use crate::kubernetes::kinds;
use crate::kubernetes::object::Object;
use crate::kubernetes::reference::Reference;
use crate::settings::Settings;

pub const HPA_TARGET: [&str; 2] = ["spec", "scaleTargetRef"];
pub const HPA_METRICS: [&str; 2] = ["spec", "metrics"];
pub const VPA_CONTAINER_POLICIES: [&str; 3] = ["spec", "resourcePolicy", "containerPolicies"];
pub const VPA_TARGET: [&str; 2] = ["spec", "targetRef"];
pub const VPA_MODE: [&str; 3] = ["spec", "updatePolicy", "updateMode"];

/// The target as the autoscaler writes it. `None` for any other object.
pub fn written(settings: &Settings, object: &Object) -> Option<Reference> {
    let kind = object.group_kind();
    let mut target: Reference = if kind == kinds::HPA {
        json::parse(object.field(&HPA_TARGET)?)?
    } else if kind == kinds::VPA {
        json::parse(object.field(&VPA_TARGET)?)?
    } else {
        let scale_target = settings.custom_kind(kind)?.scale_target.as_ref()?;
        let mut target: Reference = json::parse(scale_target.path.find(object).first()?)?;
        if target.kind.is_empty() {
            target.kind = scale_target.default_kind.clone()?;
        }
        target
    };
    if let Some(kind) = capitalized(settings, &target) {
        target.kind = kind.to_owned();
    }
    (!target.name.is_empty() && !target.kind.is_empty()).then_some(target)
}

/// The known kind that a reference spells all in lower case. The HPA controller accepts that.
fn capitalized<'a>(settings: &'a Settings, reference: &Reference) -> Option<&'a str> {
    if reference.kind.bytes().any(|byte| byte.is_ascii_uppercase()) {
        return None;
    }
    let group = reference.group_kind().group;
    let built_in = kinds::BUILT_IN
        .iter()
        .map(|known| known.group_kind)
        .filter(|_| kinds::is_built_in_group(group));
    let declared = settings.custom_kinds().map(|known| known.group_kind());
    let declared =
        declared.filter(|known| known.group == group || reference.api_version.is_empty());
    built_in
        .chain(declared)
        .map(|known| known.kind)
        .find(|kind| kind.eq_ignore_ascii_case(&reference.kind))
}

pub fn of(settings: &Settings, object: &Object) -> Option<Reference> {
    written(settings, object).map(|target| current(settings, target))
}

/// Fills in a missing `apiVersion`, and replaces a retired one.
pub fn current(settings: &Settings, mut reference: Reference) -> Reference {
    let group = reference.group_kind().group;
    let unversioned = reference.api_version.is_empty();
    if let Some(known) = kinds::named(&reference.kind)
        && (unversioned || group == known.group_kind.group || group == kinds::RETIRED_GROUP)
    {
        reference.api_version = known.api_version();
    } else if unversioned
        && let Some(known) = settings
            .custom_kinds()
            .find(|known| known.kind == reference.kind)
    {
        reference.api_version = kinds::api_version(&known.group, &known.versions[0]);
    }
    reference
}

/// Whether it names a kind that its built-in group does not have.
pub fn is_in_wrong_group(reference: &Reference) -> bool {
    let kind = reference.group_kind();
    let is_elsewhere =
        kinds::named(kind.kind).is_some_and(|known| known.group_kind.group != kind.group);
    !reference.api_version.is_empty()
        && (kinds::is_ruled_out(kind) || (is_elsewhere && kinds::is_built_in_group(kind.group)))
}
