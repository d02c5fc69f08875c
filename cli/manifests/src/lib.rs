//! Kubernetes manifests: from files as people keep them to a cluster in memory.
//!
//! Internal to label-consistency. It makes no promise of compatibility.

mod files;
mod mentions;
mod parse;
mod store;

pub use files::{Manifests, read, read_document};
pub use parse::{Manifest, parse};
pub use store::{Key, Store};
