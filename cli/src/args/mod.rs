//! The command line.

use std::net::{SocketAddr, ToSocketAddrs};
use std::num::NonZeroU32;
use std::path::PathBuf;

use clap::builder::NonEmptyStringValueParser;
use clap::{Args, Parser, Subcommand, ValueEnum};
use kube::core::{ApiResource, GroupVersionKind};
use label_consistency::{ApiKind, Selector};

/// Preview, deploy and backfill the label-consistency policy for Kubewarden.
#[derive(Parser)]
#[command(name = "label-consistency", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Show what the policy would do to manifests or to a cluster, and write nothing
    #[command(after_help = "Exit code: 0 consistent, 1 changes or findings, 2 error.")]
    Check(CheckArgs),
    /// Print the ClusterAdmissionPolicy and the least RBAC that the settings need
    Manifest(ManifestArgs),
    /// Bring existing objects in line, with patches to their metadata only
    #[command(
        after_help = "Exit code: 0 done, 1 some objects failed or the run was interrupted, 2 error."
    )]
    Sync(SyncArgs),
    /// Print a shell's completion script
    Completion { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Common {
    /// Bare settings or a ClusterAdmissionPolicy, in YAML or JSON
    #[arg(short, long, value_name = "FILE")]
    pub settings: PathBuf,
    #[command(flatten)]
    pub connection: Connection,
}

#[derive(Args)]
pub struct Connection {
    /// The kubeconfig file to use
    #[arg(long, value_name = "FILE", help_heading = "Connection")]
    pub kubeconfig: Option<PathBuf>,
    /// The kubeconfig context to use
    #[arg(long, value_name = "NAME", help_heading = "Connection")]
    pub context: Option<String>,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Objects")]
pub struct Filter {
    /// Only this namespace, which manifests without one are put in. In a cluster, the default is the context's
    #[arg(short, long, value_parser = dns_name)]
    pub namespace: Option<String>,
    /// Every namespace
    #[arg(short = 'A', long, conflicts_with = "namespace")]
    pub all_namespaces: bool,
    /// Only objects with these labels, such as `app=web`. Their owners need not match
    #[arg(short = 'l', long)]
    pub selector: Option<Selector>,
}

impl Filter {
    /// `None` for all.
    pub fn namespace_in(&self, cluster: &kube::Client) -> Option<String> {
        let named = self.namespace.as_deref();
        (!self.all_namespaces).then(|| named.unwrap_or(cluster.default_namespace()).to_owned())
    }
}

#[derive(Args)]
pub struct CheckArgs {
    /// YAML or JSON files, folders, or `-` for standard input
    #[arg(value_name = "PATH", required_unless_present = "cluster")]
    pub paths: Vec<PathBuf>,
    /// Check the live cluster
    #[arg(long, conflicts_with = "paths")]
    pub cluster: bool,
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    pub output: CheckOutput,
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub filter: Filter,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum CheckOutput {
    Text,
    Json,
}

#[derive(Args)]
pub struct ManifestArgs {
    /// Where the PolicyServer finds the module, such as registry://registry.example.com/label-consistency:v0.2.0
    #[arg(long, value_name = "URL", value_parser = NonEmptyStringValueParser::new())]
    pub module: Option<String>,
    #[arg(short, long, value_name = "WHAT", default_value = "policy")]
    pub output: ManifestOutput,
    /// Fit the result to the kinds that the live cluster serves and that its objects name as owners
    #[arg(long)]
    pub cluster: bool,
    /// A further kind that owns objects, such as argoproj.io/v1alpha1/Rollout
    #[arg(long, value_name = "GROUP/VERSION/KIND[=PLURAL]", value_parser = api_kind)]
    pub owner_kind: Vec<ApiKind>,
    /// A custom kind that the settings name in `to` or `from`
    #[arg(long, value_name = "GROUP/VERSION/KIND[=PLURAL]", value_parser = api_kind)]
    pub kind: Vec<ApiKind>,
    /// The name of the policy and its RBAC [default: label-consistency]
    #[arg(long, value_parser = dns_name)]
    pub name: Option<String>,
    /// The PolicyServer that runs the policy [default: default]
    #[arg(long, value_name = "NAME", value_parser = dns_name)]
    pub policy_server: Option<String>,
    /// Another PolicyServer for the autoscaler checks, so that a list that hangs holds up nothing else
    #[arg(long, value_name = "NAME", value_parser = dns_name)]
    pub checks_policy_server: Option<String>,
    /// The account to grant [default: the cluster's, else kubewarden:policy-server; <name>-sync for sync-rbac]
    #[arg(long, value_name = "NAMESPACE:NAME", value_parser = service_account)]
    pub service_account: Option<(String, String)>,
    /// Also deploy `sync --watch` from this image, so that children follow their owner
    #[arg(long, value_name = "REF", value_parser = image)]
    pub controller_image: Option<String>,
    /// Only log what the policy would do
    #[arg(long)]
    pub monitor: bool,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ManifestOutput {
    /// The ClusterAdmissionPolicy and its RBAC
    Policy,
    /// A policies.yml for a bare policy-server
    PoliciesYml,
    /// A ServiceAccount and RBAC for `sync`
    SyncRbac,
}

#[derive(Args)]
pub struct SyncArgs {
    /// Bare settings or a ClusterAdmissionPolicy, in YAML or JSON
    #[arg(short, long, value_name = "FILE", required_unless_present = "policy")]
    pub settings: Option<PathBuf>,
    /// Take the settings and the scope from this ClusterAdmissionPolicy in the cluster
    #[arg(long, value_name = "NAME", conflicts_with = "settings", value_parser = dns_name)]
    pub policy: Option<String>,
    /// Print the changes, and write nothing
    #[arg(long, conflicts_with = "watch")]
    pub dry_run: bool,
    /// Keep running, and follow owners as their labels change
    #[arg(short, long)]
    pub watch: bool,
    /// Take out the tracked labels and their records
    #[arg(long, conflicts_with_all = ["watch", "policy"])]
    pub remove: bool,
    /// Also take out the tracked labels that the settings no longer supply
    #[arg(long, conflicts_with = "remove")]
    pub prune: bool,
    /// Relabel a Pod even if that changes what a Service, PodDisruptionBudget or NetworkPolicy selects
    #[arg(long)]
    pub force: bool,
    /// The most patches in a second. An object takes two
    #[arg(long, value_name = "N", default_value = "50")]
    pub qps: NonZeroU32,
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    pub log_format: LogFormat,
    /// Work only while holding a Lease, so that several replicas can run
    #[arg(long, requires = "watch", help_heading = "Controller")]
    pub leader_elect: bool,
    /// Serve /healthz, /readyz and /metrics here, such as `127.0.0.1:8080`, or `:8080` for every address
    #[arg(long, value_name = "ADDRESS", requires = "watch", value_parser = address, help_heading = "Controller")]
    pub listen: Option<Address>,
    #[command(flatten)]
    pub connection: Connection,
    #[command(flatten)]
    pub filter: Filter,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum LogFormat {
    Text,
    /// One object on each line, with its time
    Json,
}

/// The socket addresses to try, in order.
#[derive(Clone)]
pub struct Address(pub Vec<SocketAddr>);

fn address(text: &str) -> Result<Address, &'static str> {
    // A Pod may have IPv6, IPv4 or both.
    let texts = if text.starts_with(':') {
        vec![format!("[::]{text}"), format!("0.0.0.0{text}")]
    } else {
        vec![text.to_owned()]
    };
    let resolved = texts.iter().filter_map(|text| text.to_socket_addrs().ok());
    let addresses = Vec::from_iter(resolved.flatten());
    if addresses.is_empty() {
        return Err("write HOST:PORT or :PORT, such as `:8080`");
    }
    Ok(Address(addresses))
}

fn dns_name(text: &str) -> Result<String, &'static str> {
    let is_end = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    let is_part = |part: &str| {
        part.starts_with(is_end)
            && part.ends_with(is_end)
            && part.chars().all(|c| is_end(c) || c == '-')
    };
    if text.len() <= 253 && text.split('.').all(is_part) {
        Ok(text.into())
    } else {
        Err("write lower-case letters, digits, `-` and `.`")
    }
}

fn image(text: &str) -> Result<String, &'static str> {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "._-/:@[]".contains(c);
    if text.is_empty() || text.contains("://") || !text.chars().all(is_allowed) {
        return Err(
            "write it as a Pod does, such as registry.example.com/label-consistency-cli:v0.2.0",
        );
    }
    Ok(text.into())
}

fn service_account(text: &str) -> Result<(String, String), &'static str> {
    let (namespace, name) = text.split_once(':').ok_or("write NAMESPACE:NAME")?;
    Ok((dns_name(namespace)?, dns_name(name)?))
}

fn api_kind(text: &str) -> Result<ApiKind, &'static str> {
    let (path, plural) = text
        .split_once('=')
        .map_or((text, None), |(path, plural)| (path, Some(plural)));
    let (group, version, kind) = match path.split('/').collect::<Vec<_>>()[..] {
        [group, version, kind] => (dns_name(group)?, version, kind),
        [version @ "v1", kind] => (String::new(), version, kind),
        _ => return Err("write GROUP/VERSION/KIND, such as argoproj.io/v1alpha1/Rollout"),
    };
    if !kind.starts_with(|c: char| c.is_ascii_uppercase())
        || !kind.chars().all(|c| c.is_ascii_alphanumeric())
    {
        return Err("write the kind as manifests do, such as `Rollout`");
    }
    let plural = dns_name(&plural.map_or_else(|| usual_plural(kind), str::to_owned))?;
    Ok(ApiKind {
        group,
        kind: kind.into(),
        plural,
        versions: vec![dns_name(version)?],
    })
}

pub fn usual_plural(kind: &str) -> String {
    ApiResource::from_gvk(&GroupVersionKind::gvk("", "", kind)).plural
}
