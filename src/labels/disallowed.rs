//! `values` and `pattern`. They blame the object that brings a value in, and never stop it from flowing.

use super::candidates::Candidate;
use super::desired::Desired;
use super::{required, statement};
use crate::findings::observation::{Age, Certainty, Observation};
use crate::findings::problem::{DisallowedValue, Name, Problem};
use crate::json::Edits;
use crate::kubernetes::operation::Request;
use crate::settings::spelling::Spelling;

/// About the value that the object has once `edits` are made.
pub fn observation(
    request: Request,
    desired: &Desired,
    spelling: &Spelling,
    edits: &Edits,
) -> Option<Observation> {
    let (object, key) = (request.object, &spelling.key);
    let allowed = spelling.allowed.as_ref()?;
    let sources = &desired.sources[desired.first_naming(key)?];
    let label = object.labels.get_edited(edits, key)?;
    let value = spelling.renamed(label);
    let candidate = desired
        .labels
        .get(key)
        .filter(|candidate| candidate.value == label);
    if label.is_empty()
        || allowed.contains(value)
        || is_supplied(desired, spelling, candidate, value)
    {
        return None;
    }
    let was_there = request.old_object().is_some_and(|old| {
        let stated = statement::of_source(spelling, old);
        old.labels.get(key) == Some(label) || stated.is_some_and(|stated| stated.value == value)
    });
    let problem = DisallowedValue {
        object: Name::of(object),
        key: key.clone(),
        value: label.to_owned(),
        stated_in: candidate.and_then(|candidate| candidate.stated_in.clone()),
        origin: sources.origin.name(),
        remedy: allowed.remedy(value),
    };
    Some(Observation {
        problem: Problem::DisallowedValue(problem),
        enforcement: required::enforcement(sources, object),
        certainty: Certainty::unless(desired.could_hide(key)),
        age: if was_there { Age::Stored } else { Age::New },
    })
}

/// Whether an ancestor or the Namespace has the value too. `candidate` is the one that gives it.
fn is_supplied(
    desired: &Desired,
    spelling: &Spelling,
    candidate: Option<&Candidate>,
    value: &str,
) -> bool {
    let mut sources = desired.sources.iter().flat_map(|sources| sources.objects());
    candidate.is_some_and(|candidate| candidate.source.is_some())
        || sources.any(|source| {
            statement::of_source(spelling, source).is_some_and(|stated| stated.value == value)
        })
}
