//! One object that is not consistent.

use label_consistency::Decision;

use super::input::Subject;

pub struct Entry<'a> {
    pub subject: &'a Subject,
    pub decision: Decision,
    /// Nothing is known to be wrong, but something could not be read.
    pub is_unchecked: bool,
}
