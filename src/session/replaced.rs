//! What the tries that are on have replaced, so that each can put it back.
//!
//! There is one record for each setting or matrix entry that a try has set. Undo would not do, since
//! a try that goes off must leave whatever else the reader has done since.

use super::tries::{Operator, Target, Try};
use crate::scene::Scene;
use crate::settings::{Change, Setting, Settings, changes_setting};

/// The value of a `Target`.
#[derive(Clone, PartialEq)]
pub enum Value {
    Setting(Change),
    Entry(f64),
}

impl Value {
    pub fn of(target: Target, scene: &Scene) -> Option<Self> {
        match target.entry {
            Some(_) => target.entry_in(scene).map(Self::Entry),
            None => Some(Self::Setting(scene.settings.get(target.setting))),
        }
    }
}

#[derive(Clone)]
pub struct Record {
    target: Target,
    pub old: Value,
    new: Value,
    /// Undoes what changed along with it, as a dragged arrow goes with its query.
    pub side_effects: Vec<Change>,
    /// The settings that its try names with `?=`.
    depends_on: Vec<Setting>,
    /// How the points were numbered then.
    numbering: Vec<Change>,
}

impl Record {
    /// Drops its old values of these settings. Returns whether its own target's is left.
    fn forget(&mut self, is_stale: impl Fn(Setting) -> bool) -> bool {
        self.side_effects.retain(|change| !is_stale(change.setting()));
        !is_stale(self.target.setting)
    }

    /// Whether its try does no more than replace what `earlier`'s had set, as T = ∞ does after T = 0.
    fn takes_over_from(&self, earlier: &Self) -> bool {
        earlier.new == self.old
            && earlier.old != self.new
            && self.side_effects.iter().all(|it| self.depends_on.contains(&it.setting()))
    }
}

/// The values of the settings that decide which point has which number.
fn numbering(settings: &Settings) -> Vec<Change> {
    let renumbers = |it: &Setting| it.properties().resets.contains(&Setting::Query);
    Setting::all().filter(renumbers).map(|setting| settings.get(setting)).collect()
}

/// Whether the setting holds the number of a point.
pub fn is_pick(setting: Setting) -> bool {
    matches!(setting, Setting::Query | Setting::Other)
}

#[derive(Clone, Default)]
pub struct Replaced(Vec<Record>);

impl Replaced {
    pub fn get(&self, target: Target) -> Option<&Record> {
        self.0.iter().find(|record| record.target == target)
    }

    pub fn remove(&mut self, targets: &[Target]) {
        self.0.retain(|record| !targets.contains(&record.target));
    }

    /// Records a try whose `values` and `edits` have led from `before` to `after`.
    pub fn record(
        &mut self,
        button: &Try,
        [values, edits]: [&[Change]; 2],
        [before, after]: [&Scene; 2],
    ) {
        // Edits are undone entry by entry, so the matrices that they write are no side effect.
        let by_values = before.settings.with(values);
        let undoing = Vec::from_iter(edits.iter().map(|edit| by_values.get(edit.setting())));
        let unedited = after.with(&undoing);
        let unedited = unedited.as_ref().unwrap_or(before);
        let depends_on =
            Vec::from_iter(button.targets(Operator::SetIfDefault).map(|it| it.setting));
        let side_effects = (before.settings.differences(&unedited.settings))
            .filter(|it| depends_on.contains(it) || !changes_setting(values, *it))
            .map(|setting| before.settings.get(setting));
        let side_effects = Vec::from_iter(side_effects);
        for target in button.targets(Operator::Set).filter(|it| it.setting != Setting::Src) {
            let old = Value::of(target, if target.entry.is_some() { unedited } else { before });
            let (Some(old), Some(new)) = (old, Value::of(target, after)) else { continue };
            self.insert(Record {
                target,
                old,
                new,
                side_effects: side_effects.clone(),
                depends_on: depends_on.clone(),
                numbering: numbering(&before.settings),
            });
        }
    }

    fn insert(&mut self, mut record: Record) {
        let earlier = self.0.extract_if(.., |it| it.target == record.target).last();
        // Switching this try off must not light the earlier one again.
        if let Some(earlier) = earlier.filter(|it| record.takes_over_from(it)) {
            (record.old, record.numbering) = (earlier.old, earlier.numbering);
            record.side_effects.splice(..0, earlier.side_effects);
        }
        self.0.push(record);
    }

    /// Another file's points and heads are not those that the tries replaced.
    pub fn forget_file(&mut self) {
        self.0.retain_mut(|record| record.forget(|it| it.properties().indexes_data));
    }

    /// Drops these targets' old picks, if under `settings` their numbers would pick other points.
    pub fn forget_renumbered_picks(&mut self, targets: &[Target], settings: &Settings) {
        let now = numbering(settings);
        self.0.retain_mut(|it| {
            !targets.contains(&it.target) || it.numbering == now || it.forget(is_pick)
        });
    }

    /// The changes that switch off the tries that depend on this setting. Their buttons look off
    /// without it, so their effects must go too.
    pub fn undo_dependents(
        &self,
        setting: Setting,
        now: &Settings,
    ) -> impl Iterator<Item = Change> {
        self.0.iter().filter_map(move |record| match (&record.old, &record.new) {
            (Value::Setting(old), Value::Setting(new))
                if record.depends_on.contains(&setting) && now.get(new.setting()) == *new =>
            {
                Some(old.clone())
            }
            _ => None,
        })
    }
}
