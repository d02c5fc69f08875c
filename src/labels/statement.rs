//! What an object states for a key in `keys`, wherever it states it.

use super::record;
use crate::findings::problem::StatedIn;
use crate::kubernetes::object::Object;
use crate::kubernetes::syntax;
use crate::settings::spelling::Spelling;

pub struct Statement {
    pub value: String,
    /// `None` for the label itself.
    pub stated_in: Option<StatedIn>,
}

/// What the object has to pass on. If it states nothing, that is a tracked label, which is only a copy.
pub fn of_source(spelling: &Spelling, source: &Object) -> Option<Statement> {
    let Some(label) = source
        .labels
        .get(&spelling.key)
        .filter(|value| counts(value))
    else {
        return elsewhere(spelling, source);
    };
    let of_label = |value: &str| {
        Some(Statement {
            value: value.to_owned(),
            stated_in: None,
        })
    };
    if record::keys(source).contains(&spelling.key) {
        elsewhere(spelling, source).or_else(|| of_label(label))
    } else {
        of_label(spelling.renamed(label))
    }
}

/// The first value in its aliases, its annotations and its pod template.
pub fn elsewhere(spelling: &Spelling, object: &Object) -> Option<Statement> {
    let first = |keys: &mut dyn Iterator<Item = &String>,
                 read: &dyn Fn(&str) -> Option<String>,
                 place: fn(String) -> StatedIn| {
        let (key, value) = keys
            .filter_map(|key| Some((key, read(key)?)))
            .find(|(_, value)| counts(value))?;
        Some(Statement {
            value: spelling.renamed(&value).to_owned(),
            stated_in: Some(place(key.clone())),
        })
    };
    let in_aliases = || {
        let read = |key: &str| object.labels.get(key).map(str::to_owned);
        first(&mut spelling.aliases.iter(), &read, StatedIn::Alias)
    };
    let in_annotations = || {
        first(
            &mut spelling.annotations.iter(),
            &|key| object.annotation(key),
            StatedIn::Annotation,
        )
    };
    let in_template = || {
        let labels = spelling
            .from_pod_template
            .then(|| object.pod_template_labels())?;
        let read = |key: &str| labels.get(key).map(str::to_owned);
        first(
            &mut [&spelling.key].into_iter().chain(&spelling.aliases),
            &read,
            StatedIn::PodTemplate,
        )
    };
    in_aliases().or_else(in_annotations).or_else(in_template)
}

fn counts(value: &str) -> bool {
    !value.is_empty() && syntax::is_value(value)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::settings::Settings;
    use crate::testing::object_with;

    #[test]
    fn the_first_place_with_a_value_counts() {
        let team = json!({"aliases": ["Team", "owner"], "fromPodTemplate": true, "rename": {"Pay": "pay"}});
        let settings = json!({"keys": {"team": team}, "rules": [{"labels": ["team"]}]});
        let settings = Settings::from_json(&settings.to_string()).unwrap();
        for (labels, template, expected) in [
            ("team=a Team=b", json!({"team": "c"}), Some("a")),
            ("team= owner=c Team=b", json!({}), Some("b")),
            ("team=a* owner=b", json!({}), Some("b")),
            ("team=a*", json!({"Team": "b", "team": "c"}), Some("c")),
            ("team=a*", json!({}), Some("a")),
            ("Team=not@valid", json!({"owner": "Pay"}), Some("pay")),
            ("team=Pay", json!({}), Some("pay")),
            ("team= Team=", json!({"team": ""}), None),
        ] {
            let spec = json!({"template": {"metadata": {"labels": template}}});
            let source = object_with("Deployment", "web", labels, spec);
            let statement = of_source(&settings.spellings[0], &source);
            assert_eq!(
                statement.map(|it| it.value).as_deref(),
                expected,
                "{labels} {template}"
            );
        }
    }
}
