//! `sync`: brings existing objects in line.

mod queue;
mod syncer;
mod watch;
mod writer;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Result, ensure};
use syncer::Syncer;

use crate::args::SyncArgs;
use crate::live::api::Api;
use crate::live::cache::Live;
use crate::policy::Policy;
use crate::scope::Scope;
use crate::terminal;

/// How long a request in flight may take once a signal has come.
const GRACE: Duration = Duration::from_secs(5);

pub fn run(args: &SyncArgs) -> Result<bool> {
    let policy = Policy::read(&args.common.settings)?.for_sync()?;
    ensure!(
        !policy.has_match_conditions(),
        "`matchConditions` cannot be evaluated here, so sync would write objects that the webhook leaves alone; give it a copy of the policy that uses selectors"
    );
    let scope = Scope::new(&policy, &args.filter)?;
    let live = Live::new(Api::connect(&args.common)?, &args.filter);
    let stopped = stop_on_signal(&live, args.watch)?;
    let scope = scope.in_cluster(&live);
    if scope.reads_namespaces() {
        live.require_namespaces()?;
    }
    let mut syncer = Syncer::new(args, &policy.settings, &scope, &live);
    syncer.load();
    if args.watch {
        watch::run(&mut syncer, &stopped)?;
    } else {
        let progress = terminal::progress("syncing", syncer.queue.len());
        while !stopped.load(Ordering::Relaxed) && syncer.step(&progress)? {
            progress.inc(1);
            progress.set_length(progress.position() + syncer.queue.len() as u64);
        }
    }
    let is_done = args.watch || syncer.queue.len() == 0;
    Ok(syncer.summarize(is_done)? || args.watch)
}

/// The object in hand is finished first, so that no field manager entry is left behind.
fn stop_on_signal(live: &Live, is_expected: bool) -> Result<Arc<AtomicBool>> {
    let stopped = Arc::new(AtomicBool::new(false));
    let _context = live.api.runtime.enter();
    let (signal, flag) = (signal()?, stopped.clone());
    tokio::spawn(async move {
        signal.await;
        flag.store(true, Ordering::Relaxed);
        tokio::time::sleep(GRACE).await;
        std::process::exit(i32::from(!is_expected));
    });
    Ok(stopped)
}

#[cfg(unix)]
fn signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (
        signal(SignalKind::interrupt())?,
        signal(SignalKind::terminate())?,
    );
    Ok(async move {
        tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} }
    })
}

#[cfg(windows)]
fn signal() -> Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
