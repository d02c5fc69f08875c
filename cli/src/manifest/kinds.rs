//! The kinds that a deployment involves, fitted to the cluster on request.

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use label_consistency::{Access, ApiKind, Operation, decide};

use serde_json::Value;

use crate::args::{Filter, ManifestArgs, usual_plural};
use crate::live::api::Api;
use crate::live::{Live, Snapshot};
use crate::policy::Policy;
use crate::scope::Scope;
use crate::terminal;

pub fn access(args: &ManifestArgs, policy: &Policy) -> Result<Access> {
    let owners = [args.owner_kind.clone(), granted_custom_kinds(policy)].concat();
    let access =
        if args.cluster { in_cluster(args, policy, &owners)? } else { policy.settings.access(&args.kind, &owners) };
    if let Some(name) = access.unknown.first() {
        let other = if args.cluster { "install it" } else { "add --cluster" };
        bail!(
            "the settings name the kind {name}, which is unknown; describe it with --kind GROUP/VERSION/KIND, or {other}"
        );
    }
    let scope = Scope::new(policy, &Filter::default())?;
    let is_named = |kind: &&ApiKind| {
        policy.written["rules"]
            .as_array()
            .into_iter()
            .flatten()
            .any(|rule| rule["to"].to_string().to_lowercase().contains(&kind.kind.to_lowercase()))
    };
    let is_missed = |kind: &&ApiKind| {
        [true, false].iter().all(|is_namespaced| !scope.covers_resource(&kind.group, &kind.plural, *is_namespaced))
    };
    for kind in access.reviewed.iter().filter(is_named).filter(is_missed) {
        terminal::warning(format_args!(
            "the settings name {} in `to`, but the policy's `rules` leave it out",
            kind.kind
        ));
    }
    Ok(access)
}

/// The owners that a given policy was granted beyond what its settings say.
fn granted_custom_kinds(policy: &Policy) -> Vec<ApiKind> {
    let mut kinds: Vec<ApiKind> = Vec::new();
    for grant in policy.spec("contextAwareResources").and_then(Value::as_array).into_iter().flatten() {
        let custom = grant["apiVersion"]
            .as_str()
            .and_then(|api_version| api_version.split_once('/'))
            .filter(|(group, _)| group.contains('.'));
        let (Some((group, version)), Some(kind)) = (custom, grant["kind"].as_str()) else { continue };
        match kinds.iter_mut().find(|known| known.group == group && known.kind == kind) {
            Some(known) => known.versions.push(version.into()),
            None => kinds.push(ApiKind {
                group: group.into(),
                kind: kind.into(),
                plural: usual_plural(kind),
                versions: vec![version.into()],
            }),
        }
    }
    kinds
}

fn in_cluster(args: &ManifestArgs, policy: &Policy, given_owners: &[ApiKind]) -> Result<Access> {
    let everywhere = Filter { all_namespaces: true, ..Filter::default() };
    let live = Live::new(Api::connect(&args.common)?, &everywhere);
    let scope = Scope::new(policy, &everywhere)?.in_cluster(&live);
    let owners = [named_owners(&live, &scope, policy)?, given_owners.to_vec()].concat();
    let mut access = policy.settings.access(&[live.kinds(), args.kind.clone()].concat(), &owners);

    let as_served = |kind: &ApiKind| {
        let served = &live.api.find(&kind.group, &kind.kind)?.kind;
        let mut versions: Vec<String> =
            kind.versions.iter().filter(|version| served.versions.contains(version)).cloned().collect();
        if kind.group == "autoscaling" {
            versions.truncate(1);
        }
        Some(ApiKind {
            versions: if versions.is_empty() { served.versions.clone() } else { versions },
            ..served.clone()
        })
    };
    // Without its grant, a kind that is not installed is a failed lookup, and no longer an absent one.
    let probed = access.probed.clone();
    let granted = |kinds: &BTreeSet<ApiKind>| {
        kinds
            .iter()
            .filter_map(|kind| {
                as_served(kind).or_else(|| (probed.contains(kind) || given_owners.contains(kind)).then(|| kind.clone()))
            })
            .collect()
    };
    access.read = granted(&access.read);
    access.listed = granted(&access.listed);
    access.reviewed = access.reviewed.iter().filter_map(as_served).collect();
    access.mutated = access.mutated.iter().filter_map(as_served).collect();
    Ok(access)
}

/// The kinds that the chains of the objects in scope lead through.
fn named_owners(live: &Live, scope: &Scope, policy: &Policy) -> Result<Vec<ApiKind>> {
    let mut objects = Vec::new();
    for kind in live.kinds_in(scope, &policy.settings) {
        match live.require(kind) {
            Ok(()) => objects.extend(
                live.objects(kind)
                    .into_iter()
                    .filter(|object| scope.covers(object, |name| live.namespace_labels(name))),
            ),
            Err(error) => terminal::warning(format_args!("{error}; their owners may lack a grant")),
        }
    }
    let (settings, children) = (policy.following_every_link()?, live.wanted_kinds());
    let mut read = BTreeSet::new();
    for object in terminal::progress("following owners", objects.len()).wrap_iter(objects.iter()) {
        let chain = decide(&settings, object, Operation::Update(object), &Snapshot(live)).chain;
        read.extend(
            chain.iter().filter_map(|owner| live.api.find(owner.group(), &owner.kind)).map(|served| &served.kind),
        );
    }
    // A kind that was asked for in vain is named all the same.
    Ok(live.wanted_kinds().into_iter().filter(|kind| read.contains(kind) || !children.contains(kind)).collect())
}
