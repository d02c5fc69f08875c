//! The objects that `report`, `explain`, `check` and `test` look at, and what a policy makes of them.

mod files;
mod neighbours;
mod objects;
pub mod preview;
mod reach;
mod second_policy;
mod subject;

pub use objects::Inventory;
pub use reach::Reach;
pub use subject::{Place, Shared, Subject, distinct};
