//! `--qps`: patches take turns, first come first served.

use std::num::NonZeroU32;
use std::time::Duration;

use tokio::sync::Mutex;
use tokio::time::{Instant, sleep_until};

/// Timers fire up to this late. Without making up for that, a high rate would never be reached.
const TIMER_SLACK: Duration = Duration::from_millis(2);

pub struct Pace {
    interval: Duration,
    next: Mutex<Instant>,
}

/// Two patches in a row. The second must not queue behind other objects' first.
pub struct Turn {
    second_at: Instant,
}

impl Pace {
    pub fn new(qps: NonZeroU32) -> Self {
        Self {
            interval: Duration::from_secs(1) / qps.get(),
            next: Mutex::new(Instant::now()),
        }
    }

    pub async fn turn(&self) -> Turn {
        let mut next = self.next.lock().await;
        wait_until(*next).await;
        let first_at = (*next).max(Instant::now() - TIMER_SLACK);
        *next = first_at + 2 * self.interval;
        Turn {
            second_at: first_at + self.interval,
        }
    }
}

impl Turn {
    pub async fn second(&self) {
        wait_until(self.second_at).await;
    }
}

async fn wait_until(time: Instant) {
    if time > Instant::now() {
        sleep_until(time).await;
    }
}
