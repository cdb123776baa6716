//! Pressing a try: switching it on, and putting back what it replaced when it goes off again.

use super::loads::url_to_fetch;
use super::tries::{Operator, Target, Try};
use super::{Actor, Fetch, Markup, Session};
use crate::scene::{Scene, SceneState, Shared, back_to_auto};
use crate::settings::{Change, Refusal, Setting, changes_setting};

/// The value of a `Target`.
#[derive(Clone, PartialEq)]
enum Value {
    Setting(Change),
    Entry(f64),
}

impl Value {
    fn of(target: Target, scene: &Scene) -> Option<Self> {
        match target.entry {
            Some(_) => target.entry_in(scene).map(Self::Entry),
            None => Some(Self::Setting(scene.settings.get(target.setting))),
        }
    }
}

/// What a try that is on has replaced.
#[derive(Clone)]
pub struct Replaced {
    target: Target,
    old: Value,
    new: Value,
    /// Undoes what changed along with it, as a dragged arrow goes with its query.
    side_effects: Vec<Change>,
    /// The settings that its try names with `?=`.
    depends_on: Vec<Setting>,
}

impl Session {
    /// Switches a try on, or off if it is on. One that sets `src` begins a load.
    pub fn press(&mut self, button: &Try) -> Option<Fetch> {
        self.end_gesture();
        let outcome = match button.is_on(&self.scene) {
            _ if button.starts_over() => self.start_over().map(|()| None),
            Some(true) => self.switch_off(button).map(|()| None),
            _ => self.switch_on(button),
        };
        outcome.inspect_err(|refusal| self.refuse(refusal)).unwrap_or_default()
    }

    fn switch_on(&mut self, button: &Try) -> Result<Option<Fetch>, Refusal> {
        let before = self.scene.clone();
        let mut changes = button.changes(&before)?;
        if let Some(url) = url_to_fetch(&mut changes, &before) {
            return Ok(Some(self.begin_fetch(url, changes, Actor::Reader)));
        }
        self.apply(&changes, Actor::Reader)?;
        // Edits are undone entry by entry, so the matrices that they write are no side effect.
        let values = button.values(&before);
        let by_values = before.settings.with(&values);
        let edits = changes[values.len()..].iter().map(|edit| by_values.get(edit.setting()));
        let unedited = self.scene.with(&Vec::from_iter(edits)).map_or(before.clone(), Shared::new);
        let depends_on =
            Vec::from_iter(button.targets(Operator::SetIfDefault).map(|it| it.setting));
        let side_effects = (before.settings.differences(&unedited.settings))
            .filter(|it| depends_on.contains(it) || !changes_setting(&values, *it))
            .map(|setting| before.settings.get(setting));
        let side_effects = Vec::from_iter(side_effects);
        for target in button.targets(Operator::Set) {
            let old = Value::of(target, if target.entry.is_some() { &unedited } else { &before });
            if let (Some(old), Some(new)) = (old, Value::of(target, &self.scene)) {
                let (side_effects, depends_on) = (side_effects.clone(), depends_on.clone());
                self.record_replaced(Replaced { target, old, new, side_effects, depends_on });
            }
        }
        Ok(None)
    }

    fn record_replaced(&mut self, mut record: Replaced) {
        let earlier = self.replaced.extract_if(.., |it| it.target == record.target).last();
        // Where one try takes over from another, switching it off must not light that one again.
        if let Some(earlier) = earlier
            && earlier.new == record.old
            && earlier.old != record.new
            && record.side_effects.iter().all(|it| record.depends_on.contains(&it.setting()))
        {
            record.old = earlier.old;
            record.side_effects.splice(..0, earlier.side_effects);
        }
        self.replaced.push(record);
    }

