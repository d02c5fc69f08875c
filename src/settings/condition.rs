//! A test of an object's fields, as in a link's `suspendWhen`.

use super::field::Field;
use super::path::Path;
use crate::kubernetes::object::Object;

#[derive(Debug)]
pub struct Condition {
    pub paths: Vec<Path>,
    test: Test,
}

#[derive(Debug)]
enum Test {
    Exists(bool),
    AnyIn(Vec<String>),
    /// There are values, and none is one of these.
    NoneIn(Vec<String>),
}

impl Condition {
    pub fn parse(field: &Field) -> Option<Self> {
        let [paths, exists, any_in, none_in] =
            field.fields(["paths", "exists", "anyIn", "noneIn"])?;
        if paths.is_absent() {
            paths.problem("list the paths to test, such as [.spec.paused]");
        }
        let paths = paths.list(|item| item.parsed(Path::parse_with_wildcards));
        let values = |field: &Field| field.list(|item| item.text().map(str::to_owned));
        let test = match (exists.present(), any_in.present(), none_in.present()) {
            (Some(flag), None, None) => Test::Exists(flag.flag()?),
            (None, Some(list), None) => Test::AnyIn(values(list)),
            (None, None, Some(list)) => Test::NoneIn(values(list)),
            _ => return field.refuse("give exactly one of `exists`, `anyIn` and `noneIn`"),
        };
        Some(Self { paths, test })
    }

    pub fn holds(&self, owner: &Object) -> bool {
        let texts = || self.paths.iter().flat_map(|path| path.texts(owner));
        match &self.test {
            Test::Exists(wanted) => {
                self.paths
                    .iter()
                    .flat_map(|path| path.find(owner))
                    .any(|raw| raw.get() != r#""""#)
                    == *wanted
            }
            Test::AnyIn(values) => texts().any(|text| values.contains(&text)),
            Test::NoneIn(values) => {
                let texts: Vec<String> = texts().collect();
                !texts.is_empty() && !texts.iter().any(|text| values.contains(text))
            }
        }
    }
}
