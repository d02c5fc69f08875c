//! The values of flags, each with what to write instead of a wrong one.

use std::net::{SocketAddr, ToSocketAddrs};

use kube::core::{ApiResource, GroupVersionKind};
use label_consistency::ApiKind;
use label_consistency_manifests::Glob;

/// The socket addresses to try, in order.
#[derive(Clone)]
pub struct Address(pub Vec<SocketAddr>);

pub fn address(text: &str) -> Result<Address, &'static str> {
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

pub fn dns_name(text: &str) -> Result<String, &'static str> {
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

pub fn image(text: &str) -> Result<String, &'static str> {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "._-/:@[]".contains(c);
    if text.is_empty() || text.contains("://") || !text.chars().all(is_allowed) {
        return Err(
            "write it as a Pod does, such as registry.example.com/label-consistency-cli:v0.2.0",
        );
    }
    Ok(text.into())
}

pub fn service_account(text: &str) -> Result<(String, String), &'static str> {
    let (namespace, name) = text.split_once(':').ok_or("write NAMESPACE:NAME")?;
    Ok((dns_name(namespace)?, dns_name(name)?))
}

pub fn api_kind(text: &str) -> Result<ApiKind, &'static str> {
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

pub fn percent(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok();
    number
        .filter(|number| (0.0..=100.0).contains(number))
        .ok_or("write a number from 0 to 100")
}

pub fn kind_and_name(text: &str) -> Result<(String, String), &'static str> {
    match text.split_once('/') {
        Some((kind, name)) if !kind.is_empty() && !name.is_empty() => {
            Ok((kind.into(), name.into()))
        }
        _ => Err("write KIND/NAME, such as `deploy/web`"),
    }
}

/// A shell completes a folder as `./name/`.
pub fn glob(text: &str) -> Result<Glob, String> {
    Glob::new(text.trim_start_matches("./").trim_end_matches('/'))
        .map_err(|error| error.to_string())
}
