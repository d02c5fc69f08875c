//! What `sync --watch` costs, on a control plane with no controllers: `make bench-sync`.

mod cluster;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use cluster::Cluster;
use label_consistency_e2e::process::{Process, eventually};
use label_consistency_e2e::rest::CONNECTIONS;

const PODS: usize = 2000;
const ROUNDS: usize = 3;
const UNBOUND: &str = "--qps=100000";
/// Each has a Deployment, a ReplicaSet and eight Pods. A variable of this name overrides it.
const APPS: usize = 5000;

fn main() {
    let cli: PathBuf = std::env::args_os()
        .nth(1)
        .expect("the CLI to measure")
        .into();
    relabelling(&cli);
    memory(&cli);
}

fn relabelling(cli: &Path) {
    let cluster = Cluster::start(cli);
    let (big, small) = (
        cluster.create_app("busy", "big", PODS),
        cluster.create_app("quiet", "small", 1),
    );
    let (mut ours, mut bare, mut requests) = (Vec::new(), Vec::new(), Vec::new());
    for round in 0..ROUNDS {
        let sync = cluster.start_at_rest(&[UNBOUND]);
        let before = cluster.requests();
        ours.push(time(|| {
            let earlier = updates(&sync, "busy/");
            cluster
                .rest
                .label(&big.deployment, "team", Some(&format!("ours-{round}")));
            wait_until(|| updates(&sync, "busy/") > earlier + PODS);
        }));
        requests.push(cluster.requests() - before);
        drop(sync);
        bare.push(time(|| {
            cluster.send_only_patches(&big, &format!("bare-{round}"))
        }));
    }
    let (ours, bare) = (median(ours), median(bare));
    println!(
        "Relabelling an owner of {PODS} Pods: {ours:.2?}, against {bare:.2?} for only the patches on {CONNECTIONS} connections: {:.2} times",
        ours.div_duration_f64(bare)
    );
    println!(
        "API requests for each changed object: {:.3}",
        median(requests) as f64 / (PODS + 1) as f64
    );

    drop(cluster.start_at_rest(&[UNBOUND]));
    let sync = cluster.start_at_rest(&[]);
    cluster.rest.label(&big.deployment, "team", Some("slowly"));
    wait_until(|| updates(&sync, "Pod busy/") > 0);
    let elsewhere = (1..=10).map(|round| {
        time(|| {
            cluster
                .rest
                .label(&small.deployment, "team", Some(&format!("team-{round}")));
            wait_until(|| updates(&sync, "Pod quiet/") == round);
        })
    });
    let slowest = elsewhere.max().unwrap_or_default();
    assert!(
        updates(&sync, "Pod busy/") < PODS,
        "the busy namespace was done too soon"
    );
    println!(
        "A relabel in another namespace meanwhile, at the default --qps: at most {slowest:.2?} in 10"
    );
}

fn memory(cli: &Path) {
    let cluster = Cluster::start(cli);
    let apps = std::env::var("APPS").map_or(APPS, |apps| apps.parse().expect("a number"));
    cluster.create_apps(apps, 8);
    let start = Instant::now();
    let sync = cluster.start_at_rest(&[UNBOUND]);
    let status = std::fs::read_to_string(format!("/proc/{}/status", sync.id())).expect("Linux");
    let mebibytes = |field: &str| {
        let line = status
            .lines()
            .find_map(|line| line.strip_prefix(field))
            .expect("a field");
        line.trim()
            .trim_end_matches(" kB")
            .parse::<u64>()
            .expect("a number")
            / 1024
    };
    println!(
        "Memory with {} objects, after a backfill of {} in {:.0?}: {} MiB, and {} MiB at most",
        apps * 10,
        updates(&sync, ""),
        start.elapsed(),
        mebibytes("VmRSS:"),
        mebibytes("VmHWM:")
    );
    let before = cluster.requests();
    std::thread::sleep(Duration::from_secs(60));
    println!(
        "Requests in a minute at rest, besides watches: {}",
        cluster.requests() - before
    );
}

fn updates(sync: &Process, of: &str) -> usize {
    sync.log()
        .lines()
        .filter(|line| line.contains(of) && line.contains(" updated: "))
        .count()
}

/// More often than `eventually` asks, since this is timed.
fn wait_until(holds: impl Fn() -> bool) {
    eventually("sync has caught up", || {
        (0..500).any(|_| {
            std::thread::sleep(Duration::from_millis(20));
            holds()
        })
    });
}

fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn median<T: Ord>(mut values: Vec<T>) -> T {
    values.sort();
    values.swap_remove(values.len() / 2)
}
