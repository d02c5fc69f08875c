//! Which of an inventory's objects one policy would see.

use std::collections::BTreeSet;

use anyhow::Result;
use label_consistency::{ApiKind, Object};

use super::objects::Inventory;
use super::subject::{Shared, Subject};
use crate::args::Filter;
use crate::live::cache::Live;
use crate::policy::Policy;
use crate::scope::{self, Scope};
use crate::terminal;

pub struct Reach {
    pub scope: Scope,
    /// `None` for all that the scope covers.
    pub kinds: Option<Vec<ApiKind>>,
}

impl Reach {
    /// On files, bare settings reach every kind.
    pub fn of(policy: &Policy, inventory: &Inventory, filter: &Filter) -> Result<Self> {
        if policy.has_match_conditions() {
            terminal::warning(
                "`matchConditions` are not evaluated, so this may show objects that the webhook does not see",
            );
        }
        let scope = Scope::new(policy, filter)?;
        let Some(live) = inventory.live.as_ref().filter(|_| !inventory.has_files()) else {
            for name in policy.settings.access(&inventory.kinds(), &[]).unknown {
                terminal::warning(format_args!(
                    "the settings name the kind {name}, which is neither built in nor in the input"
                ));
            }
            return Ok(Self { scope, kinds: None });
        };
        let scope = live.wait(scope.in_cluster(&live.api, live.namespace.as_deref()));
        if scope.reads_namespaces() {
            live.require_namespaces()?;
        }
        let served = scope.served_kinds(&live.api, &policy.settings);
        let kinds = Some(
            served
                .into_iter()
                .map(|served| served.kind.clone())
                .collect(),
        );
        Ok(Self { scope, kinds })
    }

    /// The same, but on files too only the kinds that the webhook would be shown.
    pub fn as_deployed(policy: &Policy, inventory: &Inventory, filter: &Filter) -> Result<Self> {
        let mut reach = Self::of(policy, inventory, filter)?;
        if reach.kinds.is_none() && policy.resource.is_none() {
            let reviewed = policy.settings.access(&inventory.kinds(), &[]).reviewed;
            reach.kinds = Some(reviewed.into_iter().collect());
        }
        Ok(reach)
    }

    /// Whether the kind is among those named. If none are, the scope alone decides.
    pub fn has_kind(&self, kind: &ApiKind) -> bool {
        self.kinds
            .iter()
            .flatten()
            .any(|own| own.kind == kind.kind && own.group == kind.group)
    }

    pub fn has_kind_of(&self, object: &Object) -> bool {
        let is_it = |kind: &ApiKind| kind.kind == object.kind && kind.group == object.group();
        self.kinds
            .as_ref()
            .is_none_or(|kinds| kinds.iter().any(is_it))
    }
}

impl Inventory {
    /// Those of the files, or else of the cluster, that any of these reach.
    pub fn subjects(&self, reaches: &[&Reach]) -> Result<Vec<Subject>> {
        let mut subjects = match &self.live {
            Some(live) if !self.has_files() => listed(live, reaches)?,
            _ => self.manifests().to_vec(),
        };
        subjects.retain(|subject| {
            reaches
                .iter()
                .any(|reach| self.is_within(reach, &subject.object))
        });
        if subjects.is_empty() {
            terminal::warning(scope::EMPTY);
        }
        Ok(subjects)
    }

    /// Whether the policy would see the object. The cluster behind some files stays as it is.
    pub fn covers(&self, reach: &Reach, object: &Shared) -> bool {
        let is_behind_files =
            self.live.is_some() && self.has_files() && self.place(object).is_none();
        !is_behind_files && self.is_within(reach, object)
    }

    pub fn is_within(&self, reach: &Reach, object: &Object) -> bool {
        reach.has_kind_of(object)
            && reach
                .scope
                .covers(object, |name| self.namespace_labels(name))
    }
}

fn listed(live: &Live, reaches: &[&Reach]) -> Result<Vec<Subject>> {
    let wanted = BTreeSet::from_iter(
        reaches
            .iter()
            .flat_map(|reach| reach.kinds.iter().flatten()),
    );
    let (mut subjects, mut unlisted) = (Vec::new(), Vec::new());
    for kind in live
        .api
        .served
        .iter()
        .filter(|served| wanted.contains(&served.kind))
    {
        match live.require(kind) {
            Ok(()) => subjects.extend(live.objects(kind).into_iter().map(|object| Subject {
                object,
                place: None,
            })),
            Err(error) => unlisted.push(error),
        }
    }
    if !wanted.is_empty() && unlisted.len() == wanted.len() {
        return Err(unlisted.swap_remove(0));
    }
    for error in unlisted {
        terminal::warning(format_args!("{error}; they are not checked"));
    }
    Ok(subjects)
}
