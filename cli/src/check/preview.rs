//! The cluster as it will be once the policy has seen every object: an owner shows the labels that
//! it is about to get.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;

use label_consistency::{Cluster, Decision, LookupError, Object, Operation, Query, Settings, decide};

use super::Subject;
use super::second_policy::SecondPolicy;

/// Past the policy's own limit on ancestors, and far below the stack's.
const MAX_DEPTH: usize = 16;

type Shared = Arc<Object<'static>>;

pub struct Preview<'a> {
    settings: &'a Settings,
    second_policy: Option<SecondPolicy>,
    cluster: &'a dyn Cluster,
    /// The objects in scope, by address, with their future selves once those are needed.
    settled: RefCell<HashMap<*const Object<'static>, Option<Shared>>>,
    depth: Cell<usize>,
}

impl<'a> Preview<'a> {
    pub fn new(
        settings: &'a Settings,
        second_policy: Option<SecondPolicy>,
        cluster: &'a dyn Cluster,
        subjects: &[Subject],
    ) -> Self {
        let settled = subjects.iter().map(|subject| (Arc::as_ptr(&subject.object), None)).collect();
        Self { settings, second_policy, cluster, settled: RefCell::new(settled), depth: Cell::new(0) }
    }

    /// A stored object is judged as if it were written again unchanged, any other as new.
    pub fn decide(&self, object: &Shared) -> Decision {
        let operation = if object.uid.is_empty() { Operation::Create } else { Operation::Update(object) };
        let of_checks = self.second_policy.as_ref().and_then(|policy| policy.settings_for(object));
        let decision = decide(of_checks.unwrap_or(self.settings), object, operation, self);
        if decision.changes.is_empty()
            && let Some(settled) = self.settled.borrow_mut().get_mut(&Arc::as_ptr(object))
        {
            *settled = Some(object.clone());
        }
        decision
    }

    pub fn settle(&self, object: Shared) -> Shared {
        let address = Arc::as_ptr(&object);
        match self.settled.borrow_mut().get_mut(&address) {
            Some(Some(settled)) => return settled.clone(),
            // In a cycle, the object stands for itself.
            Some(unsettled) if self.depth.get() < MAX_DEPTH => *unsettled = Some(object.clone()),
            _ => return object,
        }
        self.depth.set(self.depth.get() + 1);
        let decision = self.decide(&object);
        self.depth.set(self.depth.get() - 1);
        if decision.changes.is_empty() || decision.is_rejected() {
            return object;
        }
        let settled = decision.changes.apply(&object).map_or(object, Arc::new);
        self.settled.borrow_mut().insert(address, Some(settled.clone()));
        settled
    }
}

impl Cluster for Preview<'_> {
    fn get(&self, query: &Query, name: &str) -> Result<Shared, LookupError> {
        self.cluster.get(query, name).map(|object| self.settle(object))
    }

    fn list(&self, query: &Query) -> Result<Vec<Shared>, LookupError> {
        self.cluster.list(query)
    }

    fn has_cache(&self) -> bool {
        false
    }
}
