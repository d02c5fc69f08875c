//! The end of stage 2: an object's own aliases, annotations and pod template are one more source.

use super::candidates::Candidate;
use super::desired::Desired;
use super::sources::Naming;
use super::statement;
use crate::findings::observation::Certainty;
use crate::kubernetes::object::Object;
use crate::review::Detail;
use crate::settings::spelling::Spelling;

pub fn add<'a>(desired: &mut Desired<'a>, spelling: &'a Spelling, object: &Object, detail: Detail) {
    let key = &spelling.key;
    let Some(index) = desired
        .first_naming(key)
        .filter(|_| spelling.has_other_places())
    else {
        return;
    };
    desired.self_sourced.push((key, index));
    let Some(statement) = statement::elsewhere(spelling, object) else {
        return;
    };
    // `keep` lets the most specific value win, and none is more so. Any other rule overrules it.
    let mut stronger = desired
        .sources
        .iter()
        .filter(|sources| !sources.origin.keeps_conflicts());
    let own = Candidate {
        value: statement.value,
        origin: desired.sources[index].origin,
        source: None,
        stated_in: statement.stated_in,
        naming: Naming::Literal,
        certainty: Certainty::unless(stronger.any(|sources| sources.could_hide(key))),
    };
    let wins = desired
        .labels
        .get(key)
        .is_none_or(|other| other.origin.keeps_conflicts());
    let loser = if wins {
        desired.labels.insert(key.clone(), own)
    } else {
        Some(own)
    };
    if let Some(loser) = loser.filter(|_| detail == Detail::Reasons) {
        let place = if wins { 0 } else { desired.outranked.len() };
        desired.outranked.insert(place, (key.clone(), loser));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::labels::fixtures::{self, Parents, summary};
    use crate::settings::Settings;
    use crate::testing::object;

    #[test]
    fn it_outranks_keep_and_is_the_last_resort_otherwise() {
        for (rule, parent, parents, expected) in [
            (
                r#"{"labels":["team"]}"#,
                "team=parent",
                Parents::AllRead,
                "team=parent",
            ),
            (r#"{"labels":["team"]}"#, "", Parents::AllRead, "team=own"),
            (
                r#"{"labels":["team"]}"#,
                "",
                Parents::NextFailed,
                "team=own?",
            ),
            (
                r#"{"labels":["team"],"onConflict":"keep"}"#,
                "team=parent",
                Parents::NextFailed,
                "team=own",
            ),
            (
                r#"{"required":["team"],"to":["Pod"]}"#,
                "",
                Parents::AllRead,
                "team=own",
            ),
            (
                r#"{"labels":["team"],"from":["Job"]}"#,
                "",
                Parents::AllRead,
                "",
            ),
            (r#"{"labels":["*"]}"#, "", Parents::AllRead, ""),
        ] {
            let settings =
                format!(r#"{{"keys":{{"team":{{"aliases":["Team"]}}}},"rules":[{rule}]}}"#);
            let settings = Settings::from_json(&settings).unwrap();
            let mut desired = fixtures::desired(&settings, parent, parents);
            add(
                &mut desired,
                &settings.spellings[0],
                &object("Pod", "web", "Team=own"),
                Detail::Response,
            );
            assert_eq!(summary(&desired.labels), expected, "{rule} {parent}");
        }
    }
}
