//! The kinds that a deployment involves, fitted to the cluster on request.

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use label_consistency::{Access, ApiKind, Operation, Settings, decide, unstable};

use super::granted;
use super::request::Request;
use crate::args::Filter;
use crate::live::cache::Live;
use crate::policy::Policy;
use crate::scope::Scope;
use crate::terminal;

/// What is known of kinds beyond the settings.
pub struct Kinds<'a> {
    live: Option<&'a Live>,
    known: Vec<ApiKind>,
    /// By a flag or by the given policy's grants.
    given_owners: Vec<ApiKind>,
    /// By the cluster's objects.
    found_owners: Vec<ApiKind>,
}

impl<'a> Kinds<'a> {
    pub fn find(&Request { args, live, .. }: &Request<'a>, policy: &Policy) -> Result<Self> {
        let mut scope = Scope::new(policy, &Filter::default())?;
        let mut kinds = Self {
            live,
            known: args.kind.clone(),
            given_owners: args.owner_kind.clone(),
            found_owners: Vec::new(),
        };
        if let Some(live) = live {
            scope = live.wait(scope.in_cluster(&live.api, None));
            kinds.known.splice(..0, live.api.kinds());
            kinds.found_owners = named_owners(live, &scope, policy)?;
        }
        let needed = policy
            .settings
            .access(&kinds.known, &kinds.given_owners)
            .read;
        kinds
            .given_owners
            .extend(granted::beyond(&needed, policy, live.is_some()));

        let access = kinds.access(&policy.settings);
        if let Some(name) = access.unknown.first() {
            let other = if args.cluster {
                "install it"
            } else {
                "add --cluster"
            };
            bail!(
                "the settings name the kind {name}, which is unknown; describe it with --kind GROUP/VERSION/KIND, or {other}"
            );
        }
        warn_of_idle_rules(&access, &scope, args.cluster);
        Ok(kinds)
    }

    pub fn access(&self, settings: &Settings) -> Access {
        let owners = [&self.found_owners[..], &self.given_owners].concat();
        let mut access = settings.access(&self.known, &owners);
        let Some(live) = self.live else { return access };
        // Without its grant, a kind that is not installed is a failed lookup, and no longer an absent one.
        let is_asked_for =
            |kind: &&ApiKind| access.probed.contains(kind) || self.given_owners.contains(kind);
        let granted = |kind: &ApiKind| {
            as_served(live, kind).or_else(|| Some(kind).filter(is_asked_for).cloned())
        };
        access.read = access.read.iter().filter_map(granted).collect();
        access.listed = access.listed.iter().filter_map(granted).collect();
        access.reviewed = access
            .reviewed
            .iter()
            .filter_map(|kind| as_served(live, kind))
            .collect();
        access.mutated = access
            .mutated
            .iter()
            .filter_map(|kind| as_served(live, kind))
            .collect();
        access
    }
}

fn warn_of_idle_rules(access: &Access, scope: &Scope, has_asked_cluster: bool) {
    for kind in unstable::named_kinds(access)
        .iter()
        .filter(|kind| !scope.covers_kind(kind))
    {
        terminal::warning(format_args!(
            "the settings name {} in `to`, but the policy's `rules` leave it out",
            kind.kind
        ));
    }
    let ownerless: Vec<&str> = unstable::kinds_without_owners(access)
        .iter()
        .map(|kind| &*kind.kind)
        .collect();
    if !ownerless.is_empty() {
        let other = if has_asked_cluster {
            ""
        } else {
            ", or add --cluster"
        };
        terminal::warning(format_args!(
            "no kind is known to own a {}, so none is granted and nothing can be copied; name the owners in `ownerKinds`{other}",
            ownerless.join(" or ")
        ));
    }
}

fn as_served(live: &Live, kind: &ApiKind) -> Option<ApiKind> {
    let served = &live.api.find(&kind.group, &kind.kind)?.kind;
    let mut versions: Vec<String> = kind
        .versions
        .iter()
        .filter(|version| served.versions.contains(version))
        .cloned()
        .collect();
    if kind.group == "autoscaling" {
        versions.truncate(1);
    }
    Some(ApiKind {
        versions: if versions.is_empty() {
            served.versions.clone()
        } else {
            versions
        },
        ..served.clone()
    })
}

/// The kinds that the chains of the objects in scope lead through.
fn named_owners(live: &Live, scope: &Scope, policy: &Policy) -> Result<Vec<ApiKind>> {
    let mut objects = Vec::new();
    for kind in scope.served_kinds(&live.api, &policy.settings) {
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
        let chain = decide(&settings, object, Operation::Update(object), live).chain;
        read.extend(
            chain
                .iter()
                .filter_map(|owner| live.api.find(owner.group(), &owner.kind))
                .map(|served| &served.kind),
        );
    }
    // A kind that was asked for in vain is named all the same.
    Ok(live
        .wanted_kinds()
        .into_iter()
        .filter(|kind| read.contains(kind) || !children.contains(kind))
        .collect())
}
