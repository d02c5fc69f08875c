//! `manifest`: what to deploy for some settings.

mod accounts;
mod controller;
mod granted;
mod kinds;
mod rbac;
mod request;
mod webhook;

use std::io::Write;

use accounts::Accounts;
use anyhow::{Context, Result, ensure};
use kinds::Kinds;
use request::Request;
use serde_json::{Value, json};
use webhook::Role;

use crate::args::{Filter, ManifestArgs, ManifestOutput};
use crate::live::cache::Live;
use crate::live::kubewarden;
use crate::policy::{Account, CHECKS_SUFFIX, CONTROLLER_SUFFIX, DEFAULT_NAME, Policy};
use crate::terminal;

pub fn run(args: &ManifestArgs) -> Result<()> {
    ensure!(
        args.controller_image.is_none() || args.output == ManifestOutput::Policy,
        "--controller-image needs `-o policy`, since the controller follows a ClusterAdmissionPolicy"
    );
    let policy = Policy::read(&args.common.settings)?;
    let everywhere = Filter {
        all_namespaces: true,
        ..Filter::default()
    };
    let live = if args.cluster {
        Some(Live::connect(&args.common.connection, &everywhere)?)
    } else {
        None
    };
    let name = args
        .name
        .as_deref()
        .or(policy.name())
        .unwrap_or(DEFAULT_NAME);
    let request = Request {
        args,
        policy: &policy,
        name,
        live: live.as_ref(),
    };
    let documents = match args.output {
        ManifestOutput::Policy => request.policies_with_rbac()?,
        ManifestOutput::PoliciesYml => request.policies_yml()?,
        ManifestOutput::SyncRbac => request.sync_rbac()?,
    };
    let options =
        || serde_saphyr::ser_options! { prefer_block_scalars: false, compact_list_indent: true };
    let texts = documents
        .iter()
        .map(|document| serde_saphyr::to_string_with_options(document, options()));
    Ok(std::io::stdout().write_all(
        texts
            .collect::<Result<Vec<_>, _>>()?
            .join("---\n")
            .as_bytes(),
    )?)
}

impl Request<'_> {
    fn policies_with_rbac(&self) -> Result<Vec<Value>> {
        let (module, kinds) = (self.module()?, Kinds::find(self, self.policy)?);
        let mut accounts = Accounts::new(self);
        let (mut documents, mut policies) = (Vec::new(), Vec::new());
        for (role, policy) in self
            .split(&kinds)
            .iter()
            .map(|(role, policy)| (*role, policy.as_ref()))
        {
            let policy = policy.unwrap_or(self.policy);
            let name = if role == Role::Checks {
                [self.name, CHECKS_SUFFIX].concat()
            } else {
                self.name.into()
            };
            let access = kinds.access(&policy.settings);
            let Some(resource) =
                webhook::cluster_admission_policy(self, role, &name, module, policy, &access)?
            else {
                continue;
            };
            let server = resource["spec"]["policyServer"]
                .as_str()
                .unwrap_or_default();
            // Each has its own role, so that a policy that is left behind keeps the right to list.
            documents.extend(rbac::for_policy(&name, &access, || {
                accounts.of_policy_server(role, server)
            })?);
            policies.push(resource);
        }
        let server = policies
            .last()
            .and_then(|policy| policy["spec"]["policyServer"].as_str())
            .unwrap_or_default();
        let access = kinds.access(&self.policy.settings);
        documents.extend(rbac::for_audit(self.name, &access, || {
            accounts.of_audit_scanner(server)
        })?);
        self.warn_of_validating_webhook();
        let mut controller = Vec::new();
        if let Some((image, labels_policy)) =
            self.args.controller_image.as_ref().zip(policies.last())
        {
            let account = (
                accounts.namespace(server)?,
                [self.name, CONTROLLER_SUFFIX].concat(),
            );
            controller = self.controller(&account, image, labels_policy, &kinds)?;
        }
        // RBAC comes first, because a list that is denied hangs the PolicyServer.
        documents.append(&mut policies);
        if !controller.is_empty() {
            documents.append(&mut controller);
            controller::put_in_waves(&mut documents);
        }
        Ok(documents)
    }

    fn controller(
        &self,
        account: &Account,
        image: &str,
        resource: &Value,
        kinds: &Kinds,
    ) -> Result<Vec<Value>> {
        let name = &account.1;
        ensure!(
            name.len() <= controller::MAX_NAME_LENGTH
                && name.starts_with(char::is_alphabetic)
                && !name.contains('.'),
            "{name} is no name for the controller's Service; give a --name that starts with a letter, has no dot and is shorter"
        );
        let policy = Policy::deployed(resource.clone())?.for_sync()?;
        if policy.has_match_conditions() {
            terminal::warning(
                "the controller cannot evaluate `matchConditions`, so it will write nothing",
            );
        }
        let access = kinds.access(&policy.settings);
        let mut documents = rbac::for_controller(account, self.name, &policy, &access);
        documents.extend(controller::workload(account, image, self.name));
        Ok(documents)
    }

    /// A list can hang in the host, which must not cost an object its labels. So the checks get a
    /// policy of their own where there are labels to look after. `None` stands for the whole.
    fn split(&self, kinds: &Kinds) -> Vec<(Role, Option<Policy>)> {
        match (self.policy.checks_only(), self.policy.labels_only()) {
            (Some(checks), Some(labels)) if !kinds.access(&labels.settings).reviewed.is_empty() => {
                vec![(Role::Checks, Some(checks)), (Role::Labels, Some(labels))]
            }
            _ => vec![(Role::Labels, None)],
        }
    }

    /// Kubewarden only ever deletes the webhook configuration of a policy's present type.
    fn warn_of_validating_webhook(&self) {
        let deployed = self.live.and_then(|live| {
            live.wait(kubewarden::policy(&live.api, self.name))
                .ok()
                .flatten()
        });
        let mutating = deployed
            .as_ref()
            .map(|policy| &policy["spec"]["mutating"])
            .or(self.policy.spec("mutating"));
        if mutating.is_some_and(|mutating| *mutating == false) {
            terminal::warning(format_args!(
                "the policy had `mutating: false`, and Kubewarden will leave that webhook behind; once this is \
                 active, run `kubectl delete validatingwebhookconfiguration clusterwide-{}`",
                self.name
            ));
        }
    }

    fn policies_yml(&self) -> Result<Vec<Value>> {
        let (module, access) = (
            self.module()?,
            Kinds::find(self, self.policy)?.access(&self.policy.settings),
        );
        Ok(vec![
            json!({self.name: webhook::policies_yml_entry(self.args, module, self.policy, &access)}),
        ])
    }

    fn sync_rbac(&self) -> Result<Vec<Value>> {
        let (name, policy) = (format!("{}-sync", self.name), self.policy.for_sync()?);
        let access = Kinds::find(self, &policy)?.access(&policy.settings);
        Ok(rbac::for_sync(
            &name,
            &Accounts::new(self).of_sync(&name),
            &policy,
            &access,
        ))
    }

    fn module(&self) -> Result<&str> {
        let given = self.policy.spec("module").and_then(Value::as_str);
        self.args
            .module
            .as_deref()
            .or(given)
            .context("give --module, the URL that the PolicyServer loads the policy from")
    }
}
