//! What the companion CLI and the tests need beyond the public items.
//!
//! **Unstable:** anything here may change or go in any release.

mod advice;
mod catalogue;
mod keys;
mod selectors;
mod trace;
mod twins;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use advice::advice;
pub use catalogue::{KnownKind, known_kinds, unused_profiles};
pub use keys::{
    accepts, is_ruled, keys_named, keys_named_for, may_change_on_pods, reads_namespace,
};
pub use selectors::{Demand, ScaleTarget, demands, scale_target};
pub use trace::{Gap, Step, namespace_step, pin, trace};
pub use twins::{are_twins, pods_can_be_twins};

use crate::access::{Access, ApiKind};
pub use crate::admission::{settings_problems, validate};
use crate::decision::{self, Decision};
pub use crate::decision::{findings_of_manifest, prune};
pub use crate::essentials::{
    are_in_metadata as essentials_are_in_metadata, of as essentials,
    of_owner as essentials_of_owner,
};
pub use crate::findings::observation::Certainty;
pub use crate::json::Edits;
use crate::kubernetes::cluster::{Cluster, Query};
use crate::kubernetes::kinds;
use crate::kubernetes::object::Object;
use crate::kubernetes::operation::{Operation, Request};
pub use crate::kubernetes::quantity::millis;
pub use crate::kubernetes::well_known::NAMESPACE_NAME;
use crate::kubernetes::workload;
pub use crate::labels::reasons::{Contender, Reason};
use crate::labels::record;
pub use crate::labels::record::FIELD_MANAGER;
use crate::lineage::chain::Chain;
use crate::lineage::reader::Reader;
use crate::review::Detail;
use crate::settings::Settings;
pub use crate::settings::origin::OriginName;

/// Like [`decide`](crate::decide), in words that suit a command that writes nothing.
pub fn preview(
    settings: &Settings,
    object: &Object,
    operation: Operation,
    cluster: &dyn Cluster,
) -> Decision {
    decision::decide_in_detail(
        settings,
        Request { object, operation },
        cluster,
        Detail::Preview,
    )
}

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

/// Whether no rule may label the kind.
pub fn excludes(settings: &Settings, kind: &ApiKind) -> bool {
    settings.excludes(kind.group_kind()) || kinds::NEVER_WRITTEN.contains(&kind.group_kind())
}

/// `None` unless `ownerKinds` or a profile, enabled or not, describes the object's kind.
pub fn is_cluster_scoped(settings: &Settings, object: &Object) -> Option<bool> {
    let kind = object.group_kind();
    if kinds::is_built_in_group(kind.group) {
        return None;
    }
    let of_profiles = settings.all_profiles().flat_map(|profile| &profile.kinds);
    let known = settings
        .owner_kinds
        .iter()
        .chain(of_profiles)
        .find(|known| known.group_kind() == kind);
    known.map(|known| known.is_cluster_scoped)
}

/// If there are any, a list may leave out the objects that hold none of these strings.
pub fn mentioning<'a>(query: &Query<'a>) -> &'a [String] {
    query.mentioning
}

/// The query for the same list, with nothing left out.
pub fn whole_list<'a>(query: &Query<'a>) -> Query<'a> {
    Query {
        mentioning: &[],
        ..*query
    }
}

pub fn is_pod(object: &Object) -> bool {
    object.group_kind() == kinds::POD
}

/// Whether it is one of the five kinds that autoscaler checks and links look through.
pub fn is_workload(group: &str, kind: &str) -> bool {
    kinds::WORKLOADS.contains(&kinds::GroupKind { group, kind })
}

/// Whether the object has a pod template, even one without labels.
pub fn has_pod_template(object: &Object) -> bool {
    let containers = workload::pod_spec_path(object.group_kind(), &["containers"]);
    object.field(&containers).is_some() || !object.pod_template_labels().is_empty()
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
