//! Pressing a try: switching it on, and putting back what it replaced when it goes off again.

use super::loads::{url_to_fetch, waits_for_file};
use super::tries::{Operator, Target, Try};
use super::{Actor, Fetch, Markup, Session};
use crate::scene::{Scene, Shared, back_to_auto};
use crate::settings::{Change, Refusal, SceneName, Setting, Settings, changes_setting};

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
    /// How the points were numbered then.
    numbering: Vec<Change>,
}

impl Replaced {
    /// Drops its old values of these settings. Returns whether its own target's is left.
    fn forget(&mut self, is_stale: impl Fn(Setting) -> bool) -> bool {
        self.side_effects.retain(|change| !is_stale(change.setting()));
        !is_stale(self.target.setting)
    }
}

/// The values of the settings that decide which point has which number.
fn numbering(settings: &Settings) -> Vec<Change> {
    let renumbers = |it: &Setting| it.properties().resets.contains(&Setting::Query);
    Setting::all().filter(renumbers).map(|setting| settings.get(setting)).collect()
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
        let values = button.values(&before);
        let edits = button.edits(&before, &values)?;
        let mut changes = [&values[..], &edits].concat();
        let url = url_to_fetch(&mut changes, &before);
        let after = match url {
            // What the rest will do. The file's part goes off to the markup, and needs no record.
            Some(_) => {
                let rest = changes.iter().filter(|it| !waits_for_file(it)).cloned();
                before.with(&Vec::from_iter(rest)).map_or(before.clone(), Shared::new)
            }
            None => self.apply(&changes, Actor::Reader).map(|()| self.scene.clone())?,
        };
        if button.is_toggle() {
            self.record_try(button, [&values, &edits], [&before, &after]);
        }
        Ok(url.map(|url| self.begin_fetch(url, changes, Actor::Reader)))
    }

    fn record_try(
        &mut self,
        button: &Try,
        [values, edits]: [&[Change]; 2],
        [before, after]: [&Shared<Scene>; 2],
    ) {
        // Edits are undone entry by entry, so the matrices that they write are no side effect.
        let by_values = before.settings.with(values);
        let undoing = Vec::from_iter(edits.iter().map(|edit| by_values.get(edit.setting())));
        let unedited = after.with(&undoing).map_or(before.clone(), Shared::new);
        let depends_on =
            Vec::from_iter(button.targets(Operator::SetIfDefault).map(|it| it.setting));
        let side_effects = (before.settings.differences(&unedited.settings))
            .filter(|it| depends_on.contains(it) || !changes_setting(values, *it))
            .map(|setting| before.settings.get(setting));
        let side_effects = Vec::from_iter(side_effects);
        for target in button.targets(Operator::Set).filter(|it| it.setting != Setting::Src) {
            let old = Value::of(target, if target.entry.is_some() { &unedited } else { before });
            let (Some(old), Some(new)) = (old, Value::of(target, after)) else { continue };
            self.record_replaced(Replaced {
                target,
                old,
                new,
                side_effects: side_effects.clone(),
                depends_on: depends_on.clone(),
                numbering: numbering(&before.settings),
            });
        }
    }

    fn record_replaced(&mut self, mut record: Replaced) {
        let earlier = self.replaced.extract_if(.., |it| it.target == record.target).last();
        // Where one try takes over from another, switching it off must not light that one again.
        if let Some(earlier) = earlier
            && earlier.new == record.old
            && earlier.old != record.new
            && record.side_effects.iter().all(|it| record.depends_on.contains(&it.setting()))
        {
            (record.old, record.numbering) = (earlier.old, earlier.numbering);
            record.side_effects.splice(..0, earlier.side_effects);
        }
        self.replaced.push(record);
    }

    /// Another file's points and heads are not those that the tries replaced.
    pub(super) fn forget_replaced_picks(&mut self) {
        self.replaced.retain_mut(|record| record.forget(|it| it.properties().indexes_data));
    }

    fn switch_off(&mut self, button: &Try) -> Result<(), Refusal> {
        let targets = Vec::from_iter(button.targets(Operator::Set));
        let has_fetched = targets.iter().any(|target| target.setting == Setting::Src);
        let shows_markup_file =
            self.scene.settings.scene == SceneName::File && self.markup_file == self.scene.file;
        if has_fetched && !shows_markup_file {
            let mut changes = self.restoring(&targets, &self.markup)?;
            let of_data = Setting::all().filter(|it| it.properties().indexes_data);
            let settings =
                of_data.chain([Setting::Src, Setting::Scene, Setting::Points, Setting::Up]);
            changes.extend(settings.map(|setting| self.markup.as_written(setting)));
            self.apply_to_markup_data(changes)?;
        } else {
            let changes = self.restoring_what_fits(button, &targets)?;
            self.apply(&changes, Actor::Reader)?;
        }
        self.replaced.retain(|record| !targets.contains(&record.target));
        Ok(())
    }

    fn restoring_what_fits(
        &mut self,
        button: &Try,
        targets: &[Target],
    ) -> Result<Vec<Change>, Refusal> {
        let is_pick = |setting| matches!(setting, Setting::Query | Setting::Other);
        let mut others = self.restoring(targets, &self.markup)?;
        others.retain(|change| !is_pick(change.setting()));
        let next = self.sampling.next_scene(&self.scene, &others, Actor::Reader);
        let next = next.map_or(self.scene.settings.with(&others), |scene| scene.settings);
        // Where the points have been numbered afresh, an old number would pick another one.
        let now = numbering(&next);
        self.replaced.retain_mut(|it| {
            !targets.contains(&it.target) || it.numbering == now || it.forget(is_pick)
        });
        let mut changes = self.restoring(targets, &self.markup)?;
        // A copy may have the try's own values in its markup, or the markup's may no longer fit.
        if !self.scene.with(&changes).is_ok_and(|it| button.is_on(&it) == Some(false)) {
            changes = self.restoring(targets, &Markup::default())?;
        }
        // Nobody picks the query that comes back, so it does not end a probe.
        changes.insert(0, Change::Probe(next.probe));
        Ok(changes)
    }

    /// The changes that restore targets: to what the try replaced, or else to `fallback`, as when the
    /// reader set that value without the try. They never lead away from the author's data.
    fn restoring(&self, targets: &[Target], fallback: &Markup) -> Result<Vec<Change>, Refusal> {
        let (mut edits, mut changes) = (Vec::new(), Vec::new());
        for &target in targets {
            let record = self.replaced.iter().find(|it| it.target == target);
            changes.extend(record.into_iter().flat_map(|it| it.side_effects.clone()));
            let is_data = matches!(target.setting, Setting::Scene | Setting::Src);
            let old = match record {
                Some(record) => Some(record.old.clone()),
                None => self.written(target, if is_data { &self.markup } else { fallback })?,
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
