//! The file after `-s`: bare settings, or a ClusterAdmissionPolicy.

use std::path::Path;

use anyhow::{Context, Result, bail};
use label_consistency::Settings;
use serde_json::{Value, json};

pub struct Policy {
    pub settings: Settings,
    /// The settings as they were written.
    pub written: Value,
    /// The ClusterAdmissionPolicy, if the file holds one.
    pub resource: Option<Value>,
    /// The namespace and name of the ServiceAccount that a binding beside it grants.
    pub account: Option<(String, String)>,
}

impl Policy {
    pub fn read(path: &Path) -> Result<Self> {
        Self::among(label_consistency_manifests::read_document(path)?).with_context(|| path.display().to_string())
    }

    /// What `manifest` or `kubectl get` prints will do.
    fn among(documents: Vec<Value>) -> Result<Self> {
        let items = |document: Value| document["items"].as_array().cloned().unwrap_or_else(|| vec![document]);
        let mut documents: Vec<Value> = documents.into_iter().flat_map(items).collect();
        let mut subjects = documents
            .iter()
            .filter(|document| document["kind"] == "ClusterRoleBinding")
            .map(|binding| &binding["subjects"][0]);
        let account = subjects
            .find_map(|subject| Some((subject["namespace"].as_str()?.into(), subject["name"].as_str()?.into())));
        let (written, resource) = if documents.iter().any(|document| document.get("kind").is_some()) {
            documents.retain(|document| document["kind"] == "ClusterAdmissionPolicy");
            let [resource] = &documents[..] else {
                bail!(
                    "expected settings or one ClusterAdmissionPolicy, found {} such policies among other kinds",
                    documents.len()
                );
            };
            (resource["spec"]["settings"].clone(), documents.pop())
        } else if documents.len() > 1 {
            bail!("expected one document of settings, found {}", documents.len());
        } else {
            (documents.pop().unwrap_or_default(), None)
        };
        Ok(Self { settings: Settings::from_json(&written.to_string())?, written, resource, account })
    }

    /// The same without `autoscalerChecks`, which never change an object.
    pub fn labels_only(self) -> Result<Self> {
        let mut written = self.written;
        written.as_object_mut().and_then(|fields| fields.remove("autoscalerChecks"));
        let settings = Settings::from_json(&written.to_string())
            .ok()
            .context("the settings have no `rules` or `operators`, so there is nothing to sync")?;
        Ok(Self { settings, written, ..self })
    }

    /// Settings that follow every link that these could, to the end.
    pub fn following_every_link(&self) -> Result<Settings> {
        Ok(Settings::from_json(
            &json!({"rules": [{"labels": ["*"]}], "operators": self.written["operators"]}).to_string(),
        )?)
    }

    pub fn has_match_conditions(&self) -> bool {
        self.spec("matchConditions").is_some_and(|conditions| conditions.get(0).is_some())
    }

    /// A field of the ClusterAdmissionPolicy's spec.
    pub fn spec(&self, field: &str) -> Option<&Value> {
        self.resource.as_ref()?["spec"].get(field).filter(|value| !value.is_null())
    }
}
