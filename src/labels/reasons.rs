//! Why each desired label has its value.

use super::candidates::Candidate;
use super::desired::Desired;
use crate::findings::observation::Certainty;
use crate::kubernetes::object::Shared;
use crate::settings::origin::OriginName;

#[derive(Clone, Debug)]
pub struct Reason {
    pub key: String,
    pub chosen: Contender,
    /// The values that lost, best first.
    pub outranked: Vec<Contender>,
}

#[derive(Clone, Debug)]
pub struct Contender {
    pub value: String,
    pub origin: OriginName,
    /// `None` when the settings alone give the value.
    pub source: Option<Shared>,
    /// Where it is stated, if not in the label, such as ``annotation `owner` ``.
    pub stated_in: Option<String>,
    pub certainty: Certainty,
}

/// Sorted by key.
pub fn of(desired: &Desired) -> Vec<Reason> {
    let reason = |(key, chosen): (&String, _)| Reason {
        key: key.clone(),
        chosen: contender(chosen),
        outranked: Vec::new(),
    };
    let mut reasons: Vec<Reason> = desired.labels.iter().map(reason).collect();
    for (key, candidate) in &desired.outranked {
        if let Ok(index) = reasons.binary_search_by(|reason| reason.key.cmp(key)) {
            reasons[index].outranked.push(contender(candidate));
        }
    }
    reasons
}

fn contender(candidate: &Candidate) -> Contender {
    Contender {
        value: candidate.value.clone(),
        origin: candidate.origin.name(),
        source: candidate.source.clone(),
        stated_in: candidate.stated_in.as_ref().map(ToString::to_string),
        certainty: candidate.certainty,
    }
}
