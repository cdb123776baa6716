//! What goes along from one cloud to the next, and what stays behind.

use super::By;
use crate::cloud::{Up, nearest};
use crate::scene::{Scene, Side};
use crate::settings::{Change, SceneName, Value, change};
use crate::text::Message;

/// A reader chooses these for one cloud. An author or a script chooses them for all.
const OF_ONE_CLOUD: [&str; 2] = ["points", "up"];

#[derive(Default, Clone)]
pub struct Carry {
    pub authored: [Option<String>; 2],
    /// As they were when the last file was on show.
    pub of_file: [Option<String>; 2],
}

pub fn names(changes: &[Change], name: &str) -> bool {
    changes.iter().any(|(other, _)| other == name)
}

fn followed_by(texts: &[Option<String>; 2], changes: &[Change]) -> Vec<Change> {
    let first = OF_ONE_CLOUD.iter().zip(texts).map(|(&name, text)| (name.into(), text.clone()));
    first.chain(changes.iter().cloned()).collect()
}

impl Carry {
    pub fn for_new_file(&self, changes: &[Change]) -> Vec<Change> {
        followed_by(&self.authored, changes)
    }

    pub fn scene_after(&self, scene: &Scene, changes: &[Change], by: By) -> Result<Scene, Message> {
        let (old, new) = (&scene.settings, scene.settings.with(changes)?);
        if new.scene != old.scene {
            let texts = if new.scene == SceneName::File { &self.of_file } else { &self.authored };
            return scene.with(&followed_by(texts, changes));
        }
        let next = scene.with(changes)?;
        let keeps_picks =
            if new.points == old.points { new.up != old.up } else { by == By::Reader };
        if !keeps_picks || new.item != old.item {
            return Ok(next);
        }
        // The cloud may be numbered afresh, and the picked places stay picked.
        let turned = if new.scene == SceneName::File { [old.up, new.up] } else { [Up::Z; 2] };
        let picks = [
            ("query", old.query, &scene.queries, &next.queries),
            ("other", old.other, &scene.keys, &next.keys),
        ];
        let kept = picks.into_iter().filter(|it| !names(changes, it.0)).filter_map(
            |(name, id, before, after)| {
                let point = same_point(id?.0 as usize - 1, [before, after], turned);
                Some(change(name, (point + 1).to_string()))
            },
        );
        let probe = change("probe", new.probe.text());
        next.with(&kept.chain([probe]).collect::<Vec<_>>())
    }

    pub fn note(&mut self, scene: &Scene, changes: &[Change], by: By) {
        for (name, text) in changes.iter().filter(|_| by != By::Reader) {
            if let Some(at) = OF_ONE_CLOUD.iter().position(|it| it == name) {
                (self.authored[at], self.of_file[at]) = (text.clone(), text.clone());
            }
        }
        if scene.settings.scene == SceneName::File {
            self.of_file = [Some(scene.settings.points.text()), Some(scene.settings.up.text())];
        }
    }
}

fn same_point(point: usize, [before, after]: [&Side; 2], [from, to]: [Up; 2]) -> usize {
    let Some(&place) = before.points.get(point).filter(|_| !before.is_named()) else {
        return point;
    };
    let place = to.upright(from.as_stored(place));
    // Of points in one place, the same number wins.
    nearest(&after.points, std::iter::once(point.min(after.len() - 1)).chain(0..after.len()), place)
}
