//! One entry of `rules`.

use super::action::{Action, OnConflict};
use super::field::Field;
use super::keys::{self, Keys};
use super::kind_name::{self, Declared, KindName};
use super::namespace_selector;
use super::set_labels::SetLabels;
use crate::kubernetes::kinds::{self, GroupKind};
use crate::kubernetes::selector::Selector;

#[derive(Debug)]
pub struct Rule {
    /// Its place in `rules`.
    pub index: usize,
    pub name: Option<String>,
    pub labels: Keys,
    pub exclude: Keys,
    pub set: SetLabels,
    pub required: Vec<String>,
    pub to: Vec<KindName>,
    pub from: Vec<KindName>,
    pub action: Action,
    pub on_conflict: OnConflict,
    pub track: bool,
    pub pod_template: bool,
    /// `None` for every namespace.
    pub namespace_selector: Option<Selector>,
}

impl Rule {
    pub fn parse(
        field: &Field,
        index: usize,
        default_action: Action,
        declared: &Declared,
    ) -> Option<Self> {
        let [
            name,
            labels,
            exclude,
            set,
            required,
            to,
            from,
            action,
            on_conflict,
            track,
            pod_template,
            namespace_selector,
        ] = field.fields([
            "name",
            "labels",
            "exclude",
            "set",
            "required",
            "to",
            "from",
            "action",
            "onConflict",
            "track",
            "podTemplate",
            "namespaceSelector",
        ])?;
        if labels.is_absent() && set.is_empty() && required.is_absent() {
            field.problem("the rule does nothing; give it `labels`, `set` or `required`");
        }
        if !required.is_absent() && to.is_absent() {
            required.problem("needs `to`; list the kinds that must have these labels");
        }
        Some(Self {
            index,
            name: name.present().and_then(Field::text).map(str::to_owned),
            labels: Keys::parse_copied(&labels),
            exclude: Keys::parse(&exclude),
            set: if from.is_absent() {
                SetLabels::parse_without_owner(&set)
            } else {
                SetLabels::parse(&set)
            },
            required: required.list(|item| keys::key(item, item.text()?)),
            to: to.list(|item| KindName::parse_written(item, declared)),
            from: from.list(|item| KindName::parse(item, declared)),
            action: Action::parse(&action).unwrap_or(default_action),
            on_conflict: OnConflict::parse(&on_conflict).unwrap_or_default(),
            track: track.flag().unwrap_or(false),
            pod_template: pod_template.flag().unwrap_or(false),
            namespace_selector: namespace_selector::parse(&namespace_selector),
        })
    }

    pub fn applies_to(&self, kind: GroupKind) -> bool {
        self.to.is_empty() || kind_name::any_matches(&self.to, kind)
    }

    pub fn keeps_record(&self) -> bool {
        self.track && self.action == Action::Mutate
    }

    pub fn reads_namespace(&self) -> bool {
        kind_name::any_matches(&self.from, kinds::NAMESPACE)
    }

    /// Whether the rule looks for its sources among the object's ancestors.
    pub fn reads_ancestors(&self) -> bool {
        if self.from.is_empty() {
            !self.labels.is_empty()
        } else {
            kind_name::has_owner_kind(&self.from)
        }
    }
}
