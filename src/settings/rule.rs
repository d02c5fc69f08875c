//! One entry of `rules`.

use super::field::Field;
use super::keys::{self, Keys};
use super::kind::{self, Declared, KindName};
use super::template::Template;
use crate::kubernetes::kinds::{self, GroupKind};
use crate::text::Quoted;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Action {
    #[default]
    Mutate,
    Warn,
    Reject,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OnConflict {
    #[default]
    Overwrite,
    Keep,
    Reject,
}

/// A rule from the settings, or a profile's identity labels in the shape of one.
#[derive(Debug, Default)]
pub struct Rule {
    pub origin: Origin,
    pub labels: Keys,
    pub exclude: Keys,
    pub set: Vec<(String, Template)>,
    pub required: Vec<String>,
    pub to: Vec<KindName>,
    pub from: Vec<KindName>,
    pub action: Action,
    pub on_conflict: OnConflict,
    pub track: bool,
    pub pod_template: bool,
}

#[derive(Debug, Default)]
pub enum Origin {
    #[default]
    Unnamed,
    Named(String),
    Identity {
        profile: String,
        /// The source has to be the object's controller.
        controller_only: bool,
    },
}

impl Action {
    pub fn parse(field: &Field) -> Option<Self> {
        field.present()?.choice(&[("mutate", Self::Mutate), ("warn", Self::Warn), ("reject", Self::Reject)])
    }
}

impl Rule {
    pub fn parse(field: &Field, default_action: Action, declared: &Declared) -> Option<Self> {
        let [name, labels, exclude, set, required, to, from, action, on_conflict, track, pod_template] =
            field.fields([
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
            ])?;
        if labels.is_absent() && set.is_empty() && required.is_absent() {
            field.problem("the rule does nothing; give it `labels`, `set` or `required`");
        }
        if !required.is_absent() && to.is_absent() {
            required.problem("needs `to`; list the kinds that must have these labels");
        }
        let conflicts =
            [("overwrite", OnConflict::Overwrite), ("keep", OnConflict::Keep), ("reject", OnConflict::Reject)];
        Some(Self {
            origin: name.present().and_then(Field::text).map_or(Origin::Unnamed, |name| Origin::Named(name.into())),
            labels: Keys::parse_copied(&labels),
            exclude: Keys::parse(&exclude),
            set: parse_set(&set, !from.is_absent()),
            required: required.list(|item| keys::key(item, item.text()?)),
            to: to.list(|item| KindName::parse_written(item, declared)),
            from: from.list(|item| KindName::parse(item, declared)),
            action: Action::parse(&action).unwrap_or(default_action),
            on_conflict: on_conflict.present().and_then(|field| field.choice(&conflicts)).unwrap_or_default(),
            track: track.flag().unwrap_or(false),
            pod_template: pod_template.flag().unwrap_or(false),
        })
    }

    pub fn applies_to(&self, kind: GroupKind) -> bool {
        self.to.is_empty() || kind::any_matches(&self.to, kind)
    }

    pub fn keeps_record(&self) -> bool {
        self.track && self.action == Action::Mutate
    }

    pub fn is_identity(&self) -> bool {
        matches!(self.origin, Origin::Identity { .. })
    }

    pub fn sets(&self, key: &str) -> bool {
        self.set.iter().any(|(own, _)| own == key)
    }

    pub fn reads_namespace(&self) -> bool {
        kind::any_matches(&self.from, kinds::NAMESPACE)
    }

    /// Whether the rule looks for its sources among the object's ancestors.
    pub fn reads_ancestors(&self) -> bool {
        if self.from.is_empty() {
            !self.labels.is_empty()
        } else {
            !self.from.iter().all(|name| name.matches(kinds::NAMESPACE))
        }
    }

    /// How a message credits the rule, if it has a name.
    pub fn credit(&self) -> String {
        match &self.origin {
            Origin::Unnamed => String::new(),
            Origin::Named(name) => format!(" (rule {})", Quoted(name)),
            Origin::Identity { profile, .. } => format!(" (profile {})", Quoted(profile)),
        }
    }
}

/// A map of label keys to templates.
pub fn parse_set(field: &Field, has_owner: bool) -> Vec<(String, Template)> {
    let entry = |(key, value): (&str, Field)| {
        keys::refuse_never_copied(&value, key);
        let key = keys::key(&value, key);
        let template = value.parsed(Template::parse)?;
        if !has_owner && template.owner_paths().next().is_some() {
            value.problem("`.owner` needs `from`; list the kinds that it stands for");
        }
        Some((key?, template))
    };
    field.entries().filter_map(entry).collect()
}
