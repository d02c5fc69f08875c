//! A label change can change whom a profile's link names. This runs the pipeline from each parent in
//! turn, until one holds. A change to an alias can likewise change what the object states.

use std::collections::{BTreeMap, BTreeSet};

use super::candidates::Candidate;
use super::desired::Desired;
use super::gather::{self, Applicable};
use super::outcome::Outcome;
use super::pipeline;
use crate::code::Code;
use crate::findings::problem::Pin;
use crate::kubernetes::label_set::Labels;
use crate::kubernetes::operation::{Operation, Request};
use crate::lineage::chain::Chain;
use crate::lineage::parent;
use crate::review::Review;
use crate::settings::link::{Link, LinkedOwner};

/// Each parent costs at least one lookup of the pass's few.
const MAX_PARENTS: usize = 8;

pub fn decide(review: Review, applicable: Applicable) -> Outcome {
    Relinker { review, applicable }.decide(MAX_PARENTS)
}

#[derive(Clone, Copy)]
struct Relinker<'a> {
    review: Review<'a>,
    applicable: Applicable,
}

/// One run of the pipeline, from one parent.
struct Attempt<'a> {
    desired: Desired<'a>,
    outcome: Outcome,
}

/// How far following the links got.
enum Progress {
    Done(Outcome),
    /// A second pass over the result may have more to do.
    Partial(Outcome),
}

impl<'a> Relinker<'a> {
    /// Goes on from its own result, so that a second pass finds nothing to do.
    fn decide(self, retries: usize) -> Outcome {
        let object = self.review.request.object;
        let mut outcome = match self.follow_links() {
            Progress::Done(outcome) if !self.changes_an_alias(&outcome) => return outcome,
            Progress::Done(outcome) | Progress::Partial(outcome) => outcome,
        };
        if retries == 0 || outcome.changes.is_empty() {
            return outcome;
        }
        let Ok(result) = outcome.changes.apply(object) else {
            return outcome;
        };
        let mut rest = Relinker {
            review: self.review.with_object(&result),
            ..self
        }
        .decide(retries - 1);
        // What was pinned a moment ago has moved after all.
        if !rest.changes.is_empty() {
            outcome
                .observations
                .retain(|observation| observation.problem.code() != Code::PinnedLabel);
        }
        outcome.observations.append(&mut rest.observations);
        let changes = &mut outcome.changes;
        changes.labels.append(&mut rest.changes.labels);
        changes
            .labels
            .retain(|key, value| object.labels.get(key) != value.as_deref());
        changes.annotations.append(&mut rest.changes.annotations);
        changes
            .annotations
            .retain(|key, value| object.annotation(key) != *value);
        outcome
    }

    fn follow_links(self) -> Progress {
        let object = self.review.request.object;
        let mut attempt = self.attempt_as_it_is(&BTreeMap::new());
        if attempt.outcome.changes.labels.is_empty() {
            return Progress::Done(attempt.outcome);
        }
        let tested = self.tested_keys();
        if tested.is_empty() {
            return Progress::Done(attempt.outcome);
        }
        let mut visited = vec![self.linked_owners(&object.labels)];
        let mut carried = BTreeMap::new();
        loop {
            let labels = object.labels.edited(&attempt.outcome.changes.labels);
            let owners = self.linked_owners(&labels);
            if visited.last() == Some(&owners) {
                return match visited.len() {
                    1 => Progress::Done(attempt.outcome),
                    _ if self.would_relabel_again(&attempt.outcome) => self.pin(&tested),
                    _ => Progress::Partial(attempt.outcome),
                };
            }
            if let Some(restoring) = self.only_restoring(&tested, &attempt) {
                return Progress::Partial(restoring);
            }
            if visited.contains(&owners) || visited.len() == MAX_PARENTS {
                return self.pin(&tested);
            }
            // The labels that led to the new parent stay, unless it has its own values for them.
            for key in tested
                .iter()
                .filter(|key| attempt.outcome.changes.labels.contains_key(*key))
            {
                carried.extend(attempt.desired.labels.remove_entry(key));
            }
            visited.push(owners);
            attempt = self.attempt(&labels, &carried, &BTreeMap::new());
        }
    }

