//! Changes to the settings that would label more objects. Each is tried, to see what it gains.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use label_consistency::{ApiKind, Object, Settings, unstable};
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::lookalikes::is_alike;
use super::study::{Study, Uncovered};
use crate::inventory::{Shared, distinct};
use crate::terminal::Plain;

/// Each link, the kinds at whose start it is followed, and what it does.
const LINKS: [(&str, &[&str], &str); 3] = [
    (
        "selector",
        &["Service", "PodDisruptionBudget", "Ingress"],
        "Services and budgets can follow the workload that they select",
    ),
    (
        "backend",
        &["Ingress"],
        "Ingresses can follow their Service",
    ),
    (
        "mount",
        &["PersistentVolumeClaim", "PersistentVolume"],
        "claims can follow the workload that mounts them",
    ),
];

pub struct Hint {
    /// `grant`, `action`, `alias`, `link`, `profile` or `kind`.
    pub topic: &'static str,
    /// Safe to print.
    pub message: String,
    /// The top-level fields of the settings to replace.
    pub fields: Value,
    /// How many more objects would be counted as having a key.
    pub gain: usize,
}

/// `remaining` is what would still be `uncovered` if every rule mutated.
pub fn find(study: &Study, uncovered: &[Uncovered], remaining: &[Uncovered]) -> Vec<Hint> {
    let mut hints = Vec::from_iter(grants(study, uncovered));
    hints.extend(action(study, uncovered));
    let owners = objects_and_owners(study, remaining);
    hints.extend(spellings(study, remaining, &owners));
    hints.extend(links(study, remaining));
    hints.extend(profiles(study, remaining));
    hints
}

/// The one that would give an object of this kind its parent.
pub fn link_that_is_off(study: &Study, kind: &str) -> Option<&'static str> {
    let (link, ..) = LINKS
        .into_iter()
        .rfind(|(_, kinds, _)| kinds.contains(&kind))?;
    (!has(&study.policy.written["links"], link)).then_some(link)
}

/// `None` if it gains nothing.
pub fn tried<'a>(
    study: &Study,
    hint: Hint,
    on: impl IntoIterator<Item = &'a Uncovered>,
) -> Option<Hint> {
    let policy = study.mutating().with(&hint.fields)?;
    measured(study, hint, &policy.settings, on)
}

fn measured<'a>(
    study: &Study,
    mut hint: Hint,
    settings: &Settings,
    on: impl IntoIterator<Item = &'a Uncovered>,
) -> Option<Hint> {
    let (preview, mut writes_any) = (study.preview(settings), false);
    for Uncovered { subject, keys, .. } in on {
        let gained = study.gained(&preview, &subject.object, keys);
        hint.gain += usize::from(!gained.is_empty());
        writes_any |= gained.iter().any(|key| !study.has(&subject.object, key));
    }
    writes_any.then_some(hint)
}

fn grants(study: &Study, uncovered: &[Uncovered]) -> Option<Hint> {
    study.policy.grants()?;
    let message =
        "`contextAwareResources` lacks the kind of some owners: `manifest --cluster` adds it";
    measured(
        study,
        untried("grant", message, json!({})),
        &study.policy.settings,
        uncovered,
    )
}

pub fn untried(topic: &'static str, message: &str, fields: Value) -> Hint {
    Hint {
        topic,
        message: Plain(message).to_string(),
        fields,
        gain: 0,
    }
}

fn action(study: &Study, uncovered: &[Uncovered]) -> Option<Hint> {
    let message = "only `action: mutate` writes labels, and every other gain here counts on it";
    tried(
        study,
        untried("action", message, study.policy.to_mutate()?),
        uncovered,
    )
}

/// The list in the settings with one more item.
fn plus(list: &Value, item: &str) -> Value {
    list.as_array()
        .into_iter()
        .flatten()
        .cloned()
        .chain([item.into()])
        .collect()
}

fn has(list: &Value, item: &str) -> bool {
    list.as_array()
        .is_some_and(|items| items.iter().any(|own| own == item))
}

fn objects_and_owners(study: &Study, uncovered: &[Uncovered]) -> Vec<Shared> {
    let mut objects = Vec::from_iter(uncovered.iter().map(|it| it.subject.object.clone()));
    objects.dedup_by(|a, b| unstable::are_twins(a, b));
    let mut seen = HashSet::new();
    for Uncovered { subject, chain, .. } in uncovered {
        // A preview's large owners have only the fields that the present settings read.
        if chain
            .first()
            .is_some_and(|parent| seen.insert(Arc::as_ptr(parent)))
        {
            objects.extend(unstable::ancestors(
                &study.policy.settings,
                &subject.object,
                study.inventory,
            ));
        }
    }
    let mut objects = distinct(objects);
    if uncovered
        .iter()
        .any(|it| unstable::reads_namespace(&study.policy.settings, &it.subject.object))
    {
        objects.extend(study.inventory.of_kind("", "Namespace", drop));
    }
    objects
}

