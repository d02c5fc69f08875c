//! Two builds of the policy give the same answers. Set `SEEDS` to try more scenarios than the default.

use std::collections::BTreeMap;

use label_consistency_e2e::module::{Module, POLICY};
use label_consistency_e2e::native;
use label_consistency_e2e::outcome::Outcome;
use serde_json::{Value, json};

use crate::wide_scenario::WideScenario;

/// `answers` gives the two that have to be equal.
fn compare(answers: impl Fn(&WideScenario) -> [Value; 2]) {
    let seeds = std::env::var("SEEDS").map_or(2000, |seeds| seeds.parse().expect("a number"));
    let mut seen: BTreeMap<&str, u64> = BTreeMap::new();
    for seed in 0..seeds {
        let scenario = WideScenario::new(seed);
        let [expected, actual] = answers(&scenario);
        let WideScenario {
            settings,
            request,
            cluster,
        } = &scenario;
        assert_eq!(
            actual, expected,
            "seed {seed}\nsettings: {settings}\nrequest: {request}\ncluster: {cluster:?}"
        );
        let text = actual.to_string();
        for sign in [
            "get fresh",
            "[lookup-failed]",
            "[owner-missing]",
            "[pinned-label]",
            "(profile ",
            "[selector-",
        ] {
            *seen.entry(sign).or_default() += u64::from(text.contains(sign));
        }
    }
    println!("{seeds} scenarios, with {seen:?}");
    assert!(
        seen.values().all(|count| *count > seeds / 200),
        "some are too rare: {seen:?}"
    );
}

#[test]
fn the_module_and_the_native_build_agree() {
    compare(
        |WideScenario {
             settings,
             request,
             cluster,
         }| {
            let reply = POLICY.validate(request, settings, cluster).unwrap();
            let lookups = Vec::from_iter(
                reply
                    .exchanges
                    .iter()
                    .map(|exchange| exchange.lookup.to_string()),
            );
            let of_module = (Outcome::of_module(request, &reply.text).unwrap(), lookups);
            [
                json!(of_module),
                json!(native::validate(request, settings, cluster).unwrap()),
            ]
        },
    );
}

#[test]
#[ignore = "needs another build of the module: make compare OTHER=file"]
fn the_module_and_another_agree() {
    let other = Module::load(
        std::env::var("OTHER_MODULE")
            .expect("OTHER_MODULE")
            .as_ref(),
    )
    .unwrap();
    compare(
        |WideScenario {
             settings,
             request,
             cluster,
         }| {
            [&other, &POLICY].map(|module| {
                let mut reply = module.validate(request, settings, cluster).unwrap();
                reply
                    .exchanges
                    .iter_mut()
                    .for_each(|exchange| exchange.lookup.field_masks.sort());
                let lookups = reply
                    .exchanges
                    .iter()
                    .map(|it| json!([it.lookup.to_string(), it.lookup]));
                json!([reply.text, Value::from_iter(lookups)])
            })
        },
    );
}
