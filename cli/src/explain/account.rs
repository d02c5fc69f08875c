//! All that there is to say about one object. As JSON, fields may be added and never changed.

use std::collections::BTreeSet;

use anyhow::Result;
use label_consistency::unstable::{self, Contender, OriginName, Reason, Step};
use label_consistency::{Decision, Object};
use serde::Serialize;

use crate::inventory::preview::{self, Preview};
use crate::inventory::{Shared, Subject};
use crate::printing::Finding;
use crate::report::study::{Study, Uncovered, label_after};
use crate::report::{fixes, hints, table};

/// A copy of a copy is followed this far.
const MAX_COPIES: usize = 8;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Account {
    #[serde(flatten)]
    pub object: Named,
    pub file: Option<String>,
    pub line: Option<u64>,
    /// Whether the webhook is shown the object.
    pub in_scope: bool,
    pub left_alone: Option<String>,
    /// Nearest first, and then the Namespace if a rule reads it.
    pub chain: Vec<Link>,
    pub labels: Vec<Label>,
    pub findings: Vec<Finding>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Named {
    api_version: String,
    pub kind: String,
    pub namespace: String,
    pub name: String,
}

#[derive(Serialize)]
pub struct Link {
    /// How it was found.
    pub link: String,
    #[serde(flatten)]
    pub parent: Option<Named>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unread: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Label {
    pub key: String,
    pub now: Option<String>,
    /// With the settings.
    pub value: Option<String>,
    /// Whether that is neither absent, empty nor disallowed.
    pub covered: bool,
    /// The value that the rules have for it. It need not be written.
    pub supplied: Option<Offer>,
    pub outranked: Vec<Offer>,
    pub pinned: Option<String>,
    /// Why it is not covered, or does not get what is supplied.
    pub why: Option<String>,
    pub fix: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Offer {
    pub value: String,
    /// Such as `rules[0]` or `profile keda`.
    pub rule: String,
    /// `None` when the settings or the object itself give the value.
    pub source: Option<Named>,
    /// Where it is stated, if not in the label.
    pub stated_in: Option<String>,
    /// Where the source has it from, if that is a copy too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<Box<Offer>>,
}

struct Explainer<'a> {
    study: &'a Study<'a>,
    preview: &'a Preview<'a>,
    subject: &'a Subject,
    decision: &'a Decision,
    chain: &'a [Link],
    in_scope: bool,
}

pub fn of(study: &Study, subject: &Subject) -> Result<Account> {
    let (preview, object) = (study.as_deployed()?, &subject.object);
    let (settings, in_scope) = (
        preview.settings,
        study.inventory.is_within(study.reach, object),
    );
    let mut decision = preview.decide(object);
    if !in_scope {
        decision.changes = Default::default();
        decision.findings.clear();
    }
    let steps = unstable::trace(settings, object, &preview)
        .into_iter()
        .chain(unstable::namespace_step(settings, object, &preview));
    let chain = Vec::from_iter(steps.map(|Step { link, parent }| {
        Link {
            link,
            unread: parent
                .as_ref()
                .err()
                .map(|gap| study.inventory.describe(gap)),
            parent: parent.ok().map(|parent| Named::of(&parent)),
        }
    }));
    let reasons = reasons(&preview, object);
    let mut keys = unstable::keys_named(settings);
    keys.extend(
        decision
            .labels
            .keys()
            .chain(reasons.iter().map(|reason| &reason.key))
            .map(String::as_str),
    );

    let explainer = Explainer {
        study,
        preview: &preview,
        subject,
        decision: &decision,
        chain: &chain,
        in_scope,
    };
    let labels = explainer.labels(&keys, &reasons);

    Ok(Account {
        object: Named::of(object),
        file: subject.place.as_ref().map(|(file, _)| file.to_string()),
        line: subject.place.as_ref().map(|(_, line)| *line),
        in_scope,
        left_alone: unstable::left_alone(&decision).map(str::to_owned),
        findings: decision.findings.iter().map(Finding::of).collect(),
        labels,
        chain,
    })
}

fn reasons(preview: &Preview, object: &Object) -> Vec<Reason> {
    unstable::explain(
        preview.settings,
        object,
        preview::operation(object),
        preview,
    )
}

impl Explainer<'_> {
    fn labels(&self, keys: &BTreeSet<&str>, reasons: &[Reason]) -> Vec<Label> {
        keys.iter()
            .map(|key| self.label(key, reasons.iter().find(|reason| reason.key == *key)))
            .collect()
    }

    fn label(&self, key: &str, reason: Option<&Reason>) -> Label {
        let object = &self.subject.object;
        let value = label_after(object, self.decision, key);
        let outranked = reason.iter().flat_map(|reason| {
            reason
                .outranked
                .iter()
                .filter(|other| other.value != reason.chosen.value)
        });
        let mut label = Label {
            key: key.into(),
            now: object.labels.get(key).map(str::to_owned),
            value: value.map(str::to_owned),
            covered: value.is_some_and(|value| self.study.accepts(key, value)),
            supplied: reason.map(|reason| self.with_origin(key, &reason.chosen, MAX_COPIES)),
            outranked: outranked.map(offer).collect(),
            pinned: unstable::pin(self.preview.settings, object, self.preview, key),
            why: None,
            fix: None,
        };
        label.why = self.why(&label);
        label.fix = (!label.covered).then(|| self.fix(&label));
        label
    }

    fn with_origin(&self, key: &str, contender: &Contender, copies: usize) -> Offer {
        let origin = contender
            .source
            .as_ref()
            .filter(|_| copies > 0 && contender.stated_in.is_none())
            .and_then(|source| {
                let reason = reasons(self.preview, source)
                    .into_iter()
                    .find(|reason| reason.key == key)?;
                let is_a_copy = reason.chosen.value == contender.value && self.is_in_scope(source);
                is_a_copy.then(|| Box::new(self.with_origin(key, &reason.chosen, copies - 1)))
            });
        Offer {
            origin,
            ..offer(contender)
        }
    }

    fn is_in_scope(&self, object: &Shared) -> bool {
        self.study.inventory.is_within(self.study.reach, object)
    }

    fn why(&self, label: &Label) -> Option<String> {
        let withheld = label
            .supplied
            .as_ref()
            .filter(|offer| Some(&offer.value) != label.value.as_ref());
        let cause = match (withheld, label.value.as_deref()) {
            (None, _) if label.covered => return None,
            (None, Some("")) => "an empty value attributes nothing",
            (None, Some(_)) => "this value is not valid, or `keys` does not allow it",
            _ if !self.in_scope => "the webhook is not shown this object",
            (None, None) => return Some(self.why_unsupplied(&label.key)),
            (Some(_), _) if unstable::left_alone(self.decision).is_some() => {
                "the object is left alone"
            }
            (Some(_), _) if label.pinned.is_some() => "it is pinned",
            (Some(_), _) if !self.decision.findings.is_empty() => {
                "the rule reports the difference, and does not write"
            }
            (Some(_), Some(_)) if !self.decision.incomplete => "its own value is kept",
            (Some(_), _) => "something that is unread could change it",
        };
        Some(cause.into())
    }

    fn why_unsupplied(&self, key: &str) -> String {
        let object = &self.subject.object;
        if !unstable::keys_named_for(self.preview.settings, object).contains(key) {
            return format!("no rule for it has a {} in `to`", object.kind);
        }
        if let Some(gap) = self.chain.iter().find_map(|link| link.unread.clone()) {
            return gap;
        }
        let has_it = |ancestor: &&Shared| ancestor.labels.contains_key(key);
        let ancestors = unstable::ancestors(self.preview.settings, object, self.preview);
        match (ancestors.iter().find(has_it), self.chain.len()) {
            (Some(ancestor), _) => format!("{ancestor} has it, but no rule copies it from there"),
            (None, 0) => match hints::link_that_is_off(self.study, &object.kind) {
                Some(link) => format!("it has no parent, since `links` lacks `{link}`"),
                None => "it has no parent".into(),
            },
            (None, _) => "nothing above it has that label".into(),
        }
    }

    /// A change of the settings comes first, since the value is then already there.
    fn fix(&self, label: &Label) -> String {
        let (object, key) = (&self.subject.object, &label.key);
        let is_ruled = unstable::keys_named_for(self.preview.settings, object).contains(&**key)
            || label.supplied.is_some();
        if !self.study.reach.has_kind_of(object) || !is_ruled {
            return format!("repeat the rule for `{key}` with `to: [{}]`", object.kind);
        }
        let keys = vec![key.clone()];
        let uncovered = Vec::from_iter(self.in_scope.then(|| Uncovered {
            subject: self.subject.clone(),
            keys,
            chain: self.study.preview(self.preview.settings).ancestors(object),
        }));
        let remaining = self.study.beyond_mutating(&uncovered);
        if let Some(hint) = hints::find(self.study, &uncovered, &remaining)
            .into_iter()
            .next()
        {
            return hint.message;
        }
        let mut fixes = fixes::find(self.study, &remaining);
        // A Namespace's value is only a default.
        fixes.sort_by_key(|fix| fix.object.kind == "Namespace");
        fixes.first().map_or_else(
            || "no label above it would reach it, so set it where the object is made".into(),
            table::describe,
        )
    }
}

fn offer(contender: &Contender) -> Offer {
    Offer {
        value: contender.value.clone(),
        rule: match &contender.origin {
            OriginName::Rule { index, name: None } => format!("rules[{index}]"),
            OriginName::Rule {
                index,
                name: Some(name),
            } => format!("rules[{index}] ({name})"),
            OriginName::Profile(name) => format!("profile {name}"),
        },
        source: contender.source.as_deref().map(Named::of),
        stated_in: contender.stated_in.clone(),
        origin: None,
    }
}

impl Named {
    fn of(object: &Object) -> Self {
        Self {
            api_version: object.api_version.clone(),
            kind: object.kind.clone(),
            namespace: object.namespace.clone(),
            name: object.name.clone(),
        }
    }
}
