//! `autoscalerChecks`.

use super::action::Action;
use super::field::Field;
use crate::code::Code;

const CODES: [Code; 5] = [
    Code::TargetInvalid,
    Code::TargetMissing,
    Code::SelectorMissesPods,
    Code::SelectorOverlap,
    Code::DuplicateAutoscaler,
];

/// They run only if `also` asks for them.
const OPT_IN: [Code; 4] = [
    Code::HpaVpaConflict,
    Code::MetricUnavailable,
    Code::TargetControlled,
    Code::ReplicasDeclared,
];

#[derive(Debug)]
pub struct AutoscalerChecks {
    /// `Warn` or `Reject`.
    pub action: Action,
    skip: Vec<Code>,
    also: Vec<Code>,
    /// The rules only say which labels Pods will get.
    pub only: bool,
}

impl AutoscalerChecks {
    pub fn parse(field: &Field) -> Option<Self> {
        let [action, skip, also, only] = field
            .present()?
            .fields(["action", "skip", "also", "only"])?;
        let actions = [("warn", Action::Warn), ("reject", Action::Reject)];
        Some(Self {
            action: action
                .present()
                .and_then(|field| field.choice(&actions))
                .unwrap_or(Action::Warn),
            skip: skip.list(|item| code_among(item, &[&CODES[..], &OPT_IN].concat())),
            also: if also.is_text("all") {
                OPT_IN.to_vec()
            } else {
                also.list(opt_in_code)
            },
            only: only.flag().unwrap_or(false),
        })
    }

    pub fn wants(&self, code: Code) -> bool {
        !self.skip.contains(&code) && (!OPT_IN.contains(&code) || self.also.contains(&code))
    }

    pub fn wants_any(&self, codes: &[Code]) -> bool {
        codes.iter().any(|code| self.wants(*code))
    }

    /// Whether an autoscaler's write is checked against its target.
    pub fn reads_targets(&self) -> bool {
        self.wants_any(&[
            Code::TargetMissing,
            Code::SelectorMissesPods,
            Code::SelectorOverlap,
            Code::HpaVpaConflict,
            Code::MetricUnavailable,
            Code::TargetControlled,
        ])
    }
}

fn opt_in_code(field: &Field) -> Option<Code> {
    if field.is_text("all") {
        return field.refuse("`all` stands for the whole list; write `also: all`");
    }
    code_among(field, &OPT_IN)
}

fn code_among(field: &Field, codes: &[Code]) -> Option<Code> {
    field.choice(&Vec::from_iter(
        codes.iter().map(|code| (code.as_str(), *code)),
    ))
}
