//! Pressing a try: doing it, and giving back what it displaced when it goes off again.

use super::Session;
use super::tries::{Step, Try, Verb};
use crate::scene::Scene;
use crate::settings::{Change, SETTINGS, change, find};
use crate::text::Message;

/// Starting over leaves these: they are no part of an experiment.
const KEPT: [&str; 5] = ["src", "panels", "controls", "lang", "theme"];

/// What a try that is on has taken the place of: a setting's text, or an entry's.
pub struct Displaced {
    name: String,
    entry: Option<[usize; 2]>,
    text: String,
    replacement: String,
    /// Brings back what went with it, as a dragged arrow goes with its query.
    companions: Vec<Change>,
    /// The settings that its try names with `?=`.
    needs: Vec<String>,
}

fn text_in(scene: &Scene, name: &str, entry: Option<[usize; 2]>) -> Option<String> {
    match entry {
        Some(at) => scene.entry(name, at).map(|it| it.to_string()),
        None => find(name).ok().map(|it| (it.get)(&scene.settings)),
    }
}

impl Session {
    /// One that is on goes off again.
    pub fn attempt(&mut self, attempt: &Try) {
        let (before, was_on) = (self.scene.clone(), attempt.is_on(&self.scene) == Some(true));
        let each: Result<Vec<_>, Message> = if attempt.0.is_empty() {
            Ok(vec![self.start_over()])
        } else if was_on {
            attempt.switches().map(|step| self.switch_off(step)).collect()
        } else {
            attempt.0.iter().map(|step| step.changes(&before)).collect()
        };
        match each {
            Ok(each) => self.act(&each.concat()),
            Err(reason) => self.refuse(reason),
        }
        if !was_on && self.refusal.is_none() {
            attempt.switches().for_each(|step| self.note_displaced(attempt, step, &before));
        }
    }

    fn start_over(&mut self) -> Vec<Change> {
        self.displaced.clear();
        let has_own_data = self.memory.has_read_inline || self.as_written("src").1.is_some();
        let names = SETTINGS.iter().map(|it| it.name).filter(|name| !KEPT.contains(name));
        let file = (has_own_data && self.scene.source.is_some()).then(|| change("scene", "file"));
        names.map(|name| self.as_written(name)).chain(file).collect()
    }

    fn take_displaced(&mut self, Step { name, entry, .. }: &Step) -> Option<Displaced> {
        let at = self.displaced.iter().position(|it| (&it.name, &it.entry) == (name, entry))?;
        Some(self.displaced.remove(at))
    }

    fn note_displaced(&mut self, attempt: &Try, step: &Step, before: &Scene) {
        let [Some(text), Some(replacement)] =
            [before, &self.scene].map(|it| text_in(it, &step.name, step.entry))
        else {
            return;
        };
        let needs: Vec<_> =
            attempt.0.iter().filter(|it| it.verb == Verb::Need).map(|it| it.name.clone()).collect();
        let (needed, mut companions): (Vec<_>, Vec<_>) =
            self.changes_back_to(before).into_iter().partition(|(name, _)| needs.contains(name));
        companions.retain(|(name, _)| attempt.0.iter().all(|step| step.name != *name));
        // Where one try takes over from another, switching it off must not light that one again.
        let (text, mut companions) = match self.take_displaced(step) {
            Some(earlier)
                if earlier.replacement == text
                    && earlier.text != replacement
                    && companions.is_empty() =>
            {
                (earlier.text, earlier.companions)
            }
            _ => (text, companions),
        };
        let (name, entry) = (step.name.clone(), step.entry);
        companions.extend(needed);
        self.displaced.push(Displaced { name, entry, text, replacement, companions, needs });
    }

    /// A try that needs this setting looks off without it, so it must not stay on unseen.
    fn switch_off_needing(&self, name: &String) -> impl Iterator<Item = Change> {
        let still_holds =
            |it: &Displaced| text_in(&self.scene, &it.name, None).as_ref() == Some(&it.replacement);
        let needing =
            self.displaced.iter().filter(move |it| it.needs.contains(name) && still_holds(it));
        needing.map(|it| change(&it.name, &it.text))
    }

    /// Back to what it displaced, or to the markup if the reader switched it on in another way.
    fn switch_off(&mut self, step: &Step) -> Result<Vec<Change>, Message> {
        let (name, displaced) = (&step.name, self.take_displaced(step));
        let (text, mut changes) =
            displaced.map(|it| (Some(it.text), it.companions)).unwrap_or_default();
        let Some(at) = step.entry else {
            changes.extend(self.switch_off_needing(name));
            changes.push(text.map_or_else(|| self.as_written(name), |text| change(name, text)));
            return Ok(changes);
        };
        let old = match text {
            Some(text) => text.parse::<f64>().ok(),
            None => {
                self.scene.with(&["wq", "wk", name].map(|it| self.as_written(it)))?.entry(name, at)
            }
        };
        changes.extend(
            old.and_then(|old| self.scene.edited(name, Some(at), &|_| old)).unwrap_or_default(),
        );
        Ok(changes)
    }
}
