//! The ServiceAccounts to grant: as given, as the cluster has them, or as assumed, with a warning.

use anyhow::{Context, Result};

use super::request::Request;
use super::webhook::Role;
use crate::live::cache::Live;
use crate::live::kubewarden;
use crate::namespaces::KUBEWARDEN_NAMESPACE;
use crate::policy::{AUDIT_SUFFIX, Account, CHECKS_SUFFIX};
use crate::terminal;

pub struct Accounts<'a> {
    request: &'a Request<'a>,
    /// Of the last PolicyServer that was asked about.
    namespace: Option<String>,
    has_warned: bool,
}

impl<'a> Accounts<'a> {
    pub fn new(request: &'a Request<'a>) -> Self {
        Self {
            request,
            namespace: None,
            has_warned: false,
        }
    }

    pub fn of_policy_server(&mut self, role: Role, server: &str) -> Result<Account> {
        let Request { args, policy, .. } = self.request;
        let mut flag = args.service_account.clone();
        let mut in_file = policy.account("");
        if role == Role::Checks {
            in_file = policy.account(CHECKS_SUFFIX).or(in_file);
            // The flag names the first server's account, and the cluster knows the second's.
            flag = flag.filter(|_| args.checks_policy_server.is_none() || self.live().is_none());
        }
        let account = match (flag, self.live()) {
            (Some(account), _) => account,
            (None, Some(live)) => {
                let found = live.wait(kubewarden::accounts(&live.api, server))
                    .context("cannot tell whom to grant; create the PolicyServer first, or give --service-account")?;
                (found.namespace, found.policy_server)
            }
            (None, None) => {
                in_file.unwrap_or_else(|| self.assume("the PolicyServer runs as", "policy-server"))
            }
        };
        self.namespace = Some(account.0.clone());
        Ok(account)
    }

    /// The chart's default name, in the PolicyServer's namespace, unless the cluster or the file has another.
    pub fn of_audit_scanner(&mut self, server: &str) -> Result<Account> {
        let found = self
            .live()
            .and_then(|live| live.wait(kubewarden::accounts(&live.api, server)).ok());
        if let Some(account) = found.and_then(|found| Some((found.namespace, found.audit_scanner?)))
        {
            return Ok(account);
        }
        let in_file = self.request.policy.account(AUDIT_SUFFIX);
        if self.namespace.is_none() && in_file.is_none() {
            self.of_policy_server(Role::Labels, server)?;
        }
        let in_file = in_file
            .filter(|(namespace, _)| self.namespace.as_ref().is_none_or(|own| own == namespace));
        Ok(in_file.unwrap_or_else(|| {
            (
                self.namespace.clone().unwrap_or_default(),
                "audit-scanner".into(),
            )
        }))
    }

    /// Kubewarden's, which no policy acts on.
    pub fn namespace(&mut self, server: &str) -> Result<String> {
        Ok(self.of_policy_server(Role::Labels, server)?.0)
    }

    /// Beside Kubewarden, whose namespace no policy acts on.
    pub fn of_sync(&mut self, name: &str) -> Account {
        let found = || {
            let live = self.live()?;
            live.wait(kubewarden::namespaces(&live.api))
                .ok()
                .filter(|all| all.len() == 1)?
                .pop_first()
        };
        let in_file = || {
            self.request
                .policy
                .account("")
                .map(|(namespace, _)| namespace)
        };
        let beside_kubewarden = || Some((found().or_else(in_file)?, name.to_owned()));
        let known = self
            .request
            .args
            .service_account
            .clone()
            .or_else(beside_kubewarden);
        known.unwrap_or_else(|| self.assume("sync runs as", name))
    }

    /// The cluster, if Kubewarden is installed in it.
    fn live(&self) -> Option<&'a Live> {
        self.request
            .live
            .filter(|live| kubewarden::is_installed(&live.api))
    }

    fn assume(&mut self, what: &str, name: &str) -> Account {
        if !std::mem::replace(&mut self.has_warned, true) {
            let fix = if self.request.args.cluster {
                "the cluster has no Kubewarden"
            } else {
                "add --cluster to look"
            };
            terminal::warning(format_args!(
                "assuming that {what} {KUBEWARDEN_NAMESPACE}:{name} ({fix}); --service-account names another account"
            ));
        }
        (KUBEWARDEN_NAMESPACE.into(), name.into())
    }
}
