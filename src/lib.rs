//! A Kubewarden policy that keeps the labels of autoscalers and owned objects in line with their
//! owners'.
//!
//! ```text
//! payload → settings and object → chain of ancestors → findings and changes → response
//! ```
//!
//! [`decide`] is the whole decision. It is pure, and reads the cluster through [`Cluster`]. The
//! WebAssembly module and the CLI both call it. `docs/architecture.md` has the map.

mod access;
#[cfg(any(target_arch = "wasm32", test, fuzzing))]
mod admission;
mod autoscalers;
mod changes;
mod cluster;
mod decision;
mod finding;
mod json;
mod kubernetes;
mod labels;
mod lineage;
mod review;
mod settings;
mod text;
#[doc(hidden)]
pub mod unstable;
#[cfg(target_arch = "wasm32")]
mod wapc;

pub use access::{Access, ApiKind};
#[cfg(fuzzing)]
pub use admission::{Host, settings_problems, validate};
pub use changes::Changes;
pub use cluster::{Cluster, LookupError, Query};
pub use decision::{Decision, decide, untrack};
pub use finding::{Code, Finding};
pub use kubernetes::labels::Labels;
pub use kubernetes::object::{InvalidObject, Object};
pub use kubernetes::selector::{InvalidSelector, Selector};
pub use labels::Status;
pub use review::Operation;
pub use settings::{InvalidSettings, Settings};
