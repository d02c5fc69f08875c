//! How each label stood before the changes, for `check`'s coverage.

use std::collections::{BTreeMap, BTreeSet};

use super::desired::Desired;
use super::guards::{Plan, Step};
use super::outcome::Status;
use super::required;
use crate::json::Edits;
use crate::kubernetes::object::Object;

pub fn of(
    object: &Object,
    desired: &Desired,
    tracked: &BTreeSet<String>,
    plan: &Plan,
    edits: &Edits,
) -> BTreeMap<String, Status> {
    let as_it_is = |key: &str| match desired.labels.get(key) {
        Some(candidate) if candidate.certainty.is_certain() => Status::Consistent,
        Some(_) => Status::Unchecked,
        None if desired.could_hide(key) => Status::Unchecked,
        None => Status::Unsupplied,
    };
    let mut statuses = BTreeMap::new();
    for key in desired.labels.keys().chain(tracked) {
        statuses.insert(key.clone(), as_it_is(key));
    }
    for (difference, step) in &plan.steps {
        let status = if *step == Step::Postpone {
            Status::Unchecked
        } else {
            Status::Inconsistent
        };
        statuses.insert(difference.key.to_owned(), status);
    }
    for sources in &desired.sources {
        let Some(rule) = sources.origin.rule() else {
            continue;
        };
        for requirement in required::requirements(sources, object, desired, edits) {
            let status = statuses
                .entry(requirement.key.to_owned())
                .or_insert(Status::Consistent);
            if !requirement.is_met {
                *status = Status::Inconsistent;
            }
        }
        for key in rule
            .labels
            .literals
            .iter()
            .map(String::as_str)
            .chain(rule.set.keys())
        {
            if !statuses.contains_key(key) {
                statuses.insert(key.to_owned(), as_it_is(key));
            }
        }
    }
    statuses
}
