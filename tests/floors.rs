//! The source stands in floors: a file imports only what is below it, so there are no cycles.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use label_consistency_kit::project;

/// A module's path from its crate's root.
type Module = Vec<String>;

#[test]
fn the_library_has_floors() {
    let floors = "code json text kubernetes settings lineage findings review labels autoscalers access decision \
        essentials admission unstable wapc testing";
    check("src", floors);
}

#[test]
fn the_cli_has_floors() {
    check(
        "cli/src",
        "terminal printing args namespaces policy anchors selection live scope inventory check report explain \
        examples validate schema manifest sync controller",
    );
}

fn check(folder: &str, floors: &str) {
    let mut sources = BTreeMap::new();
    read(&project(folder), &[], &mut sources);
    let mut imports: BTreeMap<&Module, BTreeSet<&Module>> = sources
        .iter()
        .map(|(module, text)| (module, imported(module, text, &sources)))
        .collect();
    assert!(
        imports.values().flatten().count() > sources.len(),
        "too few imports were found"
    );

    let floor = |module: &Module| {
        floors
            .split(' ')
            .position(|name| name == module[0])
            .expect("a floor for each module")
    };
    for (module, others) in imports.iter().filter(|(module, _)| !module.is_empty()) {
        for other in others {
            assert!(
                !other.is_empty() && floor(other) <= floor(module),
                "{module:?} imports {other:?} from above"
            );
        }
    }
    // Take away whatever imports nothing that is left. Only cycles, and what stands on them, remain.
    while let Some(lowest) = imports
        .iter()
        .find(|(_, others)| others.iter().all(|it| !imports.contains_key(it)))
    {
        let lowest = *lowest.0;
        imports.remove(lowest);
    }
    assert_eq!(
        Vec::from_iter(imports.keys().map(|module| module.join("::"))),
        [""; 0],
        "these have a cycle"
    );
}

fn read(folder: &Path, parent: &[String], sources: &mut BTreeMap<Module, String>) {
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().display().to_string();
        let mut module = parent.to_vec();
        if !["mod", "lib", "main"].contains(&name.as_str()) {
            module.push(name);
        }
        if path.is_dir() {
            read(&path, &module, sources);
        } else {
            let text = std::fs::read_to_string(&path).unwrap();
            let without_tests = text.split("#[cfg(test)]\nmod tests").next().unwrap();
            let code = without_tests
                .lines()
                .filter(|line| !line.trim_start().starts_with("//"));
            sources.insert(module, code.collect());
        }
    }
}

/// The files that a file names by `crate::` or `super::`, and its own children. Test fixtures do not count.
fn imported<'a>(
    module: &Module,
    text: &str,
    sources: &'a BTreeMap<Module, String>,
) -> BTreeSet<&'a Module> {
    let parent = &module[..module.len().saturating_sub(1)];
    let mut found = BTreeSet::from_iter(
        sources
            .keys()
            .filter(|child| child.split_last().is_some_and(|it| it.1 == *module)),
    );
    for (prefix, base) in [("crate::", &[][..]), ("super::", parent)] {
        for rest in text.split(prefix).skip(1) {
            for path in paths(rest) {
                let whole: Module = base
                    .iter()
                    .cloned()
                    .chain(path.split("::").map(str::to_owned))
                    .collect();
                found.extend(
                    sources
                        .keys()
                        .filter(|file| whole.starts_with(file))
                        .max_by_key(|file| file.len()),
                );
            }
        }
    }
    found.retain(|other| *other != module && other.last().is_none_or(|name| name != "testing"));
    found
}

/// The path at the start of `text`, or each of those that its braces list.
fn paths(text: &str) -> Vec<String> {
    let end = text
        .find(|c: char| !c.is_alphanumeric() && !"_:".contains(c))
        .unwrap_or(text.len());
    let (start, rest) = text.split_at(end);
    match rest
        .strip_prefix('{')
        .and_then(|list| list.split('}').next())
    {
        Some(list) => list
            .split(',')
            .map(str::trim)
            .filter(|it| !it.is_empty())
            .map(|it| [start, it].concat())
            .collect(),
        None => vec![start.to_owned()],
    }
}
