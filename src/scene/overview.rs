//! Every head's A at a glance.

use super::attention_map::{HeadInputs, HeadOptions};
use super::jobs::{Freshness, JobSpec, task};
use super::{AttentionMap, Scene, evenly_spaced};
use crate::model::Query;
use crate::pace::Pace;

/// A small heatmap has at most this many rows and columns.
const MAX_CELLS: usize = 32;

pub static OVERVIEW: JobSpec = JobSpec {
    start: |scene, pace| task(async move { thumbnails(&scene, &pace).await }),
    freshness,
    is_on_demand: |_| false,
};

/// Exact rows, evenly chosen. A cell holds the total weight on a run of neighbouring keys.
pub struct Thumbnails {
    pub rows: usize,
    pub columns: usize,
    /// layers × heads × rows × columns
    pub weights: Vec<f32>,
}

fn freshness(then: &Scene, now: &Scene) -> Freshness {
    let (before, after) = (&then.attention, &now.attention);
    // Arrays stay the same whichever of their heads is chosen.
    let same_inputs =
        matches!(after.inputs, HeadInputs::Arrays(..)) || before.inputs == after.inputs;
    let same_lists = before.queries == after.queries && before.keys == after.keys;
    if then.dataset.value != now.dataset.value {
        Freshness::Unrelated
    } else if !same_inputs || !same_lists || before.options != after.options {
        Freshness::Stale
    } else if then.settings.temperature != now.settings.temperature {
        Freshness::Close
    } else {
        Freshness::Current
    }
}

async fn thumbnails(scene: &Scene, pace: &Pace) -> Thumbnails {
    let (shown, [layers, heads]) = (&scene.attention, scene.dataset.grid());
    let (n, order) = (scene.len(), scene.keys.shown_order());
    let (ranks, columns) = (evenly_spaced(scene.queries.len(), MAX_CELLS), n.min(MAX_CELLS));
    let mut weights = Vec::new();
    for index in 0..layers * heads {
        let inputs = match &shown.inputs {
            HeadInputs::Arrays(arrays, _) => {
                HeadInputs::Arrays(arrays.clone(), [index / heads, index % heads])
            }
            inputs => inputs.clone(),
        };
        // An arrow belongs to the head on show alone.
        let arrow = shown.options.arrow.filter(|_| inputs == shown.inputs);
        let sides = [shown.queries.clone(), shown.keys.clone()];
        let map = AttentionMap::new(inputs, HeadOptions { arrow, ..shown.options }, sides);
        let head = map.ok().map(|map| map.head);
        for &rank in &ranks {
            let slot = scene.queries.slot_of[scene.queries.shown_order()[rank]];
            let row = head.as_ref().and_then(|head| {
                let scores = head.scores(&Query::Row(slot)).ok()?;
                head.weighting.weights(&scores, scene.settings.temperature).ok()
            });
            // A head with a fully masked row stays blank.
            let row = row.unwrap_or_else(|| vec![0.0; n]);
            for column in 0..columns {
                let run = &order[column * n / columns..(column + 1) * n / columns];
                weights
                    .push(run.iter().map(|&key| row[scene.keys.slot_of[key]]).sum::<f64>() as f32);
            }
            pace.work(16 * n).await;
        }
        pace.step(index + 1, layers * heads).await;
    }
    Thumbnails { rows: ranks.len(), columns, weights }
}
