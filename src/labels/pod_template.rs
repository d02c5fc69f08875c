//! `podTemplate`: labels a workload's pod template, and is never the reason for a rollout.

use std::collections::{BTreeMap, BTreeSet};

use super::candidates::{self, Candidate};
use super::desired::Desired;
use super::differences::{Difference, DifferenceKind};
use super::outcome::Outcome;
use super::sources::Sources;
use crate::findings::observation::{Age, Certainty, Enforcement, Observation};
use crate::findings::problem::{Handling, Name, Pin, Place};
use crate::json::{self, Edits};
use crate::kubernetes::changes::Changes;
use crate::kubernetes::label_set::Labels;
use crate::kubernetes::object::{Object, Shared};
use crate::kubernetes::operation::Request;
use crate::kubernetes::selector::Selector;
use crate::kubernetes::{kinds, semantic, syntax, workload};
use crate::review::Detail;

struct Template<'a> {
    request: Request<'a>,
    /// Of the rules with `podTemplate`.
    sources: Vec<&'a Sources<'a>>,
    declared: Labels,
    stored: Labels,
    selector_keys: BTreeSet<String>,
}

/// The labels that a template should have.
#[derive(Default)]
struct Wanted<'a> {
    labels: BTreeMap<String, Candidate<'a>>,
    /// Keys for which a source has a value that cannot be written.
    invalid: BTreeSet<String>,
}

/// An operator would undo a change to its workload's template, and roll its Pods each time.
pub fn is_writable(request: Request) -> bool {
    kinds::WORKLOADS.contains(&request.object.group_kind())
        && request.object.controller().is_none()
        && !request.is_audit()
}

/// `outcome` already holds the changes to the workload's own labels.
pub fn decide<'a>(request: Request<'a>, desired: &'a Desired<'a>, outcome: &mut Outcome) {
    let Some(template) = Template::of(request, desired) else {
        return;
    };
    let mut edits = template.restore_omitted();
    if template.is_changing_anyway(&edits) {
        let wanted = template.wanted(&outcome.changes.labels);
        edits.retain(|key, _| {
            wanted.labels.contains_key(key)
                || wanted.invalid.contains(key)
                || !template.certainly_lacks(desired, key)
        });
        for (key, candidate) in &wanted.labels {
            outcome
                .observations
                .extend(template.add(key, candidate, &mut edits));
        }
    }
    outcome.changes.pod_template = edits;
}

/// `None` for a template that is missing or malformed. The API server has the better message.
fn declared_labels(object: &Object) -> Option<Labels> {
    let template =
        json::parse::<json::Members>(object.field(workload::template_path(object.group_kind()))?)?;
    let Some(metadata) = template.get("metadata") else {
        return Some(Labels::default());
    };
    json::parse::<json::Members>(metadata)?
        .get("labels")
        .map_or(Some(Labels::default()), Labels::parse)
}

impl<'a> Template<'a> {
    fn of(request: Request<'a>, desired: &'a Desired<'a>) -> Option<Self> {
        let opts_in =
            |sources: &&Sources| sources.origin.rule().is_some_and(|rule| rule.pod_template);
        let sources: Vec<&Sources> = desired.sources.iter().filter(opts_in).collect();
        if sources.is_empty() || !is_writable(request) {
            return None;
        }
        let mut selector_keys = BTreeSet::new();
        selector_keys.extend(
            request
                .object
                .spec_selector()
                .iter()
                .flat_map(Selector::keys)
                .map(str::to_owned),
        );
        Some(Self {
            request,
            sources,
            declared: declared_labels(request.object)?,
            stored: request
                .old_object()
                .map(Object::pod_template_labels)
                .unwrap_or_default(),
            selector_keys,
        })
    }

    /// A client that does not know of our keys would otherwise start a rollout by omitting them.
    fn restore_omitted(&self) -> Edits {
        let mut edits = Edits::new();
        for (key, value) in self.stored.iter() {
            if self.declared.contains_key(key) || self.selector_keys.contains(key) {
                continue;
            }
            if self
                .sources
                .iter()
                .any(|sources| sources.origin.mutates() && sources.could_write(key).is_some())
            {
                edits.insert(key.into(), Some(value.into()));
            }
        }
        edits
    }

