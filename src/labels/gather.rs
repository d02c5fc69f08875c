//! Reads each rule's sources, and runs the first two stages on them. Whether a rule needs a lookup
//! depends on what the rules before it have decided, so these go rule by rule.

use std::rc::Rc;

use super::desired::Desired;
use super::sources::Sources;
use super::{candidates, pod_template};
use crate::kubernetes::kinds;
use crate::kubernetes::object::Object;
use crate::lineage::chain::{Ancestor, Chain, UnreadParent};
use crate::review::Review;
use crate::settings::identity::{Identity, Relation};
use crate::settings::kind_name;
use crate::settings::origin::Origin;

/// Which of the rules for the object's kind apply.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Applicable {
    All,
    NamingTheKind,
}

pub fn desired<'a>(review: Review<'a>, chain: &mut Chain, applicable: Applicable) -> Desired<'a> {
    let object = review.request.object;
    let mut desired = Desired::default();
    let mut followed = Rc::default();
    for origin in review.settings.origins_for(object.group_kind()) {
        if applicable == Applicable::NamingTheKind && !origin.names_kinds() {
            continue;
        }
        let sources = if desired.is_open_to(origin) || has_other_use_for_sources(review, origin) {
            read(review, origin, chain, &mut followed)
        } else {
            Sources::none(review.settings, origin)
        };
        let candidates = candidates::of(&sources, object, review.detail);
        desired.add(sources, candidates, review.detail);
    }
    desired
}

fn has_other_use_for_sources(review: Review, origin: Origin) -> bool {
    let Origin::Rule(rule) = origin else {
        return false;
    };
    let requires_below_owner = !rule.required.is_empty() && !rule.from.is_empty();
    requires_below_owner || (rule.pod_template && pod_template::is_writable(review.request))
}

/// `followed` holds the last rule's ancestors, which the next one can usually share.
fn read<'a>(
    review: Review<'a>,
    origin: Origin<'a>,
    chain: &mut Chain,
    followed: &mut Rc<[Ancestor]>,
) -> Sources<'a> {
    let object = review.request.object;
    let mut sources = Sources::none(review.settings, origin);
    if reads_ancestors(origin, object) {
        let end = match find_owner(review, origin, chain) {
            Some(Found { owner, last_needed }) => {
                sources.owner = Some(chain.ancestors[owner].object.clone());
                last_needed + 1
            }
            None => usize::MAX,
        };
        let ancestors = &chain.ancestors[..end.min(chain.ancestors.len())];
        if followed.len() != ancestors.len() {
            *followed = ancestors.into();
        }
        sources.ancestors = followed.clone();
        sources.unread.extend(
            chain
                .unread
                .iter()
                .filter(|parent| parent.depth < end)
                .cloned(),
        );
    }
    let falls_back =
        sources.owner.is_none() && kind_name::any_matches(origin.source_kinds(), kinds::NAMESPACE);
    if falls_back && !object.namespace.is_empty() {
        match review.reader.namespace() {
            Ok(namespace) => sources.owner = Some(namespace),
            Err(cause) => sources.unread.push(UnreadParent {
                depth: sources.ancestors.len(),
                scale_hops: 0,
                cause,
            }),
        }
    }
    sources
}

fn reads_ancestors(origin: Origin, object: &Object) -> bool {
    match origin {
        Origin::Rule(rule) => rule.reads_ancestors(),
        Origin::Identity(identity) => {
            kind_name::has_owner_kind(&identity.from) && could_apply(identity, object)
        }
    }
}

/// Identity that only a controller gives costs other objects no lookup.
fn could_apply(identity: &Identity, object: &Object) -> bool {
    match identity.relation {
        Relation::Ancestor => true,
        Relation::Controller => object.controller().is_some_and(|controller| {
            kind_name::any_matches(&identity.from, controller.group_kind())
        }),
    }
}

/// Indexes among the ancestors.
struct Found {
    owner: usize,
    last_needed: usize,
}

/// The nearest ancestor of the kinds in `from`. Without `from` there is none, and the whole chain is read.
fn find_owner(review: Review, origin: Origin, chain: &mut Chain) -> Option<Found> {
    let owner = chain
        .find(&|ancestor| kind_name::any_matches(origin.source_kinds(), ancestor.group_kind()))?;
    let Origin::Identity(identity) = origin else {
        return Some(Found {
            owner,
            last_needed: owner,
        });
    };
    // Identity from a StatefulSet, say, holds only if the operator's own kind is in the chain.
    let operator = review.settings.operator(&identity.profile)?;
    let own = chain.find(&|ancestor| operator.declares(ancestor.group_kind()))?;
    Some(Found {
        owner,
        last_needed: owner.max(own),
    })
}
