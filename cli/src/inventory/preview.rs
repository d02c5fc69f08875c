//! The cluster as it will be once the policy has seen every object: an owner shows the labels that
//! it is about to get.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;

use label_consistency::{
    Cluster, Decision, LookupError, Object, Operation, Query, Settings, decide,
};

use super::input::Subject;
use super::second_policy::SecondPolicy;

/// Past the policy's own limit on ancestors, and far below the stack's.
const MAX_DEPTH: usize = 16;

type Shared = Arc<Object<'static>>;

pub struct Preview<'a> {
    settings: &'a Settings,
    second_policy: Option<SecondPolicy>,
    cluster: &'a dyn Cluster,
    /// The objects in scope, by address, with their future selves once those are needed.
    admitted: RefCell<HashMap<*const Object<'static>, Option<Shared>>>,
    depth: Cell<usize>,
}

impl<'a> Preview<'a> {
    pub fn new(
        settings: &'a Settings,
        second_policy: Option<SecondPolicy>,
        cluster: &'a dyn Cluster,
        subjects: &[Subject],
    ) -> Self {
        let admitted = subjects
            .iter()
            .map(|subject| (Arc::as_ptr(&subject.object), None))
            .collect();
        Self {
            settings,
            second_policy,
            cluster,
            admitted: RefCell::new(admitted),
            depth: Cell::new(0),
        }
    }

    /// A stored object is judged as if it were written again unchanged, any other as new.
    pub fn decide(&self, object: &Shared) -> Decision {
        let operation = if object.uid.is_empty() {
            Operation::Create
        } else {
            Operation::Update(object)
        };
        let of_checks = self
            .second_policy
            .as_ref()
            .and_then(|policy| policy.settings_for(object));
        let decision = decide(of_checks.unwrap_or(self.settings), object, operation, self);
        if decision.changes.is_empty()
            && let Some(admitted) = self.admitted.borrow_mut().get_mut(&Arc::as_ptr(object))
        {
            *admitted = Some(object.clone());
        }
        decision
    }

    pub fn once_admitted(&self, object: Shared) -> Shared {
        let address = Arc::as_ptr(&object);
        match self.admitted.borrow_mut().get_mut(&address) {
            Some(Some(admitted)) => return admitted.clone(),
            // In a cycle, the object stands for itself.
            Some(pending) if self.depth.get() < MAX_DEPTH => *pending = Some(object.clone()),
            _ => return object,
        }
        self.depth.set(self.depth.get() + 1);
        let decision = self.decide(&object);
        self.depth.set(self.depth.get() - 1);
        if decision.changes.is_empty() || decision.is_rejected() {
            return object;
        }
        let admitted = decision.changes.apply(&object).map_or(object, Arc::new);
        self.admitted
            .borrow_mut()
            .insert(address, Some(admitted.clone()));
        admitted
    }
}

impl Cluster for Preview<'_> {
    fn get(&self, query: &Query, name: &str) -> Result<Shared, LookupError> {
        self.cluster
            .get(query, name)
            .map(|object| self.once_admitted(object))
    }

    fn list(&self, query: &Query) -> Result<Vec<Shared>, LookupError> {
        self.cluster.list(query)
    }

    fn has_cache(&self) -> bool {
        false
    }
}
