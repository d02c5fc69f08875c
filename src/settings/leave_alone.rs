//! A profile's `leaveAlone`: children that the operator would harm once they had a foreign label.

use super::condition::Condition;
use super::field::Field;
use super::kind_name::{self, Declared, KindName};
use super::name_pattern::NamePattern;
use super::part::Part;
use super::path::Path;
use crate::kubernetes::object::Object;
use crate::kubernetes::reference::Reference;

#[derive(Debug)]
pub struct LeaveAlone {
    /// The controller's kind, without a name.
    pub controller: Reference,
    pub kinds: Vec<KindName>,
    names: Vec<NamePattern>,
    when: Vec<Condition>,
    when_owner: Vec<Condition>,
    ignored_labels: Option<Path>,
    ignored_annotations: Option<Path>,
    pub because: String,
}

impl LeaveAlone {
    pub fn parse(field: &Field, declared: &Declared, part: Part) -> Option<Self> {
        let [
            owner,
            kinds,
            names,
            when,
            when_owner,
            ignored_labels,
            ignored_annotations,
            because,
        ] = field.fields([
            "owner",
            "kinds",
            "names",
            "when",
            "whenOwner",
            "ignoredLabels",
            "ignoredAnnotations",
            "because",
        ])?;
        // An entry is only ever looked for by its owner.
        if !part.includes(&owner) {
            return None;
        }
        if kinds.is_absent() {
            kinds.problem("list the kinds to leave alone");
        }
        let path = |field: &Field| field.present()?.parsed(Path::parse_with_wildcards);
        let (controller, because) = (KindName::parse_declared(&owner, declared), because.text());
        Some(Self {
            kinds: kinds.list(|item| KindName::parse(item, declared)),
            names: names.list(|item| item.parsed(NamePattern::parse)),
            when: when.list(Condition::parse),
            when_owner: when_owner.list(Condition::parse),
            ignored_labels: path(&ignored_labels),
            ignored_annotations: path(&ignored_annotations),
            controller: controller?,
            because: because?.to_owned(),
        })
    }

    /// Whether the child's own kind, name and fields fit.
    pub fn covers(&self, child: &Object, controller_name: &str) -> bool {
        let has_name = |pattern: &NamePattern| pattern.owner(&child.name) == Some(controller_name);
        kind_name::any_matches(&self.kinds, child.group_kind())
            && (self.names.is_empty() || self.names.iter().any(has_name))
            && (self.when.is_empty() || self.when.iter().any(|condition| condition.holds(child)))
    }

    pub fn holds_under(&self, controller: &Object) -> bool {
        self.when_owner.is_empty()
            || self
                .when_owner
                .iter()
                .any(|condition| condition.holds(controller))
    }

    /// The labels and the annotations that the controller tells its operator to ignore.
    pub fn ignored_keys(&self, controller: &Object) -> (Vec<String>, Vec<String>) {
        let listed = |path: &Option<Path>| {
            path.iter()
                .flat_map(|path| path.texts(controller))
                .collect()
        };
        (
            listed(&self.ignored_labels),
            listed(&self.ignored_annotations),
        )
    }

    pub fn child_paths(&self) -> impl Iterator<Item = &Path> {
        self.when.iter().flat_map(|condition| &condition.paths)
    }

    pub fn controller_paths(&self) -> impl Iterator<Item = &Path> {
        let tested = self
            .when_owner
            .iter()
            .flat_map(|condition| &condition.paths);
        tested
            .chain(&self.ignored_labels)
            .chain(&self.ignored_annotations)
    }

    pub fn reads_controller(&self) -> bool {
        self.controller_paths().next().is_some()
    }
}
