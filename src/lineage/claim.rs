//! A StatefulSet's claims have no ownerReference, only the name `<claim>-<set>-<ordinal>`.

use super::reader::Reader;
use super::unread::Unread;
use crate::json;
use crate::kubernetes::kinds;
use crate::kubernetes::object::{Object, Shared};
use crate::kubernetes::reference::Reference;

/// Both names may hold dashes, and each split costs a lookup.
const MAX_SPLITS: usize = 8;

pub fn is_named_after_a_set(object: &Object) -> bool {
    object.group_kind() == kinds::CLAIM && splits(&object.name).next().is_some()
}

/// Eight digits are a date or a part of a uid, as in the name of a backup's claim.
pub fn has_likely_ordinal(claim: &Object) -> bool {
    is_named_after_a_set(claim)
        && claim
            .name
            .rsplit('-')
            .next()
            .is_some_and(|ordinal| ordinal.len() < 8)
}

/// The StatefulSets that would give a claim this name.
pub fn fitting_sets(reader: &Reader, namespace: &str, name: &str) -> Result<Vec<Shared>, Unread> {
    let mut fitting = Vec::new();
    for (claim, set) in splits(name) {
        match reader.get_in(
            namespace,
            &Reference::new("", kinds::STATEFUL_SET.kind, set),
        ) {
            Ok(set) if has_claim_template(&set, claim) => fitting.push(set),
            Ok(_) | Err(Unread::Absent) => {}
            Err(unread) => return Err(unread),
        }
    }
    Ok(fitting)
}

fn splits(name: &str) -> impl Iterator<Item = (&str, &str)> {
    let is_ordinal =
        |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let stem = name
        .rsplit_once('-')
        .filter(|(_, ordinal)| is_ordinal(ordinal))
        .map_or("", |(stem, _)| stem);
    let all = stem
        .match_indices('-')
        .map(|(dash, _)| (&stem[..dash], &stem[dash + 1..]));
    all.filter(|(claim, set)| !claim.is_empty() && !set.is_empty())
        .take(MAX_SPLITS)
}

fn has_claim_template(set: &Object, claim: &str) -> bool {
    json::items(set.field(&["spec", "volumeClaimTemplates"]))
        .into_iter()
        .filter_map(|template| json::text_at(template, &["metadata", "name"]))
        .any(|name| name == claim)
}
