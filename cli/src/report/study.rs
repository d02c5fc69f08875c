//! Which objects should have which keys, and whether they do.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use label_consistency::{Decision, Object, Settings, unstable};

use crate::inventory::preview::Preview;
use crate::inventory::{Inventory, Reach, Shared, Subject};
use crate::policy::Policy;

pub struct Study<'a> {
    pub policy: &'a Policy,
    pub inventory: &'a Inventory,
    pub reach: &'a Reach,
    /// `None` if the policy's own rules all mutate.
    mutating: Option<Policy>,
}

/// One key of one object. A value that is empty or not allowed is none.
pub struct Value {
    pub key: String,
    pub now: Option<String>,
    pub with_settings: Option<String>,
}

/// An object that would still lack some keys.
pub struct Uncovered {
    pub subject: Subject,
    pub keys: Vec<String>,
    /// Nearest first.
    pub chain: Vec<Shared>,
}

pub fn labels_only(policy: &Policy) -> Result<Policy> {
    policy
        .labels_only()
        .context("the settings have no `rules` or `operators` at work, so they name no label")
}

pub fn uncovered(preview: &Preview, subject: &Subject, values: &[Value]) -> Option<Uncovered> {
    let lacking = values.iter().filter(|value| value.with_settings.is_none());
    let keys = Vec::from_iter(lacking.map(|value| value.key.clone()));
    (!keys.is_empty()).then(|| Uncovered {
        subject: subject.clone(),
        keys,
        chain: preview.ancestors(&subject.object),
    })
}

/// The label as it would be stored.
pub fn label_after<'a>(object: &'a Object, decision: &'a Decision, key: &str) -> Option<&'a str> {
    decision
        .changes
        .labels
        .get(key)
        .map_or(object.labels.get(key), Option::as_deref)
}

impl<'a> Study<'a> {
    pub fn new(policy: &'a Policy, inventory: &'a Inventory, reach: &'a Reach) -> Self {
        Self {
            policy,
            inventory,
            reach,
            mutating: policy.mutating(),
        }
    }

    /// Advice is for the day when every rule mutates. Before that, no edit reaches a child.
    pub fn mutating(&self) -> &Policy {
        self.mutating.as_ref().unwrap_or(self.policy)
    }

    pub fn as_deployed(&self) -> Result<Preview<'a>> {
        Preview::of(self.policy, self.inventory, self.reach)
    }

    pub fn preview<'b>(&'b self, settings: &'b Settings) -> Preview<'b> {
        Preview::of_settings(settings, self.inventory, self.reach)
    }

    /// For each key that a rule names for the object, or supplies through a pattern.
    pub fn values(&self, object: &Object, decision: &Decision) -> Vec<Value> {
        let settings = &self.policy.settings;
        let mut keys = BTreeSet::from_iter(decision.labels.keys().map(String::as_str));
        if unstable::left_alone(decision).is_some() {
            keys.extend(unstable::keys_named_for(settings, object));
        }
        keys.retain(|key| unstable::is_ruled(settings, key));
        let value = |key: &str| {
            let accepted = |value: Option<&str>| {
                value
                    .filter(|value| self.accepts(key, value))
                    .map(str::to_owned)
            };
            Value {
                key: key.into(),
                now: accepted(object.labels.get(key)),
                with_settings: accepted(label_after(object, decision, key)),
            }
        };
        keys.into_iter().map(value).collect()
    }

    pub fn accepts(&self, key: &str, value: &str) -> bool {
        unstable::accepts(&self.policy.settings, key, value)
    }

    /// Those of `keys` that the object would have under the preview's settings.
    pub fn gained<'k>(
        &self,
        preview: &Preview,
        object: &Shared,
        keys: &'k [String],
    ) -> Vec<&'k String> {
        let decision = preview.decide(object);
        let is_there = |key: &&String| {
            label_after(object, &decision, key).is_some_and(|value| self.accepts(key, value))
        };
        keys.iter().filter(is_there).collect()
    }

    /// An object that is out of scope. None of its keys is counted so far, even one that it has.
    pub fn outsider(&self, object: Shared) -> Uncovered {
        let keys = unstable::keys_named(&self.policy.settings)
            .into_iter()
            .map(str::to_owned)
            .collect();
        Uncovered {
            subject: Subject {
                object,
                place: None,
            },
            keys,
            chain: Vec::new(),
        }
    }

    pub fn has(&self, object: &Object, key: &str) -> bool {
        object
            .labels
            .get(key)
            .is_some_and(|value| self.accepts(key, value))
    }

    /// What would still be lacking if every rule mutated, and every owner could be read.
    pub fn beyond_mutating(&self, uncovered: &[Uncovered]) -> Vec<Uncovered> {
        let differs = self.mutating.is_some() || self.policy.grants().is_some();
        let preview = differs.then(|| self.preview(&self.mutating().settings));
        let rest = |Uncovered {
                        subject,
                        keys,
                        chain,
                    }: &Uncovered| {
            let gained = preview
                .as_ref()
                .map(|preview| self.gained(preview, &subject.object, keys))
                .unwrap_or_default();
            let keys = Vec::from_iter(keys.iter().filter(|key| !gained.contains(key)).cloned());
            (!keys.is_empty()).then(|| Uncovered {
                subject: subject.clone(),
                keys,
                chain: chain.clone(),
            })
        };
        uncovered.iter().filter_map(rest).collect()
    }
}
