//! A live cluster.

pub mod api;
pub mod cache;
pub mod connection;
pub mod discovery;
pub mod kubewarden;
pub mod storage;
pub mod watching;
