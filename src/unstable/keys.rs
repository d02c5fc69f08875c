//! What the rules say of label keys, whatever the objects have.

use std::collections::BTreeSet;

use crate::kubernetes::object::Object;
use crate::kubernetes::syntax;
use crate::labels::new_pod;
use crate::settings::Settings;
use crate::settings::rule::Rule;

/// Those that some rule spells out.
pub fn keys_named(settings: &Settings) -> BTreeSet<&str> {
    settings.rules.iter().flat_map(named_by).collect()
}

/// The same among the rules for the object's kind.
pub fn keys_named_for<'a>(settings: &'a Settings, object: &Object) -> BTreeSet<&'a str> {
    rules_for(settings, object).flat_map(named_by).collect()
}

/// Whether some rule names the key, or has a pattern for it.
pub fn is_ruled(settings: &Settings, key: &str) -> bool {
    let is_about_it =
        |rule: &Rule| rule.labels.matches(key) || named_by(rule).any(|own| own == key);
    settings.rules.iter().any(is_about_it)
}

/// Whether a rule or a profile could write the key to a Pod or a pod template.
pub fn may_change_on_pods(settings: &Settings, key: &str) -> bool {
    is_ruled(settings, key) || new_pod::may_gain(settings, key)
}

/// Whether some rule for the object's kind takes values from its Namespace, or selects on it.
pub fn reads_namespace(settings: &Settings, object: &Object) -> bool {
    rules_for(settings, object)
        .any(|rule| rule.reads_namespace() || rule.namespace_selector.is_some())
}

/// Whether the value attributes an object: it is valid and not empty, and `keys` allows it.
pub fn accepts(settings: &Settings, key: &str, value: &str) -> bool {
    let is_allowed = settings.spelling(key).is_none_or(|spelling| {
        let allowed = spelling.allowed.as_ref();
        allowed.is_none_or(|allowed| allowed.contains(spelling.renamed(value)))
    });
    is_allowed && !value.is_empty() && syntax::is_value(value)
}

fn rules_for<'a>(settings: &'a Settings, object: &Object) -> impl Iterator<Item = &'a Rule> {
    settings
        .rules
        .iter()
        .filter(|rule| rule.applies_to(object.group_kind()))
}

fn named_by(rule: &Rule) -> impl Iterator<Item = &str> {
    let listed = rule.labels.literals.iter().chain(&rule.required);
    listed.map(String::as_str).chain(rule.set.keys())
}
