//! The file after `-s`: bare settings, or a ClusterAdmissionPolicy with what `manifest` prints beside it.

use std::path::Path;

use anyhow::{Context, Result, bail};
use k8s_openapi::api::admissionregistration::v1::RuleWithOperations;
use label_consistency::{Settings, unstable};
use serde_json::{Value, json};

use crate::namespaces::KUBEWARDEN_NAMESPACE;
use crate::terminal;

/// Ends the name of the policy that runs a policy's autoscaler checks.
pub const CHECKS_SUFFIX: &str = "-checks";
/// Ends the name of the audit scanner's role.
pub const AUDIT_SUFFIX: &str = "-audit";

/// Ends the name of the controller, its RBAC and its Lease.
pub const CONTROLLER_SUFFIX: &str = "-controller";
pub const DEFAULT_NAME: &str = "label-consistency";

/// A ServiceAccount's namespace and name.
pub type Account = (String, String);

pub struct Policy {
    pub settings: Settings,
    /// The settings as they were written, with the checks of a second policy.
    pub written: Value,
    /// The ClusterAdmissionPolicy, if the file holds one.
    pub resource: Option<Value>,
    /// The second one, which runs the first's autoscaler checks.
    pub checks_resource: Option<Value>,
    /// The file's other documents.
    beside: Vec<Value>,
}

impl Policy {
    pub fn read(path: &Path) -> Result<Self> {
        let policy = Self::read_quietly(path)?;
        unstable::advice(&policy.settings)
            .iter()
            .for_each(terminal::warning);
        Ok(policy)
    }

    /// Without a word about what is probably not meant.
    pub fn read_quietly(path: &Path) -> Result<Self> {
        let documents = label_consistency_manifests::read_document(path)?;
        Self::among(documents).with_context(|| path.display().to_string())
    }

    /// One that is in a cluster.
    pub fn deployed(resource: Value) -> Result<Self> {
        Self::among(vec![resource])
    }

    /// What `manifest` or `kubectl get` prints will do.
    fn among(documents: Vec<Value>) -> Result<Self> {
        let items = |document: Value| {
            document["items"]
                .as_array()
                .cloned()
                .unwrap_or_else(|| vec![document])
        };
        let mut documents: Vec<Value> = documents.into_iter().flat_map(items).collect();
        if documents
            .iter()
            .all(|document| document.get("kind").is_none())
        {
            if documents.len() > 1 {
                bail!(
                    "expected one document of settings, found {}",
                    documents.len()
                );
            }
            let written = documents.pop().unwrap_or_default();
            let settings = Settings::from_json(&written.to_string())?;
            return Ok(Self {
                settings,
                written,
                resource: None,
                checks_resource: None,
                beside: Vec::new(),
            });
        }
        let (mut policies, beside): (Vec<Value>, _) = documents
            .into_iter()
            .partition(|document| document["kind"] == "ClusterAdmissionPolicy");
        policies.sort_by_key(|policy| name_of(policy).len());
        let (resource, checks_resource) = match &policies[..] {
            [only] => (only.clone(), None),
            [first, second]
                if name_of(second).strip_suffix(CHECKS_SUFFIX) == Some(name_of(first)) =>
            {
                (first.clone(), Some(second.clone()))
            }
            _ => bail!(
                "expected settings or one ClusterAdmissionPolicy, found {} such policies among other kinds",
                policies.len()
            ),
        };
        let mut written = resource["spec"]["settings"].clone();
        if let (Some(fields), Some(second)) = (written.as_object_mut(), &checks_resource) {
            let mut checks = second["spec"]["settings"]["autoscalerChecks"].clone();
            checks
                .as_object_mut()
                .and_then(|fields| fields.shift_remove("only"));
            fields.insert("autoscalerChecks".into(), checks);
        }
        let settings = Settings::from_json(&written.to_string())?;
        Ok(Self {
            settings,
            written,
            resource: Some(resource),
            checks_resource,
            beside,
        })
    }

    /// The same without `autoscalerChecks`, which never change an object. `None` if nothing is left.
    pub fn labels_only(&self) -> Option<Self> {
        let mut written = self.written.clone();
        let checks = written
            .as_object_mut()?
            .shift_remove("autoscalerChecks")
            .unwrap_or_default();
        let settings = Settings::from_json(&written.to_string())
            .ok()
            .filter(|_| checks["only"] != true)?;
        Some(Self {
            settings,
            written,
            resource: self.resource.clone(),
            checks_resource: None,
            beside: self.beside.clone(),
        })
    }

    /// The same with nothing but `autoscalerChecks` at work. `None` if there are none.
    pub fn checks_only(&self) -> Option<Self> {
        let mut written = self.written.clone();
        written
            .get_mut("autoscalerChecks")?
            .as_object_mut()?
            .insert("only".into(), true.into());
        let settings = Settings::from_json(&written.to_string()).ok()?;
        let resource = self.checks_resource.clone().or(self.resource.clone());
        Some(Self {
            settings,
            written,
            resource,
            checks_resource: None,
            beside: self.beside.clone(),
        })
    }

