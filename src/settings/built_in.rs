//! The profiles in `operators/`, which `build.rs` embeds as JSON.

use super::field::{Field, Problems};
use super::profile::Profile;
use super::rule::Action;

const PROFILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/operators.rs"));

/// The profile that the field names. It goes through the same parser as an inline one.
pub fn parse(field: &Field, action: Action) -> Option<Profile> {
    load(field.choice(PROFILES)?, action)
        .or_else(|| field.refuse("this built-in profile is invalid; report it as a bug"))
}

/// The profiles in which `word` is a whole value.
pub fn mentioning(word: &str) -> Vec<Profile> {
    let quoted = format!("\"{word}\"");
    PROFILES
        .iter()
        .filter(|(_, json)| json.contains(&quoted))
        .filter_map(|(_, json)| load(json, Action::default()))
        .collect()
}

fn load(json: &str, action: Action) -> Option<Profile> {
    let tree = serde_json::from_str(json).ok()?;
    let problems = Problems::default();
    Profile::parse(&Field::root(&tree, &problems), action).filter(|_| problems.borrow().is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_profile_is_valid_and_named_after_its_file() {
        let names: Vec<_> =
            PROFILES.iter().map(|(_, json)| load(json, Action::Mutate).map(|profile| profile.name)).collect();
        let files: Vec<_> = PROFILES.iter().map(|(name, _)| Some((*name).to_owned())).collect();
        assert_eq!(names, files);
        assert_eq!(names.len(), 6);
    }
}
