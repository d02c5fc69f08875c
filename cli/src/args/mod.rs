//! The command line.

mod values;

use std::num::NonZeroU32;
use std::path::PathBuf;

use clap::builder::NonEmptyStringValueParser;
use clap::{Args, Parser, Subcommand, ValueEnum};
use label_consistency::{ApiKind, Selector};
use label_consistency_manifests::Glob;
pub use values::{Address, usual_plural};
use values::{address, api_kind, dns_name, glob, image, kind_and_name, percent, service_account};

/// Preview, deploy and backfill the label-consistency policy for Kubewarden.
#[derive(Parser)]
#[command(name = "label-consistency", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Show how much is attributed, and what to fix first
    #[command(after_help = "Exit code: 0, or 1 below --fail-under, or 2 on an error.")]
    Report(ReportArgs),
    /// Show why one object has its labels, or lacks them
    Explain(ExplainArgs),
    /// Show what the policy would do, and write nothing
    #[command(after_help = "Exit code: 0 consistent, 1 changes or findings, 2 error.")]
    Check(CheckArgs),
    /// Check settings alone, and warn of what is probably not meant
    #[command(after_help = "Exit code: 0 valid, even with warnings, 2 invalid.")]
    Validate(ValidateArgs),
    /// Run your own examples of settings, manifests and results
    #[command(after_help = "Exit code: 0 all pass, 1 some differ, 2 error.")]
    Test(TestArgs),
    /// Print a JSON Schema for editors
    Schema {
        #[arg(default_value = "settings")]
        of: SchemaOf,
    },
    /// Print the ClusterAdmissionPolicy and the least RBAC for it
    Manifest(ManifestArgs),
    /// Bring existing objects in line, by patching their metadata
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

#[derive(Args, Default)]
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

/// Where `report`, `explain` and `check` find objects.
#[derive(Args, Default)]
pub struct Source {
    /// YAML or JSON files, folders, or `-` for standard input
    #[arg(value_name = "PATH", required_unless_present = "cluster")]
    pub paths: Vec<PathBuf>,
    /// Read the live cluster. With paths, it supplies only what they lack, such as owners
    #[arg(long)]
    pub cluster: bool,
    /// Leave out these files and folders, such as `charts` or `*.values.yaml`
    #[arg(long, value_name = "GLOB", requires = "paths", value_parser = glob)]
    pub exclude: Vec<Glob>,
}

#[derive(Args)]
pub struct ReportArgs {
    #[command(flatten)]
    pub source: Source,
    /// Also show each key in these groups
    #[arg(long, value_name = "GROUP")]
    pub by: Option<Grouping>,
    /// Fail if, with the settings, a key would be on a smaller share of the objects
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    pub fail_under: Option<f64>,
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    pub output: ReportOutput,
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub filter: Filter,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Grouping {
    Namespace,
    Kind,
    Value,
}

impl Grouping {
    pub fn name(self) -> &'static str {
        match self {
            Self::Namespace => "namespace",
            Self::Kind => "kind",
            Self::Value => "value",
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ReportOutput {
    Text,
    Json,
    Csv,
    Markdown,
}

#[derive(Args)]
pub struct ExplainArgs {
    /// As for kubectl, such as `deploy/web`
    #[arg(value_name = "KIND/NAME", value_parser = kind_and_name)]
    pub object: (String, String),
    #[command(flatten)]
    pub source: Source,
    /// The object's namespace, which manifests without one are put in. In a cluster, the default is the context's
    #[arg(short, long, value_parser = dns_name)]
    pub namespace: Option<String>,
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    pub output: ExplainOutput,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum ExplainOutput {
    Text,
    Json,
}

#[derive(Args)]
pub struct CheckArgs {
    #[command(flatten)]
    pub source: Source,
    /// Show only what would differ from the result of these settings
    #[arg(long, value_name = "OLD_SETTINGS")]
    pub against: Option<PathBuf>,
    /// The least that gives exit code 1
    #[arg(long, value_name = "LEVEL", default_value = "change")]
    pub fail_on: Level,
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    pub output: CheckOutput,
    #[command(flatten)]
    pub common: Common,
    #[command(flatten)]
    pub filter: Filter,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Level {
    Change,
    Warning,
    Reject,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum CheckOutput {
    Text,
    Json,
    Sarif,
    Github,
    Junit,
}

#[derive(Args)]
pub struct ValidateArgs {
    /// The same as -s, for tools that append file names
    #[arg(value_name = "FILE", required_unless_present = "settings")]
    pub files: Vec<PathBuf>,
    /// Bare settings or a ClusterAdmissionPolicy, in YAML or JSON
    #[arg(short, long, value_name = "FILE")]
    pub settings: Option<PathBuf>,
}

#[derive(Args)]
pub struct TestArgs {
    /// Searched for folders with settings.yaml, manifests.yaml and expected.yaml
    #[arg(value_name = "DIR", required = true)]
    pub folders: Vec<PathBuf>,
    /// Write each expected.yaml that is absent or differs
    #[arg(long)]
    pub update: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SchemaOf {
    Settings,
    Profile,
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
