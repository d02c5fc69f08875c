//! A folder of files to run the CLI in.

use label_consistency_e2e::cli;
use label_consistency_e2e::process::{Output, run};
use serde_json::{Value, json};
use tempfile::TempDir;

pub struct Workspace(TempDir);

impl Workspace {
    /// With `settings.yaml`, and `manifests.yaml` with one object on every other line.
    pub fn new(settings: &Value, objects: &[Value]) -> Self {
        let workspace = Self(TempDir::new().unwrap());
        workspace.write("settings.yaml", settings.to_string());
        workspace.write(
            "manifests.yaml",
            Vec::from_iter(objects.iter().map(Value::to_string)).join("\n---\n"),
        );
        workspace
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    /// The words of `command`, as they are.
    pub fn run(&self, command: &str) -> Output {
        run(cli().current_dir(&self.0).args(command.split(' ')))
    }

    /// The same on the two files.
    pub fn on_files(&self, command: &str) -> Output {
        self.run(&format!("{command} manifests.yaml -s settings.yaml"))
    }

    #[track_caller]
    pub fn json(&self, command: &str) -> Value {
        let output = self.on_files(&format!("{command} -ojson"));
        serde_json::from_str(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
    }
}

pub fn team() -> Value {
    json!({"rules": [{"labels": ["team"]}]})
}
