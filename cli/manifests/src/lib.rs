//! Kubernetes manifests: from files as people keep them to a cluster in memory.
//!
//! Internal to label-consistency. It makes no promise of compatibility.

mod document;
mod files;
mod json;
mod mentions;
mod parse;
mod placement;
mod sources;
mod store;
mod text;
mod unquoted;
mod yaml;
mod yaml_tree;

pub use files::{Manifests, Unread, read, read_document};
pub use globset::Glob;
pub use parse::{Manifest, parse};
pub use placement::place;
pub use store::{Key, Store};
