//! The tests that need nothing but the built module and the CLI. They are one program, so that the
//! module is compiled once.

mod advice;
mod captured;
mod cases;
mod check;
mod check_formats;
mod check_inputs;
mod check_selections;
mod controller_manifest;
mod equivalence;
mod essentials;
mod examples;
mod explain;
mod faults;
mod limits;
mod manifest;
mod metadata;
mod opt_ins;
mod properties;
mod report;
mod scenario;
mod schema;
mod settings;
mod test_command;
mod wide_scenario;
mod workspace;
