//! The policy that runs the autoscaler checks sees kinds that the first one does not, such as
//! ScaledObjects. No rule labels those.

use anyhow::Result;
use label_consistency::{ApiKind, Object, Settings};

use crate::policy::Policy;
use crate::scope::Scope;

pub struct SecondPolicy {
    settings: Settings,
    first: FirstPolicy,
}

/// What the first policy is shown.
enum FirstPolicy {
    Given(Scope),
    /// As `manifest` would print it.
    Planned(Vec<ApiKind>),
}

impl SecondPolicy {
    /// `None` where one policy does it all, and for bare settings on files, which cover every object.
    pub fn of(policy: &Policy, scope: &Scope, is_in_cluster: bool) -> Result<Option<Self>> {
        let (Some(labels), Some(checks)) = (policy.labels_only(), policy.checks_only()) else {
            return Ok(None);
        };
        let first = if policy.checks_resource.is_some() {
            FirstPolicy::Given(scope.with_only_rules_of(&labels)?)
        } else if policy.resource.is_none() && is_in_cluster {
            FirstPolicy::Planned(
                labels
                    .settings
                    .access(scope.known_kinds(), &[])
                    .reviewed
                    .into_iter()
                    .collect(),
            )
        } else {
            return Ok(None);
        };
        Ok(Some(Self {
            settings: checks.settings,
            first,
        }))
    }

    /// Its settings, if the first policy does not see the object.
    pub fn settings_for(&self, object: &Object) -> Option<&Settings> {
        let is_seen_by_first = match &self.first {
            FirstPolicy::Given(scope) => scope.covers(object, |_| None),
            FirstPolicy::Planned(kinds) => kinds
                .iter()
                .any(|known| known.kind == object.kind && known.group == object.group()),
        };
        (!is_seen_by_first).then_some(&self.settings)
    }
}
