//! A finding as people and scripts get it.

use std::fmt;

use crate::code::Code;

/// One problem, and what it means for the request.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Finding {
    pub code: Code,
    /// What is wrong, where the value comes from and how to fix it, on one line.
    pub message: String,
    /// Whether it rejects the request. If not, it is a warning.
    pub rejects: bool,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "[{}] {}", self.code.as_str(), self.message)
    }
}
