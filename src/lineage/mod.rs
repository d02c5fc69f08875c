//! An object's ancestors, and the lookups that find them.

pub mod chain;
pub mod claim;
mod masks;
pub mod parent;
pub mod reader;
pub mod target;
pub mod unread;
