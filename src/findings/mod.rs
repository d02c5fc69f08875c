//! What the policy has to say about an object.
//!
//! The labels and the checks report a [`problem`] as data, in an [`observation`]. One function in
//! [`severity`] decides whether it rejects, and [`wording`] turns it into a sentence.

pub mod finding;
pub mod observation;
pub mod problem;
pub mod severity;
mod wording;
