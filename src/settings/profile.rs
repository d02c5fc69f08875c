//! An operator profile: what one operator's objects look like.

use super::field::Field;
use super::keys::{self, Keys};
use super::kind::{self, Declared, KindName};
use super::leave_alone::LeaveAlone;
use super::link::Link;
use super::path::Path;
use super::rule::{self, Action, Origin, Rule};
use super::template::Template;
use crate::kubernetes::kinds::GroupKind;
use crate::kubernetes::label;
use crate::text::Quoted;

#[derive(Debug)]
pub struct Profile {
    pub name: String,
    pub kinds: Vec<ProfileKind>,
    pub links: Vec<Link>,
    pub identity: Vec<Rule>,
    pub reserved: Keys,
    pub leave_alone: Vec<LeaveAlone>,
}

#[derive(Debug)]
pub struct ProfileKind {
    pub kind: String,
    pub group: String,
    pub plural: String,
    pub short_names: Vec<String>,
    /// Never empty. The preferred one first.
    pub versions: Vec<String>,
    pub scale_selector: Option<Path>,
    pub scale_selector_requires: Vec<(String, Template)>,
    pub scale_target: Option<ScaleTarget>,
    pub exclude_annotation: Option<String>,
    /// Its operator copies its labels or annotations into a pod template.
    pub labels_restart_pods: bool,
    /// Its operator copies its labels and annotations to a child, and does not keep them current.
    pub children_inherit_metadata: bool,
}

/// Makes a kind an autoscaler.
#[derive(Debug)]
pub struct ScaleTarget {
    pub path: Path,
    pub default_kind: Option<String>,
    /// When there are any, the autoscaler is checked like the HPA that the first result names.
    pub hpa_names: Vec<Template>,
}

impl Profile {
    pub fn parse(field: &Field, action: Action) -> Option<Self> {
        let [name, kinds, links, identity, reserved, leave_alone] =
            field.fields(["name", "kinds", "links", "identity", "reservedLabels", "leaveAlone"])?;
        if kinds.is_absent() {
            kinds.problem("a profile needs at least one kind, with `kind`, `group`, `plural` and `versions`");
        }
        let name = name.text().unwrap_or_default().to_owned();
        let kinds = kinds.list(ProfileKind::parse);
        let declared: Vec<&ProfileKind> = kinds.iter().collect();
        Some(Self {
            links: links.list(|item| Link::parse(item, &declared)),
            identity: identity.list(|item| parse_identity(item, &name, action, &declared)),
            reserved: Keys::parse(&reserved),
            leave_alone: leave_alone.list(|item| LeaveAlone::parse(item, &declared)),
            name,
            kinds,
        })
    }
}

impl ProfileKind {
    fn parse(field: &Field) -> Option<Self> {
        let [
            kind,
            group,
            plural,
            short_names,
            versions,
            scale_selector,
            requires,
            scale_target,
            exclude_annotation,
            labels_restart_pods,
            children_inherit_metadata,
        ] = field.fields([
            "kind",
            "group",
            "plural",
            "shortNames",
            "versions",
            "scaleSelector",
            "scaleSelectorRequires",
            "scaleTarget",
            "excludeAnnotation",
            "labelsRestartPods",
            "childrenInheritMetadata",
        ])?;
        if versions.is_absent() {
            versions.problem("list the served versions, the preferred one first, such as [v1]");
        }
        let word =
            |field: &Field| checked(field, |text| label::is_domain(text) && !text.contains('.'), "one lower-case word");
        Some(Self {
            kind: checked(&kind, kind::is_kind, "the kind alone, such as `Cluster`").unwrap_or_default(),
            group: checked(&group, label::is_domain, "the API group without a version, such as `example.com`")
                .unwrap_or_default(),
            plural: word(&plural).unwrap_or_default(),
            short_names: short_names.list(word),
            versions: versions.list(word),
            scale_selector: scale_selector.present().and_then(|field| field.parsed(Path::parse)),
            scale_selector_requires: rule::parse_set(&requires, true),
            scale_target: ScaleTarget::parse(&scale_target),
            exclude_annotation: exclude_annotation.present().and_then(|field| keys::key(field, field.text()?)),
            labels_restart_pods: labels_restart_pods.flag().unwrap_or(false),
            children_inherit_metadata: children_inherit_metadata.flag().unwrap_or(false),
        })
    }

    pub fn group_kind(&self) -> GroupKind<'_> {
        GroupKind { group: &self.group, kind: &self.kind }
    }

    /// Whether the autoscaler checks treat it as an HPA.
    pub fn is_horizontal(&self) -> bool {
        self.scale_target.as_ref().is_some_and(|target| !target.hpa_names.is_empty())
    }
}

impl ScaleTarget {
    fn parse(field: &Field) -> Option<Self> {
        let [path, default_kind, hpa_names] = field.present()?.fields(["path", "defaultKind", "hpaNames"])?;
        let path = path.parsed(Path::parse);
        let default_kind = default_kind
            .present()
            .and_then(|field| checked(field, kind::is_kind, "the kind alone, such as `Deployment`"));
        let hpa_names = hpa_names.list(|item| item.parsed(Template::parse));
        Some(Self { path: path?, default_kind, hpa_names })
    }
}

fn parse_identity(field: &Field, profile: &str, action: Action, declared: &Declared) -> Option<Rule> {
    let [to, from, controlled_by, set] = field.fields(["to", "from", "controlledBy", "set"])?;
    if to.is_absent() {
        to.problem("list the kinds that carry these labels");
    }
    if set.is_empty() {
        set.problem("map at least one label key to its value");
    }
    if from.is_absent() == controlled_by.is_absent() {
        field.problem("give either `from` (any ancestor of these kinds) or `controlledBy` (the controller only)");
    }
    let controller_only = from.is_absent();
    let sources = if controller_only { controlled_by } else { from };
    Some(Rule {
        origin: Origin::Identity { profile: profile.to_owned(), controller_only },
        to: to.list(|item| KindName::parse_written(item, declared)),
        from: sources.list(|item| KindName::parse(item, declared)),
        set: rule::parse_set(&set, true),
        action,
        ..Rule::default()
    })
}

fn checked(field: &Field, is_valid: fn(&str) -> bool, fix: &str) -> Option<String> {
    let text = field.text()?;
    if is_valid(text) {
        Some(text.to_owned())
    } else {
        field.refuse(format_args!("{} is not valid here; write {fix}", Quoted(text)))
    }
}
