//! A "predict, then try" button: a few changes that leave all else as the reader has it.

use crate::scene::{Scene, Side};
use crate::settings::{Change, change, find, typed_number};
use crate::text::{Message, files, refusals};

#[derive(Clone, Copy, PartialEq)]
pub enum Verb {
    /// `name=value`
    Set,
    /// `name:=value`, which has no say in whether the try is on, and stays when it goes off.
    Show,
    /// `name+=number`, to each entry of a matrix.
    Add,
    /// `name*=number`
    Multiply,
    /// `name?=value`, if the setting has its default.
    Need,
    /// `name>=number`
    AtLeast,
}

pub struct Step {
    pub name: String,
    /// `name[row,column]`, counted from 0 here.
    pub entry: Option<[usize; 2]>,
    pub verb: Verb,
    value: String,
}

/// With no steps, it starts over.
pub struct Try(pub Vec<Step>);

impl Try {
    /// From the pairs of a query string.
    pub fn new(pairs: Vec<(String, String)>) -> Self {
        let step = |(target, value): (String, String)| {
            let verb = match target.chars().last() {
                Some(':') => Verb::Show,
                Some('+') => Verb::Add,
                Some('*') => Verb::Multiply,
                Some('?') => Verb::Need,
                Some('>') => Verb::AtLeast,
                _ => Verb::Set,
            };
            let target = target.trim_end_matches([':', '+', '*', '?', '>']).trim();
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

    pub fn switches(&self) -> impl Iterator<Item = &Step> {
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

    pub fn changes(&self, scene: &Scene) -> Result<Vec<Change>, Message> {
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
        if entry.is_none() && matches!(verb, Verb::Set | Verb::Show | Verb::Need) {
            return Ok(vec![change(name, value)]);
        }
        let number =
            typed_number(value).ok_or_else(|| refusals::bad_entry(files::excerpt(value)))?;
        let new = |old: f64| match verb {
            Verb::Set | Verb::Show | Verb::Need => number,
            Verb::Multiply => old * number,
            Verb::Add => old + number,
            Verb::AtLeast => old.max(number),
        };
        let of_number = || {
            let old = (setting.get)(&scene.settled_settings())
                .parse::<f64>()
                .ok()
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
