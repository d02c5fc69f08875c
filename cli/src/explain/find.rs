//! From `KIND/NAME` to an object, with the names that kubectl takes for a kind.

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use label_consistency::{ApiKind, Settings, unstable};

use crate::args::ExplainArgs;
use crate::inventory::{Inventory, Subject};
use crate::terminal::Title;

const MAX_NAMED: usize = 5;

pub fn object(
    inventory: &mut Inventory,
    settings: &Settings,
    args: &ExplainArgs,
) -> Result<Subject> {
    let (word, name) = &args.object;
    let kinds = kinds_called(word, inventory, settings);
    if kinds.is_empty() {
        bail!(
            "no kind is called `{word}` {}",
            if inventory.live.is_some() {
                "in the cluster"
            } else {
                "in the input"
            }
        );
    }
    let has_files = inventory.has_files();
    if let Some(live) = &mut inventory.live {
        // A volume's chain leads into the namespace of its claim.
        let is_cluster_scoped = |(group, kind): &(String, String)| {
            live.api
                .find(group, kind)
                .is_some_and(|it| !it.is_namespaced)
        };
        if !has_files && kinds.iter().all(is_cluster_scoped) {
            live.namespace = None;
        }
    }
    let (mut found, mut failure) = (Vec::new(), None);
    for (group, kind) in &kinds {
        found.extend(inventory.of_kind(group, kind, |error| failure = Some(error)));
    }
    // The cluster behind some files is searched in their namespace, or in all.
    let listed_in = inventory
        .live
        .as_ref()
        .filter(|_| !has_files)
        .and_then(|live| live.namespace.as_ref());
    let namespace = args.namespace.as_ref().or(listed_in);
    found.retain(|object| {
        object.name == *name
            && (object.namespace.is_empty() || namespace.is_none_or(|it| *it == object.namespace))
    });
    match (&found[..], failure) {
        ([object], _) => Ok(Subject {
            place: inventory.place(object),
            object: object.clone(),
        }),
        ([], Some(failure)) => Err(failure),
        ([], None) => {
            let within = namespace
                .map(|name| format!(" of the namespace {name}"))
                .unwrap_or_default();
            bail!("{word}/{name}{within} {}", inventory.absence())
        }
        (several, _) => {
            let titles = Vec::from_iter(
                several
                    .iter()
                    .take(MAX_NAMED)
                    .map(|object| format!("{} in {}", Title(object), object.api_version)),
            );
            bail!(
                "{word}/{name} could be {}; say which with -n, or write KIND.GROUP/NAME",
                titles.join(" or ")
            )
        }
    }
}

/// Group and kind. `word` is a kind, a plural or a short name, and may go on with `.group`.
fn kinds_called(
    word: &str,
    inventory: &Inventory,
    settings: &Settings,
) -> BTreeSet<(String, String)> {
    let (word, group) = word
        .split_once('.')
        .map_or((word, None), |(word, group)| (word, Some(group)));
    let known = unstable::known_kinds(settings);
    let is_called = |kind: &ApiKind| {
        let served = inventory
            .live
            .as_ref()
            .and_then(|live| live.api.find(&kind.group, &kind.kind));
        let of_cluster = served
            .into_iter()
            .flat_map(|served| &served.short_names)
            .map(String::as_str);
        let described = known
            .iter()
            .filter(|it| it.kind == kind.kind && it.group == kind.group);
        let mut names = described
            .flat_map(|it| it.other_names.iter().copied())
            .chain(of_cluster)
            .chain([&*kind.kind, &*kind.plural]);
        names.any(|name| name.eq_ignore_ascii_case(word))
            && group.is_none_or(|group| is_group(group, kind))
    };
    // Metrics serve a `pods` of their own.
    let is_writable = |kind: &ApiKind| {
        let served = inventory
            .live
            .as_ref()
            .and_then(|live| live.api.find(&kind.group, &kind.kind));
        served.is_none_or(|served| served.is_patchable)
    };
    let kinds = inventory
        .kinds()
        .into_iter()
        .filter(|kind| is_called(kind) && is_writable(kind));
    kinds.map(|kind| (kind.group, kind.kind)).collect()
}

/// With or without a version before it.
fn is_group(text: &str, kind: &ApiKind) -> bool {
    let (version, group) = text.split_once('.').unwrap_or((text, ""));
    text == kind.group
        || (group == kind.group && kind.versions.iter().any(|known| known == version))
}
