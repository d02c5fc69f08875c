//! Every child has its owner's labels, and the profile keeps its promises.

use std::collections::BTreeSet;

use label_consistency_e2e::trial::{
    KEYS, SITES, Site, Step, Variant, namespace_labels, owner_labels, twin_name,
};
use serde_json::{Value, json};

use crate::Comparison;

pub fn problems(comparison: &Comparison) -> Vec<String> {
    let Comparison {
        plan,
        with_us,
        variant,
        ..
    } = *comparison;
    let mut problems = Vec::new();
    let owners: Vec<String> = plan
        .owners
        .iter()
        .map(|owner| twin_name(plan, owner))
        .collect();
    for (&step, phase) in with_us.phases.range(Step::Install..) {
        for object in &phase.objects {
            let site = *SITES
                .iter()
                .find(|site| object["metadata"]["namespace"] == site.namespace)
                .unwrap();
            let name = twin_name(plan, object);
            if step == Step::Uninstall
                && !(object["kind"] == "Service" && plan.labelled_by_both.contains(&name))
                && object["metadata"]["annotations"]
                    .to_string()
                    .contains("\"label-consistency/")
            {
                problems.push(format!(
                    "Uninstall: {}/{name} still has a record",
                    site.namespace
                ));
            }
            if owners.contains(&name) || plan.bystanders.iter().any(|start| name.starts_with(start))
            {
                continue;
            }
            for key in KEYS {
                let (value, allowed) = (
                    &object["metadata"]["labels"][key],
                    allowed(comparison, step, site, object, key),
                );
                if !allowed.contains(value) {
                    problems.push(format!(
                        "{step:?}: {}/{name} has {key}={value}, not {}",
                        site.namespace,
                        json!(allowed)
                    ));
                }
            }
        }
    }
    if variant == Variant::Readme {
        problems.extend(broken_promises(comparison));
    }
    problems.extend(complaints_of_check(comparison));
    problems
}

/// The values that a child's label may have at the end of a step. `null` is none.
fn allowed(
    comparison: &Comparison,
    step: Step,
    site: Site,
    child: &Value,
    key: &str,
) -> Vec<Value> {
    let Comparison {
        plan,
        variant,
        alone,
        ..
    } = *comparison;
    let name = twin_name(plan, child);
    let is_twin = |twin: &&Value| {
        twin["metadata"]["namespace"] == site.namespace && twin_name(plan, twin) == name
    };
    let twin = alone.phases[&step].objects.iter().find(is_twin);
    let from_operator = twin
        .map(|twin| twin["metadata"]["labels"][key].clone())
        .unwrap_or_default();
    let from_people = |step| match (site.has_labelled_owners, variant) {
        (true, _) => owner_labels(step)[key].clone(),
        (false, Variant::Fallback) => namespace_labels(step)[key].clone(),
        (false, _) => Value::Null,
    };
    // An old revision keeps what its own pod template declares.
    let is_pinned = child["kind"] == "ReplicaSet"
        && !child["spec"]["template"]["metadata"]["labels"][key].is_null();
    let is_dropped = from_people(step).is_null();

    if plan.left_alone.contains(&name) || plan.out_of_scope.contains(&name) || is_pinned {
        vec![from_operator]
    } else if step < Step::Uninstall && !is_dropped {
        vec![from_people(step)]
    } else if step == Step::DropKey
        && site.has_labelled_owners
        && plan.below_stale_copies.contains(&name)
    {
        vec![from_people(Step::RelabelOwners)]
    } else if variant == Variant::Readme || plan.labelled_by_both.contains(&name) {
        // Untracked labels stay, unless the operator strips them.
        vec![
            Value::Null,
            from_operator,
            from_people(step),
            from_people(Step::RelabelOwners),
        ]
    } else if from_operator.is_null() {
        vec![Value::Null]
    } else if step == Step::Uninstall && !is_dropped && from_operator != from_people(step) {
        // We overwrote the operator's stale copy, and what was overwritten is not restored.
        vec![Value::Null, from_people(step)]
    } else {
        // The operator's own copy is not ours to remove. It may have refreshed that copy, though.
        vec![from_operator, from_people(step)]
    }
}

fn broken_promises(&Comparison { plan, with_us, .. }: &Comparison) -> Vec<String> {
    let mut problems = Vec::new();
    for namespace in SITES
        .iter()
        .filter(|site| site.has_labelled_owners)
        .map(|site| site.namespace)
    {
        let objects = with_us.phases[&Step::Rest].objects.iter();
        let here = objects.filter(|object| object["metadata"]["namespace"] == namespace);
        for (name, promised) in &plan.promises {
            let Some(object) = here.clone().find(|object| twin_name(plan, object) == *name) else {
                problems.push(format!("{namespace}/{name} was never made"));
                continue;
            };
            for (key, value) in promised {
                let expected = json!(
                    value
                        .as_ref()
                        .map(|value| value.replace("{namespace}", namespace))
                );
                let actual = &object["metadata"]["labels"][key];
                if *actual != expected {
                    problems.push(format!(
                        "{namespace}/{name} has {key}={actual}, not {expected}"
                    ));
                }
            }
        }
    }
    problems
}

/// On the operator's own objects, `check` has no finding, and names what it leaves alone.
fn complaints_of_check(&Comparison { plan, with_us, .. }: &Comparison) -> Vec<String> {
    let list = |field: &str| with_us.check[field].as_array().cloned().unwrap_or_default();
    let entries = list("objects");
    let findings = entries
        .iter()
        .flat_map(|entry| entry["findings"].as_array().unwrap());
    let mut problems: Vec<String> = findings
        .map(|finding| format!("check: {finding}"))
        .collect();

    let name = |entry: &Value| {
        format!(
            "{}/{}",
            entry["kind"].as_str().unwrap(),
            entry["name"].as_str().unwrap()
        )
    };
    let named: BTreeSet<String> = list("leftAlone").iter().map(name).collect();
    let expected = BTreeSet::from_iter(plan.left_alone.iter().cloned());
    if named != expected {
        problems.push(format!(
            "check says that it leaves alone {named:?}, not {expected:?}"
        ));
    }
    problems
}
