//! What a rule does about a label that differs.

use super::field::Field;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Action {
    #[default]
    Mutate,
    Warn,
    Reject,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OnConflict {
    #[default]
    Overwrite,
    Keep,
    Reject,
}

impl Action {
    pub fn parse(field: &Field) -> Option<Self> {
        field.present()?.choice(&[
            ("mutate", Self::Mutate),
            ("warn", Self::Warn),
            ("reject", Self::Reject),
        ])
    }
}

impl OnConflict {
    pub fn parse(field: &Field) -> Option<Self> {
        field.present()?.choice(&[
            ("overwrite", Self::Overwrite),
            ("keep", Self::Keep),
            ("reject", Self::Reject),
        ])
    }
}
