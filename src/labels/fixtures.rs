//! The stages' inputs, for their table tests.

use std::collections::BTreeMap;

use super::candidates::{self, Candidate};
use super::desired::Desired;
use super::sources::Sources;
use crate::kubernetes::cluster::LookupError;
use crate::kubernetes::reference::Reference;
use crate::lineage::chain::{Ancestor, UnreadParent};
use crate::lineage::unread::Unread;
use crate::review::Detail;
use crate::settings::Settings;
use crate::settings::origin::Origin;
use crate::testing::object;

#[derive(Clone, Copy)]
pub enum Parents {
    AllRead,
    /// The lookup of the farthest ancestor's parent failed.
    NextFailed,
}

/// Those of one rule, from the labels of each ancestor, nearest first.
pub fn sources<'a>(
    settings: &'a Settings,
    rule: usize,
    ancestors: &[&str],
    parents: Parents,
) -> Sources<'a> {
    let ancestor = |labels: &&str| Ancestor {
        object: object("Deployment", "web", labels).into(),
        scale_hops: 0,
    };
    let mut sources = Sources::none(settings, Origin::Rule(&settings.rules[rule]));
    sources.ancestors = ancestors.iter().map(ancestor).collect();
    if let Parents::NextFailed = parents {
        let cause = Unread::Failed(Reference::default(), LookupError::Forbidden);
        sources.unread.push(UnreadParent {
            depth: ancestors.len(),
            scale_hops: 0,
            cause,
        });
    }
    sources
}

/// What all the rules want of a Pod whose parent has these labels.
pub fn desired<'a>(settings: &'a Settings, parent: &str, parents: Parents) -> Desired<'a> {
    let mut desired = Desired::default();
    for rule in 0..settings.rules.len() {
        let sources = sources(settings, rule, &[parent], parents);
        let candidates = candidates::of(&sources, &object("Pod", "web", ""), Detail::Response);
        desired.add(sources, candidates, Detail::Response);
    }
    desired
}

/// Reads `env=a team=b?`, where `?` marks an uncertain value.
pub fn summary(labels: &BTreeMap<String, Candidate>) -> String {
    let label = |(key, candidate): (&String, &Candidate)| {
        format!(
            "{key}={}{}",
            candidate.value,
            if candidate.certainty.is_certain() {
                ""
            } else {
                "?"
            }
        )
    };
    Vec::from_iter(labels.iter().map(label)).join(" ")
}
