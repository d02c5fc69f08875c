//! The invariants, on the built module. Set `SEEDS` to try more scenarios than the default.

use std::collections::BTreeMap;

use label_consistency_e2e::fake_cluster::Fault;
use label_consistency_e2e::module::POLICY;
use label_consistency_e2e::objects::{object, owned};
use label_consistency_e2e::outcome::Outcome;
use serde_json::{Value, json};

use crate::opt_ins;
use crate::scenario::{KEYS, ROOT, Scenario};

const TEMPLATE: &str = "/spec/template";

/// `check` says whether the scenario put its property to the test. Some of them have to.
fn for_all(has_root: Option<bool>, check: impl Fn(&mut Scenario) -> Result<bool, String>) {
    let seeds = std::env::var("SEEDS").map_or(2000, |seeds| seeds.parse().expect("a number"));
    let mut tested = 0;
    for seed in 0..seeds {
        let mut scenario = Scenario::new(seed, has_root);
        if seed % 2 == 1 {
            opt_ins::add(seed, &mut scenario);
        }
        match check(&mut scenario) {
            Ok(is_tested) => tested += u64::from(is_tested),
            Err(problem) => {
                let Scenario {
                    settings,
                    cluster,
                    object,
                    old,
                } = scenario;
                panic!(
                    "seed {seed}: {problem}\nsettings: {settings}\nobject: {object}\nold: {}\ncluster: {}\nfaults: {:?}",
                    json!(old),
                    json!(cluster.objects),
                    cluster.faults
                );
            }
        }
    }
    assert!(
        tested > seeds / 100,
        "only {tested} of {seeds} scenarios were relevant"
    );
}

fn outcome(scenario: &Scenario, object: &Value) -> Outcome {
    let request = scenario.request(object);
    let reply = POLICY
        .validate(&request, &scenario.settings, &scenario.shared_cluster())
        .expect("no trap");
    let outcome = Outcome::of_module(&request, &reply.text).expect("a response");
    assert!(
        outcome
            .rejection
            .as_ref()
            .is_none_or(|rejection| rejection.code == 403
                || scenario.settings["onLookupFailure"] == "reject"),
        "{outcome:?}"
    );
    outcome
}

fn result(scenario: &Scenario) -> Value {
    outcome(scenario, &scenario.object).patched(&scenario.object)
}

fn label<'a>(object: &'a Value, key: &str) -> &'a Value {
    &object["metadata"]["labels"][key]
}

fn require(holds: bool, problem: impl FnOnce() -> String) -> Result<(), String> {
    holds.then_some(()).ok_or_else(problem)
}

#[test]
fn a_second_pass_changes_nothing() {
    for_all(None, |scenario| {
        let first = result(scenario);
        let again = outcome(scenario, &first);
        require(
            again.patch.is_empty() && (again.rejection.is_none() || first == scenario.object),
            || format!("{first} changes again: {again:?}"),
        )?;
        Ok(first != scenario.object)
    });
}

#[test]
fn writing_the_stored_result_again_is_no_write_loop() {
    for_all(None, |scenario| {
        let stored = result(scenario);
        if outcome(scenario, &scenario.object).rejection.is_some() {
            return Ok(false);
        }
        // A key that left the record may take one more write to follow a rule that it now meets.
        scenario.old = Some(stored.clone());
        let next = outcome(scenario, &stored).patched(&stored);
        scenario.old = Some(next.clone());
        let last = outcome(scenario, &next);
        require(last.patch.is_empty() && last.rejection.is_none(), || {
            format!("{next} does not come to rest: {last:?}")
        })?;
        Ok(stored != scenario.object)
    });
}

#[test]
fn a_client_that_keeps_sending_one_object_causes_no_write_loop() {
    for_all(None, |scenario| {
        let mut stored = Vec::new();
        for _ in 0..5 {
            let outcome = outcome(scenario, &scenario.object);
            if outcome.rejection.is_none() {
                scenario.old = Some(outcome.patched(&scenario.object));
            }
            stored.push(scenario.old.clone());
        }
        require(stored[3] == stored[4], || {
            format!(
                "it flips between {} and {}",
                json!(stored[3]),
                json!(stored[4])
            )
        })?;
        Ok(stored[4]
            .as_ref()
            .is_some_and(|last| *last != scenario.object))
    });
}

#[test]
fn only_labels_the_record_and_an_opted_in_template_change() {
    for_all(None, |scenario| {
        let opted_in = scenario
            .rules()
            .iter()
            .any(|rule| rule["podTemplate"] == true)
            && scenario.object["metadata"]["ownerReferences"].is_null();
        let [before, after] = [scenario.object.clone(), result(scenario)].map(|mut object| {
            if let Some(labels) = object
                .pointer_mut("/spec/template/metadata/labels")
                .filter(|_| opted_in)
            {
                labels.take();
            }
            let metadata = object["metadata"].as_object_mut().expect("a map");
            metadata.remove("labels");
            let note = metadata.remove("annotations").unwrap_or_default();
            let others: BTreeMap<_, _> = note
                .as_object()
                .into_iter()
                .flatten()
                .filter(|(key, _)| !key.starts_with("label-consistency/"))
                .collect();
            json!([object, others])
        });
        require(before == after, || format!("became {after}"))?;
        Ok(result(scenario) != scenario.object)
    });
}

