//! `make bench`: what a request costs, beside its baselines. `docs/performance.md` has the method.

mod hosts;
mod workloads;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Parser;
use hosts::{Embedded, Host, Server};
use label_consistency_e2e::fake_cluster::FakeCluster;
use label_consistency_e2e::module::{POLICY, payload};
use label_consistency_e2e::process::is_on_path;
use label_consistency_run::Interpreter;
use workloads::{FLOOR, LOOKUP, PLAIN, Scenario};

const CONNECTIONS: usize = 16;

#[derive(Parser)]
struct Args {
    /// The folder with the baselines' modules
    baselines: PathBuf,
    /// Only the requests whose name starts with one of these texts, joined by `|`
    #[arg(default_value = "")]
    only: String,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let (objects, policies) = (workloads::cluster(), workloads::policies(&args.baselines));
    let cluster = Arc::new(FakeCluster::of(objects.clone()));
    let host: Box<dyn Host> = if is_on_path("policy-server") {
        println!("Host: the real policy-server, over HTTPS, with a real API server");
        Box::new(Server::start(&policies, &objects))
    } else {
        println!(
            "Host: embedded, because policy-server is not on PATH. Its floor is far lower, so these ratios are higher than a PolicyServer's"
        );
        Box::new(Embedded::load(&policies, &objects)?)
    };
    println!(
        "policy.wasm: {} KB\n",
        label_consistency_e2e::project("policy.wasm")
            .metadata()?
            .len()
            / 1000
    );
    println!(
        "| Request | Review | Floor | Bare lookup (× floor) | Least (× floor) | Plain SDK (× floor) \
         | This policy (× floor) | This policy | p99 | Guest fuel | Page faults over the floor | Memory |\n|---|{}",
        "--:|".repeat(11)
    );
    let interpreter = Interpreter::load(&label_consistency_e2e::built("policy.wasm"))?;
    let scenarios = workloads::scenarios();
    for scenario in scenarios.iter().filter(|scenario| {
        args.only
            .split('|')
            .any(|text| scenario.name.starts_with(text))
    }) {
        let mut names = vec![FLOOR, scenario.policy, LOOKUP];
        names.extend(scenario.least());
        names.extend(scenario.has_plain_baseline.then_some(PLAIN));
        let times = interleave(&*host, &names, scenario)?;
        let median = |index: usize| percentile(&times[index], 50);
        let ratio = |policy: Option<&str>| {
            let index = names.iter().position(|name| Some(*name) == policy);
            index.map_or(String::new(), |index| {
                format!("{:.2}", median(index) / median(0))
            })
        };
        let payload = payload(&scenario.request, &policies[scenario.policy].settings);
        println!(
            "| {} | {} KB | {:.2} ms | {} | {} | {} | {} | {:.2} ms | {:.2} ms | {:.2} M | {} | {:.1} MiB |",
            scenario.name,
            (scenario.request.to_string().len() + 500) / 1000,
            median(0),
            ratio(Some(LOOKUP)),
            ratio(scenario.least()),
            ratio(Some(PLAIN)),
            ratio(Some(scenario.policy)),
            median(1),
            percentile(&times[1], 99),
            interpreter.call("validate", &payload, &cluster)?.fuel as f64 / 1e6,
            extra_page_faults(&*host, scenario)
                .map_or(String::new(), |faults| format!("{faults:.0}")),
            POLICY.memory_needed(&payload, &cluster)? as f64 / f64::from(1 << 20),
        );
    }
    if args.only.is_empty() {
        println!(
            "\n| Requests a second, {CONNECTIONS} connections | Floor | Plain SDK | This policy |\n|---|--:|--:|--:|"
        );
        for scenario in &scenarios[..2] {
            let [floor, plain, own] = throughput(&*host, [FLOOR, PLAIN, scenario.policy], scenario);
            println!("| {} | {floor:.0} | {plain:.0} | {own:.0} |", scenario.name);
        }
    }
    Ok(())
}

/// Sorted times in milliseconds, for each policy. They take turns in a shuffled order, so that
/// drift in the machine falls on all alike.
fn interleave(host: &dyn Host, policies: &[&str], scenario: &Scenario) -> Result<Vec<Vec<f64>>> {
    let mut calls = Vec::new();
    for policy in policies {
        let outcome = host.outcome(policy, &scenario.request)?;
        let mutates = scenario.mutates && ![FLOOR, LOOKUP].contains(policy);
        ensure!(
            outcome.patch.is_empty() != mutates
                && outcome.warnings.is_empty()
                && outcome.rejection.is_none(),
            "{}: {policy} gave {outcome:?}",
            scenario.name
        );
        calls.push(host.prepare(policy, &scenario.request));
    }
    let (mut times, mut order, mut rng) = (
        vec![Vec::new(); calls.len()],
        Vec::from_iter(0..calls.len()),
        fastrand::Rng::with_seed(0),
    );
    let start = Instant::now();
    while times[0].len() < 100 || start.elapsed() < Duration::from_secs(8) {
        rng.shuffle(&mut order);
        for &index in &order {
            let sent = Instant::now();
            calls[index]()?;
            times[index].push(sent.elapsed().as_secs_f64() * 1000.0);
        }
    }
    times
        .iter_mut()
        .for_each(|times| times.sort_by(f64::total_cmp));
    Ok(times)
}

/// For one request, beyond the floor's.
fn extra_page_faults(host: &dyn Host, scenario: &Scenario) -> Option<f64> {
    const CALLS: u32 = 20;
    let of = |policy| {
        let (call, before) = (host.prepare(policy, &scenario.request), host.page_faults()?);
        (0..CALLS).try_for_each(|_| call()).ok()?;
        Some((host.page_faults()? - before) as f64 / f64::from(CALLS))
    };
    Some(of(scenario.policy)? - of(FLOOR)?)
}

fn throughput(host: &dyn Host, policies: [&str; 3], scenario: &Scenario) -> [f64; 3] {
    let (rounds, mut rates) = (4, [0.0; 3]);
    for _ in 0..rounds {
        for (policy, rate) in policies.iter().zip(&mut rates) {
            let start = Instant::now();
            let client = || {
                let call = host.prepare(policy, &scenario.request);
                std::iter::repeat_with(|| call().expect("an answer"))
                    .take_while(|()| start.elapsed() < Duration::from_secs(1))
                    .count()
            };
            let answered: usize = std::thread::scope(|scope| {
                [(); CONNECTIONS]
                    .map(|()| scope.spawn(client))
                    .map(|thread| thread.join().expect("no panic"))
                    .iter()
                    .sum()
            });
            *rate += answered as f64 / start.elapsed().as_secs_f64() / f64::from(rounds);
        }
    }
    rates
}

fn percentile(sorted: &[f64], percent: usize) -> f64 {
    sorted[(sorted.len() - 1) * percent / 100]
}