    /// Drops what would pick another point or head than it did, now that they are numbered afresh.
    pub(super) fn forget_stale_picks(&mut self, before: &SceneState) {
        let renumbers = |it: Setting| it.properties().resets.contains(&Setting::Query);
        let is_new_file = before.file != self.scene.file;
        if !is_new_file && !before.settings.differences(&self.scene.settings).any(renumbers) {
            return;
        }
        let is_stale = |setting: Setting| match setting {
            Setting::Query | Setting::Other => true,
            _ => is_new_file && setting.properties().indexes_data,
        };
        self.replaced.retain_mut(|record| {
            record.side_effects.retain(|change| !is_stale(change.setting()));
            !is_stale(record.target.setting)
        });
    }

    /// A copy of a figure may have the try's values in its markup, and the markup's may no longer
    /// fit. It then goes to the defaults, though never away from the author's data.
    fn switch_off(&mut self, button: &Try) -> Result<(), Refusal> {
        let targets = Vec::from_iter(button.targets(Operator::Set));
        let mut changes = self.restoring(&targets, &self.markup)?;
        if targets.iter().any(|target| target.setting == Setting::Src) {
            let of_data = Setting::all().filter(|it| it.properties().indexes_data);
            let settings = of_data.chain([Setting::Scene, Setting::Points, Setting::Up]);
            changes.extend(settings.map(|setting| self.markup.as_written(setting)));
            self.apply_to_markup_data(changes)?;
        } else {
            if !self.scene.with(&changes).is_ok_and(|it| button.is_on(&it) == Some(false)) {
                changes = self.restoring(&targets, &Markup::default())?;
            }
            self.apply(&changes, Actor::Reader)?;
        }
        self.replaced.retain(|record| !targets.contains(&record.target));
        Ok(())
    }

    /// The changes that restore targets: to what the try replaced, or to the markup if the reader
    /// set that value without the try.
    fn restoring(&self, targets: &[Target], markup: &Markup) -> Result<Vec<Change>, Refusal> {
        let (mut edits, mut changes) = (Vec::new(), Vec::new());
        for &target in targets {
            let record = self.replaced.iter().find(|it| it.target == target);
            changes.extend(record.into_iter().flat_map(|it| it.side_effects.clone()));
            let old = match record {
                Some(record) => Some(record.old.clone()),
                None if target.setting == Setting::Scene => self.written(target, &self.markup)?,
                None => self.written(target, markup)?,
            };
            match old {
                Some(Value::Setting(change)) => {
                    changes.extend(self.switch_off_dependents(target.setting));
                    changes.push(change);
                }
                Some(Value::Entry(number)) => {
                    edits.extend(target.edit(&self.scene, &edits, |_| number)?);
                    let restored = self.scene.with(&edits);
                    edits.extend(restored.iter().flat_map(|it| back_to_auto(it, target.setting)));
                }
                None => {}
            }
        }
        // Nobody picks the query that comes back, so it does not end a probe.
        let others = changes.iter().filter(|it| it.setting() != Setting::Query).cloned();
        changes.push(self.scene.settings.with(&Vec::from_iter(others)).get(Setting::Probe));
        // The edits came last, so they go first.
        Ok([edits, changes].concat())
    }

    fn written(&self, target: Target, markup: &Markup) -> Result<Option<Value>, Refusal> {
        if target.entry.is_none() {
            return Ok(Some(Value::Setting(markup.as_written(target.setting))));
        }
        let matrices = [Setting::Wq, Setting::Wk, target.setting];
        let written = self.scene.with(&matrices.map(|setting| markup.as_written(setting)))?;
        Ok(Value::of(target, &written))
    }

    /// The changes that switch off the tries that depend on this setting. Their buttons look off
    /// without it, so their effects must go too.
    fn switch_off_dependents(&self, setting: Setting) -> impl Iterator<Item = Change> {
        self.replaced.iter().filter_map(move |replaced| match (&replaced.old, &replaced.new) {
            (Value::Setting(old), Value::Setting(new))
                if replaced.depends_on.contains(&setting)
                    && self.scene.settings.get(new.setting()) == *new =>
            {
                Some(old.clone())
            }
            _ => None,
        })
    }
}
