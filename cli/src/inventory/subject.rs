//! An object to look at, and where it was read.

use std::sync::Arc;

use label_consistency::Object;

pub type Shared = Arc<Object<'static>>;

/// File and line.
pub type Place = (Arc<str>, u64);

#[derive(Clone)]
pub struct Subject {
    pub object: Shared,
    pub place: Option<Place>,
}
