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

#[derive(Debug)]
pub struct AutoscalerChecks {
    /// `Warn` or `Reject`.
    pub action: Action,
    skip: Vec<Code>,
    /// The rules only say which labels Pods will get.
    pub only: bool,
}

impl AutoscalerChecks {
    pub fn parse(field: &Field) -> Option<Self> {
        let [action, skip, only] = field.present()?.fields(["action", "skip", "only"])?;
        let actions = [("warn", Action::Warn), ("reject", Action::Reject)];
        Some(Self {
            action: action
                .present()
                .and_then(|field| field.choice(&actions))
                .unwrap_or(Action::Warn),
            skip: skip.list(|item| item.choice(&CODES.map(|code| (code.as_str(), code)))),
            only: only.flag().unwrap_or(false),
        })
    }

    pub fn wants(&self, code: Code) -> bool {
        !self.skip.contains(&code)
    }
}
