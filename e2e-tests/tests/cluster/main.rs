//! The CLI against a real API server and its controllers, with only the RBAC that it generates.
//! `make test-cluster` runs these.

mod adoption;
mod connection;
mod fixture;
mod links;
mod manifest;
mod meddler;
mod operators;
mod secrets;
mod sync;
mod watch;
