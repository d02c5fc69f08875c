//! A Kubewarden policy that keeps the labels of autoscalers and owned objects in line with their
//! owners'.
//!
//! ```text
//! payload → settings and object → chain of ancestors → findings and changes → response
//! ```
//!
//! [`decide`] is the whole decision. It is pure, and reads the cluster through [`Cluster`]. The
//! WebAssembly module and the CLI both call it. `docs/architecture.md` has the map.

// From the ground up. A module imports only those before it, which `tests/floors.rs` checks.
mod code;
mod json;
mod text;

mod kubernetes;

mod settings;

mod lineage;

mod findings;
mod review;

mod labels;

mod autoscalers;

mod access;
mod decision;
mod essentials;

mod admission;

#[cfg(test)]
mod testing;
#[doc(hidden)]
pub mod unstable;
#[cfg(target_arch = "wasm32")]
mod wapc;

pub use access::{Access, ApiKind};
pub use code::Code;
pub use decision::{Decision, decide, untrack};
pub use findings::finding::Finding;
pub use kubernetes::changes::Changes;
pub use kubernetes::cluster::{Cluster, LookupError, Query};
pub use kubernetes::label_set::Labels;
pub use kubernetes::object::{InvalidObject, Object};
pub use kubernetes::operation::Operation;
pub use kubernetes::selector::{InvalidSelector, Selector};
pub use labels::outcome::Status;
pub use settings::{InvalidSettings, Settings};