    /// `labels` choose the parent, and `carried` fills in the keys that it has no value for.
    fn attempt(
        self,
        labels: &Labels,
        carried: &BTreeMap<String, Candidate<'a>>,
        pinned: &BTreeMap<String, Pin>,
    ) -> Attempt<'a> {
        let mut chain = Chain::with_labels(self.review.reader, self.review.request.object, labels);
        let mut desired = gather::desired(self.review, &mut chain, self.applicable);
        for (key, candidate) in carried {
            desired
                .labels
                .entry(key.clone())
                .or_insert_with(|| candidate.clone());
        }
        let mut outcome = pipeline::run(self.review, &desired, pinned);
        outcome.chain = chain.into_objects();
        Attempt { desired, outcome }
    }

    /// From the parent that the object's own labels give.
    fn attempt_as_it_is(self, pinned: &BTreeMap<String, Pin>) -> Attempt<'a> {
        self.attempt(&self.review.request.object.labels, &BTreeMap::new(), pinned)
    }

    /// The object would go back and forth between parents, so it stays with the first.
    fn pin(self, tested: &BTreeSet<String>) -> Progress {
        let mut pinned = BTreeMap::new();
        pinned.extend(tested.iter().map(|key| (key.clone(), Pin::ChoosesOwner)));
        Progress::Partial(self.attempt_as_it_is(&pinned).outcome)
    }

    /// A stored label that a failed lookup restores counts as a part of the request. No parent has a
    /// value for it, so the next one would drop it again.
    fn only_restoring(self, tested: &BTreeSet<String>, attempt: &Attempt) -> Option<Outcome> {
        let old = self.review.request.old_object()?;
        let mut restoring = Outcome {
            incomplete: true,
            ..Outcome::default()
        };
        for key in tested {
            let Some(Some(value)) = attempt.outcome.changes.labels.get(key) else {
                continue;
            };
            let is_desired = attempt
                .desired
                .labels
                .get(key)
                .is_some_and(|candidate| candidate.value == *value);
            if !is_desired && old.labels.get(key) == Some(value) {
                restoring
                    .changes
                    .labels
                    .insert(key.clone(), Some(value.clone()));
            }
        }
        let observations = attempt.outcome.observations.iter();
        restoring.observations.extend(
            observations
                .filter(|it| it.problem.code() == Code::LookupFailed)
                .cloned(),
        );
        (!restoring.changes.is_empty()).then_some(restoring)
    }

    /// Whether the result would not rest once it is stored. The object that it replaces has no say, or
    /// one manifest would give one object the first time and another the second.
    fn would_relabel_again(self, outcome: &Outcome) -> bool {
        let Ok(result) = outcome.changes.apply(self.review.request.object) else {
            return true;
        };
        let request = Request {
            object: &result,
            operation: Operation::Update(&result),
        };
        let stored = Relinker {
            review: Review {
                request,
                ..self.review
            },
            ..self
        };
        !stored
            .attempt_as_it_is(&BTreeMap::new())
            .outcome
            .changes
            .labels
            .is_empty()
    }

    fn changes_an_alias(self, outcome: &Outcome) -> bool {
        outcome
            .changes
            .labels
            .keys()
            .any(|key| self.review.settings.is_alias(key))
    }

    fn links(self) -> impl Iterator<Item = &'a Link> {
        parent::profile_links(self.review.settings, self.review.request.object).into_iter()
    }

    fn linked_owners(self, labels: &Labels) -> Vec<LinkedOwner> {
        let mut owners = Vec::from_iter(
            self.links()
                .flat_map(|link| link.owners(self.review.request.object, labels)),
        );
        owners.dedup();
        owners
    }

    fn tested_keys(self) -> BTreeSet<String> {
        let mut keys = BTreeSet::new();
        keys.extend(self.links().flat_map(Link::tested_keys).map(str::to_owned));
        keys
    }
}
