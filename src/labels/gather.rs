//! Reads each rule's sources, and runs the first two stages on them. Whether a rule needs a lookup
//! depends on what the rules before it have decided, so these go rule by rule.

use std::rc::Rc;

use super::desired::Desired;
use super::sources::Sources;
use super::{candidates, own, pod_template};
use crate::kubernetes::label_set::Labels;
use crate::kubernetes::object::Object;
use crate::kubernetes::selector::Selector;
use crate::kubernetes::{kinds, well_known};
use crate::lineage::chain::{Ancestor, Chain, UnreadParent};
use crate::lineage::unread::Unread;
use crate::review::{Detail, Review};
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
        let mut sources = Sources::none(review.settings, origin);
        let needs_sources = review.detail == Detail::Reasons
            || desired.is_open_to(origin)
            || has_other_use(review, &desired, &sources);
        match applies_here(review, origin, needs_sources) {
            Ok(false) => continue,
            Ok(true) if needs_sources => read(review, &mut sources, chain, &mut followed),
            Ok(true) => {}
            Err(cause) => {
                sources.might_not_apply = true;
                sources.unread.push(UnreadParent {
                    depth: 0,
                    scale_hops: 0,
                    cause,
                });
            }
        }
        let candidates = candidates::of(&sources, object, review.detail);
        desired.add(sources, candidates, review.detail);
    }
    for spelling in &review.settings.spellings {
        own::add(&mut desired, spelling, object, review.detail);
    }
    desired
}

/// Whether the rule needs its sources even once all its keys are decided.
fn has_other_use(review: Review, desired: &Desired, sources: &Sources) -> bool {
    let Origin::Rule(rule) = sources.origin else {
        return false;
    };
    let is_first_to_name = |key: &str| sources.names(key) && desired.first_naming(key).is_none();
    let names_spelt_key = || {
        review
            .settings
            .spellings
            .iter()
            .any(|spelling| is_first_to_name(&spelling.key))
    };
    // Only its sources tell whether such a rule applies.
    let is_conditional = sources.has_from() || rule.namespace_selector.is_some();
    (is_conditional && (!rule.required.is_empty() || names_spelt_key()))
        || (rule.pod_template && pod_template::is_writable(review.request))
}

/// By the rule's `namespaceSelector`. A rule with nothing left to do costs no lookup.
fn applies_here(review: Review, origin: Origin, needs_sources: bool) -> Result<bool, Unread> {
    match origin
        .rule()
        .and_then(|rule| rule.namespace_selector.as_ref())
    {
        None => Ok(true),
        Some(_) if !needs_sources && !origin.tracks() => Ok(false),
        Some(selector) => selects_namespace(review, selector),
    }
}

/// As for a webhook: a Namespace is tested itself, and any other cluster-scoped object passes.
fn selects_namespace(review: Review, selector: &Selector) -> Result<bool, Unread> {
    let matches = |namespace: &Object| {
        let name = (well_known::NAMESPACE_NAME, namespace.name.as_str());
        selector.matches(&Labels::from_iter(namespace.labels.iter().chain([name])))
    };
    let object = review.request.object;
    if object.group_kind() == kinds::NAMESPACE {
        return Ok(matches(object));
    }
    Ok(review.reader.namespace_name().is_empty() || matches(&*review.reader.namespace()?))
}

/// `followed` holds the last rule's ancestors, which the next one can usually share.
fn read(review: Review, sources: &mut Sources, chain: &mut Chain, followed: &mut Rc<[Ancestor]>) {
    let (object, origin) = (review.request.object, sources.origin);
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
    if falls_back && !review.reader.namespace_name().is_empty() {
        match review.reader.namespace() {
            Ok(namespace) => sources.owner = Some(namespace),
            Err(cause) => sources.unread.push(UnreadParent {
                depth: sources.ancestors.len(),
                scale_hops: 0,
                cause,
            }),
        }
    }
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
