//! Every lookup of every case in turn fails, or returns garbage or a stale object.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use label_consistency_e2e::case::{Case, check_all};
use label_consistency_e2e::fake_cluster::{Exchange, FakeCluster, Fault};
use label_consistency_e2e::module::POLICY;
use label_consistency_e2e::outcome::Outcome;
use serde_json::{Value, json};

#[test]
fn no_fault_causes_a_trap_a_lost_label_or_a_rejection_that_was_not_asked_for() {
    check_all(|case| {
        let exchanges = POLICY
            .validate(
                &case.admission_request(),
                &case.settings,
                &case.fake_cluster(),
            )?
            .exchanges;
        for (index, exchange) in exchanges.iter().enumerate() {
            for fault in faults(exchange) {
                check(case, index, &fault)
                    .with_context(|| format!("when `{}` meets {fault:?}", exchange.lookup))?;
            }
        }
        Ok(())
    });
}

fn faults(exchange: &Exchange) -> Vec<Fault> {
    let name = json!(exchange.lookup.name);
    let garbage = [
        "",
        "\u{0}{",
        "null",
        "{}",
        "[1]",
        r#"{"items":[7]}"#,
        r#"{"metadata":{"name":"someone-else"}}"#,
    ]
    .map(str::to_owned);
    let mut replies = [
        &garbage[..],
        &[
            format!(r#"{{"metadata":{{"name":{name},"labels":7}}}}"#),
            "[".repeat(100_000),
        ],
    ]
    .concat();
    // Only the cache can be stale.
    if let (Some(false), Ok(reply)) = (exchange.lookup.disable_cache, &exchange.reply) {
        let mut stale: Value = serde_json::from_str(reply).expect("JSON");
        stale["metadata"]["labels"]
            .as_object_mut()
            .into_iter()
            .flatten()
            .for_each(|(_, value)| *value = "stale".into());
        replies.push(stale.to_string());
        stale["metadata"]["labels"] = json!({});
        replies.push(stale.to_string());
    }
    replies
        .into_iter()
        .map(Fault::Reply)
        .chain([Fault::NotGranted, Fault::Forbidden, Fault::Unreachable])
        .collect()
}

fn check(case: &Case, index: usize, fault: &Fault) -> Result<()> {
    let cluster = FakeCluster {
        injected: Some((index, fault.clone())),
        ..(*case.fake_cluster()).clone()
    };
    let request = case.admission_request();
    let outcome = Outcome::of_module(
        &request,
        &POLICY
            .validate(&request, &case.settings, &Arc::new(cluster))?
            .text,
    )?;
    let may_reject = case.expect.rejection.is_some()
        || case.audit
        || case.settings["onLookupFailure"] == "reject";
    ensure!(
        may_reject || outcome.rejection.is_none(),
        "rejected: {outcome:?}"
    );

    // A label of the request may only become what it would have become without the fault.
    let (result, intended) = (
        outcome.patched(&case.object),
        case.expect.patched(&case.object),
    );
    for (key, value) in case.object["metadata"]["labels"]
        .as_object()
        .into_iter()
        .flatten()
    {
        let now = &result["metadata"]["labels"][key];
        ensure!(
            now == value || *now == intended["metadata"]["labels"][key],
            "`{key}` became {now}"
        );
    }
    Ok(())
}
