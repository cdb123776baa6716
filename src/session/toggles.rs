//! Pressing a try: switching it on, and putting back what it replaced when it goes off again.

use super::tries::{Operator, Target, Try};
use super::{Actor, Markup, Session};
use crate::scene::Scene;
use crate::settings::{Change, Refusal, SceneName, Setting};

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
    /// Switches a try on, or off if it is on.
    pub fn press(&mut self, button: &Try) {
        self.end_gesture();
        if button.steps.is_empty() {
            return self.start_over();
        }
        let before = self.scene.clone();
        let was_on = button.is_on(&before) == Some(true);
        let changes: Result<Vec<_>, Refusal> = if was_on {
            self.switch_off_all(button)
        } else {
            button.steps.iter().map(|step| step.changes(&before)).collect()
        };
        match changes {
            Ok(changes) => self.act(&changes.concat()),
            Err(refusal) => self.refuse(&refusal),
        }
        if self.refusal.is_some() {
            return;
        }
        for target in button.targets(Operator::Set) {
            let earlier = self.take_replaced(target);
            if !was_on {
                self.record_replaced(button, target, &before, earlier);
            }
        }
    }

    /// Puts the settings back to what the markup says.
    fn start_over(&mut self) {
        let settings = Setting::all().filter(|setting| !setting.properties().survives_restart);
        let mut changes: Vec<_> = settings.map(|setting| self.markup.as_written(setting)).collect();
        let has_src = matches!(self.markup.as_written(Setting::Src), Change::Src(_));
        let has_data = has_src || self.markup.has_read_inline;
        if has_data && self.scene.file.is_some() {
            changes.push(Change::Scene(SceneName::File));
        }
        let displaced =
            self.markup_file.clone().filter(|_| has_data && self.markup_file != self.scene.file);
        changes.extend(displaced.is_some().then(|| self.markup.as_written(Setting::Src)));
        match displaced.map(|file| self.scene.with_file(file, &changes)) {
            None => self.act(&changes),
            Some(Ok(scene)) => {
                self.supersede_load(&changes);
                self.commit(scene, &changes, Actor::Reader);
            }
            Some(Err(refusal)) => self.refuse(&refusal),
        }
        self.mark_discarding();
        self.replaced.clear();
    }

    fn take_replaced(&mut self, target: Target) -> Option<Replaced> {
        let index = self.replaced.iter().position(|replaced| replaced.target == target)?;
        Some(self.replaced.remove(index))
    }

    fn record_replaced(
        &mut self,
        button: &Try,
        target: Target,
        before: &Scene,
        earlier: Option<Replaced>,
    ) {
        let (Some(mut old), Some(new)) =
            (Value::of(target, before), Value::of(target, &self.scene))
        else {
            return;
        };
        let depends_on: Vec<Setting> =
            button.targets(Operator::SetIfDefault).map(|target| target.setting).collect();
        let (dependencies, mut side_effects): (Vec<_>, Vec<_>) =
            (before.settings.differences(&self.scene.settings))
                .map(|setting| before.settings.get(setting))
                .partition(|change| depends_on.contains(&change.setting()));
        side_effects.retain(|change| {
            button.steps.iter().all(|step| step.target.setting != change.setting())
        });
        // Where one try takes over from another, switching it off must not light that one again.
        if let Some(earlier) = earlier
            && earlier.new == old
            && earlier.old != new
            && side_effects.is_empty()
        {
            (old, side_effects) = (earlier.old, earlier.side_effects);
        }
        side_effects.extend(dependencies);
        self.replaced.push(Replaced { target, old, new, side_effects, depends_on });
    }

    /// A copy of a figure may have the try's values in its markup, and then goes to the defaults,
    /// though never away from the author's data.
    fn switch_off_all(&self, button: &Try) -> Result<Vec<Vec<Change>>, Refusal> {
        let back_to = |markup: &Markup| -> Result<Vec<_>, Refusal> {
            let switch_off = |target: Target| {
                let is_data = matches!(target.setting, Setting::Scene | Setting::Src);
                self.switch_off(target, if is_data { &self.markup } else { markup })
            };
            button.targets(Operator::Set).map(switch_off).collect()
        };
        let changes = back_to(&self.markup)?;
        let is_stuck =
            self.scene.with(&changes.concat()).is_ok_and(|it| button.is_on(&it) == Some(true));
        if is_stuck { back_to(&Markup::default()) } else { Ok(changes) }
    }

    /// The changes that restore a target: to what the try replaced, or to the markup if the reader
    /// set that value without the try.
    fn switch_off(&self, target: Target, markup: &Markup) -> Result<Vec<Change>, Refusal> {
        let (old, mut changes) = match self.replaced.iter().find(|it| it.target == target).cloned()
        {
            Some(replaced) => (Some(replaced.old), replaced.side_effects),
            None => (self.written_value(target, markup)?, Vec::new()),
        };
        match old {
            Some(Value::Setting(change)) => {
                changes.extend(self.switch_off_dependents(target.setting));
                changes.push(change);
            }
            Some(Value::Entry(number)) => changes.extend(target.edit(&self.scene, |_| number)?),
            None => {}
        }
        Ok(changes)
    }

    fn written_value(&self, target: Target, markup: &Markup) -> Result<Option<Value>, Refusal> {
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
