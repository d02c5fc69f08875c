//! The lookups of one pass: checked, counted, and each made once.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::unread::Unread;
use super::{masks, target, volume};
use crate::kubernetes::cluster::{Cluster, LookupError, Query};
use crate::kubernetes::kinds::{self, GroupKind};
use crate::kubernetes::object::{Object, Shared};
use crate::kubernetes::reference::{OwnerReference, Reference};
use crate::kubernetes::syntax;
use crate::settings::Settings;

pub const MAX_LOOKUPS: usize = 32;

/// A get that has been made.
struct Got {
    namespace: String,
    reference: Reference,
    object: Result<Shared, Unread>,
}

/// A list that has been made.
struct Listed {
    kind: Reference,
    mentioning: Vec<String>,
    items: Result<Rc<[Shared]>, Unread>,
}

pub struct Reader<'a> {
    pub settings: &'a Settings,
    cluster: &'a dyn Cluster,
    /// That of the object under review. A volume's is its claim's.
    namespace: Cow<'a, str>,
    fresh: bool,
    gets: RefCell<Vec<Got>>,
    lists: RefCell<Vec<Listed>>,
    lookups: Cell<usize>,
    saw_other_uid: Cell<bool>,
}

impl<'a> Reader<'a> {
    pub fn new(settings: &'a Settings, cluster: &'a dyn Cluster, object: &'a Object) -> Self {
        Self {
            settings,
            cluster,
            namespace: volume::claim_namespace(object)
                .map_or(Cow::Borrowed(&object.namespace), Cow::Owned),
            fresh: false,
            gets: RefCell::default(),
            lists: RefCell::default(),
            lookups: Cell::new(0),
            saw_other_uid: Cell::new(false),
        }
    }

    /// A reader for a new pass, past the host's cache. Lists cannot be read fresh, so they stay.
    pub fn fresh(self) -> Self {
        Self {
            fresh: true,
            gets: RefCell::default(),
            lookups: Cell::new(0),
            saw_other_uid: Cell::new(false),
            ..self
        }
    }

    pub fn is_fresh(&self) -> bool {
        self.fresh
    }

    /// The host caches only what it finds.
    pub fn may_be_stale(&self) -> bool {
        self.gets.borrow().iter().any(|got| got.object.is_ok()) || !self.lists.borrow().is_empty()
    }

    /// The host's cache can return a recreated owner's predecessor.
    pub fn saw_other_uid(&self) -> bool {
        self.saw_other_uid.get()
    }

    /// Empty for an object that belongs to no namespace.
    pub fn namespace_name(&self) -> &str {
        &self.namespace
    }

    pub fn namespace(&self) -> Result<Shared, Unread> {
        self.get(&Reference::new("", kinds::NAMESPACE.kind, &self.namespace))
    }

    pub fn owner(&self, owner: &OwnerReference) -> Result<Shared, Unread> {
        self.owner_in(&self.namespace, owner)
    }

    pub fn owner_in(&self, namespace: &str, owner: &OwnerReference) -> Result<Shared, Unread> {
        match self.get_in(namespace, &owner.reference) {
            Ok(found) if owner.accepts_uid(&found.uid) => return Ok(found),
            Ok(_) => self.saw_other_uid.set(true),
            Err(Unread::Absent) => {}
            Err(unread) => return Err(unread),
        }
        Err(Unread::OwnerMissing(owner.reference.clone()))
    }

    pub fn get(&self, reference: &Reference) -> Result<Shared, Unread> {
        self.get_in(&self.namespace, reference)
    }

    pub fn get_in(&self, namespace: &str, reference: &Reference) -> Result<Shared, Unread> {
        let reference = target::current(self.settings, reference.clone());
        if !is_safe(namespace, &reference) || target::is_in_wrong_group(&reference) {
            return Err(Unread::Absent);
        }
        let is_cluster_scoped = self.settings.is_cluster_scoped(reference.group_kind());
        let namespace = if is_cluster_scoped { "" } else { namespace };
        let is_it = |got: &&Got| got.namespace == namespace && got.reference.same(&reference);
        if let Some(got) = self.gets.borrow().iter().find(is_it) {
            return got.object.clone();
        }
        let object = self.in_any_version(&reference, &|query| {
            self.lookups.set(self.lookups.get() + 1);
            let is_within_limit = self.lookups.get() <= MAX_LOOKUPS;
            is_within_limit.then(|| {
                self.cluster
                    .get(&Query { namespace, ..query }, &reference.name)
            })
        });
        if !matches!(object, Err(Unread::OverLimit)) {
            self.gets.borrow_mut().push(Got {
                namespace: namespace.to_owned(),
                reference,
                object: object.clone(),
            });
        }
        object
    }

