//! The tests that need nothing but the built module and the CLI. They are one program, so that the
//! module is compiled once.

mod advice;
mod captured;
mod cases;
mod check;
mod controller_manifest;
mod equivalence;
mod essentials;
mod examples;
mod faults;
mod limits;
mod manifest;
mod metadata;
mod opt_ins;
mod properties;
mod scenario;
mod settings;
mod wide_scenario;
