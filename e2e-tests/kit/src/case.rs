//! The cases in `e2e-tests/cases/`. Its README describes the format.

use std::collections::BTreeMap;
use std::sync::Arc;

use libtest_mimic::{Arguments, Trial};
use serde::Deserialize;
use serde_json::Value;

use crate::fake_cluster::{FakeCluster, Fault};
use crate::outcome::Outcome;
use crate::repository::project;
use crate::request;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct Case {
    pub name: String,
    pub settings: Value,
    #[serde(default)]
    pub cluster: Vec<Value>,
    #[serde(default)]
    pub cached: Vec<Value>,
    #[serde(default)]
    pub faults: BTreeMap<String, Fault>,
    pub object: Value,
    pub old_object: Option<Value>,
    #[serde(default)]
    pub audit: bool,
    /// Fields that replace those of the request.
    #[serde(default)]
    pub request: BTreeMap<String, Value>,
    pub lookups: Vec<String>,
    pub expect: Outcome,
}

impl Case {
    pub fn all() -> Vec<Self> {
        let folder = std::fs::read_dir(project("e2e-tests/cases")).expect("the folder of cases");
        let mut files: Vec<_> = folder
            .map(|entry| entry.expect("a file").path())
            .filter(|path| path.extension().is_some_and(|it| it == "yaml"))
            .collect();
        files.sort();
        let mut cases = Vec::new();
        for file in files {
            for document in label_consistency_manifests::read_document(&file).expect("YAML") {
                let mut case = Self::deserialize(&document).unwrap_or_else(|error| {
                    panic!("{}: {}: {error}", file.display(), document["name"])
                });
                case.name = format!(
                    "{}: {}",
                    file.file_stem().unwrap_or_default().display(),
                    case.name
                );
                cases.push(case);
            }
        }
        assert!(!cases.is_empty(), "no cases were found");
        cases
    }

    pub fn fake_cluster(&self) -> Arc<FakeCluster> {
        Arc::new(FakeCluster {
            objects: self.cluster.clone(),
            cached: self.cached.clone(),
            faults: self.faults.clone(),
            injected: None,
        })
    }

    pub fn admission_request(&self) -> Value {
        let mut request = if self.audit {
            request::audit(&self.object)
        } else {
            request::write(&self.object, self.old_object.as_ref())
        };
        self.request
            .iter()
            .for_each(|(field, value)| request[field] = value.clone());
        request
    }
}

/// The `main` of a test program in which each case is a test, named after its file and itself.
pub fn run_by_name(check: fn(&Case) -> anyhow::Result<()>) -> ! {
    let trial = |case: Case| Trial::test(case.name.clone(), move || Ok(check(&case)?));
    libtest_mimic::run(
        &Arguments::from_args(),
        Case::all().into_iter().map(trial).collect(),
    )
    .exit()
}

/// Runs `check` on every case, and fails with all that it returns.
#[track_caller]
pub fn check_all(check: impl Fn(&Case) -> anyhow::Result<()>) {
    let failures: Vec<String> = Case::all()
        .iter()
        .filter_map(|case| Some(format!("{}\n{:#}", case.name, check(case).err()?)))
        .collect();
    assert!(
        failures.is_empty(),
        "{} cases failed:\n\n{}",
        failures.len(),
        failures.join("\n\n")
    );
}

/// An error that shows both values as JSON, unless they are equal.
pub fn same<T: PartialEq + serde::Serialize>(
    what: &str,
    actual: &T,
    expected: &T,
) -> anyhow::Result<()> {
    anyhow::ensure!(
        actual == expected,
        "{what}\n  actual:   {}\n  expected: {}",
        serde_json::json!(actual),
        serde_json::json!(expected)
    );
    Ok(())
}
