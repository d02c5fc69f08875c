//! One entry of a profile's `identity`: the operator's standard labels for some of its children.

use super::action::Action;
use super::field::Field;
use super::kind_name::{Declared, KindName};
use super::part::Part;
use super::set_labels::SetLabels;

const FIELDS: [&str; 4] = ["to", "from", "controlledBy", "set"];

#[derive(Debug)]
pub struct Identity {
    pub profile: String,
    pub to: Vec<KindName>,
    /// The kinds that `.owner` stands for.
    pub from: Vec<KindName>,
    pub relation: Relation,
    pub set: SetLabels,
    /// The settings' top-level one.
    pub action: Action,
}

/// What `.owner` has to be to the child.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Ancestor,
    Controller,
}

impl Identity {
    pub fn parse(
        field: &Field,
        profile: &str,
        action: Action,
        declared: &Declared,
        part: Part,
    ) -> Option<Self> {
        let [to, from, controlled_by, set] = field.fields(FIELDS)?;
        if to.is_absent() {
            to.problem("list the kinds that carry these labels");
        }
        if set.is_empty() {
            set.problem("map at least one label key to its value");
        }
        if from.is_absent() == controlled_by.is_absent() {
            field.problem("give either `from` (any ancestor of these kinds) or `controlledBy` (the controller only)");
        }
        let (relation, owners) = if from.is_absent() {
            (Relation::Controller, controlled_by)
        } else {
            (Relation::Ancestor, from)
        };
        Some(Self {
            profile: profile.to_owned(),
            to: part.list(&to, |item| KindName::parse_written(item, declared)),
            from: owners.list(|item| KindName::parse(item, declared)),
            relation,
            set: SetLabels::parse(&set),
            action,
        })
    }

    /// Only the keys that a valid entry sets.
    pub fn parse_keys(field: &Field) -> Option<Vec<String>> {
        let [.., set] = field.fields(FIELDS)?;
        Some(set.entries().map(|(key, _)| key.to_owned()).collect())
    }
}
