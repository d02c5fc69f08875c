//! Stopping on SIGINT and SIGTERM.

use std::time::Duration;

use anyhow::Result;
use tokio_util::sync::CancellationToken;

/// How long the writes that have begun may take once a signal has come.
const GRACE: Duration = Duration::from_secs(5);

/// Cancelled by a signal. After the grace period, the process ends with `exit_code`.
pub fn stop_token(exit_code: i32) -> Result<CancellationToken> {
    let (signal, stop) = (signal()?, CancellationToken::new());
    let token = stop.clone();
    tokio::spawn(async move {
        signal.await;
        stop.cancel();
        tokio::time::sleep(GRACE).await;
        std::process::exit(exit_code);
    });
    Ok(token)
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
