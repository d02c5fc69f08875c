//! The settings, checked and parsed once.

pub mod action;
pub mod allowed;
pub mod checks;
mod condition;
pub mod custom_kind;
pub mod embedded;
pub mod field;
pub mod identity;
pub mod inferred_link;
mod keys;
pub mod kind_name;
pub mod leave_alone;
pub mod link;
mod name_pattern;
mod namespace_selector;
mod operator;
pub mod origin;
mod part;
pub mod path;
mod profile;
pub mod rule;
mod set_labels;
pub mod spelling;
pub mod template;
mod tree;

use std::fmt;
use std::sync::OnceLock;

use action::Action;
use checks::AutoscalerChecks;
use custom_kind::CustomKind;
use field::{Field, Problems};
use inferred_link::InferredLink;
use keys::Keys;
use kind_name::{Declared, KindName};
use leave_alone::LeaveAlone;
use link::Link;
use operator::Operator;
use origin::Origin;
use profile::Profile;
use rule::Rule;
use spelling::Spelling;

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
    pub(crate) spellings: Vec<Spelling>,
    inferred_links: Vec<InferredLink>,
    pub(crate) owner_kinds: Vec<CustomKind>,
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
            keys,
            links,
            owner_kinds,
        ] = root.fields([
            "action",
            "rules",
            "exclude",
            "excludeKinds",
            "operators",
            "autoscalerChecks",
            "onLookupFailure",
            "keys",
            "links",
            "ownerKinds",
        ])?;
        if rules.is_absent() && operators.is_absent() && checks.is_absent() {
            root.problem(
                "nothing to do; give `rules`, `operators` or `autoscalerChecks`, such as `rules: [{labels: [team]}]`",
            );
        }
        let action = Action::parse(&action).unwrap_or_default();
        let operators = parse_operators(&operators, action);
        let owner_kinds = owner_kinds.list(CustomKind::parse_owner_kind);
        let inline = operators.iter().filter_map(Operator::inline);
        let declared = Declared {
            kinds: inline
                .flat_map(|profile| &profile.kinds)
                .chain(&owner_kinds)
                .collect(),
            enabled_profiles: operators
                .iter()
                .filter_map(Operator::built_in_name)
                .collect(),
        };
        let rejects = on_lookup_failure
            .present()
            .and_then(|field| field.choice(&[("allow", false), ("reject", true)]));
        let parse_rule = |(index, item)| Rule::parse(&item, index, action, &declared);
        let rules: Vec<Rule> = rules.items().enumerate().filter_map(parse_rule).collect();
        let exclude = Keys::parse(&exclude);
        Some(Self {
            spellings: Spelling::parse_all(&keys, &rules, &exclude),
            inferred_links: links.list(InferredLink::parse),
            exclude_kinds: exclude_kinds.list(|item| KindName::parse(item, &declared)),
            other_operators: OnceLock::new(),
            autoscaler_checks: AutoscalerChecks::parse(&checks),
            reject_on_lookup_failure: rejects.unwrap_or(false),
            rules,
            exclude,
            operators,
            owner_kinds,
        })
    }

    /// The key's entry in `keys`.
    pub(crate) fn spelling(&self, key: &str) -> Option<&Spelling> {
        self.spellings.iter().find(|spelling| spelling.key == key)
    }

    pub(crate) fn is_alias(&self, key: &str) -> bool {
        let mut aliases = self.spellings.iter().flat_map(|spelling| &spelling.aliases);
        aliases.any(|alias| alias == key)
    }

    pub(crate) fn follows(&self, link: InferredLink) -> bool {
        self.inferred_links.contains(&link)
    }

    /// Whether the settings say so of a custom kind.
    pub(crate) fn is_cluster_scoped(&self, kind: GroupKind) -> bool {
        let mut known = self.custom_kind(kind).into_iter().chain(&self.owner_kinds);
        known.any(|known| known.is_cluster_scoped && known.group_kind() == kind)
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

    /// Whether wildcards keep off the key: an enabled profile says so, or it is only read.
    pub(crate) fn reserves(&self, key: &str) -> bool {
        let is_only_read = self.is_alias(key) && self.spelling(key).is_none();
        is_only_read || self.operators.iter().any(|operator| operator.reserves(key))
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
        // Kubernetes' own kinds do not show that an operator is there, so most requests parse nothing here.
        let others: &[Operator] = if kinds::is_built_in_group(kind.group) {
            &[]
        } else {
            self.other_operators
                .get_or_init(|| Operator::others(&self.operators))
        };
        self.operators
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
            .any(|known| known.group_kind() == kind && !known.is_only_owner)
    }

    /// Enabled or not. This parses them all.
    pub(crate) fn all_profiles(&self) -> impl Iterator<Item = &Profile> {
        let others = self
            .other_operators
            .get_or_init(|| Operator::others(&self.operators));
        self.operators
            .iter()
            .chain(others)
            .filter_map(Operator::whole)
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
