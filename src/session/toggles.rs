//! Pressing a try: switching it on, and putting back what it replaced when it goes off again.

use super::loads::{url_to_fetch, waits_for_file};
use super::replaced::{Value, is_pick};
use super::tries::{Operator, Target, Try};
use super::{Actor, Fetch, Markup, Session};
use crate::scene::{Shared, back_to_auto};
use crate::settings::{Change, Refusal, SceneName, Setting};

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
            self.replaced.record(button, [&values, &edits], [&before, &after]);
        }
        Ok(url.map(|url| self.begin_fetch(url, changes, Actor::Reader)))
    }

    fn switch_off(&mut self, button: &Try) -> Result<(), Refusal> {
        let targets = Vec::from_iter(button.targets(Operator::Set));
        let has_fetched = targets.iter().any(|target| target.setting == Setting::Src);
        let shows_markup_file =
            self.scene.settings.scene == SceneName::File && self.markup_file == self.scene.file;
        if has_fetched && !shows_markup_file {
            self.restore_with_markup_data(&targets)?;
        } else {
            self.restore_what_fits(button, &targets)?;
        }
        self.replaced.remove(&targets);
        Ok(())
    }

    fn restore_with_markup_data(&mut self, targets: &[Target]) -> Result<(), Refusal> {
        let mut changes = self.restoring(targets, &self.markup)?;
        let of_data = Setting::all().filter(|it| it.properties().indexes_data);
        let settings = of_data.chain([Setting::Src, Setting::Scene, Setting::Points, Setting::Up]);
        changes.extend(settings.map(|setting| self.markup.as_written(setting)));
        self.apply_to_markup_data(changes)
    }

    fn restore_what_fits(&mut self, button: &Try, targets: &[Target]) -> Result<(), Refusal> {
        // The other changes decide how the points will be numbered, and so which picks still hold.
        let mut others = self.restoring(targets, &self.markup)?;
        others.retain(|change| !is_pick(change.setting()));
        let next = self.sampling.next_scene(&self.scene, &others, Actor::Reader);
        let next = next.map_or(self.scene.settings.with(&others), |scene| scene.settings);
        self.replaced.forget_renumbered_picks(targets, &next);

        let mut changes = self.restoring(targets, &self.markup)?;
        // A copy may have the try's own values in its markup, or the markup's may no longer fit.
        if !self.scene.with(&changes).is_ok_and(|it| button.is_on(&it) == Some(false)) {
            changes = self.restoring(targets, &Markup::default())?;
        }
        // Nobody picks the query that comes back, so it does not end a probe.
        changes.insert(0, Change::Probe(next.probe));
        self.apply(&changes, Actor::Reader)
    }

    /// The changes that restore targets: to what the try replaced, or else to `fallback`, as when the
    /// reader set that value without the try. They never lead away from the author's data.
    fn restoring(&self, targets: &[Target], fallback: &Markup) -> Result<Vec<Change>, Refusal> {
        let (mut edits, mut changes) = (Vec::new(), Vec::new());
        for &target in targets {
            let record = self.replaced.get(target);
            changes.extend(record.into_iter().flat_map(|it| it.side_effects.clone()));
            let is_data = matches!(target.setting, Setting::Scene | Setting::Src);
            let old = match record {
                Some(record) => Some(record.old.clone()),
                None => self.written(target, if is_data { &self.markup } else { fallback })?,
            };
            match old {
                Some(Value::Setting(change)) => {
                    let now = &self.scene.settings;
                    changes.extend(self.replaced.undo_dependents(target.setting, now));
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

    /// The target's value under the markup's settings.
    fn written(&self, target: Target, markup: &Markup) -> Result<Option<Value>, Refusal> {
        if target.entry.is_none() {
            return Ok(Some(Value::Setting(markup.as_written(target.setting))));
        }
        let matrices = [Setting::Wq, Setting::Wk, target.setting];
        let written = self.scene.with(&matrices.map(|setting| markup.as_written(setting)))?;
        Ok(Value::of(target, &written))
    }
}
