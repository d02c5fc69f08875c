//! What happens to an object's labels. [`pipeline`] runs these stages in order:
//!
//! | Stage | Gives |
//! |---|---|
//! | [`sources`], [`candidates`] | What each rule's sources offer |
//! | [`desired`], [`own`] | What the object should have |
//! | [`differences`] | Where it has something else |
//! | [`guards`] | What may be done about each difference |
//! | [`changes`] | The edits, and what to say about them |
//!
//! Each stage is a function of plain values. Only [`gather`] and [`pins`] make lookups for them.
//! [`relink`] and [`harm`] wrap the pipeline, and no stage knows of either.

mod candidates;
mod changes;
mod desired;
mod differences;
mod disallowed;
#[cfg(test)]
mod fixtures;
mod gather;
mod guards;
mod harm;
mod job_name;
pub mod new_pod;
pub mod outcome;
mod own;
pub mod pins;
mod pipeline;
mod pod_template;
pub mod prune;
pub mod reasons;
pub mod record;
mod relink;
mod required;
mod sources;
mod statement;
mod statuses;
mod tracking;
pub mod untrack;

use gather::Applicable;
use outcome::Outcome;

use crate::kubernetes::kinds;
use crate::review::Review;

pub fn decide(review: Review) -> Outcome {
    let kind = review.request.object.group_kind();
    if kinds::NEVER_WRITTEN.contains(&kind)
        || review.settings.excludes(kind)
        || review.settings.only_checks()
    {
        return Outcome::default();
    }
    harm::avoid(review, decide_regardless_of_harm)
}

fn decide_regardless_of_harm(review: Review, applicable: Applicable) -> Outcome {
    let has_origins = review
        .settings
        .origins_for(review.request.object.group_kind())
        .next()
        .is_some();
    let mut outcome = if has_origins {
        relink::decide(review, applicable)
    } else {
        Outcome::default()
    };
    if let Some(stray) = record::stray(review.settings, review.request.object) {
        outcome.changes.annotations.insert(stray, None);
    }
    job_name::keep(review.request, &mut outcome);
    outcome
}
