//! A live cluster.

pub mod api;
pub mod cache;
mod connection;
pub mod discovery;
pub mod kubewarden;