    /// A listed object by its name, unless a cached answer will do. Lists can be stale without bound.
    pub fn reread(&self, listed: Shared) -> Result<Shared, Unread> {
        if self.cluster.has_cache() && !self.fresh {
            return Ok(listed);
        }
        self.get(&listed.reference())
    }

    /// The namespace's objects of a known kind, by name, without the terminating ones. If
    /// `mentioning` has any strings, objects that hold none of them may be left out too.
    ///
    /// Each distinct query opens a watch that the host never closes, so nothing that the host
    /// sees of it comes from the request, but for the namespace.
    pub fn list(&self, kind: GroupKind, mentioning: &[String]) -> Result<Rc<[Shared]>, Unread> {
        let will_do = |listed: &&Listed| {
            let has_enough = listed.mentioning.is_empty() || listed.mentioning == mentioning;
            listed.kind.group_kind() == kind && (has_enough || listed.items.is_err())
        };
        if let Some(listed) = self.lists.borrow().iter().find(will_do) {
            return listed.items.clone();
        }
        let versions = self.versions(kind);
        let Some(version) = versions
            .first()
            .filter(|_| is_path_segment(&self.namespace))
        else {
            return Ok(Rc::new([]));
        };
        let kind = Reference::new(&kinds::api_version(kind.group, version), kind.kind, "");
        let list = |query: Query| {
            Some(self.cluster.list(&Query {
                mentioning,
                ..query
            }))
        };
        let items = match self.in_any_version(&kind, &list) {
            Ok(mut items) => {
                items.retain(|item| !item.is_terminating());
                items.sort_unstable_by(|a, b| a.name.cmp(&b.name));
                Ok(items.into())
            }
            Err(Unread::Absent) => Ok(Rc::default()),
            Err(unread) => Err(unread),
        };
        self.lists.borrow_mut().push(Listed {
            kind,
            mentioning: mentioning.to_vec(),
            items: items.clone(),
        });
        items
    }

    /// Tries the reference's version, then the kind's other known ones. `lookup` gives `None`
    /// past the limit.
    fn in_any_version<T>(
        &self,
        reference: &Reference,
        lookup: &dyn Fn(Query) -> Option<Result<T, LookupError>>,
    ) -> Result<T, Unread> {
        let kind = reference.group_kind();
        let field_masks = &masks::of(self.settings, kind);
        let others = self
            .versions(kind)
            .into_iter()
            .map(|version| kinds::api_version(kind.group, version));
        let mut unread = Unread::Absent;
        for api_version in [reference.api_version.clone()]
            .into_iter()
            .chain(others.filter(|other| *other != reference.api_version))
        {
            let query = Query {
                api_version: &api_version,
                kind: kind.kind,
                namespace: &self.namespace,
                fresh: self.fresh,
                field_masks,
                mentioning: &[],
            };
            let failed = |error| {
                Unread::Failed(
                    Reference::new(&api_version, kind.kind, &reference.name),
                    error,
                )
            };
            match lookup(query).ok_or(Unread::OverLimit)? {
                Ok(found) => return Ok(found),
                Err(LookupError::NotFound) => return Err(Unread::Absent),
                Err(LookupError::NotServed) => {}
                Err(LookupError::NotGranted) if unread.is_failure() => {}
                // HPAs are listed in an older version only where the current one is not served.
                Err(error @ LookupError::NotGranted) if kind != kinds::HPA => {
                    unread = failed(error)
                }
                Err(error) => return Err(failed(error)),
            }
        }
        Err(unread)
    }

    fn versions(&self, kind: GroupKind) -> Vec<&'a str> {
        match self.settings.custom_kind(kind) {
            Some(known) => known.versions.iter().map(String::as_str).collect(),
            None => kinds::find(kind)
                .map(|known| known.versions.to_vec())
                .unwrap_or_default(),
        }
    }
}

/// The host puts these into a URL unescaped, and they are users' input.
fn is_safe(namespace: &str, reference: &Reference) -> bool {
    let is_api_version = reference.api_version.splitn(2, '/').all(syntax::is_domain);
    let is_namespace = namespace.is_empty() || is_path_segment(namespace);
    is_api_version
        && is_namespace
        && syntax::is_kind(&reference.kind)
        && is_path_segment(&reference.name)
}

fn is_path_segment(name: &str) -> bool {
    !["", ".", ".."].contains(&name)
        && name.len() <= 253
        && name
            .bytes()
            .all(|byte| byte.is_ascii_graphic() && !b"/%?#".contains(&byte))
}
