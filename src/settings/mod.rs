//! The settings, parsed once into types that cannot be invalid.

mod checks;
mod field;
mod keys;
pub mod kind;
pub mod link;
mod name_pattern;
mod operator;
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
use operator::Operator;
use profile::{Profile, ProfileKind};
use rule::{Action, Rule};

use crate::kubernetes::kinds::{self, GroupKind};
use crate::text::Quoted;

/// The most bytes of JSON. Settings are parsed for every request.
const MAX_BYTES: usize = 256 * 1024;
const MAX_PROBLEMS_SHOWN: usize = 100;

/// Valid settings. `docs/settings.md` describes them.
#[derive(Debug)]
pub struct Settings {
    pub(crate) rules: Vec<Rule>,
    pub(crate) exclude: Keys,
    pub(crate) operators: Vec<Operator>,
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
        let operators = parse_operators(&operators, action);
        let declared: Vec<&ProfileKind> =
            operators.iter().filter_map(Operator::inline).flat_map(|profile| &profile.kinds).collect();
        let rejects = on_lookup_failure.present().and_then(|field| field.choice(&[("allow", false), ("reject", true)]));
        Some(Self {
            rules: rules.list(|item| Rule::parse(item, action, &declared)),
            exclude: Keys::parse(&exclude),
            autoscaler_checks: AutoscalerChecks::parse(&checks),
            reject_on_lookup_failure: rejects.unwrap_or(false),
            operators,
        })
    }

    pub(crate) fn operator(&self, name: &str) -> Option<&Operator> {
        self.operators.iter().find(|operator| operator.name() == name)
    }

    /// Parses every enabled profile whole. The methods that take a kind parse only a little.
    pub(crate) fn profiles(&self) -> impl Iterator<Item = &Profile> {
        self.operators.iter().filter_map(Operator::whole)
    }

    pub(crate) fn profile_kinds(&self) -> impl Iterator<Item = &ProfileKind> {
        self.profiles().flat_map(|profile| &profile.kinds)
    }

    /// The kinds that change a target's replicas. The checks list them, so `access` has to grant them.
    pub(crate) fn horizontal_kinds(&self) -> Vec<GroupKind<'_>> {
        let declared = self.profile_kinds().filter(|known| known.is_horizontal());
        declared.map(ProfileKind::group_kind).chain([kinds::HPA]).collect()
    }

    fn profiles_about(&self, kind: GroupKind) -> impl Iterator<Item = &Profile> {
        self.operators.iter().filter_map(move |operator| operator.about(kind))
    }

    pub(crate) fn profile_kind(&self, kind: GroupKind) -> Option<&ProfileKind> {
        self.profiles_about(kind).flat_map(|profile| &profile.kinds).find(|known| known.group_kind() == kind)
    }

    /// At least the links that have this kind as a child or as their owner.
    pub(crate) fn links(&self, kind: GroupKind) -> impl Iterator<Item = &Link> {
        self.profiles_about(kind).flat_map(|profile| &profile.links)
    }

    /// At least the rules that write this kind or read it. The profiles' identity labels come first.
    pub(crate) fn rules_about(&self, kind: GroupKind) -> impl Iterator<Item = &Rule> {
        self.profiles_about(kind).flat_map(|profile| &profile.identity).chain(&self.rules)
    }

    pub(crate) fn rules_for(&self, kind: GroupKind) -> impl Iterator<Item = &Rule> {
        self.rules_about(kind).filter(move |rule| rule.applies_to(kind))
    }
}

fn parse_operators(field: &Field, action: Action) -> Vec<Operator> {
    let mut operators: Vec<Operator> = Vec::new();
    for item in field.items() {
        let Some(operator) = Operator::parse(&item, action) else { continue };
        if !operators.iter().any(|earlier| earlier.name() == operator.name()) {
            operators.push(operator);
        } else if item.is_map() && !operator.name().is_empty() {
            item.problem(format_args!(
                "{} is already enabled; rename or remove one of the two",
                Quoted(operator.name())
            ));
        }
    }
    operators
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