    fn is_changing_anyway(&self, restored: &Edits) -> bool {
        let object = self.request.object;
        let Some(old) = self.request.old_object() else {
            return true;
        };
        // A Job's template is immutable.
        if object.group_kind() == kinds::JOB {
            return false;
        }
        let path = workload::template_path(object.group_kind());
        let result = Changes {
            pod_template: restored.clone(),
            ..Changes::default()
        }
        .apply(object);
        result.is_ok_and(|result| !semantic::equal(result.field(path), old.field(path)))
    }

    /// From a rule's `from` or, without one, from the workload's own labels after `label_edits`.
    fn wanted(&self, label_edits: &Edits) -> Wanted<'a> {
        let object = self.request.object;
        let own_labels = object.labels.edited(label_edits);
        let workload = Shared::new(Object {
            kind: object.kind.clone(),
            name: object.name.clone(),
            ..Object::default()
        });
        let mut wanted = Wanted::default();
        for sources in self
            .sources
            .iter()
            .filter(|sources| !sources.might_not_apply)
        {
            let found = candidates::of(sources, object, Detail::Response);
            wanted
                .invalid
                .extend(found.invalid.into_iter().map(|invalid| invalid.key));
            if sources.has_from() {
                for (key, candidate) in found.best {
                    wanted.labels.entry(key).or_insert(candidate);
                }
                continue;
            }
            for (key, value) in own_labels
                .iter()
                .filter(|(key, value)| syntax::is_key(key) && syntax::is_value(value))
            {
                let Some(naming) = sources.could_write(key) else {
                    continue;
                };
                let value = match sources.settings.spelling(key) {
                    Some(_) if value.is_empty() => continue,
                    Some(spelling) => spelling.renamed(value),
                    None => value,
                };
                wanted
                    .labels
                    .entry(key.into())
                    .or_insert_with(|| Candidate {
                        value: value.into(),
                        origin: sources.origin,
                        source: Some(workload.clone()),
                        stated_in: None,
                        naming,
                        certainty: Certainty::Certain,
                    });
            }
        }
        wanted
    }

    fn certainly_lacks(&self, desired: &Desired, key: &str) -> bool {
        !desired.could_hide(key)
            && self
                .sources
                .iter()
                .any(|sources| sources.is_active() && sources.could_write(key).is_some())
    }

    /// Adds the label, or says why not. A template only ever gains keys.
    fn add(&self, key: &str, desired: &Candidate, edits: &mut Edits) -> Option<Observation> {
        let origin = desired.origin;
        let problem = |kind, handling| {
            Difference { key, origin, kind }
                .problem(Place::PodTemplate(Name::of(self.request.object)), handling)
        };
        let pinned = |kind, pin| Some(Observation::warning(problem(kind, Handling::Pinned(pin))));
        if let Some(actual) = self.declared.get(key) {
            if actual == desired.value
                || !desired.certainty.is_certain()
                || origin.keeps_conflicts()
            {
                return None;
            }
            return pinned(
                DifferenceKind::Conflicting { actual, desired },
                Pin::DeclaredByTemplate,
            );
        }
        if edits.contains_key(key) {
            return None;
        }
        if self.selector_keys.contains(key) {
            return pinned(
                DifferenceKind::Missing { desired },
                Pin::MentionedBySelector,
            );
        }
        if origin.mutates() {
            edits.insert(key.into(), Some(desired.value.clone()));
            return None;
        }
        let was_missing = self.request.old_object().is_some() && !self.stored.contains_key(key);
        Some(Observation {
            problem: problem(DifferenceKind::Missing { desired }, Handling::Reported),
            enforcement: Enforcement::of(origin),
            certainty: desired.certainty,
            age: if was_missing { Age::Stored } else { Age::New },
        })
    }
}
