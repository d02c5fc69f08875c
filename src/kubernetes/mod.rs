//! What Kubernetes itself defines: objects, kinds, label syntax and selectors.

pub mod document;
pub mod kinds;
pub mod label;
pub mod labels;
pub mod managed_fields;
pub mod object;
mod quantity;
pub mod reference;
pub mod selector;
pub mod semantic;
pub mod workload;
