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

#[derive(Debug)]
pub struct Link {
    /// The owner's kind, without a name.
    pub owner: Reference,
    pub children: Vec<KindName>,
    pub by: By,
    /// The child has to match one of them, if there are any.
    selectors: Vec<Selector>,
    pub suspend_when: Vec<Condition>,
}

#[derive(Debug)]
pub enum By {
    Name(Vec<NamePattern>),
    Label(String),
    Path(Path),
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
        ] = field.fields([
            "owner",
            "children",
            "byName",
            "byLabel",
            "byPath",
            "selectors",
            "suspendWhen",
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
        Some(Self {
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
    pub fn owners(&self, child: &Object, labels: &Labels) -> Vec<Reference> {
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
        names
            .into_iter()
            .map(|name| Reference {
                name,
                ..self.owner.clone()
            })
            .collect()
    }

    /// The label keys that decide whom the link names.
    pub fn tested_keys(&self) -> impl Iterator<Item = &str> {
        let by_label = if let By::Label(key) = &self.by {
            Some(key.as_str())
        } else {
            None
        };
        self.selectors
            .iter()
            .flat_map(Selector::keys)
            .chain(by_label)
    }

    pub fn is_suspended_by(&self, owner: &Object) -> bool {
        self.suspend_when
            .iter()
            .any(|condition| condition.holds(owner))
    }
}