    /// The same with these fields of the settings replaced. `None` if that is invalid.
    pub fn with(&self, fields: &Value) -> Option<Self> {
        let mut written = self.written.clone();
        written.as_object_mut()?.extend(fields.as_object()?.clone());
        Some(Self {
            settings: Settings::from_json(&written.to_string()).ok()?,
            written,
            resource: self.resource.clone(),
            checks_resource: self.checks_resource.clone(),
            beside: self.beside.clone(),
        })
    }

    /// The same with every rule mutating. `None` if all do.
    pub fn mutating(&self) -> Option<Self> {
        self.with(&self.to_mutate()?)
    }

    /// The fields to replace so that every rule mutates. `None` if all do.
    pub fn to_mutate(&self) -> Option<Value> {
        let holds_back = |part: &Value| {
            part["action"]
                .as_str()
                .is_some_and(|action| action != "mutate")
        };
        let mut fields = json!({});
        if holds_back(&self.written) {
            fields["action"] = "mutate".into();
        }
        let mut rules = self.written["rules"]
            .as_array()
            .cloned()
            .unwrap_or_default();
        if rules.iter().any(holds_back) {
            rules
                .iter_mut()
                .for_each(|rule| rule["action"] = "mutate".into());
            fields["rules"] = rules.into();
        }
        (fields != json!({})).then_some(fields)
    }

    /// The `apiVersion` and `kind` of all that the webhook may read. `None` for bare settings.
    pub fn grants(&self) -> Option<Vec<(&str, &str)>> {
        let resources = [self.resource.as_ref()?]
            .into_iter()
            .chain(&self.checks_resource);
        let grants =
            resources.filter_map(|resource| resource["spec"]["contextAwareResources"].as_array());
        let named = grants
            .flatten()
            .filter_map(|grant| grant["apiVersion"].as_str().zip(grant["kind"].as_str()));
        Some(named.collect())
    }

    /// The part that `sync` acts on.
    pub fn for_sync(&self) -> Result<Self> {
        self.labels_only().context(
            "the settings have no `rules` or `operators` at work, so there is nothing to sync",
        )
    }

    /// Settings that follow every link that these could, to the end.
    pub fn following_every_link(&self) -> Result<Settings> {
        let (operators, links) = (&self.written["operators"], &self.written["links"]);
        let settings =
            json!({"rules": [{"labels": ["*"]}], "operators": operators, "links": links});
        Ok(Settings::from_json(&settings.to_string())?)
    }

    pub fn has_match_conditions(&self) -> bool {
        self.spec("matchConditions")
            .is_some_and(|conditions| conditions.get(0).is_some())
    }

    pub fn name(&self) -> Option<&str> {
        self.resource.as_ref()?["metadata"]["name"].as_str()
    }

    /// A field of the ClusterAdmissionPolicy's spec.
    pub fn spec(&self, field: &str) -> Option<&Value> {
        self.resource.as_ref()?["spec"]
            .get(field)
            .filter(|value| !value.is_null())
    }

    /// Those of both policies. `None` for bare settings.
    pub fn webhook_rules(&self) -> Result<Option<Vec<RuleWithOperations>>> {
        let mut all: Option<Vec<RuleWithOperations>> = None;
        for resource in self.resource.iter().chain(&self.checks_resource) {
            let rules: Vec<RuleWithOperations> =
                serde_json::from_value(resource["spec"]["rules"].clone())
                    .context("the policy's `rules` are no list of webhook rules")?;
            all.get_or_insert_default().extend(rules);
        }
        Ok(all)
    }

    /// The account that a binding grants: the one named after the policy and `suffix`, or the only one.
    pub fn account(&self, suffix: &str) -> Option<Account> {
        let bindings: Vec<&Value> = self.of_kind("ClusterRoleBinding").collect();
        let name = [self.name()?, suffix].concat();
        let only = bindings.first().filter(|only| {
            bindings.len() == 1 && suffix.is_empty() && !name_of(only).ends_with(AUDIT_SUFFIX)
        });
        let subject = &bindings
            .iter()
            .find(|binding| name_of(binding) == name)
            .or(only)?["subjects"][0];
        Some((
            subject["namespace"].as_str()?.into(),
            subject["name"].as_str()?.into(),
        ))
    }

    /// Where the file suggests that Kubewarden is installed.
    pub fn kubewarden_namespace(&self) -> String {
        self.account("")
            .map_or(KUBEWARDEN_NAMESPACE.into(), |(namespace, _)| namespace)
    }

    /// The resources of an API group that the file's roles and webhook rules name.
    pub fn plurals_in(&self, group: &str) -> Vec<&str> {
        let of_roles = self.of_kind("ClusterRole").map(|role| &role["rules"]);
        let rules = of_roles
            .chain(self.spec("rules"))
            .filter_map(Value::as_array)
            .flatten();
        let in_group = rules.filter(|rule| {
            rule["apiGroups"]
                .as_array()
                .is_some_and(|all| all.contains(&json!(group)))
        });
        in_group
            .filter_map(|rule| rule["resources"].as_array())
            .flatten()
            .filter_map(Value::as_str)
            .collect()
    }

    fn of_kind(&self, kind: &str) -> impl Iterator<Item = &Value> {
        self.beside
            .iter()
            .filter(move |document| document["kind"] == kind)
    }
}

fn name_of(document: &Value) -> &str {
    document["metadata"]["name"].as_str().unwrap_or_default()
}
