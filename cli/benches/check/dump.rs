//! A large dump of captured objects.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::{Value, json};

/// A Deployment, its HPA, its ReplicaSet and seven Pods.
const FAMILY: usize = 10;

/// As `kubectl get -A -o FORMAT` prints it. Nine objects in ten lack their label.
pub fn write(format: &str, count: usize) -> Result<PathBuf> {
    let mut family = String::new();
    for (kind, copies) in [
        ("deployment", 1),
        ("horizontalpodautoscaler", 1),
        ("replicaset", 1),
        ("pod", FAMILY - 3),
    ] {
        let mut object: Value = serde_json::from_reader(File::open(format!(
            "{}/../e2e-tests/captured/{kind}.json",
            env!("CARGO_MANIFEST_DIR")
        ))?)?;
        object["metadata"]
            .as_object_mut()
            .context("a map")?
            .remove("managedFields");
        let name = object["metadata"]["name"]
            .as_str()
            .context("a name")?
            .to_owned();
        for copy in 0..copies {
            object["metadata"]["name"] = if copies == 1 {
                name.clone()
            } else {
                format!("{name}{copy}")
            }
            .into();
            family += &if format == "json" {
                format!("{object:#},\n")
            } else {
                serde_saphyr::to_string(&json!([object]))?
            };
        }
    }
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("dump.{format}"));
    let mut file = BufWriter::new(File::create(&path)?);
    let (head, tail) = if format == "json" {
        ("{\"kind\": \"List\", \"items\": [\n", "]}\n")
    } else {
        ("kind: List\nitems:\n", "")
    };
    file.write_all(head.as_bytes())?;
    for index in 0..count / FAMILY {
        let text = family
            .replace("web", &format!("web{index}"))
            .replace("shop", &format!("shop{}", index / 50));
        file.write_all(
            if index + 1 == count / FAMILY {
                text.trim_end_matches(",\n")
            } else {
                &text
            }
            .as_bytes(),
        )?;
    }
    file.write_all(tail.as_bytes())?;
    file.flush()?;
    Ok(path)
}
