//! A profile's link from a child without an ownerReference to its owner.

use super::field::{Field, suggestion};
use super::keys;
use super::kind::{self, Declared, KindName};
use super::name_pattern::NamePattern;
use super::path::Path;
use crate::kubernetes::kinds::{self, GroupKind};
use crate::kubernetes::labels::Labels;
use crate::kubernetes::object::Object;
use crate::kubernetes::reference::Reference;
use crate::kubernetes::selector::Selector;
use crate::text::Quoted;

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

#[derive(Debug)]
pub struct Condition {
    pub paths: Vec<Path>,
    test: Test,
}

#[derive(Debug)]
enum Test {
    Exists(bool),
    AnyIn(Vec<String>),
    /// There are values, and none is one of these.
    NoneIn(Vec<String>),
}

impl Link {
    pub fn parse(field: &Field, declared: &Declared) -> Option<Self> {
        let [owner, children, by_name, by_label, by_path, selectors, suspend_when] =
            field.fields(["owner", "children", "byName", "byLabel", "byPath", "selectors", "suspendWhen"])?;
        if children.is_absent() {
            children.problem("list the kinds that this link applies to");
        }
        let owner = parse_owner(&owner, declared);
        let children = children.list(|item| KindName::parse(item, declared));
        let by = match (by_name.present(), by_label.present(), by_path.present()) {
            (Some(names), None, None) => Some(By::Name(names.list(|item| item.parsed(NamePattern::parse)))),
            (None, Some(key), None) => key.text().and_then(|text| keys::key(key, text)).map(By::Label),
            (None, None, Some(path)) => path.parsed(Path::parse).map(By::Path),
            _ => field.refuse("give exactly one of `byName`, `byLabel` and `byPath`"),
        };
        let selectors = selectors.list(|item| item.parsed(str::parse));
        let suspend_when = suspend_when.list(Condition::parse);
        Some(Self { owner: owner?, children, by: by?, selectors, suspend_when })
    }

    pub fn applies_to(&self, kind: GroupKind) -> bool {
        kind::any_matches(&self.children, kind)
    }

    /// The owners that the link names for `child`, were `labels` its labels.
    pub fn owners(&self, child: &Object, labels: &Labels) -> Vec<Reference> {
        let is_selected =
            || self.selectors.is_empty() || self.selectors.iter().any(|selector| selector.matches(labels));
        if !self.applies_to(child.group_kind()) || !is_selected() {
            return Vec::new();
        }
        let names = match &self.by {
            By::Name(patterns) => {
                patterns.iter().filter_map(|pattern| pattern.owner(&child.name)).map(str::to_owned).collect()
            }
            By::Label(key) => labels.get(key).filter(|name| !name.is_empty()).map(str::to_owned).into_iter().collect(),
            By::Path(path) => path.texts(child),
        };
        names.into_iter().map(|name| Reference { name, ..self.owner.clone() }).collect()
    }

    /// The label keys that decide whom the link names.
    pub fn tested_keys(&self) -> impl Iterator<Item = &str> {
        let by_label = if let By::Label(key) = &self.by { Some(key.as_str()) } else { None };
        self.selectors.iter().flat_map(Selector::keys).chain(by_label)
    }

    pub fn is_suspended_by(&self, owner: &Object) -> bool {
        self.suspend_when.iter().any(|condition| condition.holds(owner))
    }
}

pub fn parse_owner(field: &Field, declared: &Declared) -> Option<Reference> {
    let name = KindName::parse(field, declared)?;
    let Some(owner) = declared.iter().find(|known| name.matches(known.group_kind())) else {
        let names: Vec<&str> = declared.iter().map(|known| known.kind.as_str()).collect();
        return field.refuse(format_args!(
            "{} is not among the profile's `kinds`; {}",
            Quoted(&name.kind),
            suggestion(&name.kind, &names)
        ));
    };
    Some(Reference::new(&kinds::api_version(&owner.group, owner.versions.first()?), &owner.kind, ""))
}

impl Condition {
    pub fn parse(field: &Field) -> Option<Self> {
        let [paths, exists, any_in, none_in] = field.fields(["paths", "exists", "anyIn", "noneIn"])?;
        if paths.is_absent() {
            paths.problem("list the paths to test, such as [.spec.paused]");
        }
        let paths = paths.list(|item| item.parsed(Path::parse_with_wildcards));
        let values = |field: &Field| field.list(|item| item.text().map(str::to_owned));
        let test = match (exists.present(), any_in.present(), none_in.present()) {
            (Some(flag), None, None) => Test::Exists(flag.flag()?),
            (None, Some(list), None) => Test::AnyIn(values(list)),
            (None, None, Some(list)) => Test::NoneIn(values(list)),
            _ => return field.refuse("give exactly one of `exists`, `anyIn` and `noneIn`"),
        };
        Some(Self { paths, test })
    }

    pub fn holds(&self, owner: &Object) -> bool {
        let texts = || self.paths.iter().flat_map(|path| path.texts(owner));
        match &self.test {
            Test::Exists(wanted) => {
                self.paths.iter().flat_map(|path| path.find(owner)).any(|raw| raw.get() != r#""""#) == *wanted
            }
            Test::AnyIn(values) => texts().any(|text| values.contains(&text)),
            Test::NoneIn(values) => {
                let texts: Vec<String> = texts().collect();
                !texts.is_empty() && !texts.iter().any(|text| values.contains(text))
            }
        }
    }
}
