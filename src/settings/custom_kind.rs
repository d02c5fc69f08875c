//! One entry of a profile's `kinds`, or of `ownerKinds`.

use super::field::Field;
use super::keys;
use super::path::Path;
use super::set_labels::SetLabels;
use super::template::Template;
use crate::kubernetes::kinds::GroupKind;
use crate::kubernetes::syntax;

#[derive(Debug, Default)]
pub struct CustomKind {
    pub kind: String,
    pub group: String,
    pub plural: String,
    pub short_names: Vec<String>,
    /// Never empty. The preferred one first.
    pub versions: Vec<String>,
    pub is_cluster_scoped: bool,
    /// It is read as an owner, and the webhook is not shown it unless a rule names it.
    pub is_only_owner: bool,
    pub scale_selector: Option<Path>,
    pub scale_selector_requires: SetLabels,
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

impl CustomKind {
    pub fn parse(field: &Field) -> Option<Self> {
        let [
            kind,
            group,
            plural,
            short_names,
            versions,
            scope,
            owner_only,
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
            "scope",
            "ownerOnly",
            "scaleSelector",
            "scaleSelectorRequires",
            "scaleTarget",
            "excludeAnnotation",
            "labelsRestartPods",
            "childrenInheritMetadata",
        ])?;
        let named = Self::parse_names([kind, group, plural, versions, scope]);
        Some(Self {
            short_names: short_names.list(word),
            is_only_owner: owner_only.flag().unwrap_or(false),
            scale_selector: scale_selector
                .present()
                .and_then(|field| field.parsed(Path::parse)),
            scale_selector_requires: SetLabels::parse(&requires),
            scale_target: ScaleTarget::parse(&scale_target),
            exclude_annotation: exclude_annotation
                .present()
                .and_then(|field| keys::key(field, field.text()?)),
            labels_restart_pods: labels_restart_pods.flag().unwrap_or(false),
            children_inherit_metadata: children_inherit_metadata.flag().unwrap_or(false),
            ..named
        })
    }

    pub fn parse_owner_kind(field: &Field) -> Option<Self> {
        let fields = field.fields(["kind", "group", "plural", "versions", "scope"])?;
        Some(Self {
            is_only_owner: true,
            ..Self::parse_names(fields)
        })
    }

    /// What a CustomResourceDefinition says of the kind.
    fn parse_names([kind, group, plural, versions, scope]: [Field; 5]) -> Self {
        if versions.is_absent() {
            versions.problem("list the served versions, the preferred one first, such as [v1]");
        }
        let kind = kind.checked(syntax::is_kind, "the kind alone, such as `Cluster`");
        let group = group.checked(
            syntax::is_domain,
            "the API group without a version, such as `example.com`",
        );
        let scopes = [("Namespaced", false), ("Cluster", true)];
        Self {
            kind: kind.unwrap_or_default(),
            group: group.unwrap_or_default(),
            plural: word(&plural).unwrap_or_default(),
            versions: versions.list(word),
            is_cluster_scoped: scope
                .present()
                .and_then(|field| field.choice(&scopes))
                .unwrap_or(false),
            ..Self::default()
        }
    }

    /// Of a whole profile.
    pub fn parse_all(profile: &Field) -> Vec<Self> {
        let kinds = profile.entries().find(|(name, _)| *name == "kinds");
        kinds
            .map(|(_, kinds)| kinds.list(Self::parse))
            .unwrap_or_default()
    }

    /// Whether `name` is its plural or a short name.
    pub fn has_alias(&self, name: &str) -> bool {
        self.short_names
            .iter()
            .chain([&self.plural])
            .any(|alias| alias.eq_ignore_ascii_case(name))
    }

    pub fn group_kind(&self) -> GroupKind<'_> {
        GroupKind {
            group: &self.group,
            kind: &self.kind,
        }
    }

    /// Whether the autoscaler checks treat it as an HPA.
    pub fn is_horizontal(&self) -> bool {
        self.scale_target
            .as_ref()
            .is_some_and(|target| !target.hpa_names.is_empty())
    }
}

fn word(field: &Field) -> Option<String> {
    let is_word = |text: &str| syntax::is_domain(text) && !text.contains('.');
    field.checked(is_word, "one lower-case word")
}

impl ScaleTarget {
    fn parse(field: &Field) -> Option<Self> {
        let [path, default_kind, hpa_names] =
            field
                .present()?
                .fields(["path", "defaultKind", "hpaNames"])?;
        let path = path.parsed(Path::parse);
        let default_kind = default_kind.present().and_then(|field| {
            field.checked(syntax::is_kind, "the kind alone, such as `Deployment`")
        });
        let hpa_names = hpa_names.list(|item| item.parsed(Template::parse));
        Some(Self {
            path: path?,
            default_kind,
            hpa_names,
        })
    }
}
