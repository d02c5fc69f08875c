//! `expected.yaml`: for each object, the labels that it ends up with and its findings.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use label_consistency::Labels;
use serde::{Deserialize, Serialize};

use crate::check::results::Results;
use crate::inventory::Subject;
use crate::selection;
use crate::terminal::Title;

/// `None` for a key that is absent.
type Values = BTreeMap<String, Option<String>>;

/// By the object's title, such as `Deployment shop/web`.
#[derive(Default, Serialize)]
pub struct Expectations(BTreeMap<String, Expectation>);

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
struct Expectation {
    #[serde(skip_serializing_if = "Values::is_empty")]
    labels: Values,
    #[serde(skip_serializing_if = "Values::is_empty")]
    pod_template: Values,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    findings: BTreeSet<String>,
}

impl Expectations {
    /// Only the labels that change.
    pub fn of(results: &Results) -> Self {
        let mut all = BTreeMap::<String, Expectation>::new();
        for entry in &results.entries {
            let (expectation, changes) = (
                all.entry(Title(&entry.subject.object).to_string())
                    .or_default(),
                &entry.decision.changes,
            );
            expectation.labels.extend(changes.labels.clone());
            expectation
                .pod_template
                .extend(changes.pod_template.clone());
            expectation.findings.extend(
                entry
                    .decision
                    .findings
                    .iter()
                    .map(|it| it.code.as_str().into()),
            );
        }
        for change in &results.selection_changes {
            all.entry(Title(&change.holder).to_string())
                .or_default()
                .findings
                .insert(selection::CODE.into());
        }
        all.retain(|_, it| {
            !(it.labels.is_empty() && it.pod_template.is_empty() && it.findings.is_empty())
        });
        Self(all)
    }

    pub fn read(file: &Path) -> Result<Self> {
        let mut all = BTreeMap::new();
        for document in label_consistency_manifests::read_document(file)? {
            let entries = document.as_object().with_context(|| {
                format!(
                    "{}: expected a map, with keys such as `Deployment shop/web`",
                    file.display()
                )
            })?;
            for (title, entry) in entries {
                let parsed = Option::<Expectation>::deserialize(entry).map_err(|error| {
                    let advice = if error.to_string().contains("expected a string") {
                        "; quote numbers and booleans"
                    } else {
                        ""
                    };
                    anyhow!("{}: {title}: {error}{advice}", file.display())
                })?;
                ensure!(
                    all.insert(title.clone(), parsed.unwrap_or_default())
                        .is_none(),
                    "{}: {title} is there twice",
                    file.display()
                );
            }
        }
        Ok(Self(all))
    }

    pub fn write(&self, file: &Path) -> Result<()> {
        let text = if file.extension().is_some_and(|it| it == "json") {
            serde_json::to_string_pretty(self)? + "\n"
        } else {
            serde_saphyr::to_string(self)?
        };
        std::fs::write(file, text).with_context(|| file.display().to_string())
    }

    /// A change or a finding that is not stated is a difference too.
    pub fn differences(&self, actual: &Self, subjects: &[Subject]) -> Vec<String> {
        let objects = BTreeMap::from_iter(
            subjects
                .iter()
                .map(|it| (Title(&it.object).to_string(), &it.object)),
        );
        let (nothing, mut differences) = (Expectation::default(), Vec::new());
        for title in BTreeSet::from_iter(self.0.keys().chain(actual.0.keys())) {
            let [expected, actual] = [self, actual].map(|all| all.0.get(title).unwrap_or(&nothing));
            let mut say = |text: String| differences.push(format!("{title}: {text}"));
            match objects.get(title) {
                Some(object) => {
                    compare("", &object.labels, &expected.labels, &actual.labels)
                        .for_each(&mut say);
                    let template = object.pod_template_labels();
                    compare(
                        "pod template ",
                        &template,
                        &expected.pod_template,
                        &actual.pod_template,
                    )
                    .for_each(&mut say);
                }
                None if actual.findings.is_empty() => say("no such object is in scope".into()),
                None => {}
            }
            expected
                .findings
                .difference(&actual.findings)
                .for_each(|code| say(format!("expected the finding {code}")));
            actual
                .findings
                .difference(&expected.findings)
                .for_each(|code| say(format!("did not expect the finding {code}")));
        }
        differences
    }
}

fn compare<'a>(
    place: &'a str,
    stored: &'a Labels,
    expected: &'a Values,
    changes: &'a Values,
) -> impl Iterator<Item = String> {
    let keys = BTreeSet::from_iter(expected.keys().chain(changes.keys()));
    keys.into_iter().filter_map(move |key| {
        let [wanted, got] = [expected, changes]
            .map(|values| values.get(key).map_or(stored.get(key), Option::as_deref));
        let show = |value: Option<&str>| {
            value.map_or(format!("no {key}"), |value| format!("{key}={value}"))
        };
        (wanted != got).then(|| format!("{place}expected {}, and got {}", show(wanted), show(got)))
    })
}
