//! The cluster as it will be once the policy has seen every object: an owner shows the labels that
//! it is about to get.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;
use label_consistency::{
    Cluster, Decision, LookupError, Object, Operation, Query, Settings, unstable,
};

use super::neighbours::Neighbours;
use super::objects::Inventory;
use super::reach::Reach;
use super::second_policy::SecondPolicy;
use super::subject::Shared;
use crate::policy::Policy;

/// Past the policy's own limit on ancestors, and far below the stack's.
const MAX_DEPTH: usize = 16;

pub struct Preview<'a> {
    pub settings: &'a Settings,
    pub inventory: &'a Inventory,
    pub reach: &'a Reach,
    stored: Granted<'a>,
    second_policy: Option<SecondPolicy>,
    neighbours: Neighbours,
    /// By address. Each entry holds the object, so that no other takes its place.
    owners: RefCell<HashMap<*const Object<'static>, Owner>>,
    depth: Cell<usize>,
    can_have_twins: bool,
    /// A list is sorted by name, so a Pod's twins come right after it.
    last_pod: RefCell<Option<DecidedPod>>,
}

struct DecidedPod {
    pod: Shared,
    decision: Decision,
    ancestors: OnceCell<Vec<Shared>>,
}

/// What the webhook may read.
struct Granted<'a> {
    /// The inventory, or a variation of it.
    cluster: &'a dyn Cluster,
    /// `None` for everything.
    grants: Option<Vec<(&'a str, &'a str)>>,
}

struct Owner {
    _stored: Shared,
    /// What its children will read of it.
    admitted: Shared,
}

/// A stored object is judged as if it were written again unchanged, any other as new.
pub fn operation<'a>(object: &'a Object) -> Operation<'a> {
    if object.uid.is_empty() {
        Operation::Create
    } else {
        Operation::Update(object)
    }
}

impl<'a> Preview<'a> {
    /// As the policy is deployed: with its grants, and with a second one for the checks.
    pub fn of(policy: &'a Policy, inventory: &'a Inventory, reach: &'a Reach) -> Result<Self> {
        Ok(Self {
            second_policy: SecondPolicy::of(policy, &reach.scope, !inventory.has_files())?,
            stored: Granted {
                cluster: inventory,
                grants: policy.grants(),
            },
            ..Self::of_settings(&policy.settings, inventory, reach)
        })
    }

    pub fn of_settings(settings: &'a Settings, inventory: &'a Inventory, reach: &'a Reach) -> Self {
        Self {
            settings,
            inventory,
            reach,
            stored: Granted {
                cluster: inventory,
                grants: None,
            },
            second_policy: None,
            neighbours: Neighbours::default(),
            owners: RefCell::default(),
            depth: Cell::new(0),
            can_have_twins: unstable::pods_can_be_twins(settings),
            last_pod: RefCell::default(),
        }
    }

    /// With another cluster in the inventory's place.
    pub fn over(mut self, cluster: &'a dyn Cluster) -> Self {
        self.stored.cluster = cluster;
        self
    }

    pub fn decide(&self, object: &Shared) -> Decision {
        if let Some(twin) = self
            .last_pod
            .borrow()
            .as_ref()
            .filter(|last| unstable::are_twins(&last.pod, object))
        {
            return twin.decision.clone();
        }
        let decision = self.decide_anew(object);
        if object.kind != "Pod" {
            // It may be asked for as an owner next.
            if decision.changes.is_empty() && self.depth.get() == 0 {
                self.remember(object, object.clone());
            }
        } else if self.can_have_twins && decision.findings.is_empty() {
            let (pod, decision) = (object.clone(), decision.clone());
            self.last_pod.replace(Some(DecidedPod {
                pod,
                decision,
                ancestors: OnceCell::new(),
            }));
        }
        decision
    }

