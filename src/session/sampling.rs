//! Which `points` and `up` go along from one cloud to the next, and which points stay picked.
//!
//! A reader chooses those two for one cloud. An author or a script chooses them for all.

use serde::{Deserialize, Serialize};

use super::Actor;
use crate::cloud::{Cloud, Up, nearest};
use crate::scene::Scene;
use crate::settings::{Change, Refusal, SceneName, Setting, Settings, changes_setting};

/// The settings that select something in a file, and come back when it is shown again.
const PICKS: [Setting; 7] = {
    use Setting::*;
    [Query, Other, Layer, Head, Rank, Direction, Hide]
};

/// A choice of `points` and `up`. Each is `None` if nobody chose it.
#[derive(Default, Clone, Copy, Serialize, Deserialize)]
pub struct Sampling {
    points: Option<u32>,
    pub up: Option<Up>,
}

impl Sampling {
    /// The changes that bring it back, followed by `changes`, which may overrule them.
    pub fn followed_by(self, changes: &[Change]) -> Vec<Change> {
        let up = self.up.map_or(Change::Reset(Setting::Up), Change::Up);
        [&[Change::Points(self.points), up], changes].concat()
    }

    fn record(&mut self, change: &Change) {
        match *change {
            Change::Points(points) => self.points = points,
            Change::Reset(Setting::Points) => self.points = None,
            Change::Up(up) => self.up = Some(up),
            Change::Reset(Setting::Up) => self.up = None,
            _ => {}
        }
    }
}

#[derive(Default, Clone, Serialize, Deserialize)]
pub struct SamplingChoices {
    /// What the markup or a script chose.
    pub authored: Sampling,
    /// What the file had when it was last on show.
    of_file: Sampling,
    /// The settings at that time, for their `PICKS` and `src`.
    #[serde(with = "crate::settings::as_texts")]
    file_settings: Settings,
}

impl SamplingChoices {
    /// `Scene::with`, plus what should go along with the changes.
    pub fn next_scene(
        &self,
        scene: &Scene,
        changes: &[Change],
        actor: Actor,
    ) -> Result<Scene, Refusal> {
        let (old, new) = (&scene.settings, scene.settings.with(changes));
        if new.scene != old.scene {
            let sampling = if new.scene == SceneName::File { self.of_file } else { self.authored };
            let src = self.file_settings.get(Setting::Src);
            let changes = sampling.followed_by(&[&[src], changes].concat());
            // The picks may not fit, if the changes ask for another item or other points.
            if new.scene == SceneName::File
                && new.item == old.item
                && let Ok(with_picks) = scene.with(&[self.picks(), changes.clone()].concat())
            {
                return Ok(with_picks);
            }
            return scene.with(&changes);
        }
        let next = scene.with(changes)?;
        let keeps_picks =
            if new.points == old.points { new.up != old.up } else { actor == Actor::Reader };
        if !keeps_picks || new.item != old.item || new.model != old.model {
            return Ok(next);
        }
        // The cloud may be numbered afresh, and the same spots stay picked.
        let ups = if new.scene == SceneName::File { [old.up, new.up] } else { [Up::Z; 2] };
        let (before, after, mut picks) = (&scene.dataset, &next.dataset, Vec::new());
        if old.query.is_some() && !changes_setting(changes, Setting::Query) {
            let point = same_point(scene.query.index, [&before.queries, &after.queries], ups);
            picks.push(next.pick_query(point));
        }
        if old.other.is_some() && !changes_setting(changes, Setting::Other) {
            picks.push(next.pick_other(same_point(scene.other, [&before.keys, &after.keys], ups)));
        }
        picks.push(Change::Probe(new.probe));
        next.with(&picks)
    }

    /// A copy of a figure gives its cloud's size as `points`, which says nothing of other clouds.
    pub fn forget_points_equal_to(&mut self, size: Option<usize>) {
        self.authored.points.take_if(|points| Some(*points as usize) == size);
    }

    fn picks(&self) -> Vec<Change> {
        PICKS.map(|pick| self.file_settings.get(pick)).into()
    }

    /// Notes the changes that have led to `settings`.
    pub fn record(&mut self, settings: &Settings, changes: &[Change], actor: Actor) {
        if actor != Actor::Reader {
            for change in changes {
                self.authored.record(change);
                self.of_file.record(change);
            }
        }
        if settings.scene == SceneName::File {
            self.of_file = Sampling { points: settings.points, up: Some(settings.up) };
            self.file_settings = settings.clone();
        }
    }
}

/// The point of `after` that is nearest to where `point` was in `before`.
fn same_point(point: usize, [before, after]: [&Cloud; 2], [from, to]: [Up; 2]) -> usize {
    let Some(&position) = before.points.get(point).filter(|_| !before.is_named()) else {
        return point;
    };
    // Of points that coincide, the one with the same number wins.
    let candidates = std::iter::once(point.min(after.len() - 1)).chain(0..after.len());
    nearest(&after.points, candidates, to.upright(from.as_stored(position)))
}
