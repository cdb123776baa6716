//! A "predict, then try" button: a few changes that leave all else as the reader has it.

use super::Session;
use crate::scene::{Scene, Side};
use crate::settings::{Change, SETTINGS, change, find, typed_number};
use crate::text::{Message, decimal, files, refusals};

/// Starting over leaves these: they are no part of an experiment.
const KEPT: [&str; 5] = ["src", "panels", "controls", "lang", "theme"];

#[derive(Clone, Copy, PartialEq)]
enum Verb {
    /// `name=value`
    Set,
    /// `name+=number`, to each entry of a matrix.
    Add,
    /// `name*=number`
    Multiply,
    /// `name?=value`, if the setting has its default.
    Need,
    /// `name>=number`
    AtLeast,
}

struct Step {
    name: String,
    /// `name[row,column]`, counted from 0 here.
    entry: Option<[usize; 2]>,
    verb: Verb,
    value: String,
}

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

/// With no steps, it starts over.
pub struct Try(Vec<Step>);

impl Try {
    /// From the pairs of a query string.
    pub fn new(pairs: Vec<(String, String)>) -> Self {
        let step = |(target, value): (String, String)| {
            let verb = match target.chars().last() {
                Some('+') => Verb::Add,
                Some('*') => Verb::Multiply,
                Some('?') => Verb::Need,
                Some('>') => Verb::AtLeast,
                _ => Verb::Set,
            };
            let target = target.trim_end_matches(['+', '*', '?', '>']).trim();
            let indexed = target.strip_suffix(']').and_then(|it| it.split_once('[')).and_then(
                |(name, at)| {
                    let (row, column) = at.split_once(',').unwrap_or(("1", at));
                    let index = |text: &str| text.trim().parse::<usize>().ok()?.checked_sub(1);
                    Some((name, Some([index(row)?, index(column)?])))
                },
            );
            let (name, entry) = indexed.unwrap_or((target, None));
            Step { name: name.into(), entry, verb, value }
        };
        Self(pairs.into_iter().map(step).collect())
    }

    fn switches(&self) -> impl Iterator<Item = &Step> {
        self.0.iter().filter(|step| step.verb == Verb::Set)
    }

    /// `None` for one that only does something, as a shuffle does.
    pub fn is_on(&self, scene: &Scene) -> Option<bool> {
        let is_met = |step: &Step| match step.verb {
            Verb::Set => step.holds(scene) == Some(true),
            Verb::Need => step.lacks(scene) == Some(false),
            _ => true,
        };
        self.switches().next().map(|_| self.0.iter().all(is_met))
    }
}

impl Step {
    /// Where `query` or `other` is given by a word.
    fn picks<'a>(&self, scene: &'a Scene) -> Option<(&'a Side, usize)> {
        let is_word = typed_number(&self.value).is_none() && self.value != "auto";
        match self.name.as_str() {
            "query" if is_word => Some((&scene.queries, scene.query)),
            "other" if is_word => Some((&scene.keys, scene.other)),
            _ => None,
        }
    }

    /// Whether the setting still has its default.
    fn lacks(&self, scene: &Scene) -> Option<bool> {
        find(&self.name).ok().map(|setting| (setting.get)(&scene.settings) == setting.default)
    }

    fn holds(&self, scene: &Scene) -> Option<bool> {
        if let Some((side, current)) = self.picks(scene) {
            return Some(
                side.is_called(current, &self.value)
                    && (self.name == "other" || scene.plain_query().is_some()),
            );
        }
        if let Some(at) = self.entry {
            return Some(scene.entry(&self.name, at)? == typed_number(&self.value)?);
        }
        let (get, mut wanted) = (find(&self.name).ok()?.get, scene.settings.clone());
        wanted.set(&self.name, Some(&self.value)).ok()?;
        Some(get(&wanted) == get(&scene.settings) || get(&wanted) == get(&scene.settled_settings()))
    }

    fn changes(&self, scene: &Scene) -> Result<Vec<Change>, Message> {
        let Self { name, entry, verb, value } = self;
        let setting = find(name)?;
        if let Some((side, _)) = self.picks(scene) {
            let point = side
                .point_called(value)
                .ok_or_else(|| refusals::nobody_called(files::excerpt(value)))?;
            return Ok(vec![change(name, (point + 1).to_string())]);
        }
        if *verb == Verb::Need && self.lacks(scene) == Some(false) {
            return Ok(Vec::new());
        }
        if entry.is_none() && matches!(verb, Verb::Set | Verb::Need) {
            return Ok(vec![change(name, value)]);
        }
        let number =
            typed_number(value).ok_or_else(|| refusals::bad_entry(files::excerpt(value)))?;
        let new = |old: f64| match verb {
            Verb::Set | Verb::Need => number,
            Verb::Multiply => old * number,
            Verb::Add => old + number,
            Verb::AtLeast => old.max(number),
        };
        let of_number = || {
            let old = decimal::parse(&(setting.get)(&scene.settled_settings()))
                .filter(|_| entry.is_none())?;
            Some(if new(old) == old {
                Vec::new()
            } else {
                vec![change(name, new(old).to_string())]
            })
        };
        scene
            .edited(name, *entry, &new)
            .or_else(of_number)
            .ok_or_else(|| refusals::no_such_entry(name.as_str()))
    }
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
            Some(text) => decimal::parse(&text),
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
