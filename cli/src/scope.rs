//! Which objects a command is about: those that the webhook would see, narrowed by the flags.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use k8s_openapi::api::admissionregistration::v1::RuleWithOperations;
use label_consistency::{ApiKind, Labels, Object, Selector, Settings, unstable};
use serde_json::Value;

use crate::args::{Filter, usual_plural};
use crate::live::api::Api;
use crate::live::discovery::Served;
use crate::live::kubewarden;
use crate::namespaces::{
    KUBEWARDEN_NAMESPACE, NAME_LABEL, RANCHER_NAMESPACE, SYSTEM_NAMESPACE, with_name,
};
use crate::policy::Policy;
use crate::terminal;

pub const EMPTY: &str =
    "no object is in scope; check -n, -A, -l and the policy's rules and selectors";

#[derive(Default)]
pub struct Scope {
    /// `None` for bare settings.
    pub rules: Option<Vec<RuleWithOperations>>,
    namespace: Option<String>,
    /// Kubewarden keeps every policy out of the namespace that it is installed in.
    excluded_namespaces: Vec<String>,
    namespace_selector: Selector,
    object_selectors: Vec<Selector>,
    /// To find the plural of a manifest's kind.
    known: Vec<ApiKind>,
}

impl Scope {
    pub fn new(policy: &Policy, filter: &Filter) -> Result<Self> {
        let selector = |field| {
            policy
                .spec(field)
                .map(|written| {
                    parse_selector(written)
                        .with_context(|| format!("the policy's `{field}` is no label selector"))
                })
                .transpose()
        };
        let may_enter_own =
            policy.spec("allowInsideAdmissionControllerNamespace") == Some(&Value::Bool(true));
        if !may_enter_own
            && policy.spec("namespaceSelector").is_some_and(|selector| {
                selector["matchLabels"]
                    .as_object()
                    .is_some_and(|labels| !labels.is_empty())
            })
        {
            terminal::warning(
                "Kubewarden drops `namespaceSelector.matchLabels`, so the webhook sees more namespaces than this command; write `matchExpressions`",
            );
        }
        let excluded_namespaces = match policy.resource {
            Some(_) if !may_enter_own => vec![policy.kubewarden_namespace()],
            _ => Vec::new(),
        };
        Ok(Self {
            rules: policy.webhook_rules()?,
            namespace: filter.namespace.clone(),
            excluded_namespaces,
            namespace_selector: selector("namespaceSelector")?.unwrap_or_default(),
            object_selectors: selector("objectSelector")?
                .into_iter()
                .chain(filter.selector.clone())
                .collect(),
            known: policy
                .settings
                .access(&[], &[])
                .reviewed
                .into_iter()
                .collect(),
        })
    }

    /// The policy's webhook rules alone.
    pub fn of_rules(policy: &Policy) -> Result<Self> {
        Ok(Self {
            rules: policy.webhook_rules()?,
            ..Self::default()
        })
    }

    /// The same for a scope that already knows the kinds' plurals.
    pub fn with_only_rules_of(&self, policy: &Policy) -> Result<Self> {
        Ok(Self {
            known: self.known.clone(),
            ..Self::of_rules(policy)?
        })
    }

    pub fn known_kinds(&self) -> &[ApiKind] {
        &self.known
    }

    /// `namespace` is `None` for all.
    pub async fn in_cluster(mut self, api: &Api, namespace: Option<&str>) -> Self {
        self.namespace = namespace.map(str::to_owned);
        self.known = api.kinds();
        // What `manifest` would exclude, unless it is asked for by name.
        if self.rules.is_none() && namespace.is_none() {
            self.excluded_namespaces = kubewarden_namespaces(api, None, KUBEWARDEN_NAMESPACE).await;
            self.excluded_namespaces.push(SYSTEM_NAMESPACE.into());
        } else if let Some(assumed) = self.excluded_namespaces.pop() {
            self.excluded_namespaces = kubewarden_namespaces(api, namespace, &assumed).await;
        }
        self
    }

    pub fn within(self, namespace: Option<String>) -> Self {
        Self { namespace, ..self }
    }

    /// `None` for all.
    pub fn namespace(&self) -> Option<&str> {
        self.namespace.as_deref()
    }

