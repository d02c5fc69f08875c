//! What all watches share.

use std::time::Duration;

use backon::ExponentialBuilder;
use kube::runtime::utils::{Backoff, ResetTimerBackoff};
use kube::runtime::watcher::{self, ExponentialBackoff};

use super::api;

/// kube's default waits up to a minute, and children would trail their owner for that long.
pub fn backoff() -> impl Backoff {
    let delays = ExponentialBuilder::new()
        .with_min_delay(Duration::from_millis(500))
        .with_max_delay(Duration::from_secs(8))
        .with_jitter()
        .without_max_times();
    ResetTimerBackoff::new(ExponentialBackoff::from(delays), Duration::from_secs(60))
}

/// The same wait, for a loop that is no stream.
pub async fn pause(backoff: &mut impl Backoff) {
    tokio::time::sleep(backoff.next().unwrap_or_default()).await;
}

pub fn plain(error: watcher::Error) -> anyhow::Error {
    match error {
        watcher::Error::InitialListFailed(cause)
        | watcher::Error::WatchStartFailed(cause)
        | watcher::Error::WatchFailed(cause) => api::plain(cause),
        watcher::Error::WatchError(status) => api::plain(kube::Error::Api(status)),
        other @ watcher::Error::NoResourceVersion => other.into(),
    }
}
