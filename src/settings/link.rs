//! A profile's link from a child without an ownerReference to its owner.

use super::condition::Condition;
use super::field::Field;
use super::keys;
use super::kind_name::{self, Declared, KindName};
use super::name_pattern::NamePattern;
use super::part::Part;
use super::path::Path;
use crate::kubernetes::kinds::GroupKind;
use crate::kubernetes::label_set::Labels;
use crate::kubernetes::object::Object;
use crate::kubernetes::reference::Reference;
use crate::kubernetes::selector::Selector;
use crate::kubernetes::syntax;

#[derive(Debug)]
pub struct Link {
    /// The owner's kind, without a name.
    pub owner: Reference,
    pub children: Vec<KindName>,
    by: By,
    /// `None` for the child's own.
    namespace: Option<OwnerNamespace>,
    /// Whether it is tried before an ownerReference that is no controller.
    pub precedes_owner_reference: bool,
    /// The claims that it links belong to no StatefulSet, though their names may look like it.
    pub is_without_stateful_set: bool,
    /// The child has to match one of them, if there are any.
    selectors: Vec<Selector>,
    pub suspend_when: Vec<Condition>,
}

#[derive(Debug)]
enum By {
    Name(Vec<NamePattern>),
    Label(String),
    Path(Path),
}

#[derive(Debug)]
enum OwnerNamespace {
    Named(String),
    ByLabel(String),
    ByPath(Path),
}

/// Whom a link names.
#[derive(PartialEq, Eq)]
pub struct LinkedOwner {
    /// `None` for the child's own.
    pub namespace: Option<String>,
    pub reference: Reference,
}

impl Link {
    pub fn parse(field: &Field, declared: &Declared, part: Part) -> Option<Self> {
        let [
            owner,
            children,
            by_name,
            by_label,
            by_path,
            selectors,
            suspend_when,
            namespace,
            before_owner_reference,
            without_stateful_set,
        ] = field.fields([
            "owner",
            "children",
            "byName",
            "byLabel",
            "byPath",
            "selectors",
            "suspendWhen",
            "namespace",
            "beforeOwnerReference",
            "withoutStatefulSet",
        ])?;
        if children.is_absent() {
            children.problem("list the kinds that this link applies to");
        }
        let owner = KindName::parse_declared(&owner, declared);
        let children = part.list(&children, |item| KindName::parse(item, declared));
        let by = match (by_name.present(), by_label.present(), by_path.present()) {
            (Some(names), None, None) => {
                Some(By::Name(names.list(|item| item.parsed(NamePattern::parse))))
            }
            (None, Some(key), None) => key
                .text()
                .and_then(|text| keys::key(key, text))
                .map(By::Label),
            (None, None, Some(path)) => path.parsed(Path::parse).map(By::Path),
            _ => field.refuse("give exactly one of `byName`, `byLabel` and `byPath`"),
        };
        let selectors = selectors.list(|item| item.parsed(str::parse));
        let suspend_when = suspend_when.list(Condition::parse);
        let namespace = OwnerNamespace::parse(&namespace);
        let precedes_owner_reference = before_owner_reference.flag().unwrap_or(false);
        Some(Self {
            namespace,
            precedes_owner_reference,
            is_without_stateful_set: without_stateful_set.flag().unwrap_or(false),
            owner: owner?,
            children,
            by: by?,
            selectors,
            suspend_when,
        })
    }

    pub fn applies_to(&self, kind: GroupKind) -> bool {
        kind_name::any_matches(&self.children, kind)
    }

    /// The owners that the link names for `child`, were `labels` its labels.
    pub fn owners(&self, child: &Object, labels: &Labels) -> Vec<LinkedOwner> {
        let is_selected = || {
            self.selectors.is_empty()
                || self
                    .selectors
                    .iter()
                    .any(|selector| selector.matches(labels))
        };
        if !self.applies_to(child.group_kind()) || !is_selected() {
            return Vec::new();
        }
        let namespace = match &self.namespace {
            None => None,
            Some(namespace) => match namespace.of(child, labels) {
                None => return Vec::new(),
                found => found,
            },
        };
        let names = match &self.by {
            By::Name(patterns) => patterns
                .iter()
                .filter_map(|pattern| pattern.owner(&child.name))
                .map(str::to_owned)
                .collect(),
            By::Label(key) => labels
                .get(key)
                .filter(|name| !name.is_empty())
                .map(str::to_owned)
                .into_iter()
                .collect(),
            By::Path(path) => path.texts(child),
        };
        let owner = |name| LinkedOwner {
            namespace: namespace.clone(),
            reference: Reference {
                name,
                ..self.owner.clone()
            },
        };
        names.into_iter().map(owner).collect()
    }

    /// The fields that it reads of a child.
    pub fn child_paths(&self) -> Vec<&Path> {
        let mut paths = Vec::new();
        if let By::Path(path) = &self.by {
            paths.push(path);
        }
        if let Some(OwnerNamespace::ByPath(path)) = &self.namespace {
            paths.push(path);
        }
        paths
    }

    /// What in the child names the owner.
    pub fn clue(&self) -> String {
        match &self.by {
            By::Name(_) => "name".into(),
            By::Label(key) => format!("label `{key}`"),
            By::Path(path) => format!("field `.{}`", path.fields.join(".")),
        }
    }

    /// The label keys that decide whom the link names.
    pub fn tested_keys(&self) -> Vec<&str> {
        let mut keys = Vec::from_iter(self.selectors.iter().flat_map(Selector::keys));
        if let By::Label(key) = &self.by {
            keys.push(key);
        }
        if let Some(OwnerNamespace::ByLabel(key)) = &self.namespace {
            keys.push(key);
        }
        keys
    }

    pub fn is_suspended_by(&self, owner: &Object) -> bool {
        self.suspend_when
            .iter()
            .any(|condition| condition.holds(owner))
    }
}

impl OwnerNamespace {
    fn parse(field: &Field) -> Option<Self> {
        let [name, by_label, by_path] = field.present()?.fields(["name", "byLabel", "byPath"])?;
        match (name.present(), by_label.present(), by_path.present()) {
            (Some(name), None, None) => {
                let is_name = |text: &str| syntax::is_domain(text) && !text.contains('.');
                name.checked(is_name, "the name of a Namespace")
                    .map(Self::Named)
            }
            (None, Some(key), None) => keys::key(key, key.text()?).map(Self::ByLabel),
            (None, None, Some(path)) => path.parsed(Path::parse).map(Self::ByPath),
            _ => field.refuse("give exactly one of `name`, `byLabel` and `byPath`"),
        }
    }

    fn of(&self, child: &Object, labels: &Labels) -> Option<String> {
        match self {
            Self::Named(name) => Some(name.clone()),
            Self::ByLabel(key) => labels
                .get(key)
                .filter(|name| !name.is_empty())
                .map(str::to_owned),
            Self::ByPath(path) => path.texts(child).pop(),
        }
    }
}
