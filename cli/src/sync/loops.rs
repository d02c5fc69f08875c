//! Notices when something undoes what `sync` writes, so that the two do not go on for ever.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::rc::Rc;
use std::time::{Duration, Instant};

use k8s_openapi::jiff::Timestamp;
use label_consistency::Changes;
use label_consistency_manifests::Key;

/// How often one value is written, or an owner's relabelled children are replaced.
const MAX_REPEATS: u32 = 3;
/// For loops in which no value repeats.
const MAX_WRITES_IN_AN_HOUR: u32 = 100;
const HOUR: Duration = Duration::from_secs(3600);
const LONGEST_PAUSE: Duration = Duration::from_secs(24 * 3600);
/// An object that is deleted this soon after a write may have been deleted for it.
const SOON: Duration = Duration::from_secs(120);

/// Where an object comes from. One that is recreated may have a new name, but keeps its family.
#[derive(Clone, Copy)]
pub struct Descent {
    /// A hash of its kind, its namespace and its topmost owner.
    family: u64,
    /// By the API server's clock.
    created: Timestamp,
}

#[derive(Default)]
pub struct Loops {
    /// It outlives the object, which may be recreated.
    histories: HashMap<Rc<Key>, History>,
    /// By family.
    replacements: HashMap<u64, Replacements>,
}

#[derive(Clone, Copy)]
struct Replacements {
    rounds: Repeats,
    /// When the last one to go had been created. Its older siblings have no part in the loop.
    since: Timestamp,
}

struct History {
    /// For each label and annotation, since they can be undone one at a time.
    edits: Vec<LastEdit>,
    descent: Descent,
    written_at: Instant,
    /// When the hour began, and the writes in it.
    hour: (Instant, u32),
}

struct LastEdit {
    edit: Edit,
    repeats: Repeats,
}

/// As hashes, since a backfill leaves one for every label of every object.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Edit {
    is_label: bool,
    key: u64,
    value: u64,
}

#[derive(Clone, Copy)]
struct Repeats {
    count: u32,
    last: Instant,
}

impl Descent {
    pub fn of(object: &Key, topmost_owner: Option<&Key>, created: Timestamp) -> Self {
        let family = hash((
            &object.group,
            &object.kind,
            &object.namespace,
            topmost_owner,
        ));
        Self { family, created }
    }
}

impl Loops {
    /// How long these changes have to wait, if at all.
    pub fn pause(
        &self,
        key: &Key,
        descent: Descent,
        changes: &Changes,
        now: Instant,
    ) -> Option<Duration> {
        let of_family = self
            .replacements
            .get(&descent.family)
            .filter(|replacements| descent.created >= replacements.since)
            .and_then(|replacements| replacements.rounds.paused_until());
        let of_object = self
            .histories
            .get(key)
            .and_then(|history| history.paused_until(changes));
        let left = of_family.max(of_object)?.saturating_duration_since(now);
        Some(left).filter(|left| !left.is_zero())
    }

    pub fn written(&mut self, key: &Rc<Key>, descent: Descent, changes: &Changes, now: Instant) {
        let history = self.histories.entry(key.clone()).or_insert(History {
            edits: Vec::new(),
            descent,
            written_at: now,
            hour: (now, 0),
        });
        history.descent = descent;
        history.written_at = now;
        if now >= history.hour.0 + HOUR {
            history.hour = (now, 0);
        }
        history.hour.1 += 1;
        for edit in edits(changes) {
            let repeats = Repeats::after(history.repeats(edit), now);
            history
                .edits
                .retain(|last| (last.edit.is_label, last.edit.key) != (edit.is_label, edit.key));
            history.edits.reserve_exact(1);
            history.edits.push(LastEdit { edit, repeats });
        }
    }

    pub fn deleted(&mut self, key: &Key, now: Instant) {
        let Some(history) = self.histories.get(key) else {
            return;
        };
        let Descent { family, created } = history.descent;
        let earlier = self.replacements.get(&family).map(|it| it.rounds);
        // Many that go at once are a scale-down. In a loop, each is written after the last has gone.
        let is_next_round = earlier.is_none_or(|earlier| history.written_at > earlier.last);
        if is_next_round && now < history.written_at + SOON {
            let rounds = Repeats::after(earlier, now);
            self.replacements.insert(
                family,
                Replacements {
                    rounds,
                    since: created,
                },
            );
        }
    }

    /// Frees what no longer counts.
    pub fn sweep(&mut self, now: Instant) {
        self.replacements.retain(|_, it| it.rounds.counts_at(now));
        self.histories.retain(|_, history| {
            history.edits.retain(|last| last.repeats.counts_at(now));
            !history.edits.is_empty() || now < history.hour.0 + HOUR
        });
    }
}

impl History {
    fn repeats(&self, edit: Edit) -> Option<Repeats> {
        let last = self.edits.iter().find(|last| last.edit == edit)?;
        Some(last.repeats)
    }

