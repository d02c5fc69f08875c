//! "Fix first": the objects whose label would reach the most others.
//!
//! Each gain is measured by trying the label. Objects at one depth are in none of each other's chains,
//! so all of them are tried at once: first the tops, and then one step down for what those did not reach.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use label_consistency::unstable;
use label_consistency_manifests::Key;

use super::study::{Study, Uncovered, label_after};
use super::what_if::WhatIf;
use crate::inventory::{Place, Shared};
use crate::terminal::Plain;

pub struct Fix {
    pub object: Shared,
    pub place: Option<Place>,
    pub keys: Vec<String>,
    /// How many more objects would have each of the keys, after this edit alone.
    pub gain: usize,
    /// What to know before making it. Safe to print.
    pub note: Option<String>,
}

struct Gain<'a> {
    giver: Shared,
    key: &'a str,
    count: usize,
}

/// One key of one object that no label has reached so far.
type Open<'a> = (usize, &'a str);

struct Search<'a> {
    study: &'a Study<'a>,
    uncovered: &'a [Uncovered],
    keys: BTreeSet<&'a str>,
    open: HashSet<Open<'a>>,
    /// By index, with the reason.
    left_alone: HashMap<usize, String>,
}

/// The largest gain first.
pub fn find(study: &Study, uncovered: &[Uncovered]) -> Vec<Fix> {
    let open = uncovered
        .iter()
        .enumerate()
        .flat_map(|(index, it)| it.keys.iter().map(move |key| (index, key.as_str())));
    let open = HashSet::from_iter(open);
    let keys = open.iter().map(|(_, key)| *key).collect();
    let mut search = Search {
        study,
        uncovered,
        keys,
        open,
        left_alone: HashMap::new(),
    };
    let deepest = uncovered.iter().map(|it| it.chain.len()).max().unwrap_or(0);
    let mut gains = Vec::from_iter((0..=deepest).flat_map(|depth| search.at_depth(depth)));
    gains.extend(search.of_namespaces());

    let mut fixes = BTreeMap::new();
    for Gain { giver, key, count } in gains {
        let new = || Fix {
            place: study.inventory.place(&giver),
            object: giver.clone(),
            keys: Vec::new(),
            gain: count,
            note: None,
        };
        fixes
            .entry((Reverse(count), Key::of(&giver)))
            .or_insert_with(new)
            .keys
            .push(key.into());
    }
    let harms = HashMap::<_, _>::from_iter(
        search
            .left_alone
            .iter()
            .map(|(index, reason)| (Key::of(&uncovered[*index].subject.object), reason)),
    );
    let finish = |((_, name), mut fix): ((_, Key), Fix)| {
        fix.keys.sort();
        fix.note = harms
            .get(&name)
            .map(|reason| Plain(reason).to_string())
            .or_else(|| note(study, &fix));
        fix
    };
    fixes.into_iter().map(finish).collect()
}

fn note(study: &Study, Fix { object, keys, .. }: &Fix) -> Option<String> {
    let (settings, inventory, key) = (&study.policy.settings, study.inventory, keys.first()?);
    let refused = || {
        let value = object.labels.get(key).filter(|value| !value.is_empty())?;
        Some(format!("its value `{}` is not allowed", Plain(value)))
    };
    let absent_owner = || {
        object.field(&["metadata", "ownerReferences"])?;
        let gap = unstable::trace(settings, object, inventory)
            .into_iter()
            .next()?
            .parent
            .err()?;
        Some(format!(
            "better label its owner, but {}",
            inventory.describe(&gap)
        ))
    };
    unstable::pin(settings, object, inventory, key)
        .or_else(refused)
        .or_else(absent_owner)
}

impl<'a> Search<'a> {
    fn at_depth(&mut self, depth: usize) -> Vec<Gain<'a>> {
        let mut by_address = HashMap::<_, (&Shared, BTreeSet<&str>)>::new();
        for (index, key) in &self.open {
            let it = &self.uncovered[*index];
            // Its operator would fight a label that someone put on it.
            let is_fought =
                depth == it.chain.len() && depth > 0 && self.left_alone.contains_key(index);
            if let Some(candidate) = at(it, depth).filter(|_| !is_fought) {
                let (_, keys) = by_address
                    .entry(Arc::as_ptr(candidate))
                    .or_insert((candidate, BTreeSet::new()));
                keys.insert(key);
            }
        }
        // An object has one address as a subject, and may have another as an owner.
        let mut wanted = HashMap::<Key, BTreeSet<&str>>::new();
        for (candidate, keys) in by_address.values() {
            wanted.entry(Key::of(candidate)).or_default().extend(keys);
        }
        if wanted.is_empty() {
            return Vec::new();
        }
        let is_chosen = |name: &Key| wanted.contains_key(name);
        let mut gains = self.try_labels(&is_chosen, |it| {
            at(it, depth).is_some_and(|above| {
                by_address.contains_key(&Arc::as_ptr(above)) || is_chosen(&Key::of(above))
            })
        });
        gains.retain(|gain| wanted[&Key::of(&gain.giver)].contains(gain.key));
        gains
    }

    fn of_namespaces(&mut self) -> Vec<Gain<'a>> {
        let settings = &self.study.policy.settings;
        let reads_one = |it: &Uncovered| {
            it.chain
                .iter()
                .chain([&it.subject.object])
                .any(|object| unstable::reads_namespace(settings, object))
        };
        self.try_labels(
            &|name| name.group.is_empty() && name.kind == "Namespace",
            reads_one,
        )
    }

    /// Labels the chosen objects, and sees which of the affected ones it reaches.
    fn try_labels(
        &mut self,
        is_chosen: &dyn Fn(&Key) -> bool,
        is_affected: impl Fn(&Uncovered) -> bool,
    ) -> Vec<Gain<'a>> {
        let what_if = WhatIf::new(self.study, &self.keys, is_chosen);
        let preview = self
            .study
            .preview(&self.study.mutating().settings)
            .over(&what_if);
        let mut counts = HashMap::<(usize, &'a str), usize>::new();
        for (index, it) in self
            .uncovered
            .iter()
            .enumerate()
            .filter(|(_, it)| is_affected(it))
        {
            let object = what_if.stand_in(&it.subject.object);
            let decision = preview.decide(&object);
            self.left_alone
                .extend(unstable::left_alone(&decision).map(|reason| (index, reason.to_owned())));
            for key in &it.keys {
                if let Some(mark) = label_after(&object, &decision, key).and_then(WhatIf::mark_in) {
                    *counts.entry((mark, key)).or_default() += 1;
                    self.open.remove(&(index, key));
                }
            }
        }
        let gain = |((mark, key), count)| {
            Some(Gain {
                giver: what_if.giver(mark)?,
                key,
                count,
            })
        };
        counts.into_iter().filter_map(gain).collect()
    }
}

/// The object that far below the top of its chain. That may be the object itself.
fn at(it: &Uncovered, depth: usize) -> Option<&Shared> {
    it.chain.iter().rev().chain([&it.subject.object]).nth(depth)
}
