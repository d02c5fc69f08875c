//! What a request does to an object.

use super::object::Object;

/// What is being done to the object.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Operation<'a> {
    Create,
    /// With the stored object.
    Update(&'a Object<'a>),
    /// The audit scanner looks at a stored object.
    Audit,
}

/// One object, and what is being done to it.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub object: &'a Object<'a>,
    pub operation: Operation<'a>,
}

impl<'a> Request<'a> {
    pub fn old_object(&self) -> Option<&'a Object<'a>> {
        match self.operation {
            Operation::Update(old) => Some(old),
            Operation::Create | Operation::Audit => None,
        }
    }

    pub fn is_audit(&self) -> bool {
        matches!(self.operation, Operation::Audit)
    }

    /// Whether an UPDATE gives the label another value, adds it or omits it.
    pub fn updates_label(&self, key: &str) -> bool {
        self.old_object()
            .is_some_and(|old| old.labels.get(key) != self.object.labels.get(key))
    }
}
