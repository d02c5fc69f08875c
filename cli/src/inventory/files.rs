//! The manifests among the input.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use label_consistency::{ApiKind, Object, Settings, unstable};
use label_consistency_manifests::{self as manifests, Key, Manifests, Store, Unread};

use super::subject::{Place, Subject};
use crate::args::{Filter, Source, usual_plural};
use crate::live::cache::Live;
use crate::terminal::{self, Plain, Title};

const MAX_REPEATS_NAMED: usize = 10;

pub struct Files {
    pub subjects: Vec<Subject>,
    pub store: Store,
    pub broken: Vec<Unread>,
    pub unrendered: Vec<Unread>,
    /// Most runs never ask.
    places: OnceCell<HashMap<Key, Place>>,
}

impl Files {
    pub fn read(
        source: &Source,
        filter: &Filter,
        settings: &Settings,
        live: Option<&Live>,
    ) -> Result<Self> {
        let Manifests {
            mut objects,
            skipped,
            broken,
            unrendered,
        } = manifests::read(&source.paths, &source.exclude)?;
        skipped
            .iter()
            .for_each(|reason| terminal::warning(format_args!("skipped {reason}")));
        broken
            .iter()
            .for_each(|file| terminal::error(&anyhow!("{}", Plain(&file.cause))));
        // An empty pipe is more often a failed `helm template` than a consistent cluster.
        ensure!(
            !objects.is_empty() || !broken.is_empty(),
            "the input holds no Kubernetes objects"
        );

        let is_cluster_scoped = |object: &Object| {
            let served = live.and_then(|live| live.api.find(object.group(), &object.kind));
            served
                .map(|kind| !kind.is_namespaced)
                .or_else(|| unstable::is_cluster_scoped(settings, object))
        };
        let of_context = live.map(|live| live.api.client.default_namespace());
        let namespace = filter.namespace.as_deref().or(of_context);
        manifests::place(&mut objects, namespace, &is_cluster_scoped)
            .iter()
            .for_each(terminal::warning);

        let subjects = Vec::from_iter(objects.into_iter().map(|read| Subject {
            object: Arc::new(read.object),
            place: Some((read.file, read.line)),
        }));
        Ok(Self {
            store: index(&subjects),
            subjects,
            broken,
            unrendered,
            places: OnceCell::new(),
        })
    }

    pub fn has(&self, key: &Key) -> bool {
        self.store
            .find(&key.group, &key.kind, &key.namespace, &key.name)
            .is_some()
    }

    pub fn place(&self, object: &Object) -> Option<Place> {
        let entry = |subject: &Subject| Some((Key::of(&subject.object), subject.place.clone()?));
        let places = self
            .places
            .get_or_init(|| self.subjects.iter().filter_map(entry).collect());
        places.get(&Key::of(object)).cloned()
    }

    pub fn only_namespace(&self) -> Option<String> {
        let mut names = BTreeSet::from_iter(
            self.subjects
                .iter()
                .map(|subject| &*subject.object.namespace),
        );
        names.remove("");
        names
            .first()
            .filter(|_| names.len() == 1)
            .map(ToString::to_string)
    }

    /// With the plurals that they probably have.
    pub fn kinds(&self) -> Vec<ApiKind> {
        let objects = self.subjects.iter().map(|subject| &subject.object);
        let mut distinct = BTreeMap::new();
        distinct
            .extend(objects.map(|object| ((object.group(), &*object.kind), &*object.api_version)));
        let kind = |((group, kind), api_version): ((&str, &str), &str)| ApiKind {
            group: group.into(),
            kind: kind.into(),
            plural: usual_plural(kind),
            versions: Vec::from_iter(api_version.rsplit('/').next().map(str::to_owned)),
        };
        distinct.into_iter().map(kind).collect()
    }
}

/// As with `kubectl apply`, the last of two objects with one name counts.
fn index(subjects: &[Subject]) -> Store {
    let (mut store, mut repeats) = (Store::default(), 0);
    for subject in subjects
        .iter()
        .filter(|subject| !subject.object.name.is_empty())
    {
        let Some(earlier) = store
            .insert(subject.object.clone())
            .filter(|_| repeats < MAX_REPEATS_NAMED)
        else {
            continue;
        };
        let place = |subject: &Subject| {
            subject
                .place
                .as_ref()
                .map(|(file, line)| format!("{file}:{line}"))
        };
        let first = subjects
            .iter()
            .find(|other| Arc::ptr_eq(&other.object, &earlier));
        let [first, second] =
            [first, Some(subject)].map(|one| one.and_then(place).unwrap_or_default());
        terminal::warning(format_args!(
            "{} is at {first} and at {second}, and the later one counts as the owner; check one environment, or the output of `kustomize build`, at a time",
            Title(&earlier)
        ));
        repeats += 1;
    }
    store
}
