//! The Pods of one controller mostly differ only in what no decision reads.

use crate::essentials;
use crate::kubernetes::kinds;
use crate::kubernetes::object::Object;
use crate::labels::record;
use crate::settings::{Settings, kind_name};

/// Whether nothing in the settings tells Pods apart by their name or their spec.
pub fn pods_can_be_twins(settings: &Settings) -> bool {
    let mut templates = settings
        .origins_for(kinds::POD)
        .flat_map(|origin| origin.set().templates());
    let mut left_alone = settings
        .all_profiles()
        .flat_map(|profile| &profile.leave_alone);
    !templates.any(|template| template.reads_child_name())
        && !left_alone.any(|entry| kind_name::any_matches(&entry.kinds, kinds::POD))
        && essentials::are_in_metadata(settings, "", kinds::POD.kind)
}

/// If so, they get the same labels. Their findings would still name each.
pub fn are_twins(a: &Object, b: &Object) -> bool {
    let is_same = |field| {
        let [a, b] = [a, b].map(|pod| pod.field(&["metadata", field]).map(|raw| raw.get()));
        a == b
    };
    [a, b]
        .iter()
        .all(|pod| pod.group_kind() == kinds::POD && pod.controller().is_some())
        && a.namespace == b.namespace
        && a.uid.is_empty() == b.uid.is_empty()
        && [
            "labels",
            "ownerReferences",
            "annotations",
            "deletionTimestamp",
        ]
        .into_iter()
        .all(is_same)
        && (is_same("managedFields") || record::keys(a).is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{below, object, settings};

    #[test]
    fn twins_have_one_controller_and_the_same_labels() {
        let pod = |name, labels| {
            below(
                &object("ReplicaSet", "web", ""),
                object("Pod", name, labels),
            )
        };
        assert!(are_twins(&pod("a", "app=web"), &pod("b", "app=web")));
        assert!(!are_twins(&pod("a", "app=web"), &pod("b", "app=db")));
        assert!(!are_twins(&object("Pod", "a", ""), &object("Pod", "b", "")));

        assert!(pods_can_be_twins(&settings(&[r#"{"labels":["team"]}"#])));
        assert!(!pods_can_be_twins(&settings(&[
            r#"{"set":{"id":"{.child.metadata.name}"}}"#
        ])));
    }
}
