//! While the API server is down, work waits. That is said once, and not for every object.

use std::pin::Pin;
use std::time::Duration;

use anyhow::anyhow;
use tokio::time::{sleep, timeout};

use crate::live::api::Api;
use crate::terminal;

const PROBE_INTERVAL: Duration = Duration::from_secs(1);
/// How long a run without `--watch` waits.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Outage {
    waits_for_ever: bool,
    is_on: bool,
    /// Kept between polls, so that a busy loop does not start it anew.
    waiting: Option<Pin<Box<dyn Future<Output = bool>>>>,
}

impl Outage {
    pub fn new(waits_for_ever: bool) -> Self {
        Self {
            waits_for_ever,
            is_on: false,
            waiting: None,
        }
    }

    pub fn is_on(&self) -> bool {
        self.is_on
    }

    pub fn begin(&mut self, cause: &anyhow::Error) {
        if !std::mem::replace(&mut self.is_on, true) {
            terminal::warning(format_args!(
                "cannot reach the API server, and will keep trying: {}",
                cause.root_cause()
            ));
        }
    }

    /// `false` if it has lasted too long.
    pub async fn end(&mut self, api: &Api) -> bool {
        let patience = if self.waits_for_ever {
            Duration::MAX
        } else {
            PATIENCE
        };
        let wait = || -> Pin<Box<dyn Future<Output = bool>>> {
            let back = until_back(api.clone());
            Box::pin(async move { timeout(patience, back).await.is_ok() })
        };
        let is_back = self.waiting.get_or_insert_with(wait).await;
        self.waiting = None;
        self.is_on = !is_back;
        if is_back {
            terminal::note("the API server is back");
        } else {
            terminal::error(&anyhow!(
                "gave up on the API server after {} seconds",
                PATIENCE.as_secs()
            ));
        }
        is_back
    }
}

async fn until_back(api: Api) {
    loop {
        sleep(PROBE_INTERVAL).await;
        if api.is_up().await {
            return;
        }
    }
}