#[test]
fn warn_and_reject_never_mutate() {
    for_all(None, |scenario| {
        scenario.settings["action"] = "warn".into();
        scenario
            .rules()
            .iter_mut()
            .filter(|rule| rule["action"] == "mutate")
            .for_each(|rule| rule["action"] = "reject".into());
        let outcome = outcome(scenario, &scenario.object);
        require(outcome.patch.is_empty(), || format!("{outcome:?}"))?;
        Ok(outcome != Outcome::default())
    });
}

#[test]
fn pinned_keys_never_move() {
    for_all(None, |scenario| {
        let (object, result) = (&scenario.object, result(scenario));
        let is_claim =
            object["kind"] == "PersistentVolumeClaim" && object["metadata"]["name"] == "data-web-0";
        let holder_kind = match object["kind"].as_str() {
            Some("Pod" | "ReplicaSet") => object["metadata"]["ownerReferences"][0]["kind"].as_str(),
            _ => is_claim.then_some("StatefulSet"),
        };
        let Some(kind) = holder_kind.filter(|kind| !scenario.cluster.faults.contains_key(*kind))
        else {
            return Ok(false);
        };
        let Some(holder) = scenario
            .cluster
            .objects
            .iter()
            .find(|holder| holder["kind"] == kind)
        else {
            return Ok(false);
        };
        let (selector, template) = (&holder["spec"]["selector"], &holder["spec"]["template"]);
        for key in KEYS {
            let is_pinned = !selector["matchLabels"][key].is_null()
                || selector["matchExpressions"][0]["key"] == key
                || (!is_claim && !label(template, key).is_null());
            require(
                !is_pinned || label(&result, key) == label(object, key),
                || format!("`{key}` moved in {result}"),
            )?;
        }
        Ok(result != *object)
    });
}

#[test]
fn nothing_is_overwritten_or_removed_on_an_uncertain_value() {
    for_all(Some(true), |scenario| {
        // The first rule's best source is unread, which leaves every value uncertain.
        scenario
            .cluster
            .faults
            .insert(ROOT.into(), Fault::Forbidden);
        scenario
            .rules()
            .insert(0, json!({"labels": KEYS, "track": true}));
        scenario.settings["operators"] = Value::Null;
        if scenario.object["kind"] == "ConfigMap" {
            return Ok(false);
        }
        let (object, result) = (&scenario.object, result(scenario));
        // An empty label can count as an absent one.
        let has_value = |key: &&str| {
            label(object, key)
                .as_str()
                .is_some_and(|value| !value.is_empty())
        };
        for key in KEYS.into_iter().filter(has_value) {
            require(label(&result, key) == label(object, key), || {
                format!("`{key}` changed in {result}")
            })?;
        }
        Ok(result != *object)
    });
}

#[test]
fn an_update_that_keeps_its_template_starts_no_rollout() {
    for_all(None, |scenario| {
        let Some(stored) = scenario
            .old
            .as_ref()
            .and_then(|old| old.pointer(TEMPLATE))
            .cloned()
        else {
            return Ok(false);
        };
        *scenario.object.pointer_mut(TEMPLATE).expect("a template") = stored.clone();
        let result = result(scenario);
        require(result.pointer(TEMPLATE) == Some(&stored), || {
            format!("became {result}")
        })?;
        Ok(result != scenario.object)
    });
}

#[test]
fn the_module_and_the_library_agree() {
    for_all(None, |scenario| {
        let module = outcome(scenario, &scenario.object);
        let library = Outcome::of_library(
            &scenario.request(&scenario.object),
            &scenario.settings,
            &scenario.cluster,
        )
        .expect("valid settings");
        require(module == library, || format!("{module:?}\n{library:?}"))?;
        Ok(module != Outcome::default())
    });
}

#[test]
fn no_write_of_a_pod_or_a_workload_lists_for_a_link() {
    for_all(None, |scenario| {
        scenario.settings["links"] = json!(["selector", "backend", "mount"]);
        scenario.settings["autoscalerChecks"] = Value::Null;
        let kinds = ["Pod", "ReplicaSet", "Deployment", "StatefulSet"];
        if !kinds.iter().any(|kind| scenario.object["kind"] == *kind) {
            return Ok(false);
        }
        let service = object(
            "Service",
            "shop",
            "owner",
            json!({}),
            json!({"selector": {"app": "web"}}),
        );
        scenario.object = owned(scenario.object.clone(), &service);
        scenario.cluster.objects.push(service);
        let request = scenario.request(&scenario.object);
        let reply = POLICY.validate(&request, &scenario.settings, &scenario.shared_cluster());
        let lookups = Vec::from_iter(
            reply
                .expect("no trap")
                .exchanges
                .iter()
                .map(|it| it.lookup.to_string()),
        );
        require(
            !lookups.iter().any(|lookup| lookup.starts_with("list")),
            || format!("{lookups:?}"),
        )?;
        Ok(lookups.contains(&"get Service owner".into()))
    });
}
