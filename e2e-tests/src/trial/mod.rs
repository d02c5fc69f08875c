//! One run of a real operator, alone or beside the policy. `e2e-tests/README.md` has the steps.

mod journal;
mod plan;
mod run;

pub use journal::{Journal, Phase, Step, twin_name, without_uid};
pub use plan::Plan;
pub use run::run;
use serde_json::{Value, json};

pub const KEYS: [&str; 2] = ["team", "cost-center"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Variant {
    Alone,
    /// The README's settings.
    Readme,
    /// The Namespace as a fallback, with `track`.
    Fallback,
}

/// A namespace with its own copy of the operator's resources.
#[derive(Clone, Copy)]
pub struct Site {
    pub namespace: &'static str,
    pub has_labelled_owners: bool,
    /// The step that creates the resources.
    pub since: Step,
}

pub const SITES: [Site; 4] = [
    Site {
        namespace: "old-labelled",
        has_labelled_owners: true,
        since: Step::Start,
    },
    Site {
        namespace: "old-bare",
        has_labelled_owners: false,
        since: Step::Start,
    },
    Site {
        namespace: "new-labelled",
        has_labelled_owners: true,
        since: Step::Create,
    },
    Site {
        namespace: "new-bare",
        has_labelled_owners: false,
        since: Step::Create,
    },
];

impl Variant {
    /// With the operator's profile.
    pub fn settings(self, profile: &str) -> Option<Value> {
        let example = match self {
            Self::Alone => return None,
            Self::Readme => "basic",
            Self::Fallback => "namespace-fallback",
        };
        let mut settings =
            crate::objects::read(&format!("examples/{example}/settings.yaml")).remove(0);
        settings["operators"] = json!([profile]);
        Some(settings)
    }
}

/// What people have given an owner by the end of a step.
pub fn owner_labels(step: Step) -> Value {
    json!({
        "team": if step < Step::RelabelOwners { "cart" } else { "checkout" },
        "cost-center": (step < Step::DropKey).then_some("cc-1"),
    })
}

/// What people have given a Namespace by the end of a step.
pub fn namespace_labels(step: Step) -> Value {
    json!({
        "team": if step < Step::RelabelNamespaces { "platform" } else { "infra" },
        "cost-center": (step < Step::DropKey).then_some("cc-0"),
    })
}
