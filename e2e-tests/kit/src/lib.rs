//! The cases, and what they run against. It has no WebAssembly host, so it builds quickly.
//!
//! Internal to label-consistency. It makes no promise of compatibility.

pub mod case;
pub mod fake_cluster;
pub mod native;
pub mod objects;
pub mod outcome;
mod repository;
pub mod request;

pub use repository::{built, project};
