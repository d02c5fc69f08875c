//! The settings, parsed once into types that cannot be invalid.

mod built_in;
mod checks;
mod field;
mod keys;
pub mod kind;
pub mod link;
mod name_pattern;
pub mod path;
pub mod profile;
pub mod rule;
pub mod template;
mod tree;

use std::fmt;

pub use checks::AutoscalerChecks;
use field::{Field, Problems};
use keys::Keys;
use link::Link;
use profile::{Profile, ProfileKind};
use rule::{Action, Rule};

use crate::kubernetes::kinds::GroupKind;
use crate::text::Quoted;

/// The most bytes of JSON. Settings are parsed for every request.
const MAX_BYTES: usize = 256 * 1024;
const MAX_PROBLEMS_SHOWN: usize = 100;

/// Valid settings. `docs/settings.md` describes them.
#[derive(Debug)]
pub struct Settings {
    pub(crate) rules: Vec<Rule>,
    pub(crate) exclude: Keys,
    pub(crate) profiles: Vec<Profile>,
    pub(crate) autoscaler_checks: Option<AutoscalerChecks>,
    pub(crate) reject_on_lookup_failure: bool,
}

/// Every problem of some settings, each with its place and, where there is one, its fix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidSettings(Vec<String>);

impl Settings {
    pub fn from_json(json: &str) -> Result<Self, InvalidSettings> {
        let invalid = |problem| InvalidSettings(vec![problem]);
        if json.len() > MAX_BYTES {
            return Err(invalid(format!("{} bytes of JSON, over the limit of {MAX_BYTES}", json.len())));
        }
        // Any JSON is a `Tree`, so the error is about syntax and quotes nothing.
        let tree = serde_json::from_str(json).map_err(|error| invalid(format!("not JSON: {error}")))?;
        let problems = Problems::default();
        let settings = Self::parse(&Field::root(&tree, &problems));
        let problems = problems.take();
        settings.filter(|_| problems.is_empty()).ok_or(InvalidSettings(problems))
    }

    fn parse(root: &Field) -> Option<Self> {
        let [action, rules, exclude, operators, checks, on_lookup_failure] =
            root.fields(["action", "rules", "exclude", "operators", "autoscalerChecks", "onLookupFailure"])?;
        if rules.is_absent() && operators.is_absent() && checks.is_absent() {
            root.problem(
                "nothing to do; give `rules`, `operators` or `autoscalerChecks`, such as `rules: [{labels: [team]}]`",
            );
        }
        let action = Action::parse(&action).unwrap_or_default();
        let profiles = parse_operators(&operators, action);
        let declared: Vec<&ProfileKind> = profiles.iter().flat_map(|profile| &profile.kinds).collect();
        let rejects = on_lookup_failure.present().and_then(|field| field.choice(&[("allow", false), ("reject", true)]));
        Some(Self {
            rules: rules.list(|item| Rule::parse(item, action, &declared)),
            exclude: Keys::parse(&exclude),
            autoscaler_checks: AutoscalerChecks::parse(&checks),
            reject_on_lookup_failure: rejects.unwrap_or(false),
            profiles,
        })
    }

    pub(crate) fn profile_kinds(&self) -> impl Iterator<Item = &ProfileKind> {
        self.profiles.iter().flat_map(|profile| &profile.kinds)
    }

    pub(crate) fn profile_kind(&self, kind: GroupKind) -> Option<&ProfileKind> {
        self.profile_kinds().find(|known| known.group_kind() == kind)
    }

    pub(crate) fn links(&self) -> impl Iterator<Item = &Link> {
        self.profiles.iter().flat_map(|profile| &profile.links)
    }

    /// The user's rules, then the profiles' identity labels.
    pub(crate) fn all_rules(&self) -> impl Iterator<Item = &Rule> {
        self.rules.iter().chain(self.profiles.iter().flat_map(|profile| &profile.identity))
    }
}

fn parse_operators(field: &Field, action: Action) -> Vec<Profile> {
    let mut profiles: Vec<Profile> = Vec::new();
    for item in field.items() {
        let parsed = if item.is_map() { Profile::parse(&item, action) } else { built_in::parse(&item, action) };
        let Some(profile) = parsed else { continue };
        if !profiles.iter().any(|earlier| earlier.name == profile.name) {
            profiles.push(profile);
        } else if item.is_map() && !profile.name.is_empty() {
            item.problem(format_args!("{} is already enabled; rename or remove one of the two", Quoted(&profile.name)));
        }
    }
    profiles
}

impl fmt::Display for InvalidSettings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let shown = self.0.len().min(MAX_PROBLEMS_SHOWN);
        match &self.0[..shown] {
            [only] => write!(f, "invalid settings: {only}"),
            several => write!(f, "invalid settings:\n- {}", several.join("\n- ")),
        }?;
        if shown < self.0.len() { write!(f, "\n- and {} more", self.0.len() - shown) } else { Ok(()) }
    }
}

impl std::error::Error for InvalidSettings {}
