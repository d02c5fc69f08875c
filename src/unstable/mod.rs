//! What the companion CLI and the tests need beyond the public items.
//!
//! **Unstable:** anything here may change or go in any release.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::access::{Access, ApiKind};
pub use crate::admission::{settings_problems, validate};
use crate::decision::{self, Decision};
pub use crate::decision::{findings_of_manifest, prune};
pub use crate::essentials::{are_in_metadata as essentials_are_in_metadata, of as essentials};
pub use crate::findings::observation::Certainty;
use crate::kubernetes::cluster::{Cluster, Query};
use crate::kubernetes::kinds::{self, GroupKind};
use crate::kubernetes::object::Object;
use crate::kubernetes::operation::{Operation, Request};
use crate::kubernetes::syntax;
pub use crate::labels::reasons::{Contender, Reason};
use crate::labels::record;
pub use crate::labels::record::FIELD_MANAGER;
use crate::lineage::chain::Chain;
use crate::lineage::reader::Reader;
use crate::review::Detail;
use crate::settings::Settings;
use crate::settings::action::{Action, OnConflict};
pub use crate::settings::origin::OriginName;
use crate::settings::rule::Rule;
use crate::text::Quoted;

/// For each label that the object should have: its rule, its source, and what it outranked.
pub fn explain(
    settings: &Settings,
    object: &Object,
    operation: Operation,
    cluster: &dyn Cluster,
) -> Vec<Reason> {
    decision::decide_in_detail(
        settings,
        Request { object, operation },
        cluster,
        Detail::Reasons,
    )
    .reasons
}

/// Why the object does not get the labels that the rules have for it.
pub fn left_alone(decision: &Decision) -> Option<&str> {
    decision.left_alone.as_deref()
}

/// Like [`Object::into_owned`], but with the `managedFields` that a decision about it would read.
pub fn into_subject(object: Object) -> Object<'static> {
    let is_tracked = is_tracked(&object);
    object.into_owned_with(|field| is_tracked || field != "managedFields")
}

/// Whether the object has a tracking record of its own.
pub fn is_tracked(object: &Object) -> bool {
    !record::keys(object).is_empty()
}

/// Those that can be read, nearest first.
pub fn ancestors(
    settings: &Settings,
    object: &Object,
    cluster: &dyn Cluster,
) -> Vec<Arc<Object<'static>>> {
    let reader = Reader::new(settings, cluster, object);
    let mut chain = Chain::of(&reader, object);
    chain.find(&|_| false);
    chain.into_objects()
}

pub fn excludes(settings: &Settings, kind: &ApiKind) -> bool {
    settings.excludes(GroupKind {
        group: &kind.group,
        kind: &kind.kind,
    })
}

/// Whether the settings say that the object's kind is cluster-scoped.
pub fn is_cluster_scoped(settings: &Settings, object: &Object) -> bool {
    settings.is_cluster_scoped(object.group_kind())
}

/// If there are any, a list may leave out the objects that hold none of these strings.
pub fn mentioning<'a>(query: &Query<'a>) -> &'a [String] {
    query.mentioning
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
        if let Some(key) = settings.rules[..index]
            .iter()
            .find_map(|earlier| overwritten_by_fallback(earlier, rule))
        {
            advice.push(format!(
                "rules[{index}] falls back to the Namespace for {}, and so overwrites a workload's own value, and its \
                 Pods' with it; add `onConflict: keep` to that rule",
                Quoted(key)
            ));
        }
    }
    for spelling in &settings.spellings {
        for (other, _) in spelling
            .rename
            .iter()
            .filter(|(other, _)| !syntax::is_value(other))
        {
            advice.push(format!(
                "`rename` of {} never applies to {}, since only a valid label value is read",
                Quoted(&spelling.key),
                Quoted(other)
            ));
        }
    }
    advice
}

/// A key that `fallback` would overwrite on the very objects that `earlier` copies it from.
fn overwritten_by_fallback<'a>(earlier: &'a Rule, fallback: &'a Rule) -> Option<&'a str> {
    let overwrites =
        fallback.action == Action::Mutate && fallback.on_conflict == OnConflict::Overwrite;
    if !overwrites || !fallback.reads_namespace() || !earlier.reads_ancestors() {
        return None;
    }
    let mut keys = fallback.labels.texts().chain(earlier.labels.texts());
    keys.find(|key| earlier.labels.matches(key) && fallback.labels.matches(key))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Objects, below, object, settings};

    #[test]
    fn a_label_knows_its_rule_its_source_and_what_it_outranked() {
        let settings = settings(&[r#"{"labels":["team"]}"#, r#"{"set":{"team":"nobody"}}"#]);
        let deployment = object("Deployment", "web", "team=payments");
        let replica_set = below(&deployment, object("ReplicaSet", "web-1", "team=checkout"));
        let pod = below(&replica_set, object("Pod", "web-1-a", ""));
        let reasons = explain(
            &settings,
            &pod,
            Operation::Create,
            &Objects(vec![deployment, replica_set]),
        );

        let [
            Reason {
                key,
                chosen,
                outranked,
            },
        ] = &reasons[..]
        else {
            panic!("{reasons:?}")
        };
        let summary = |it: &Contender| {
            (
                it.value.clone(),
                it.origin.clone(),
                it.source.as_ref().map(|it| it.name.clone()),
            )
        };
        let rule = |index| OriginName::Rule { index, name: None };
        assert_eq!(key, "team");
        assert_eq!(
            summary(chosen),
            ("payments".into(), rule(0), Some("web".into()))
        );
        assert_eq!(
            Vec::from_iter(outranked.iter().map(summary)),
            [
                ("checkout".into(), rule(0), Some("web-1".into())),
                ("nobody".into(), rule(1), None)
            ]
        );
    }
}
