//! Each real operator, alone and beside the real policy-server and `sync --watch`.
//! `make test-operators` runs these.

mod harmless;
mod labels;
mod twins;

use std::path::PathBuf;
use std::process::Command;

use label_consistency_e2e::trial::{Journal, Plan, Variant};
use label_consistency_e2e::{built, cli, process, project};

/// A run beside the policy, and the run alone.
struct Comparison<'a> {
    plan: &'a Plan,
    variant: Variant,
    with_us: &'a Journal,
    alone: &'a Journal,
}

fn try_operator(operator: &str) {
    let plan = Plan::of(operator);
    for program in [plan.command[0].as_str(), "policy-server"] {
        assert!(
            process::is_on_path(program),
            "this test needs `{program}` on PATH"
        );
    }
    let [alone, readme, fallback] = std::thread::scope(|scope| {
        let runs = ["alone", "readme", "fallback"]
            .map(|variant| scope.spawn(move || trial(operator, variant)));
        runs.map(|run| run.join().expect("the trial runs to its end"))
    });
    println!("{operator}, alone: {}", harmless::figures(&alone));
    let mut problems = Vec::new();
    for (variant, with_us) in [(Variant::Readme, &readme), (Variant::Fallback, &fallback)] {
        println!("{operator}, {variant:?}: {}", harmless::figures(with_us));
        let comparison = Comparison {
            plan: &plan,
            variant,
            with_us,
            alone: &alone,
        };
        let checks = [labels::problems, harmless::problems, twins::problems];
        problems.extend(
            checks
                .iter()
                .flat_map(|check| check(&comparison))
                .map(|problem| format!("{variant:?}: {problem}")),
        );
    }
    assert!(
        problems.is_empty(),
        "{} problems:\n{}",
        problems.len(),
        problems.join("\n")
    );
}

/// `TRIAL_CLI` and `TRIAL_MODULE` put another release on trial. The journal stays in `target/tmp`.
fn trial(operator: &str, variant: &str) -> Journal {
    let path =
        |variable, default: PathBuf| std::env::var_os(variable).map_or(default, PathBuf::from);
    let mut command = Command::new(project("scripts/isolated"));
    command.args([env!("CARGO_BIN_EXE_trial"), operator, variant]);
    command
        .arg("--cli")
        .arg(path("TRIAL_CLI", cli().get_program().into()));
    command
        .arg("--module")
        .arg(path("TRIAL_MODULE", built("annotated-policy.wasm")));
    let journal = process::run(&mut command).ok();
    std::fs::write(
        format!("{}/{operator}.{variant}.json", env!("CARGO_TARGET_TMPDIR")),
        &journal,
    )
    .unwrap();
    serde_json::from_str(&journal).unwrap()
}

macro_rules! operators {
    ($($test:ident: $profile:literal,)*) => {$(
        #[test]
        #[ignore = "needs the operator and policy-server: make test-operators"]
        fn $test() {
            try_operator($profile);
        }
    )*};
}

operators! {
    argo_rollouts: "argo-rollouts",
    cert_manager: "cert-manager",
    cloudnative_pg: "cloudnative-pg",
    cloudwatch_agent: "cloudwatch-agent",
    grove: "grove",
    keda: "keda",
    opentelemetry: "opentelemetry",
    percona_xtradb: "percona-xtradb",
    prometheus_operator: "prometheus-operator",
    tortoise: "tortoise",
}
