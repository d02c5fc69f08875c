//! `make bench-kyverno`: the same job, done by this policy and by Kyverno on one API server.
//! `docs/performance.md` has the method.

mod pods;
mod rivals;

use std::time::Duration;

use label_consistency_e2e::control_plane::ControlPlane;
use label_consistency_e2e::policy_server::agent;
use label_consistency_e2e::project;
use pods::Namespace;

const PODS: usize = 1000;

fn main() {
    let plane = ControlPlane::without_controllers();
    let namespaces =
        ["with-nothing", rivals::OURS, rivals::THEIRS].map(|name| Namespace::create(&plane, name));
    let ours = rivals::start_ours(&plane);
    let mut kyverno = rivals::start_kyverno(&plane);
    let file = |name: &str| {
        std::fs::read_to_string(project(&format!("e2e-tests/kyverno/{name}.yaml"))).expect("a file")
    };
    println!(
        "| Webhook | Median | p99 | Added to the median | Added to p99 | {PODS} Pods at once | Other API requests \
         meanwhile | Memory | Lines of configuration |\n|---|{}",
        "--:|".repeat(8)
    );
    for form in ["MutatingPolicy", "ClusterPolicy"] {
        let configuration = [file("caches"), file(form)].join("---\n");
        let is_labelling = || namespaces[2].create_pod(&agent(), 0).is_labelled;
        // Kyverno checks its own policies, and refuses them until it is up.
        kyverno.wait_until("Kyverno labels Pods", || {
            plane
                .kubectl
                .feed(&["apply", "-f", "-"], &configuration)
                .code
                == 0
                && is_labelling()
        });

        let latencies = take_turns(&namespaces);
        let rows = [
            ("None".to_owned(), None, String::new()),
            (
                "label-consistency".to_owned(),
                Some(ours.process.id()),
                format!(
                    "{}, or {} as printed",
                    lines(rivals::SETTINGS),
                    lines(&rivals::our_manifest())
                ),
            ),
            (
                format!("Kyverno {form}"),
                Some(kyverno.id()),
                lines(&configuration).to_string(),
            ),
        ];
        for ((name, process, lines), (namespace, times)) in
            rows.into_iter().zip(namespaces.iter().zip(&latencies))
        {
            let before = other_requests(&plane);
            let (time, labelled) = namespace.create_at_once(PODS);
            assert_eq!(labelled, if process.is_some() { PODS } else { 0 }, "{name}");
            let [median, p99] = [50, 99].map(|percent| milliseconds(times, percent));
            println!(
                "| {name} | {median:.1} ms | {p99:.1} ms | {:.1} ms | {:.1} ms | {:.1} s | {} | {} | {lines} |",
                median - milliseconds(&latencies[0], 50),
                p99 - milliseconds(&latencies[0], 99),
                time.as_secs_f64(),
                other_requests(&plane) - before,
                process.map(resident_memory).unwrap_or_default(),
            );
        }
        plane.kubectl.feed(&["delete", "-f", "-"], &file(form)).ok();
        kyverno.wait_until("Kyverno has let go of the policy", || !is_labelling());
    }
}

/// Sorted, for each namespace. The order is shuffled, so that drift in the machine falls on all alike.
fn take_turns(namespaces: &[Namespace; 3]) -> [Vec<Duration>; 3] {
    let (agent, mut rng) = (agent(), fastrand::Rng::with_seed(0));
    let mut times = [const { Vec::new() }; 3];
    let mut order = [0, 1, 2];
    for pod in 0..PODS {
        rng.shuffle(&mut order);
        for index in order {
            let created = namespaces[index].create_pod(&agent, pod);
            assert_eq!(created.is_labelled, index > 0);
            times[index].push(created.time);
        }
    }
    times.iter_mut().for_each(|times| times.sort());
    times
}

fn milliseconds(sorted: &[Duration], percent: usize) -> f64 {
    sorted[(sorted.len() - 1) * percent / 100].as_secs_f64() * 1000.0
}

/// All that the API server has answered, but for Pods.
fn other_requests(plane: &ControlPlane) -> u64 {
    let metrics = plane.kubectl.run(&["get", "--raw=/metrics"]).ok();
    let totals = metrics
        .lines()
        .filter(|line| line.starts_with("apiserver_request_total{"));
    let others = totals.filter(|line| !line.contains(r#"resource="pods""#));
    others
        .map(|line| {
            line.rsplit(' ')
                .next()
                .and_then(|count| count.parse::<u64>().ok())
                .expect("a count")
        })
        .sum()
}

fn resident_memory(process: u32) -> String {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).expect("Linux");
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:"))
        .expect("a running process");
    let kibibytes: u64 = line
        .trim_end_matches("kB")
        .trim()
        .parse()
        .expect("a number");
    format!("{} MiB", kibibytes / 1024)
}

/// Without comments and separators.
fn lines(yaml: &str) -> usize {
    yaml.lines()
        .filter(|line| !line.starts_with('#') && *line != "---")
        .count()
}
