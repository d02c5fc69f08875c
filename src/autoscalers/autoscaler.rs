//! HPAs, VPAs and the kinds that stand for an HPA, in one shape.

use crate::json;
use crate::kubernetes::kinds;
use crate::kubernetes::object::Object;
use crate::kubernetes::reference::Reference;
use crate::lineage::target;
use crate::settings::Settings;

pub struct Autoscaler {
    pub reference: Reference,
    /// The target as the object spells it.
    pub written: Reference,
    pub target: Reference,
    pub is_horizontal: bool,
    /// A VPA in mode `Off` only recommends.
    pub is_active: bool,
    /// The autoscaler that owns this HPA.
    pub owner: Option<Reference>,
    /// The name of the HPA that this autoscaler makes or adopts.
    pub hpa_name: Option<String>,
}

impl Autoscaler {
    pub fn of(settings: &Settings, object: &Object) -> Option<Self> {
        let kind = object.group_kind();
        let stands_for_hpa = |kind| {
            settings
                .custom_kind(kind)
                .filter(|known| known.is_horizontal())
        };
        let declared = stands_for_hpa(kind);
        if kind != kinds::HPA && kind != kinds::VPA && declared.is_none() {
            return None;
        }
        let written = target::written(settings, object)?;
        let mut hpa_names = declared
            .iter()
            .flat_map(|known| &known.scale_target)
            .flat_map(|target| &target.hpa_names);
        Some(Self {
            reference: object.reference(),
            target: target::current(settings, written.clone()),
            written,
            is_horizontal: kind != kinds::VPA,
            is_active: kind != kinds::VPA
                || object
                    .field(&target::VPA_MODE)
                    .and_then(json::parse::<String>)
                    .is_none_or(|mode| mode != "Off"),
            owner: object
                .owners
                .iter()
                .find(|owner| stands_for_hpa(owner.group_kind()).is_some())
                .map(|owner| owner.reference.clone()),
            hpa_name: hpa_names.find_map(|template| {
                template
                    .render(object, Some(object))
                    .text()
                    .filter(|name| !name.is_empty())
            }),
        })
    }
}
