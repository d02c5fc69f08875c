//! Taking off the tracked labels that the settings no longer supply. Admission leaves those alone,
//! since other settings may have written them.

use std::collections::BTreeSet;

use super::gather::{self, Applicable};
use super::pins::Pins;
use super::{record, untrack};
use crate::kubernetes::changes::Changes;
use crate::kubernetes::well_known;
use crate::lineage::chain::Chain;
use crate::lineage::unread::Unread;
use crate::review::Review;

/// `None` when the pins cannot be read.
pub fn changes(review: Review) -> Option<Changes> {
    let object = review.request.object;
    let mut changes = Changes::default();
    let recorded = record::keys(object);
    if recorded.is_empty() || untrack::would_restart_pods(review.settings, object) {
        return Some(changes);
    }
    let mut chain = Chain::of(review.reader, object);
    let desired = gather::desired(review, &mut chain, Applicable::All);
    let is_still_ours = |key: &str| {
        desired.labels.contains_key(key)
            || desired.could_hide(key)
            || desired.trackers(key).next().is_some()
    };
    let (mut kept, dropped): (BTreeSet<String>, BTreeSet<String>) =
        recorded.iter().cloned().partition(|key| is_still_ours(key));
    if dropped.is_empty() {
        return Some(changes);
    }
    let pins = Pins::read(review.reader, object);
    if pins.unread().is_some_and(Unread::is_failure) {
        return None;
    }
    for key in dropped {
        let is_ours = object.labels.contains_key(&key)
            && !well_known::is_never_copied(&key)
            && !record::is_set_by_someone_else(object, &key);
        // An absent controller may come back, and select on anything.
        if is_ours && (pins.contains(&key) || pins.unread().is_some()) {
            kept.insert(key);
        } else if is_ours {
            changes.labels.insert(key, None);
        }
    }
    if kept != recorded {
        let text = Vec::from_iter(kept).join(",");
        changes.annotations.insert(
            record::annotation(&object.kind),
            Some(text).filter(|text| !text.is_empty()),
        );
    }
    Some(changes)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::decision::prune;
    use crate::testing::{Objects, below, object, object_with, settings};

    #[test]
    fn only_what_nothing_supplies_goes() {
        let team = r#"{"labels":["team"],"track":true}"#;
        let untracked = r#"{"labels":["team","env"]}"#;
        for (rule, parent, child, expected) in [
            (
                team,
                "team=a env=b",
                "team=a* env=b*",
                "team=a, record team",
            ),
            (team, "team=a env=b", "env=b*", ", record none"),
            (
                team,
                "team=a env=b",
                "team=a* env=b",
                "env=b team=a, record team",
            ),
            (team, "team=a", "app=web* env=b*", "app=web, record app"),
            (untracked, "team=a env=b", "env=b*", "env=b, record env"),
            (untracked, "team=a", "env=b*", ", record none"),
        ] {
            let spec = json!({"selector": {"matchLabels": {"app": "web"}}});
            let set = object_with("StatefulSet", "web", parent, spec);
            let pod = below(&set, object("Pod", "web-0", child));
            let changes = prune(&settings(&[rule]), &pod, &Objects(vec![set])).unwrap();
            let result = changes.apply(&pod).unwrap();
            let labels = Vec::from_iter(
                result
                    .labels
                    .iter()
                    .map(|(key, value)| format!("{key}={value}")),
            );
            let record = result.annotation("label-consistency/pod");
            assert_eq!(
                format!(
                    "{}, record {}",
                    labels.join(" "),
                    record.as_deref().unwrap_or("none")
                ),
                expected,
                "{rule}, {parent}, {child}"
            );
        }
    }

    #[test]
    fn nothing_goes_while_the_controller_is_absent() {
        let pod = below(
            &object("StatefulSet", "web", ""),
            object("Pod", "web-0", "env=b*"),
        );
        let settings = settings(&[r#"{"labels":["team"]}"#]);
        assert!(
            prune(&settings, &pod, &Objects(Vec::new()))
                .unwrap()
                .is_empty()
        );
    }
}