    fn decide_anew(&self, object: &Shared) -> Decision {
        let of_checks = self
            .second_policy
            .as_ref()
            .and_then(|policy| policy.settings_for(object));
        let settings = of_checks.unwrap_or(self.settings);
        let decide_around = |centre: &Object| {
            unstable::preview(settings, object, operation(object), &self.near(centre))
        };
        let decision = decide_around(object);
        // The checks see the pod template as it will be, which other selectors may match.
        match (!decision.changes.pod_template.is_empty()).then(|| decision.changes.apply(object)) {
            Some(Ok(changed)) => decide_around(&changed),
            _ => decision,
        }
    }

    /// All of them, nearest first. A decision reads only as far as it needs.
    pub fn ancestors(&self, object: &Object) -> Vec<Shared> {
        let read = || unstable::ancestors(self.settings, object, &self.near(object));
        // Reading them may decide on another Pod.
        let last = self.last_pod.take();
        let ancestors = match last
            .as_ref()
            .filter(|last| unstable::are_twins(&last.pod, object))
        {
            Some(twin) => twin.ancestors.get_or_init(read).clone(),
            None => read(),
        };
        self.last_pod.replace(last);
        ancestors
    }

    /// The cluster for the lookups of one object.
    pub fn near<'b>(&'b self, object: &'b Object) -> impl Cluster {
        self.neighbours
            .around(object, self.settings, self, &self.stored)
    }

    /// The object as it would be stored.
    pub fn result(&self, object: &Shared) -> Shared {
        let decision = self
            .inventory
            .covers(self.reach, object)
            .then(|| self.decide(object));
        let applies = |decision: &Decision| !decision.changes.is_empty() && !decision.is_rejected();
        let changed = decision
            .filter(applies)
            .and_then(|decision| decision.changes.apply(object).ok());
        changed.map_or_else(|| object.clone(), Arc::new)
    }

    fn as_owner(&self, stored: Shared) -> Shared {
        if let Some(known) = self.owners.borrow().get(&Arc::as_ptr(&stored)) {
            return known.admitted.clone();
        }
        if self.depth.get() == MAX_DEPTH {
            return stored;
        }
        // In a cycle, the object stands for itself.
        self.remember(&stored, stored.clone());
        self.depth.set(self.depth.get() + 1);
        let admitted = self.result(&stored);
        self.depth.set(self.depth.get() - 1);
        self.remember(&stored, admitted)
    }

    fn remember(&self, stored: &Shared, whole: Shared) -> Shared {
        let admitted = unstable::essentials_of_owner(self.settings, &whole).map_or(whole, Arc::new);
        let owner = Owner {
            _stored: stored.clone(),
            admitted: admitted.clone(),
        };
        self.owners.borrow_mut().insert(Arc::as_ptr(stored), owner);
        admitted
    }
}

impl Cluster for Preview<'_> {
    fn get(&self, query: &Query, name: &str) -> Result<Shared, LookupError> {
        self.stored
            .get(query, name)
            .map(|object| self.as_owner(object))
    }

    fn list(&self, query: &Query) -> Result<Vec<Shared>, LookupError> {
        self.stored.list(query)
    }

    fn has_cache(&self) -> bool {
        false
    }
}

impl Granted<'_> {
    fn require_grant(&self, query: &Query) -> Result<(), LookupError> {
        let is_granted =
            |grants: &Vec<(&str, &str)>| grants.contains(&(query.api_version, query.kind));
        self.grants
            .as_ref()
            .is_none_or(is_granted)
            .then_some(())
            .ok_or(LookupError::NotGranted)
    }
}

impl Cluster for Granted<'_> {
    fn get(&self, query: &Query, name: &str) -> Result<Shared, LookupError> {
        self.require_grant(query)?;
        self.cluster.get(query, name)
    }

    fn list(&self, query: &Query) -> Result<Vec<Shared>, LookupError> {
        self.require_grant(query)?;
        self.cluster.list(query)
    }
}
