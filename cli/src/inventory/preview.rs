//! The cluster as it will be once the policy has seen every object: an owner shows the labels that
//! it is about to get.

use std::cell::{Cell, RefCell};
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
        }
    }

    /// With another cluster in the inventory's place.
    pub fn over(mut self, cluster: &'a dyn Cluster) -> Self {
        self.stored.cluster = cluster;
        self
    }

    pub fn decide(&self, object: &Shared) -> Decision {
        let of_checks = self
            .second_policy
            .as_ref()
            .and_then(|policy| policy.settings_for(object));
        let settings = of_checks.unwrap_or(self.settings);
        let decide_around = |centre: &Object| {
            let near = self
                .neighbours
                .around(centre, self.settings, self, &self.stored);
            unstable::preview(settings, object, operation(object), &near)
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
        let near = self
            .neighbours
            .around(object, self.settings, self, &self.stored);
        unstable::ancestors(self.settings, object, &near)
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
        let address = Arc::as_ptr(&stored);
        if let Some(known) = self.owners.borrow().get(&address) {
            return known.admitted.clone();
        }
        if self.depth.get() == MAX_DEPTH {
            return stored;
        }
        let remember = |admitted: &Shared| {
            let owner = Owner {
                _stored: stored.clone(),
                admitted: admitted.clone(),
            };
            self.owners.borrow_mut().insert(address, owner);
        };
        // In a cycle, the object stands for itself.
        remember(&stored);
        self.depth.set(self.depth.get() + 1);
        let whole = self.result(&stored);
        self.depth.set(self.depth.get() - 1);
        let admitted = unstable::essentials_of_owner(self.settings, &whole).map_or(whole, Arc::new);
        remember(&admitted);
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
