//! The kinds and profiles that the library knows of.

use crate::kubernetes::kinds;
use crate::settings::Settings;

pub struct KnownKind<'a> {
    pub group: &'a str,
    pub kind: &'a str,
    /// Its plural and its short names.
    pub other_names: Vec<&'a str>,
}

/// Kubernetes' own, then those of every profile, enabled or not.
pub fn known_kinds(settings: &Settings) -> Vec<KnownKind<'_>> {
    let built_in = kinds::BUILT_IN.iter().map(|known| KnownKind {
        group: known.group_kind.group,
        kind: known.group_kind.kind,
        other_names: vec![known.plural, known.short_name],
    });
    let declared = settings.all_profiles().flat_map(|profile| &profile.kinds);
    let custom = declared
        .chain(&settings.owner_kinds)
        .map(|known| KnownKind {
            group: &known.group,
            kind: &known.kind,
            other_names: known
                .short_names
                .iter()
                .chain([&known.plural])
                .map(String::as_str)
                .collect(),
        });
    built_in.chain(custom).collect()
}

/// The built-in profiles that are off, each with the API groups of its kinds.
pub fn unused_profiles(settings: &Settings) -> Vec<(&str, Vec<&str>)> {
    settings
        .all_profiles()
        .filter(|profile| settings.operator(&profile.name).is_none())
        .map(|profile| {
            (
                &*profile.name,
                profile.kinds.iter().map(|known| &*known.group).collect(),
            )
        })
        .collect()
}
