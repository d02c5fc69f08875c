//! Finds the one workload that a selector matches, or that mounts a claim. Nothing names it, so this lists.

use super::reader::Reader;
use super::unread::Unread;
use crate::json;
use crate::kubernetes::object::{Object, Shared};
use crate::kubernetes::selector::{Operator, Selector};
use crate::kubernetes::{kinds, workload};

pub fn selected_by(reader: &Reader, selector: &Selector) -> Result<Shared, Unread> {
    let values = selector
        .0
        .iter()
        .find_map(|requirement| match &requirement.operator {
            Operator::In(values) => Some(&values[..]),
            _ => None,
        });
    let fits = |workload: &Object| selector.matches(&workload.pod_template_labels());
    only_one(reader, values.unwrap_or_default(), &fits)
}

pub fn mounting(reader: &Reader, claim: &str) -> Result<Shared, Unread> {
    let (volumes, claim_name) = workload::CLAIM_OF_VOLUME.split_at(1);
    let fits = |workload: &Object| {
        json::items(workload.field(&workload::pod_spec_path(workload.group_kind(), volumes)))
            .into_iter()
            .filter_map(|volume| json::text_at(volume, claim_name))
            .any(|name| name == claim)
    };
    only_one(reader, &[claim.to_owned()], &fits)
}

/// A workload that `fits` holds one of the strings in `mentioning`, if there are any.
fn only_one(
    reader: &Reader,
    mentioning: &[String],
    fits: &dyn Fn(&Object) -> bool,
) -> Result<Shared, Unread> {
    // A CronJob stands for all its runs.
    let is_run =
        |workload: &Object| workload.group_kind() == kinds::JOB && workload.controller().is_some();
    let counts =
        |workload: &Object| !is_run(workload) && !workload.is_terminating() && fits(workload);
    let mut found = None;
    for kind in kinds::WORKLOADS {
        for workload in reader
            .list(kind, mentioning)?
            .iter()
            .filter(|workload| counts(workload))
        {
            if found.replace(workload.clone()).is_some() {
                return Err(Unread::Absent);
            }
        }
    }
    let current = reader.reread(found.ok_or(Unread::Absent)?)?;
    if counts(&current) {
        Ok(current)
    } else {
        Err(Unread::Absent)
    }
}
