//! The owner kinds that a given policy was granted, so that feeding it back in loses none.

use std::collections::BTreeSet;

use label_consistency::ApiKind;
use serde_json::Value;

use crate::args::usual_plural;
use crate::policy::Policy;
use crate::terminal;

/// The grants that are not among `needed`. With `can_discover`, the cluster corrects a wrong plural.
pub fn beyond(needed: &BTreeSet<ApiKind>, policy: &Policy, can_discover: bool) -> Vec<ApiKind> {
    let mut kinds: Vec<ApiKind> = Vec::new();
    let resources = policy.resource.iter().chain(&policy.checks_resource);
    for grant in resources
        .map(|resource| &resource["spec"]["contextAwareResources"])
        .filter_map(Value::as_array)
        .flatten()
    {
        let (Some(api_version), Some(kind)) =
            (grant["apiVersion"].as_str(), grant["kind"].as_str())
        else {
            continue;
        };
        let (group, version) = api_version.split_once('/').unwrap_or(("", api_version));
        let is_it = |known: &ApiKind| known.group == group && known.kind == kind;
        if let Some(known) = kinds.iter_mut().find(|known| is_it(known)) {
            if !known.versions.iter().any(|known| known == version) {
                known.versions.push(version.into());
            }
        } else if !needed.iter().any(is_it) {
            let plural = plural_of(policy, group, kind, can_discover);
            kinds.push(ApiKind {
                group: group.into(),
                kind: kind.into(),
                plural,
                versions: vec![version.into()],
            });
        }
    }
    kinds
}

/// A grant names no plural, but the role beside it does.
fn plural_of(policy: &Policy, group: &str, kind: &str, can_discover: bool) -> String {
    let (usual, named) = (usual_plural(kind), policy.plurals_in(group));
    if !group.contains('.') || named.contains(&usual.as_str()) {
        return usual;
    }
    let singular = kind.to_lowercase();
    let likeness = |plural: &&str| {
        let common = plural
            .bytes()
            .zip(singular.bytes())
            .take_while(|(a, b)| a == b)
            .count();
        (common, std::cmp::Reverse(plural.len()))
    };
    named.into_iter().max_by_key(likeness).map(str::to_owned).unwrap_or_else(|| {
        if !can_discover {
            terminal::warning(format_args!(
                "assuming that the plural of {kind} is {usual}; add --cluster to look, or give --owner-kind"
            ));
        }
        usual
    })
}
