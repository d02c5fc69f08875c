//! The settings, checked and parsed once.

pub mod action;
pub mod checks;
mod condition;
pub mod custom_kind;
mod embedded;
mod field;
pub mod identity;
mod keys;
pub mod kind_name;
pub mod leave_alone;
pub mod link;
mod name_pattern;
mod operator;
pub mod origin;
mod part;
pub mod path;
mod profile;
pub mod rule;
mod set_labels;
pub mod template;
mod tree;

use std::fmt;
use std::sync::OnceLock;

use action::Action;
use checks::AutoscalerChecks;
use custom_kind::CustomKind;
use field::{Field, Problems};
use keys::Keys;
use kind_name::KindName;
use leave_alone::LeaveAlone;
use link::Link;
use operator::Operator;
use origin::Origin;
use profile::Profile;
use rule::Rule;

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
    exclude_kinds: Vec<KindName>,
    operators: Vec<Operator>,
    other_operators: OnceLock<Vec<Operator>>,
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
            return Err(invalid(format!(
                "{} bytes of JSON, over the limit of {MAX_BYTES}",
                json.len()
            )));
        }
        // Any JSON is a `Tree`, so the error is about syntax and quotes nothing.
        let tree =
            serde_json::from_str(json).map_err(|error| invalid(format!("not JSON: {error}")))?;
        let problems = Problems::default();
        let settings = Self::parse(&Field::root(&tree, &problems));
        let problems = problems.take();
        settings
            .filter(|_| problems.is_empty())
            .ok_or(InvalidSettings(problems))
    }

    fn parse(root: &Field) -> Option<Self> {
        let [
            action,
            rules,
            exclude,
            exclude_kinds,
            operators,
            checks,
            on_lookup_failure,
        ] = root.fields([
            "action",
            "rules",
            "exclude",
            "excludeKinds",
            "operators",
            "autoscalerChecks",
            "onLookupFailure",
        ])?;
        if rules.is_absent() && operators.is_absent() && checks.is_absent() {
            root.problem(
                "nothing to do; give `rules`, `operators` or `autoscalerChecks`, such as `rules: [{labels: [team]}]`",
            );
        }
        let action = Action::parse(&action).unwrap_or_default();
        let operators = parse_operators(&operators, action);
        let declared: Vec<&CustomKind> = operators
            .iter()
            .filter_map(Operator::inline)
            .flat_map(|profile| &profile.kinds)
            .collect();
        let rejects = on_lookup_failure
            .present()
            .and_then(|field| field.choice(&[("allow", false), ("reject", true)]));
        let parse_rule = |(index, item)| Rule::parse(&item, index, action, &declared);
        Some(Self {
            rules: rules.items().enumerate().filter_map(parse_rule).collect(),
            exclude: Keys::parse(&exclude),
            exclude_kinds: exclude_kinds.list(|item| KindName::parse(item, &declared)),
            other_operators: OnceLock::new(),
            autoscaler_checks: AutoscalerChecks::parse(&checks),
            reject_on_lookup_failure: rejects.unwrap_or(false),
            operators,
        })
    }

    pub(crate) fn operator(&self, name: &str) -> Option<&Operator> {
        self.operators
            .iter()
            .find(|operator| operator.name() == name)
    }

    /// Parses every enabled profile whole. The methods that take a kind parse only a little.
    pub(crate) fn profiles(&self) -> impl Iterator<Item = &Profile> {
        self.operators.iter().filter_map(Operator::whole)
    }

    pub(crate) fn custom_kinds(&self) -> impl Iterator<Item = &CustomKind> {
        self.profiles().flat_map(|profile| &profile.kinds)
    }

    /// The kinds that change a target's replicas. The checks list them, so `access` has to grant them.
    pub(crate) fn horizontal_kinds(&self) -> Vec<GroupKind<'_>> {
        let declared = self.custom_kinds().filter(|known| known.is_horizontal());
        declared
            .map(CustomKind::group_kind)
            .chain([kinds::HPA])
            .collect()
    }

    fn profiles_about(&self, kind: GroupKind) -> impl Iterator<Item = &Profile> {
        self.operators
            .iter()
            .filter_map(move |operator| operator.about(kind))
    }

    pub(crate) fn custom_kind(&self, kind: GroupKind) -> Option<&CustomKind> {
        self.profiles_about(kind)
            .flat_map(|profile| &profile.kinds)
            .find(|known| known.group_kind() == kind)
    }

    /// At least the links that have this kind as a child or as their owner.
    pub(crate) fn links(&self, kind: GroupKind) -> impl Iterator<Item = &Link> {
        self.profiles_about(kind).flat_map(|profile| &profile.links)
    }

    /// At least those that label this kind or read it.
    pub(crate) fn origins_about(&self, kind: GroupKind) -> impl Iterator<Item = Origin<'_>> {
        let identities = self
            .profiles_about(kind)
            .flat_map(|profile| &profile.identity);
        identities
            .map(Origin::Identity)
            .chain(self.rules.iter().map(Origin::Rule))
    }

    /// Those that label this kind, in the order in which they decide: identity, then the rules.
    pub(crate) fn origins_for(&self, kind: GroupKind) -> impl Iterator<Item = Origin<'_>> {
        let is_excluded = self.excludes(kind);
        self.origins_about(kind).filter(move |origin| match origin {
            _ if is_excluded => false,
            Origin::Rule(rule) => rule.applies_to(kind),
            Origin::Identity(identity) => kind_name::any_matches(&identity.to, kind),
        })
    }

    /// Whether an enabled profile keeps wildcards off the key.
    pub(crate) fn reserves(&self, key: &str) -> bool {
        self.operators.iter().any(|operator| operator.reserves(key))
    }

    pub(crate) fn excludes(&self, kind: GroupKind) -> bool {
        kind_name::any_matches(&self.exclude_kinds, kind)
    }

    /// Whether another policy with the same rules looks after the labels.
    pub(crate) fn only_checks(&self) -> bool {
        self.autoscaler_checks
            .as_ref()
            .is_some_and(|checks| checks.only)
    }

    /// An operator reacts to a label whether or not its profile is enabled, so what a built-in
    /// profile says about harm always holds.
    fn profiles_guarding(&self, kind: GroupKind) -> impl Iterator<Item = &Profile> {
        // No profile describes Kubernetes' own kinds, so most requests parse nothing here.
        let (enabled, others): (&[Operator], &[Operator]) = if kinds::is_built_in_group(kind.group)
        {
            (&[], &[])
        } else {
            (
                &self.operators,
                self.other_operators
                    .get_or_init(|| Operator::others(&self.operators)),
            )
        };
        enabled
            .iter()
            .chain(others)
            .filter_map(move |operator| operator.about(kind))
    }

    pub(crate) fn labels_restart_pods(&self, kind: GroupKind) -> bool {
        let mut known = self
            .profiles_guarding(kind)
            .flat_map(|profile| &profile.kinds);
        known.any(|known| known.labels_restart_pods && known.group_kind() == kind)
    }

    /// Whether any profile says what labels do to this kind.
    pub(crate) fn has_profile_of(&self, kind: GroupKind) -> bool {
        self.profiles_guarding(kind)
            .flat_map(|profile| &profile.kinds)
            .any(|known| known.group_kind() == kind)
    }

    /// The entries about the children that this kind controls.
    pub(crate) fn leave_alone(&self, controller: GroupKind) -> impl Iterator<Item = &LeaveAlone> {
        let entries = self
            .profiles_guarding(controller)
            .flat_map(|profile| &profile.leave_alone);
        entries.filter(move |entry| entry.controller.group_kind() == controller)
    }
}

fn parse_operators(field: &Field, action: Action) -> Vec<Operator> {
    let mut operators: Vec<Operator> = Vec::new();
    for item in field.items() {
        let Some(operator) = Operator::parse(&item, action) else {
            continue;
        };
        if !operators
            .iter()
            .any(|earlier| earlier.name() == operator.name())
        {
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
        if shown < self.0.len() {
            write!(f, "\n- and {} more", self.0.len() - shown)
        } else {
            Ok(())
        }
    }
}

impl std::error::Error for InvalidSettings {}
