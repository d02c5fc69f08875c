//! `manifest`: what to deploy for some settings.

mod kinds;
mod rbac;
mod webhook;

use std::io::Write;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::args::{ManifestArgs, ManifestOutput};
use crate::policy::Policy;
use crate::scope::KUBEWARDEN_NAMESPACE;

pub fn run(args: &ManifestArgs) -> Result<()> {
    let policy = Policy::read(&args.common.settings)?;
    let given_name = policy.resource.as_ref().and_then(|resource| resource["metadata"]["name"].as_str());
    let name = args.name.as_deref().or(given_name).unwrap_or("label-consistency").to_owned();
    let module = || {
        args.module
            .as_deref()
            .or(policy.spec("module").and_then(Value::as_str))
            .context("give --module, the URL that the PolicyServer loads the policy from")
    };
    let account = |default: &str| args.service_account.clone().unwrap_or((KUBEWARDEN_NAMESPACE.into(), default.into()));
    let documents = match args.output {
        ManifestOutput::Policy => {
            let (module, access) = (module()?, kinds::access(args, &policy)?);
            let given = args.service_account.clone().or(policy.account.clone());
            // RBAC comes first, because a list that is denied hangs the PolicyServer.
            let mut documents = rbac::for_policy(&name, &given.unwrap_or_else(|| account("policy-server")), &access);
            documents.push(webhook::cluster_admission_policy(args, &name, module, &policy, &access)?);
            documents
        }
        ManifestOutput::PoliciesYml => {
            vec![json!({&name: webhook::policies_yml_entry(args, module()?, &policy, &kinds::access(args, &policy)?)})]
        }
        ManifestOutput::SyncRbac => {
            let (name, policy) = (format!("{name}-sync"), policy.labels_only()?);
            rbac::for_sync(&name, &account(&name), &policy, &kinds::access(args, &policy)?)
        }
    };
    let options = || serde_saphyr::ser_options! { prefer_block_scalars: false, compact_list_indent: true };
    let texts = documents.iter().map(|document| serde_saphyr::to_string_with_options(document, options()));
    Ok(std::io::stdout().write_all(texts.collect::<Result<Vec<_>, _>>()?.join("---\n").as_bytes())?)
}
