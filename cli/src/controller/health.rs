//! `--listen`: `/healthz`, `/readyz` and `/metrics`.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use axum::Router;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;
use tokio::net::TcpListener;
use tokio::sync::watch;

use crate::args::Address;
use crate::sync::metrics::Metrics;

const BEAT: Duration = Duration::from_secs(1);
/// A loop that has stood still for this long is stuck.
const STUCK: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub struct Health {
    last_beat: watch::Sender<Instant>,
    is_ready: watch::Sender<bool>,
}

impl Default for Health {
    fn default() -> Self {
        Self {
            last_beat: watch::Sender::new(Instant::now()),
            is_ready: watch::Sender::new(false),
        }
    }
}

impl Health {
    pub async fn serve(&self, address: &Address, metrics: &Metrics) -> Result<()> {
        let listener = TcpListener::bind(&address.0[..])
            .await
            .context("cannot use the address of --listen")?;
        let (alive, ready, metrics) = (self.clone(), self.clone(), metrics.clone());
        let routes = Router::new()
            .route(
                "/healthz",
                get(async move || verdict(alive.last_beat.borrow().elapsed() < STUCK, "stuck\n")),
            )
            .route(
                "/readyz",
                get(async move || verdict(*ready.is_ready.borrow(), "cannot read the policy\n")),
            )
            .route(
                "/metrics",
                get(async move || {
                    let text = metrics
                        .text()
                        .map_err(|_| StatusCode::INTERNAL_SERVER_ERROR);
                    ([(CONTENT_TYPE, prometheus::TEXT_FORMAT)], text)
                }),
            );
        tokio::spawn(axum::serve(listener, routes).into_future());
        Ok(())
    }

    /// A replica that waits for the Lease or for its policy is ready, or no rollout would finish.
    pub fn set_ready(&self, is_ready: bool) {
        self.is_ready.send_replace(is_ready);
    }

    /// The beat shares the thread of `work`, so it stops when that does.
    pub async fn beat_during<T>(&self, work: impl Future<Output = T>) -> T {
        let (mut work, mut beats) = (std::pin::pin!(work), tokio::time::interval(BEAT));
        loop {
            tokio::select! {
                result = &mut work => return result,
                _ = beats.tick() => self.last_beat.send_replace(Instant::now()),
            };
        }
    }
}

fn verdict(is_well: bool, complaint: &'static str) -> (StatusCode, &'static str) {
    if is_well {
        (StatusCode::OK, "ok\n")
    } else {
        (StatusCode::SERVICE_UNAVAILABLE, complaint)
    }
}
