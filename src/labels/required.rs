//! `required`: the keys that an object has to end up with.

use std::collections::BTreeSet;

use super::desired::Desired;
use super::sources::{ANY_GROUP, Sources};
use crate::findings::observation::{Age, Certainty, Enforcement, Observation};
use crate::findings::problem::{Name, Problem, RequiredLabel};
use crate::json::Edits;
use crate::kubernetes::object::Object;
use crate::kubernetes::operation::Request;
use crate::lineage::parent::{self, Position};
use crate::settings::action::Action;

pub struct Requirement<'a> {
    pub key: &'a str,
    pub is_met: bool,
}

/// Of one rule, once `edits` are made.
pub fn requirements<'a>(
    sources: &Sources<'a>,
    object: &Object,
    desired: &Desired,
    edits: &Edits,
) -> Vec<Requirement<'a>> {
    let Some(rule) = sources.origin.rule().filter(|_| sources.is_active()) else {
        return Vec::new();
    };
    let requirement = |key: &'a String| {
        let value = object.labels.get_edited(edits, key);
        let is_present = desired.counts(key, value);
        // A key that has a source has a finding of its own, which will do unless it is milder.
        let is_left_to_its_rule = desired.labels.get(key).is_some_and(|candidate| {
            candidate.origin.action() != Action::Warn || rule.action == Action::Warn
        });
        Requirement {
            key,
            is_met: is_present || is_left_to_its_rule,
        }
    };
    rule.required.iter().map(requirement).collect()
}

pub fn observations(
    request: Request,
    desired: &Desired,
    tracked: &BTreeSet<String>,
    edits: &Edits,
) -> Vec<Observation> {
    let mut observations = Vec::new();
    for sources in &desired.sources {
        let requirements = requirements(sources, request.object, desired, edits);
        for Requirement { key, .. } in requirements
            .into_iter()
            .filter(|requirement| !requirement.is_met)
        {
            let problem = problem(sources, request.object, desired, key);
            let is_dropped_by_source = tracked.contains(key) && desired.dropped_by(key).is_some();
            let is_not_the_requests_doing = request.old_object().is_some_and(|old| {
                !desired.counts(key, old.labels.get(key)) || is_dropped_by_source
            });
            observations.push(Observation {
                problem: Problem::RequiredLabel(problem),
                enforcement: enforcement(sources, request.object),
                certainty: Certainty::unless(desired.could_hide(key)),
                age: if is_not_the_requests_doing {
                    Age::Stored
                } else {
                    Age::New
                },
            });
        }
    }
    observations
}

/// Whoever writes a child can seldom label it. Its owner is the place to ask.
pub fn enforcement(sources: &Sources, object: &Object) -> Enforcement {
    if has_parent(sources, object) {
        Enforcement::Warn
    } else {
        Enforcement::of(sources.origin)
    }
}

fn has_parent(sources: &Sources, object: &Object) -> bool {
    !object.owners.is_empty()
        || !parent::candidates(sources.settings, object, &object.labels, Position::Start).is_empty()
}

fn problem(sources: &Sources, object: &Object, desired: &Desired, key: &str) -> RequiredLabel {
    let copying = desired
        .sources
        .iter()
        .filter(|sources| sources.copies(key, ANY_GROUP).is_some());
    let rules = || copying.clone().filter_map(|sources| sources.origin.rule());
    RequiredLabel {
        object: Name::of(object),
        key: key.to_owned(),
        origin: sources.origin.name(),
        has_parent: has_parent(sources, object),
        is_copied_from_owner: rules().any(|rule| rule.reads_ancestors()),
        is_copied_from_namespace: rules().any(|rule| rule.reads_namespace()),
    }
}
