//! Files, a cluster, or files with a cluster behind them.

use anyhow::{Result, ensure};
use label_consistency::{ApiKind, Cluster, Labels, LookupError, Object, Query, Settings, unstable};
use label_consistency_manifests::{Key, Unread};

use super::files::Files;
use super::subject::{Place, Shared, Subject};
use crate::args::{Connection, Filter, Source};
use crate::live::cache::Live;
use crate::printing;

/// One of the two is always there.
pub struct Inventory {
    files: Option<Files>,
    pub live: Option<Live>,
}

impl Inventory {
    pub fn load(
        source: &Source,
        filter: &Filter,
        connection: &Connection,
        settings: &Settings,
    ) -> Result<Self> {
        let mut live = source
            .cluster
            .then(|| Live::connect(connection, filter))
            .transpose()?;
        if source.paths.is_empty() {
            return Ok(Self { files: None, live });
        }
        let files = Files::read(source, filter, settings, live.as_ref())?;
        if let Some(live) = &mut live {
            live.namespace = filter.namespace.clone().or_else(|| files.only_namespace());
        }
        Ok(Self {
            files: Some(files),
            live,
        })
    }

    pub fn has_files(&self) -> bool {
        self.files.is_some()
    }

    /// Every object of the files.
    pub fn manifests(&self) -> &[Subject] {
        self.files.as_ref().map_or(&[], |files| &files.subjects)
    }

    /// In scope or not. `unlisted` hears of a kind that cannot be listed.
    pub fn of_kind(
        &self,
        group: &str,
        kind: &str,
        unlisted: impl FnOnce(anyhow::Error),
    ) -> Vec<Shared> {
        let mut objects = self.of_kind_in_files(group, kind);
        if let Some(live) = &self.live
            && let Some(served) = live.api.find(group, kind)
        {
            live.require(served).unwrap_or_else(unlisted);
            objects.extend(self.not_in_files(live.objects(served)));
        }
        objects
    }

    pub fn of_kind_in_files(&self, group: &str, kind: &str) -> Vec<Shared> {
        self.files
            .iter()
            .flat_map(|files| files.store.of_kind(group, kind))
            .cloned()
            .collect()
    }

    pub fn place(&self, object: &Object) -> Option<Place> {
        self.files.as_ref()?.place(object)
    }

    pub fn namespace_labels(&self, name: &str) -> Option<Labels> {
        let in_files = self
            .files
            .as_ref()
            .and_then(|files| files.store.find("", "Namespace", "", name));
        in_files
            .map(|namespace| namespace.labels.clone())
            .or_else(|| self.live.as_ref()?.namespace_labels(name))
    }

    /// The kinds that the cluster serves, and those of the files.
    pub fn kinds(&self) -> Vec<ApiKind> {
        let served = self.live.iter().flat_map(|live| live.api.kinds());
        served
            .chain(self.files.iter().flat_map(Files::kinds))
            .collect()
    }

    /// Safe to print.
    pub fn describe(&self, gap: &unstable::Gap) -> String {
        match gap {
            unstable::Gap::NotFound(wanted) => format!("{wanted} {}", self.absence()),
            unstable::Gap::Other(cause) => cause.clone(),
        }
    }

    /// Ends a sentence about an object that was looked for in vain.
    pub fn absence(&self) -> &'static str {
        match (&self.files, &self.live) {
            (Some(_), None) => "is not in the input",
            (Some(_), Some(_)) => "is neither in the input nor in the cluster",
            (None, _) => "is not in the cluster",
        }
    }

    pub fn broken(&self) -> &[Unread] {
        self.files.as_ref().map_or(&[], |files| &files.broken)
    }

    /// Charts and overlays, which only another tool can turn into manifests.
    pub fn unrendered(&self) -> &[Unread] {
        self.files.as_ref().map_or(&[], |files| &files.unrendered)
    }

    /// To call once the result is printed. Gives whether every list that RBAC allows was read.
    pub fn finish(self) -> Result<bool> {
        let (broken, is_whole) = (
            self.broken().len(),
            self.live
                .as_ref()
                .is_none_or(|live| !live.has_broken_list()),
        );
        // Freeing a large dump object by object takes a good part of the run.
        std::mem::forget(self.files);
        ensure!(
            broken == 0,
            "{} could not be read, so this is not the whole result",
            printing::count(broken, "file")
        );
        Ok(is_whole)
    }

    fn not_in_files(&self, mut objects: Vec<Shared>) -> Vec<Shared> {
        objects.retain(|object| {
            self.files
                .as_ref()
                .is_none_or(|files| !files.has(&Key::of(object)))
        });
        objects
    }
}

/// A manifest counts before the cluster's object of its name.
impl Cluster for Inventory {
    fn get(&self, query: &Query, name: &str) -> Result<Shared, LookupError> {
        let in_files = self
            .files
            .as_ref()
            .map_or(Err(LookupError::NotFound), |files| {
                files.store.get(query, name)
            });
        match &self.live {
            Some(live) => in_files.or_else(|_| live.get(query, name)),
            None => in_files,
        }
    }

    fn list(&self, query: &Query) -> Result<Vec<Shared>, LookupError> {
        let in_files = self.files.as_ref().map(|files| files.store.list(query));
        let mut objects = in_files.transpose()?.unwrap_or_default();
        match self.live.as_ref().map(|live| live.list(query)) {
            Some(Err(LookupError::NotServed)) if self.has_files() => {}
            listed => objects.extend(self.not_in_files(listed.transpose()?.unwrap_or_default())),
        }
        Ok(objects)
    }

    fn has_cache(&self) -> bool {
        false
    }
}
