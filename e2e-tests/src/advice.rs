//! Follows the advice of `report` one step at a time, and checks each gain that it promised.

use serde_json::Value;

/// Objects and settings that can be edited and reported on.
pub trait Subject {
    /// `report -o json`.
    fn report(&mut self) -> Value;
    /// `entry` is one of `fixFirst`.
    fn label(&mut self, entry: &Value, key: &str);
    fn replace_settings(&mut self, fields: &Value);
}

/// Takes the largest gain until nothing is lacking. Gives each step in words. The settings have to name
/// one key.
pub fn follow(subject: &mut impl Subject) -> Vec<String> {
    let covered = |report: &Value| {
        report["keys"][0]["objects"]["withSettings"]
            .as_u64()
            .expect("a count")
    };
    let (mut report, mut steps) = (subject.report(), Vec::new());
    loop {
        let (fix, hint) = (&report["fixFirst"][0], &report["hints"][0]);
        let gain = fix["gain"].as_u64().max(hint["gain"].as_u64());
        let Some(gain) = gain else {
            assert_eq!(
                covered(&report),
                report["keys"][0]["objects"]["total"],
                "no advice is left after {steps:?}"
            );
            return steps;
        };
        let text = |value: &Value| value.as_str().expect("text").to_owned();
        if hint["gain"] == gain {
            subject.replace_settings(&hint["settings"]);
            steps.push(format!("{} +{gain}", text(&hint["topic"])));
        } else {
            subject.label(fix, &text(&fix["keys"][0]));
            steps.push(format!(
                "{}/{} +{gain}",
                text(&fix["kind"]),
                text(&fix["name"])
            ));
        }
        let earlier = std::mem::replace(&mut report, subject.report());
        assert_eq!(
            covered(&report),
            covered(&earlier) + gain,
            "the last of {steps:?}"
        );
    }
}