    /// The served kinds that the webhook rules cover or, without rules, that the settings act on.
    pub fn served_kinds<'a>(&self, api: &'a Api, settings: &Settings) -> Vec<&'a Served> {
        let access = settings.access(&api.kinds(), &[]);
        access
            .unknown
            .iter()
            .for_each(|name| terminal::warning(format_args!("the cluster does not serve {name}")));
        let is_covered = |served: &&Served| {
            let ApiKind {
                group,
                kind,
                plural,
                ..
            } = &served.kind;
            match self.rules {
                Some(_) => self.covers_resource(group, plural, served.is_namespaced),
                None => access
                    .reviewed
                    .iter()
                    .any(|known| known.kind == *kind && known.group == *group),
            }
        };
        api.served
            .iter()
            .filter(|served| {
                served.is_patchable && (served.is_namespaced || self.namespace.is_none())
            })
            .filter(|served| !unstable::excludes(settings, &served.kind))
            .filter(is_covered)
            .collect()
    }

    pub fn covers_resource(&self, group: &str, plural: &str, is_namespaced: bool) -> bool {
        let names = |list: &Option<Vec<String>>, wanted: &[&str]| {
            list.iter()
                .flatten()
                .any(|item| item == "*" || wanted.contains(&item.as_str()))
        };
        let other_scope = if is_namespaced {
            "Cluster"
        } else {
            "Namespaced"
        };
        self.rules.as_ref().is_none_or(|rules| {
            rules.iter().any(|rule| {
                names(&rule.api_groups, &[group])
                    && names(&rule.resources, &[plural, "*/*"])
                    && names(&rule.operations, &["CREATE", "UPDATE"])
                    && rule.scope.as_deref() != Some(other_scope)
            })
        })
    }

    /// In either scope, since only a cluster can tell which the kind has.
    pub fn covers_kind(&self, kind: &ApiKind) -> bool {
        [true, false]
            .into_iter()
            .any(|is_namespaced| self.covers_resource(&kind.group, &kind.plural, is_namespaced))
    }

    /// Whether deciding on an object takes its Namespace's labels.
    pub fn reads_namespaces(&self) -> bool {
        self.namespace_selector.keys().any(|key| key != NAME_LABEL)
    }

    /// `namespace_labels` gives the labels of a Namespace, where it is known.
    pub fn covers(
        &self,
        object: &Object,
        namespace_labels: impl FnOnce(&str) -> Option<Labels>,
    ) -> bool {
        let is_namespaced = !object.namespace.is_empty();
        (self.rules.is_none()
            || self.covers_resource(object.group(), &self.plural(object), is_namespaced))
            && self.selects(object, namespace_labels)
    }

    /// The same, whatever its kind.
    pub fn selects(
        &self,
        object: &Object,
        namespace_labels: impl FnOnce(&str) -> Option<Labels>,
    ) -> bool {
        let is_namespace = object.kind == "Namespace" && object.group().is_empty();
        let namespace = if is_namespace {
            &object.name
        } else {
            &object.namespace
        };
        let is_selected = || {
            let labels = self
                .reads_namespaces()
                .then(|| namespace_labels(namespace))
                .flatten();
            self.namespace_selector
                .matches(&with_name(labels, namespace))
        };
        self.namespace.as_ref().is_none_or(|only| only == namespace)
            && !self.excluded_namespaces.contains(namespace)
            && self
                .object_selectors
                .iter()
                .all(|selector| selector.matches(&object.labels))
            && (namespace.is_empty()
                || self.namespace_selector.keys().next().is_none()
                || is_selected())
    }

    fn plural(&self, object: &Object) -> String {
        let known = self
            .known
            .iter()
            .find(|known| known.kind == object.kind && known.group == object.group());
        known.map_or_else(|| usual_plural(&object.kind), |known| known.plural.clone())
    }
}

async fn kubewarden_namespaces(api: &Api, only: Option<&str>, assumed: &str) -> Vec<String> {
    if !kubewarden::is_installed(api) {
        return vec![assumed.into()];
    }
    let cause = match kubewarden::namespaces(api).await {
        Ok(found) if !found.is_empty() => return found.into_iter().collect(),
        Ok(_) => "no PolicyServer runs".into(),
        Err(error) => format!("{error:#}"),
    };
    let guesses = Vec::from_iter(
        BTreeSet::from([assumed, RANCHER_NAMESPACE])
            .into_iter()
            .map(str::to_owned),
    );
    if only.is_none_or(|only| guesses.iter().any(|guess| guess == only)) {
        terminal::warning(format_args!(
            "cannot tell where Kubewarden is installed, so {} are left out: {cause}",
            guesses.join(" and ")
        ));
    }
    guesses
}

fn parse_selector(written: &Value) -> Option<Selector> {
    Selector::from_json(&serde_json::value::to_raw_value(written).ok()?)
}
