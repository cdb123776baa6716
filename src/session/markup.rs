//! Settings that come as attributes. A bad one is reported and the others still apply.

use super::carry::Carry;
use super::loads::{Fetch, Ticket, awaits_file, new_address};
use super::{By, Session};
use crate::scene::Scene;
use crate::settings::{Change, SETTINGS, Settings, change, find};
use crate::text::{Message, files};

/// A load that the markup has begun.
pub enum Data {
    At(Fetch),
    Inline(Ticket),
}

/// Applies as many of the changes as go together, and reports each of the others.
pub fn apply_what_fits(
    scene: &Scene,
    changes: &[Change],
    carry: &Carry,
    errors: &mut Vec<Message>,
) -> Option<Scene> {
    let mut changes = changes.to_vec();
    changes.retain(|(name, text)| {
        Settings::default().set(name, text.as_deref()).map_err(|error| errors.push(error)).is_ok()
    });
    if let Ok(scene) = carry.scene_after(scene, &changes, By::Markup) {
        return Some(scene);
    }
    let mut accepted = Vec::new();
    for setting in SETTINGS {
        for change in changes.iter().filter(|(name, _)| name == setting.name) {
            accepted.push(change.clone());
            if let Err(error) = carry.scene_after(scene, &accepted, By::Markup) {
                errors.push(error);
                accepted.pop();
            }
        }
    }
    carry.scene_after(scene, &accepted, By::Markup).ok()
}

fn is_faulty((name, text): &Change) -> bool {
    Settings::default().set(name, text.as_deref()).is_err()
}

impl Session {
    /// Applies the attributes that differ from last time, so that the reader's own changes stay.
    pub fn follow_markup(&mut self, now: Vec<(String, String)>, has_inline: bool) -> Option<Data> {
        let before = std::mem::replace(&mut self.memory.attributes, now.clone());
        if now == before && !has_inline {
            return None;
        }
        self.memory.has_read_inline |= has_inline;
        let all: Vec<Change> = now.iter().map(|(name, text)| change(name, text)).collect();
        let is_gone =
            |name: &&String| now.iter().all(|(other, _)| other != *name) && find(name).is_ok();
        let mut changes: Vec<Change> = before
            .iter()
            .map(|it| &it.0)
            .filter(is_gone)
            .map(|name| (name.clone(), None))
            .collect();
        // A faulty attribute is tried again, so that its message stays for as long as it does.
        let fresh =
            now.iter().zip(&all).filter(|(pair, it)| !before.contains(pair) || is_faulty(it));
        changes.extend(fresh.map(|(_, it)| it.clone()));

        let started = match new_address(&mut changes, &self.scene.settings) {
            Some(address) => Some(Data::At(self.begin_fetch(
                address.clone(),
                vec![change("src", address)],
                By::Markup,
            ))),
            None => has_inline
                .then(|| Data::Inline(self.begin_load(files::inline(), Vec::new(), By::Markup))),
        };
        if started.is_some() {
            changes
                .retain(|it| it.0 != "src" && *it != change("scene", "file") && !awaits_file(it));
            changes.extend(all.into_iter().filter(awaits_file));
        } else {
            self.overrule_load(&changes);
        }
        if let Some(load) = &mut self.load {
            load.from_markup.extend(changes.extract_if(.., |it| awaits_file(it)));
        }
        self.memory.problems.clear();
        if let Some(scene) =
            apply_what_fits(&self.scene, &changes, &self.memory.carry, &mut self.memory.problems)
        {
            changes.retain(|it| !is_faulty(it));
            self.take(scene, &changes, By::Markup);
        }
        started
    }

    /// A setting as the markup has it.
    pub(super) fn as_written(&self, name: &str) -> Change {
        let written = self.memory.attributes.iter().find(|(other, _)| other == name);
        written
            .map(|(name, text)| change(name, text))
            .filter(|it| !is_faulty(it))
            .unwrap_or((name.into(), None))
    }
}
