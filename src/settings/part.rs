//! How much of a profile to parse. Settings are parsed anew for every request, which meets few kinds.

use super::field::Field;

#[derive(Clone, Copy)]
pub enum Part<'a> {
    Whole,
    /// The entries that mention this kind, with no other kind of child.
    About(&'a str),
}

impl Part<'_> {
    /// The items of `list` that belong to the part, and that `parse` accepts.
    pub fn list<T>(self, list: &Field, mut parse: impl FnMut(&Field) -> Option<T>) -> Vec<T> {
        list.list(|item| {
            if self.includes(item) {
                parse(item)
            } else {
                None
            }
        })
    }

    pub fn includes(self, field: &Field) -> bool {
        match self {
            Self::Whole => true,
            Self::About(kind) => field.mentions(kind),
        }
    }
}
