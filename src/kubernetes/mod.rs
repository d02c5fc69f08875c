//! What Kubernetes itself defines: objects, kinds, label syntax and selectors.

pub mod changes;
pub mod cluster;
pub mod containers;
pub mod document;
pub mod kinds;
pub mod label_set;
pub mod managed_fields;
pub mod object;
pub mod operation;
pub mod quantity;
pub mod reference;
pub mod selector;
pub mod semantic;
pub mod syntax;
pub mod well_known;
pub mod workload;
