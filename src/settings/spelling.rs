//! One entry of `keys`: the other ways in which objects state a label, and the values that it may have.

use super::allowed::AllowedValues;
use super::field::Field;
use super::keys::{self, Keys};
use super::rule::Rule;
use crate::text::Quoted;

#[derive(Debug)]
pub struct Spelling {
    pub key: String,
    pub aliases: Vec<String>,
    pub annotations: Vec<String>,
    pub from_pod_template: bool,
    /// Each other spelling of a value, and the right one.
    pub rename: Vec<(String, String)>,
    pub allowed: Option<AllowedValues>,
}

impl Spelling {
    /// `exclude` is the top-level one.
    pub fn parse_all(field: &Field, rules: &[Rule], exclude: &Keys) -> Vec<Self> {
        let entries =
            field.entries_of("label keys to how each is spelt, such as `team: {aliases: [Team]}`");
        let parse = |(key, field): (&str, Field)| {
            let writes_templates = |rule: &&Rule| {
                let copies =
                    rule.labels.matches(key) && !rule.exclude.matches(key) && !exclude.matches(key);
                rule.pod_template && (copies || rule.set.contains_key(key))
            };
            Self::parse(&field, key, rules.iter().find(writes_templates))
        };
        entries.filter_map(parse).collect()
    }

    fn parse(field: &Field, key: &str, template_writer: Option<&Rule>) -> Option<Self> {
        keys::refuse_never_copied(field, key);
        let valid_key = keys::key(field, key);
        let [
            aliases,
            annotations,
            from_pod_template,
            rename,
            values,
            pattern,
        ] = field.fields([
            "aliases",
            "annotations",
            "fromPodTemplate",
            "rename",
            "values",
            "pattern",
        ])?;
        let aliases = aliases.list(|item| match item.text()? {
            alias if alias == key => {
                item.refuse(format_args!("{} is the key itself; remove it", Quoted(key)))
            }
            alias => keys::key(item, alias),
        });
        let annotations = annotations.list(|item| keys::key(item, item.text()?));
        let reads_template = from_pod_template.flag().unwrap_or(false);
        if reads_template && let Some(rule) = template_writer {
            from_pod_template.problem(format_args!(
                "rules[{}] writes this key into pod templates, so its own value would come back as the \
                 workload's; drop `podTemplate` there, or exclude the key",
                rule.index
            ));
        }
        let renamed =
            |(other, right): (&str, Field)| Some((other.to_owned(), keys::stated_value(&right)?));
        let rename = rename
            .entries_of("values to their right spelling")
            .filter_map(renamed)
            .collect();
        let allowed = AllowedValues::parse(&values, &pattern);
        Some(Self {
            key: valid_key?,
            aliases,
            annotations,
            from_pod_template: reads_template,
            rename,
            allowed,
        })
    }

    /// Whether an object can state the key in another place than its label.
    pub fn has_other_places(&self) -> bool {
        !self.aliases.is_empty() || !self.annotations.is_empty() || self.from_pod_template
    }

    pub fn renamed<'a>(&'a self, value: &'a str) -> &'a str {
        let entry = self.rename.iter().find(|(other, _)| other == value);
        entry.map_or(value, |(_, right)| right)
    }
}
