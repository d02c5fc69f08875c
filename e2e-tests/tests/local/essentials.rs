//! `sync` keeps only a part of each object, and decides as it would on the whole.

use label_consistency::{Object, Operation, Settings, decide, unstable, untrack};
use label_consistency_e2e::case::Case;
use label_consistency_e2e::fake_cluster::FakeCluster;
use serde_json::Value;

use crate::wide_scenario::WideScenario;

#[test]
fn the_essentials_give_the_same_decision() {
    let of_cases = Case::all().into_iter().map(|case| {
        let cluster = case.fake_cluster();
        (case.name, case.settings, case.object, cluster)
    });
    let seeds = std::env::var("SEEDS").map_or(2000, |seeds| seeds.parse().expect("a number"));
    let of_seeds = (0..seeds).map(|seed| {
        let mut scenario = WideScenario::new(seed);
        let object = scenario.request["object"].take();
        (
            format!("seed {seed}"),
            scenario.settings,
            object,
            scenario.cluster,
        )
    });
    let (mut changed, mut bytes) = (0, [0, 0]);
    for (name, mut written, object, whole) in of_cases.chain(of_seeds) {
        // `sync` runs no checks.
        written.as_object_mut().unwrap().remove("autoscalerChecks");
        let Ok(settings) = Settings::from_json(&written.to_string()) else {
            continue;
        };
        let trim = |object: &Value| trim(&settings, object);
        let trimmed = FakeCluster {
            objects: whole.objects.iter().map(trim).collect(),
            cached: whole.cached.iter().map(trim).collect(),
            ..(*whole).clone()
        };
        let expected = verdict(&settings, &object, &whole);
        assert_eq!(
            verdict(&settings, &trim(&object), &trimmed),
            expected,
            "{name}\n{written}\n{object}"
        );
        changed += usize::from(expected.contains(": Some("));
        bytes[0] += object.to_string().len();
        bytes[1] += trim(&object).to_string().len();
    }
    assert!(
        changed > 300 && bytes[1] < bytes[0],
        "{changed} changed, {bytes:?} bytes"
    );
}

/// What the API server is asked for, and what is then kept of it.
fn trim(settings: &Settings, object: &Value) -> Value {
    let text = |field: &str| object[field].as_str().unwrap_or_default();
    let group = text("apiVersion")
        .split_once('/')
        .map_or("", |(group, _)| group);
    let mut sent = object.clone();
    if let Some(fields) = sent.as_object_mut()
        && unstable::essentials_are_in_metadata(settings, group, text("kind"))
    {
        fields.retain(|field, _| ["apiVersion", "kind", "metadata"].contains(&field.as_str()));
    }
    match Object::from_json(&sent.to_string()) {
        Ok(parsed) => serde_json::from_str(&unstable::essentials(settings, &parsed, &[])).unwrap(),
        Err(_) => sent,
    }
}

fn verdict(settings: &Settings, object: &Value, cluster: &FakeCluster) -> String {
    let json = object.to_string();
    let Ok(object) = Object::from_json(&json).map(unstable::into_subject) else {
        return String::new();
    };
    let decision = decide(settings, &object, Operation::Update(&object), cluster);
    let removals = [
        untrack(settings, &object, cluster),
        unstable::prune(settings, &object, cluster),
    ];
    format!(
        "{:?}",
        (
            decision.changes,
            decision.findings,
            decision.labels,
            removals
        )
    )
}
