//! What the companion CLI needs beyond the public items.
//!
//! **Unstable:** anything here may change or go in any release.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::kubernetes::kinds::{self, GroupKind};
use crate::labels::record;
pub use crate::labels::record::FIELD_MANAGER;
use crate::lineage::{Lineage, Reader};
use crate::settings::rule::{Action, OnConflict, Rule};
use crate::text::Quoted;
use crate::{Access, ApiKind, Cluster, Decision, Object, Settings};

/// Why the object does not get the labels that the rules have for it.
pub fn left_alone(decision: &Decision) -> Option<&str> {
    decision.left_alone.as_deref()
}

/// Like [`Object::into_owned`], but with the `managedFields` that a decision about it would read.
pub fn into_subject(object: Object) -> Object<'static> {
    let is_tracked = !record::keys(&object).is_empty();
    object.into_owned_with(|field| is_tracked || field != "managedFields")
}

/// Those that can be read, nearest first.
pub fn ancestors(settings: &Settings, object: &Object, cluster: &dyn Cluster) -> Vec<Arc<Object<'static>>> {
    let reader = Reader::new(settings, cluster, &object.namespace);
    let mut lineage = Lineage::new(&reader, object, &object.labels);
    lineage.find(&|_| false);
    lineage.ancestors.into_iter().map(|ancestor| ancestor.object).collect()
}

pub fn excludes(settings: &Settings, kind: &ApiKind) -> bool {
    settings.excludes(GroupKind { group: &kind.group, kind: &kind.kind })
}

/// Whether Kubernetes or a profile says what becomes of the object's labels.
pub fn is_of_known_kind(settings: &Settings, object: &Object) -> bool {
    kinds::is_built_in_group(object.group()) || settings.has_profile_of(object.group_kind())
}

/// The kinds that a rule names in `to`.
pub fn named_kinds(access: &Access) -> &BTreeSet<ApiKind> {
    &access.named
}

/// The kinds that a rule copies to from their owners, though no kind is known that owns them.
pub fn kinds_without_owners(access: &Access) -> &BTreeSet<ApiKind> {
    &access.without_owners
}

/// What is valid in the settings, and probably not meant.
pub fn advice(settings: &Settings) -> Vec<String> {
    let mut advice = Vec::new();
    for (index, rule) in settings.rules.iter().enumerate() {
        if let Some(key) = settings.rules[..index].iter().find_map(|earlier| overwritten_by_fallback(earlier, rule)) {
            advice.push(format!(
                "rules[{index}] falls back to the Namespace for {}, and so overwrites a workload's own value, and its \
                 Pods' with it; add `onConflict: keep` to that rule",
                Quoted(key)
            ));
        }
    }
    advice
}

/// A key that `fallback` would overwrite on the very objects that `earlier` copies it from.
fn overwritten_by_fallback<'a>(earlier: &'a Rule, fallback: &'a Rule) -> Option<&'a str> {
    let overwrites = fallback.action == Action::Mutate && fallback.on_conflict == OnConflict::Overwrite;
    if !overwrites || !fallback.reads_namespace() || !earlier.reads_ancestors() {
        return None;
    }
    let mut keys = fallback.labels.texts().chain(earlier.labels.texts());
    keys.find(|key| earlier.labels.matches(key) && fallback.labels.matches(key))
}
