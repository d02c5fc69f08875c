//! The CLI against a real API server and its controllers, with only the RBAC that it generates.
//! `make test-cluster` runs these.

mod adoption;
mod connection;
mod deployed;
mod failover;
mod fixture;
mod following;
mod image;
mod links;
mod loops;
mod manifest;
mod meddler;
mod operators;
mod outages;
mod random_edits;
mod removal;
mod report;
mod secrets;
mod sync;
mod versions;
mod watch;
