//! What `manifest` was asked for.

use crate::args::ManifestArgs;
use crate::live::cache::Live;
use crate::policy::Policy;

/// What all parts of the output are made from.
pub struct Request<'a> {
    pub args: &'a ManifestArgs,
    pub policy: &'a Policy,
    pub name: &'a str,
    pub live: Option<&'a Live>,
}
