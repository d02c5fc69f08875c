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

/// Each object once, in no useful order.
pub fn distinct(mut objects: Vec<Shared>) -> Vec<Shared> {
    objects.sort_by_key(Arc::as_ptr);
    objects.dedup_by_key(|object| Arc::as_ptr(object));
    objects
}
