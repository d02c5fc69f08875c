//! Every case, on the module, the library and the CLI.

use std::cell::Cell;

use label_consistency_e2e::case::{Case, check_all, same};
use label_consistency_e2e::module::POLICY;
use label_consistency_e2e::objects::read;
use label_consistency_e2e::outcome::Outcome;
use label_consistency_e2e::{cli, process};
use serde_json::{Value, json};

#[test]
fn the_module_gives_the_expected_outcome_with_the_expected_lookups() {
    check_all(|case| {
        same(
            "settings problems",
            &POLICY.validate_settings(&case.settings)?,
            &None,
        )?;
        let request = case.admission_request();
        let reply = POLICY.validate(&request, &case.settings, &case.fake_cluster())?;
        same(
            "outcome",
            &Outcome::of_module(&request, &reply.text)?,
            &case.expect,
        )?;
        same(
            "lookups",
            &reply
                .exchanges
                .iter()
                .map(|exchange| exchange.lookup.to_string())
                .collect(),
            &case.lookups,
        )
    });
}

#[test]
fn a_second_pass_changes_nothing() {
    check_all(|case| {
        let mut request = case.admission_request();
        request["object"] = case.expect.patched(&case.object);
        let again = Outcome::of_module(
            &request,
            &POLICY
                .validate(&request, &case.settings, &case.fake_cluster())?
                .text,
        )?;
        same(
            "second pass",
            &(&again.patch, &again.rejection),
            &(&Vec::new(), &case.expect.rejection),
        )
    });
}

#[test]
fn a_built_in_profile_does_the_same_when_written_inline() {
    check_all(|case| {
        let (mut settings, request) = (case.settings.clone(), case.admission_request());
        for operator in settings
            .get_mut("operators")
            .and_then(Value::as_array_mut)
            .into_iter()
            .flatten()
        {
            if let Some(name) = operator.as_str() {
                *operator = read(&format!("operators/{name}.yaml")).remove(0);
            }
        }
        same(
            "outcome",
            &Outcome::of_module(
                &request,
                &POLICY
                    .validate(&request, &settings, &case.fake_cluster())?
                    .text,
            )?,
            &case.expect,
        )
    });
}

/// Subresources and deletions never get as far as `decide`. `tests/cases.rs` runs those natively.
#[test]
fn the_library_agrees() {
    let compared = Cell::new(0);
    check_all(|case| {
        if !case.request.is_empty() {
            return Ok(());
        }
        compared.set(compared.get() + 1);
        let outcome = Outcome::of_library(
            &case.admission_request(),
            &case.settings,
            &*case.fake_cluster(),
        )?;
        same("outcome", &outcome, &case.expect)
    });
    assert!(
        compared.get() > 200,
        "only {} cases were run",
        compared.get()
    );
}

/// Files cannot hold a fault, a stale cache, an audit or an update that changes something.
#[test]
fn the_cli_agrees_wherever_files_can_state_the_case() {
    let stated = Cell::new(0);
    check_all(|case| {
        let is_plain = case.faults.is_empty()
            && case.cached.is_empty()
            && !case.audit
            && case.request.is_empty();
        if !is_plain
            || case
                .old_object
                .as_ref()
                .is_some_and(|old| *old != case.object)
        {
            return Ok(());
        }
        stated.set(stated.get() + 1);
        let (findings, changed) = check_files(case)?;
        let rejections = case
            .expect
            .rejection
            .iter()
            .map(|rejection| rejection.message.clone());
        same(
            "findings",
            &findings,
            &case
                .expect
                .warnings
                .iter()
                .cloned()
                .chain(rejections)
                .collect(),
        )?;
        // `check` also shows what a rejected object would have got.
        if case.expect.rejection.is_some() {
            return Ok(());
        }
        same("object", &changed, &case.expect.patched(&case.object))
    });
    assert!(stated.get() > 100, "only {} cases were run", stated.get());
}

/// What `check` says about the case's object, and the object with its changes.
fn check_files(case: &Case) -> anyhow::Result<(Vec<String>, Value)> {
    let mut object = case.object.clone();
    if case.old_object.is_some() {
        object["metadata"]["uid"] = "stored".into();
    }
    // Only the object is in scope, or its owners would be shown with their own changes.
    object["metadata"]["labels"]["under.test/only"] = "".into();
    // A label that its template lacks would be the Job's own, and so change the outcome.
    if object["kind"] == "Job" {
        object["spec"]["template"]["metadata"]["labels"]["under.test/only"] = "".into();
    }
    let mut settings = case.settings.clone();
    settings["exclude"] = settings["exclude"]
        .as_array()
        .into_iter()
        .flatten()
        .cloned()
        .chain(["under.test/only".into()])
        .collect();
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, settings.to_string())?;
    let input =
        json!({"kind": "List", "items": case.cluster.iter().chain([&object]).collect::<Vec<_>>()});
    let output = process::run_with_input(
        cli()
            .args(["check", "-ojson", "-lunder.test/only", "-", "-s"])
            .arg(file.path()),
        input.to_string(),
    );
    let entry = serde_json::from_str::<Value>(&output.stdout)?["objects"][0].clone();

    let said = |rejects: bool| -> Vec<String> {
        let findings = entry["findings"]
            .as_array()
            .into_iter()
            .flatten()
            .filter(|finding| finding["rejects"] == rejects);
        findings
            .map(|finding| {
                format!(
                    "[{}] {}",
                    finding["code"].as_str().unwrap_or_default(),
                    as_at_admission(finding["message"].as_str().unwrap_or_default())
                )
            })
            .collect()
    };
    let mut changed = case.object.clone();
    let template = if changed["kind"] == "CronJob" {
        "spec/jobTemplate/spec/template"
    } else {
        "spec/template"
    };
    for (field, path) in [
        ("labels", "metadata/labels".into()),
        ("annotations", "metadata/annotations".into()),
        ("podTemplate", format!("{template}/metadata/labels")),
    ] {
        if entry["changes"][field]
            .as_object()
            .is_some_and(|edits| !edits.is_empty())
        {
            json_patch::merge(
                path.split('/')
                    .fold(&mut changed, |value, name| &mut value[name]),
                &entry["changes"][field],
            );
        }
    }
    changed["metadata"]
        .as_object_mut()
        .expect("a map")
        .retain(|_, value| *value != json!({}));
    Ok((
        said(false)
            .into_iter()
            .chain(Some(said(true).join(". ")).filter(|message| !message.is_empty()))
            .collect(),
        changed,
    ))
}

/// A preview must not claim that something has happened, or that what it was not shown does not exist.
fn as_at_admission(message: &str) -> String {
    message
        .replace("would be overwritten", "was overwritten")
        .replace("which was not found", "which does not exist")
        .replace(
            "was not found with that uid, so its labels are unknown",
            "is gone or has another uid, so its labels are unknown; correct or remove the ownerReference",
        )
}