fn spellings(study: &Study, uncovered: &[Uncovered], objects: &[Shared]) -> Vec<Hint> {
    let (mut labels, mut annotations, mut in_templates) =
        (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    for object in objects {
        labels.extend(object.labels.iter().map(|(key, _)| key));
        annotations.extend(annotation_keys(object));
        if object.kind != "Pod" {
            in_templates.extend(
                object
                    .pod_template_labels()
                    .iter()
                    .map(|(key, _)| key.to_owned()),
            );
        }
    }
    let mut hints = Vec::new();
    for key in BTreeSet::from_iter(uncovered.iter().flat_map(|it| &it.keys)) {
        let written = &study.policy.written["keys"];
        let with = |field: &str, value: Value| {
            let mut keys = written
                .as_object()
                .cloned()
                .map_or(json!({}), Value::Object);
            keys[key][field] = value;
            json!({"keys": keys})
        };
        let aliases = labels
            .iter()
            .filter(|other| *other != key)
            .map(|other| ("label", "aliases", *other));
        let stating = annotations
            .iter()
            .map(|other| ("annotation", "annotations", other.as_str()));
        for (noun, field, other) in aliases.chain(stating) {
            if is_alike(key, other) && !has(&written[key][field], other) {
                let message = format!(
                    "the {noun} `{other}` looks like `{key}`: add it to `keys.{key}.{field}`"
                );
                hints.push(untried(
                    "alias",
                    &message,
                    with(field, plus(&written[key][field], other)),
                ));
            }
        }
        if in_templates.contains(key) && written[key]["fromPodTemplate"] != true {
            let message = format!(
                "some workloads have `{key}` only in their pod template: set `keys.{key}.fromPodTemplate: true`"
            );
            hints.push(untried(
                "alias",
                &message,
                with("fromPodTemplate", true.into()),
            ));
        }
    }
    hints
        .into_iter()
        .filter_map(|hint| tried(study, hint, uncovered))
        .collect()
}

fn annotation_keys(object: &Object) -> impl Iterator<Item = String> {
    let parse = |raw: &serde_json::value::RawValue| {
        serde_json::from_str::<BTreeMap<String, IgnoredAny>>(raw.get()).ok()
    };
    object
        .field(&["metadata", "annotations"])
        .and_then(parse)
        .unwrap_or_default()
        .into_keys()
}

fn links(study: &Study, uncovered: &[Uncovered]) -> Vec<Hint> {
    let written = &study.policy.written["links"];
    let hint = |(link, kinds, effect): (&str, &[&str], &str)| {
        let hint = untried(
            "link",
            &format!("{effect}: add `{link}` to `links`"),
            json!({"links": plus(written, link)}),
        );
        tried(
            study,
            hint,
            uncovered
                .iter()
                .filter(|it| kinds.contains(&&*it.subject.object.kind)),
        )
    };
    LINKS
        .into_iter()
        .filter(|(link, ..)| !has(written, link))
        .filter_map(hint)
        .collect()
}

fn profiles(study: &Study, uncovered: &[Uncovered]) -> Vec<Hint> {
    if uncovered.is_empty() {
        return Vec::new();
    }
    let installed = study.inventory.kinds();
    let hint = |(name, groups): (&str, Vec<&str>)| {
        installed
            .iter()
            .find(|kind| groups.contains(&&*kind.group))?;
        let message = format!(
            "the profile `{name}` knows more of that operator's children: add it to `operators`"
        );
        let fields = json!({"operators": plus(&study.policy.written["operators"], name)});
        let newcomers = newcomers(study, &study.policy.with(&fields)?.settings, &installed);
        tried(
            study,
            untried("profile", &message, fields),
            uncovered.iter().chain(&newcomers),
        )
    };
    unstable::unused_profiles(&study.policy.settings)
        .into_iter()
        .filter_map(hint)
        .collect()
}

/// The objects that other settings would bring into scope.
fn newcomers(study: &Study, settings: &Settings, installed: &[ApiKind]) -> Vec<Uncovered> {
    let Study {
        inventory, reach, ..
    } = study;
    let kinds = settings.access(installed, &[]).reviewed;
    let objects = kinds
        .iter()
        .filter(|kind| !reach.has_kind(kind))
        .flat_map(|kind| inventory.of_kind(&kind.group, &kind.kind, drop));
    let is_new = |object: &Shared| {
        !inventory.is_within(reach, object)
            && reach
                .scope
                .covers(object, |name| inventory.namespace_labels(name))
    };
    objects
        .filter(is_new)
        .map(|object| study.outsider(object))
        .collect()
}
