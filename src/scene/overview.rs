//! Every head's A at a glance.

use super::jobs::{Fit, Work, task};
use super::listing::{Design, Inputs, Listing};
use super::{Scene, spread};
use crate::model::Query;
use crate::pace::Pace;

/// A small heatmap has at most this many rows and columns.
const MAX_CELLS: usize = 32;

pub static OVERVIEW: Work = Work {
    start: |scene, pace| task(async move { miniatures(&scene, &pace).await }),
    fit,
    needs_asking: |_| false,
};

/// Exact rows, evenly chosen. A cell holds the total weight on a run of neighbouring keys.
pub struct Miniatures {
    pub rows: usize,
    pub columns: usize,
    /// layers × heads × rows × columns
    pub weights: Vec<f32>,
}

fn fit(begun: &Scene, now: &Scene) -> Fit {
    let ((before, design, sides), (after, new_design, new_sides)) =
        (&begun.listing.key, &now.listing.key);
    // Arrays stay the same whichever of their heads is chosen.
    let same_inputs = matches!(after, Inputs::Arrays(..)) || before == after;
    if begun.subject.value != now.subject.value {
        Fit::Useless
    } else if !same_inputs || design != new_design || sides != new_sides {
        Fit::Showable
    } else if begun.settings.temperature != now.settings.temperature {
        Fit::Close
    } else {
        Fit::Current
    }
}

async fn miniatures(scene: &Scene, pace: &Pace) -> Miniatures {
    let ((inputs, design, sides), [layers, heads]) = (&scene.listing.key, scene.subject.grid());
    let (n, order) = (scene.len(), scene.keys.shown_order());
    let (places, columns) = (spread(scene.queries.len(), MAX_CELLS), n.min(MAX_CELLS));
    let mut weights = Vec::new();
    for index in 0..layers * heads {
        let inputs = match inputs {
            Inputs::Arrays(arrays, _) => {
                Inputs::Arrays(arrays.clone(), [index / heads, index % heads])
            }
            _ => inputs.clone(),
        };
        let design =
            Design { arrow: design.arrow.filter(|_| inputs == scene.listing.key.0), ..*design };
        let head = Listing::new(&inputs, design, sides.clone()).map(|listing| listing.head).ok();
        for &place in &places {
            let slot = scene.queries.slot_of[scene.queries.shown_order()[place]];
            let row = head.as_ref().and_then(|head| {
                let scores = head.scores(&Query::Row(slot)).ok()?;
                head.weighting.weights(&scores, scene.settings.temperature).ok()
            });
            // A head that its masks leave blind stays blank.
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
    Miniatures { rows: places.len(), columns, weights }
}