    fn paused_until(&self, changes: &Changes) -> Option<Instant> {
        let by_writes = (self.hour.1 >= MAX_WRITES_IN_AN_HOUR).then(|| self.hour.0 + HOUR);
        // A new value is the owner's doing, so it gets its chance.
        if edits(changes).any(|edit| edit.is_label && self.repeats(edit).is_none()) {
            return by_writes;
        }
        let by_repeats = edits(changes).filter_map(|edit| self.repeats(edit)?.paused_until());
        by_repeats.chain(by_writes).max()
    }
}

impl Repeats {
    fn after(earlier: Option<Self>, now: Instant) -> Self {
        let earlier = earlier.filter(|earlier| earlier.counts_at(now));
        Self {
            count: earlier.map_or(0, |earlier| earlier.count) + 1,
            last: now,
        }
    }

    /// The pause doubles with each further try that is undone.
    fn paused_until(&self) -> Option<Instant> {
        let further_tries = self.count.checked_sub(MAX_REPEATS)?;
        let pause = HOUR.saturating_mul(2_u32.saturating_pow(further_tries));
        Some(self.last + pause.min(LONGEST_PAUSE))
    }

    fn counts_at(&self, now: Instant) -> bool {
        now < self.paused_until().unwrap_or(self.last) + HOUR
    }
}

fn edits(changes: &Changes) -> impl Iterator<Item = Edit> {
    let labels = changes.labels.iter().map(|edit| (true, edit));
    let annotations = changes.annotations.iter().map(|edit| (false, edit));
    labels
        .chain(annotations)
        .map(|(is_label, (key, value))| Edit {
            is_label,
            key: hash(key),
            value: hash(value),
        })
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A step reads `name label=value @annotation=value`, or `name gone`. Gives the seconds at
    /// which a write went through.
    fn writes(steps: impl Iterator<Item = (u64, String)>) -> Vec<u64> {
        let (mut loops, start, mut times) = (Loops::default(), Instant::now(), Vec::new());
        for (second, step) in steps {
            let now = start + Duration::from_secs(second);
            let (name, edits) = step.split_once(' ').unwrap();
            let key = Rc::new(Key::new("", "Pod", "shop", name));
            loops.sweep(now);
            if edits == "gone" {
                loops.deleted(&key, now);
                continue;
            }
            let mut changes = Changes::default();
            for (key, value) in edits.split(' ').filter_map(|edit| edit.split_once('=')) {
                match key.strip_prefix('@') {
                    Some(key) => changes.annotations.insert(key.into(), Some(value.into())),
                    None => changes.labels.insert(key.into(), Some(value.into())),
                };
            }
            // A number for a name is the second in which the object was created.
            let created = Timestamp::from_second(name.parse().unwrap_or(0)).unwrap();
            let descent = Descent::of(&key, None, created);
            if loops.pause(&key, descent, &changes, now).is_none() {
                loops.written(&key, descent, &changes, now);
                times.push(second);
            }
        }
        times
    }

    fn each_second(count: u64, step: impl Fn(u64) -> String) -> Vec<u64> {
        writes((0..count).map(|second| (second, step(second))))
    }

    #[test]
    fn a_value_that_is_always_undone_is_tried_ever_more_rarely() {
        let hours = |count: u64| 2 + count * 3600;
        assert_eq!(
            each_second(hours(8), |_| "web team=a".into()),
            [0, 1, 2, hours(1), hours(3), hours(7)]
        );
    }

    #[test]
    fn undoing_in_steps_is_a_loop_too() {
        let steps = ["web team=a", "web @record=team", "web team=a @record=team"];
        assert_eq!(
            each_second(900, |second| steps[second as usize % 3].into()),
            [0, 1, 2, 3, 4]
        );
    }

    #[test]
    fn so_is_recreating_under_any_name() {
        for name in [|_| 0, |second: u64| second / 2] {
            let step = |second| {
                format!(
                    "{} {}",
                    name(second),
                    ["team=a", "gone"][second as usize % 2]
                )
            };
            assert_eq!(each_second(900, step), [0, 2, 4]);
        }
    }

    #[test]
    fn an_older_sibling_is_still_written() {
        let steps = [
            "1 team=a", "1 gone", "2 team=a", "2 gone", "3 team=a", "3 gone", "4 team=a",
            "0 team=a",
        ];
        assert_eq!(writes((0..).zip(steps.map(str::to_owned))), [0, 2, 4, 7]);
    }

    #[test]
    fn a_scale_down_is_none() {
        let step = |second| match second {
            0..10 | 20 => format!("{second} team=a"),
            _ => format!("{} gone", second - 10),
        };
        assert_eq!(each_second(21, step).last(), Some(&20));
    }

    #[test]
    fn an_owner_may_change_its_mind_a_hundred_times_in_an_hour() {
        let step = |second| format!("web team={} @record=team", second % 2);
        assert_eq!(each_second(900, step), Vec::from_iter(0..100));
    }
}
