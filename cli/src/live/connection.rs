//! Which cluster to talk to, by kubectl's rules.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use kube::Config;
use kube::config::{KubeConfigOptions, Kubeconfig};

use crate::args::Connection;

/// The Pod's own cluster is used only when nothing names a kubeconfig. kube-rs would also fall back
/// to it from a broken one, and `sync` would then write to the wrong cluster.
pub async fn config(args: &Connection) -> Result<Config> {
    let files = kubeconfig_files(args)?;
    if files.is_empty() && args.context.is_none() {
        return Config::incluster().ok().context(NO_KUBECONFIG);
    }
    ensure!(!files.is_empty(), NO_KUBECONFIG);
    let mut merged = Kubeconfig::default();
    for file in &files {
        let unreadable = || format!("cannot read the kubeconfig {}", file.display());
        merged = merged
            .merge(Kubeconfig::read_from(file).with_context(unreadable)?)
            .with_context(unreadable)?;
    }
    let options = KubeConfigOptions {
        context: args.context.clone(),
        ..KubeConfigOptions::default()
    };
    Config::from_custom_kubeconfig(merged, &options)
        .await
        .context("cannot use the kubeconfig")
}

const NO_KUBECONFIG: &str = "no kubeconfig; give --kubeconfig, or set KUBECONFIG";

fn kubeconfig_files(args: &Connection) -> Result<Vec<PathBuf>> {
    if let Some(file) = &args.kubeconfig {
        return Ok(vec![file.clone()]);
    }
    let Some(list) = std::env::var_os("KUBECONFIG").filter(|list| !list.is_empty()) else {
        let default = std::env::home_dir().map(|home| home.join(".kube").join("config"));
        return Ok(default.into_iter().filter(|file| file.exists()).collect());
    };
    let files: Vec<PathBuf> = std::env::split_paths(&list)
        .filter(|file| file.exists())
        .collect();
    ensure!(
        !files.is_empty(),
        "none of the files in KUBECONFIG exists: {}",
        list.display()
    );
    Ok(files)
}
