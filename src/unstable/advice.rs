//! What is valid in some settings, and probably not meant.

use crate::kubernetes::{kinds, syntax};
use crate::settings::action::{Action, OnConflict};
use crate::settings::kind_name::KindName;
use crate::settings::rule::Rule;
use crate::settings::{Settings, field};
use crate::text::Quoted;

/// More edits than these make another word.
const MAX_TYPOS: usize = 2;

pub fn advice(settings: &Settings) -> Vec<String> {
    let mut advice = Vec::new();
    for rule in &settings.rules {
        let mut say =
            |place: &str, text: String| advice.push(format!("rules[{}]{place} {text}", rule.index));
        let mut earlier = settings
            .rules
            .iter()
            .take_while(|earlier| earlier.index < rule.index);
        if let Some(key) = earlier.find_map(|earlier| overwritten_by_fallback(earlier, rule)) {
            say(
                "",
                format!(
                    "falls back to the Namespace for {}, and so overwrites a workload's own value, and its \
                 Pods' with it; add `onConflict: keep` to that rule",
                    Quoted(key)
                ),
            );
        }
        for name in &rule.to {
            let doubt = misnamed(settings, name).or_else(|| excluded(settings, name));
            doubt.into_iter().for_each(|text| say(".to:", text));
        }
        for name in &rule.from {
            let doubt = misnamed(settings, name).or_else(|| never_a_parent(name));
            doubt.into_iter().for_each(|text| say(".from:", text));
        }
        for key in &rule.labels.literals {
            if rule.exclude.matches(key) || settings.exclude.matches(key) {
                say(
                    ".labels:",
                    format!("{} is excluded too, so it is never copied", Quoted(key)),
                );
            }
        }
    }
    for spelling in &settings.spellings {
        let key = Quoted(&spelling.key);
        if !super::keys::is_ruled(settings, &spelling.key) {
            advice.push(format!("no rule names {key}, so its entry in `keys` does nothing; add it to a rule's `labels`"));
        }
        for (other, _) in spelling
            .rename
            .iter()
            .filter(|(other, _)| !syntax::is_value(other))
        {
            advice.push(format!(
                "`rename` of {key} never applies to {}, since only a valid label value is read",
                Quoted(other)
            ));
        }
    }
    advice
}

/// A known kind in another group, or a near miss of one.
fn misnamed(settings: &Settings, name: &KindName) -> Option<String> {
    let custom = settings
        .all_profiles()
        .flat_map(|profile| &profile.kinds)
        .chain(&settings.owner_kinds);
    let built_in = kinds::BUILT_IN.iter().map(|known| known.group_kind);
    let known = Vec::from_iter(built_in.chain(custom.map(|known| known.group_kind())));
    if known.iter().any(|kind| name.matches(*kind)) {
        return None;
    }
    let (typos, nearest) =
        field::nearest(&name.kind, &Vec::from_iter(known.iter().map(|it| it.kind)))?;
    let written = name.to_string();
    if typos > 0 {
        let is_near = typos <= MAX_TYPOS && typos * 4 <= nearest.len();
        return is_near.then(|| {
            format!(
                "{} is no known kind; did you mean `{nearest}`?",
                Quoted(&written)
            )
        });
    }
    // Many projects have a `Service` or a `Cluster` of their own, but none in one of these groups.
    let right = known.iter().find(|kind| kind.kind == nearest)?.group;
    let group = name.group.as_deref()?;
    let is_mistaken = known.iter().any(|kind| kind.group == group)
        || !group.contains('.')
        || group.starts_with(&format!("{right}."));
    is_mistaken.then(|| {
        format!(
            "{} matches nothing, since that kind is in another group; write `{nearest}`",
            Quoted(&written)
        )
    })
}

fn excluded(settings: &Settings, name: &KindName) -> Option<String> {
    let kind = kinds::BUILT_IN
        .iter()
        .map(|known| known.group_kind)
        .find(|kind| name.matches(*kind))?;
    settings.excludes(kind).then(|| {
        format!(
            "`{}` is in `excludeKinds`, so it is never labelled",
            kind.kind
        )
    })
}

fn never_a_parent(name: &KindName) -> Option<String> {
    name.matches(kinds::NODE)
        .then(|| "a Node is no parent, so nothing is ever copied from one".into())
}

/// A key that `fallback` would overwrite on the very objects that `earlier` copies it from.
fn overwritten_by_fallback<'a>(earlier: &'a Rule, fallback: &'a Rule) -> Option<&'a str> {
    let overwrites =
        fallback.action == Action::Mutate && fallback.on_conflict == OnConflict::Overwrite;
    if !overwrites || !fallback.reads_namespace() || !earlier.reads_ancestors() {
        return None;
    }
    let mut keys = fallback.labels.texts().chain(earlier.labels.texts());
    keys.find(|key| earlier.labels.matches(key) && fallback.labels.matches(key))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_can_do_nothing_is_named() {
        for (rest, expected) in [
            (
                r#""to":["Deploymnet"]}]"#,
                "rules[0].to: `Deploymnet` is no known kind; did you mean `Deployment`?",
            ),
            (
                r#""to":["HorizontalPodAutoscaler.autoscaling.k8s.io"]}]"#,
                "rules[0].to: `HorizontalPodAutoscaler.autoscaling.k8s.io` matches nothing, since that kind is in \
                 another group; write `HorizontalPodAutoscaler`",
            ),
            (
                r#""from":["Node"]}]"#,
                "rules[0].from: a Node is no parent, so nothing is ever copied from one",
            ),
            (
                r#""exclude":["t*"]}]"#,
                "rules[0].labels: `team` is excluded too, so it is never copied",
            ),
            (
                r#""to":["Secret"]}],"excludeKinds":["Secret"]"#,
                "rules[0].to: `Secret` is in `excludeKinds`, so it is never labelled",
            ),
            (
                r#""to":["Pod"]}],"keys":{"taem":{}}"#,
                "no rule names `taem`, so its entry in `keys` does nothing; add it to a rule's `labels`",
            ),
            (
                r#""to":["Service.serving.knative.dev","Widget","Pool","Rollout"]}]"#,
                "",
            ),
        ] {
            let settings =
                Settings::from_json(&format!(r#"{{"rules":[{{"labels":["team"],{rest}}}"#))
                    .unwrap();
            assert_eq!(advice(&settings).join("\n"), expected);
        }
    }
}
