//! `--leader-elect`: only the holder of a Lease works.
//!
//! Two that overlap for a moment do no harm, since each patch names the version that it changes.

use std::time::Duration;

use anyhow::Result;
use kube::Client;
use kube_lease_manager::{LeaseManager, LeaseManagerBuilder, LeaseManagerError};
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use crate::args::SyncArgs;
use crate::live::{connection, watching};
use crate::policy::{CONTROLLER_SUFFIX, DEFAULT_NAME};
use crate::terminal;

const LEASE_SECONDS: u64 = 15;
/// It is renewed with this much left.
const GRACE_SECONDS: u64 = 10;
/// Shorter than that, so that a leader that is cut off stops before another starts.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(4);

pub struct Leadership {
    pub is_leader: watch::Receiver<bool>,
    resigning: CancellationToken,
    campaign: Option<JoinHandle<()>>,
}

struct Candidate {
    client: Client,
    lease: String,
    identity: String,
    is_leader: watch::Sender<bool>,
}

impl Leadership {
    /// Without `--leader-elect`, it leads from the start.
    pub async fn seek(args: &SyncArgs, policy_name: Option<&str>) -> Result<Self> {
        let (sender, is_leader) = watch::channel(!args.leader_elect);
        let resigning = CancellationToken::new();
        if !args.leader_elect {
            return Ok(Self {
                is_leader,
                resigning,
                campaign: None,
            });
        }
        let mut config = connection::config(&args.connection).await?;
        config.connect_timeout = Some(REQUEST_TIMEOUT);
        config.read_timeout = Some(REQUEST_TIMEOUT);
        config.default_retry = false;
        let host = std::env::var("HOSTNAME").unwrap_or_else(|_| "sync".into());
        let candidate = Candidate {
            client: Client::try_from(config)?,
            lease: [policy_name.unwrap_or(DEFAULT_NAME), CONTROLLER_SUFFIX].concat(),
            identity: format!("{host}_{:08x}", fastrand::u32(..)),
            is_leader: sender,
        };
        let campaign = Some(tokio::spawn(candidate.campaign(resigning.clone())));
        Ok(Self {
            is_leader,
            resigning,
            campaign,
        })
    }

    pub async fn resign(self) {
        self.resigning.cancel();
        if let Some(campaign) = self.campaign {
            // The Lease runs out by itself otherwise.
            let _ = campaign.await;
        }
    }
}

impl Candidate {
    async fn campaign(self, resigning: CancellationToken) {
        let (mut backoff, mut last_said, mut manager) = (watching::backoff(), String::new(), None);
        let attempts = async {
            loop {
                // The crate's own loop would go on claiming to lead while it cannot renew.
                let Err(error) = self.take_part(&mut manager).await;
                self.announce(false);
                let cause = anyhow::Error::from(error).root_cause().to_string();
                if std::mem::replace(&mut last_said, cause.clone()) != cause {
                    terminal::warning(format_args!(
                        "cannot use the Lease {}, and will keep trying: {cause}",
                        self.lease
                    ));
                }
                watching::pause(&mut backoff).await;
            }
        };
        resigning.run_until_cancelled(attempts).await;
        if let Some(manager) = manager.filter(|_| *self.is_leader.borrow()) {
            let _runs_out_otherwise = manager.release().await;
        }
    }

    async fn take_part(
        &self,
        slot: &mut Option<LeaseManager>,
    ) -> Result<std::convert::Infallible, LeaseManagerError> {
        let manager = LeaseManagerBuilder::new(self.client.clone(), &self.lease)
            .with_namespace(self.client.default_namespace())
            .with_identity(&self.identity)
            .with_duration(LEASE_SECONDS)
            .with_grace(GRACE_SECONDS);
        let manager = slot.insert(manager.build().await?);
        loop {
            self.announce(manager.changed().await?);
        }
    }

    fn announce(&self, leads: bool) {
        if self
            .is_leader
            .send_if_modified(|last| std::mem::replace(last, leads) != leads)
        {
            let verb = if leads {
                "holding"
            } else {
                "no longer holding"
            };
            terminal::note(format_args!("{verb} the Lease {}", self.lease));
        }
    }
}
