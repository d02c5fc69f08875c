//! Whether another key probably means the same as one of ours.

/// Words that teams use for one thing.
const SYNONYMS: [&[&str]; 3] = [
    &["team", "owner", "squad", "ownedby", "teamname"],
    &["env", "environment", "stage"],
    &["costcenter", "costcode", "billingcode"],
];

/// Below this length, one edit makes another word.
const MIN_LENGTH_FOR_A_TYPO: usize = 6;

pub fn is_alike(key: &str, other: &str) -> bool {
    let (key, other) = (bare(key), bare(other));
    let is_typo = key.len() >= MIN_LENGTH_FOR_A_TYPO && strsim::osa_distance(&key, &other) <= 1;
    let is_swap = key.len() == other.len()
        && strsim::osa_distance(&key, &other) == 1
        && strsim::levenshtein(&key, &other) == 2;
    let is_synonym = SYNONYMS
        .iter()
        .any(|words| words.contains(&&*key) && words.contains(&&*other));
    key == other || is_typo || is_swap || is_synonym
}

/// Without its prefix, its punctuation and its capitals.
fn bare(key: &str) -> String {
    let name = key.rsplit('/').next().unwrap_or(key);
    name.chars()
        .filter(char::is_ascii_alphanumeric)
        .map(|c| c.to_ascii_lowercase())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_spellings_are_alike_and_other_words_are_not() {
        let alike = |key, others: &'static str| {
            Vec::from_iter(others.split(' ').filter(|other| is_alike(key, other))).join(" ")
        };
        assert_eq!(
            alike("team", "Team example.com/team owner taem tier term app"),
            "Team example.com/team owner taem"
        );
        assert_eq!(
            alike("cost-center", "cost_center CostCentre center"),
            "cost_center CostCentre"
        );
    }
}
