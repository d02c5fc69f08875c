//! What to do about one object. This makes no request.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow, bail};
use label_consistency::{
    Changes, Code, Labels, LookupError, Object, Operation, Status, decide, unstable, untrack,
};
use label_consistency_manifests::Key;

use super::readers::EVERYWHERE;
use super::sources::Sources;
use crate::args::SyncArgs;
use crate::scope::Scope;
use crate::selection;
use crate::terminal::Title;

pub struct Plan {
    pub changes: Changes,
    /// Why the changes must not be written.
    pub objection: Option<String>,
    pub topmost_owner: Option<Key>,
    pub standing: Standing,
}

/// How an object stands before the changes.
#[derive(Default)]
pub struct Standing {
    pub labels: BTreeMap<String, Status>,
    /// It has a finding that no rule mutates away.
    pub is_unfixable: bool,
}

pub struct Planner<'a> {
    pub args: &'a SyncArgs,
    pub scope: &'a Scope,
    pub sources: &'a Sources<'a>,
}

const UNREAD_PINS: &str = "its controller cannot be read, so any label might be pinned";

impl Planner<'_> {
    /// `None` for an object that is out of scope.
    pub fn plan(&self, object: &Object) -> Result<Option<Plan>> {
        if object.is_terminating() || !self.covers(object)? {
            return Ok(None);
        }
        let mut plan = if self.args.remove {
            self.removal(object)?
        } else {
            self.update(object)?
        };
        if unstable::is_pod(object) && !self.args.force {
            plan.objection = self.selection_change(object, &plan.changes)?;
        }
        Ok(Some(plan))
    }

    fn covers(&self, object: &Object) -> Result<bool> {
        let mut unread = None;
        let labels = |name: &str| {
            self.namespace_labels(name)
                .map_err(|error| unread = Some(error))
                .ok()
        };
        let is_covered = self.scope.covers(object, labels);
        match unread {
            None => Ok(is_covered),
            Some(LookupError::Other(cause)) => bail!("cannot read its Namespace: {cause}"),
            // Its event is still to come, and brings this object back.
            Some(_) => Ok(false),
        }
    }

    fn namespace_labels(&self, name: &str) -> Result<Labels, LookupError> {
        Ok(self
            .sources
            .object("", "Namespace", "", name)?
            .labels
            .clone())
    }

    fn removal(&self, object: &Object) -> Result<Plan> {
        let settings = &self.sources.mirror.settings;
        Ok(Plan {
            changes: untrack(settings, object, self.sources).context(UNREAD_PINS)?,
            objection: None,
            topmost_owner: None,
            standing: Standing::default(),
        })
    }

    fn update(&self, object: &Object) -> Result<Plan> {
        let settings = &self.sources.mirror.settings;
        // An unchanged UPDATE never touches a pod template.
        let decision = decide(settings, object, Operation::Update(object), self.sources);
        if let Some(failure) = decision
            .findings
            .iter()
            .find(|it| it.code == Code::LookupFailed)
        {
            bail!("{failure}");
        }
        let is_unfixable = decision.changes.is_empty() && !decision.findings.is_empty();
        let mut changes = decision.changes;
        if self.args.prune {
            let updated = changes.apply(object)?;
            let mut pruned =
                unstable::prune(settings, &updated, self.sources).context(UNREAD_PINS)?;
            changes.labels.append(&mut pruned.labels);
            changes.annotations.append(&mut pruned.annotations);
        }
        Ok(Plan {
            changes,
            objection: None,
            topmost_owner: decision.chain.last().map(|owner| Key::of(owner)),
            standing: Standing {
                labels: decision.labels,
                is_unfixable,
            },
        })
    }

    fn selection_change(&self, pod: &Object, changes: &Changes) -> Result<Option<String>> {
        if changes.labels.is_empty() {
            return Ok(None);
        }
        let mut effects = Vec::new();
        for (group, kind, plural) in selection::KINDS {
            let namespace = Some(&*pod.namespace).filter(|_| kind != "NetworkPolicy");
            let selections =
                match self
                    .sources
                    .list_of(group, kind, namespace.unwrap_or(EVERYWHERE))
                {
                    Ok(listed) => listed.selections(namespace),
                    Err(LookupError::NotServed) => continue,
                    Err(LookupError::Other(cause)) => bail!("cannot list {plural}: {cause}"),
                    Err(_) => return Err(anyhow!("cannot list {plural}")),
                };
            let namespace_labels = |name: &str| self.namespace_labels(name).ok();
            for (holder, gains) in selections.altered_by(pod, &changes.labels, namespace_labels) {
                let verb = if gains { "start" } else { "stop" };
                effects.push(format!("{} would {verb} selecting it", Title(holder)));
            }
        }
        Ok((!effects.is_empty()).then(|| {
            format!(
                "[{}] {}; add --force to relabel it all the same",
                selection::CODE,
                effects.join(", ")
            )
        }))
    }
}
