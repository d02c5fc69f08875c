//! An object's ancestors, and the lookups that find them.

pub mod chain;
pub mod claim;
mod ingress;
pub mod masks;
pub mod parent;
pub mod reader;
pub mod target;
pub mod unread;
pub mod volume;
mod workloads;
