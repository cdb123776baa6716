//! Every head's A at a glance.

use super::bins::Cell;
use super::jobs::{JobContext, JobSpec, task};
use super::sweep::sweep;
use super::{Scene, all_heads, evenly_spaced};

/// Beyond this many queries or keys, a small heatmap has `REDUCED` sampled rows or binned columns.
const WHOLE: usize = 64;
const REDUCED: usize = 32;
/// The most cells of all thumbnails together. With that many heads, each has few pixels anyway.
const MAX_CELLS: usize = 1 << 20;
/// How many drafts are offered while the picture fills in.
const DRAFTS: usize = 12;

pub static OVERVIEW: JobSpec = JobSpec {
    start: |scene, run| task(async move { thumbnails(&scene, &run).await }),
    freshness: all_heads::freshness,
    is_on_demand: |_| false,
    is_background: true,
};

/// Evenly chosen rows. A cell holds the largest weight in a bin of neighbouring keys.
pub struct Thumbnails {
    pub rows: usize,
    pub columns: usize,
    /// layers × heads × rows × columns. A draft lacks the later heads.
    pub cells: Vec<Cell>,
}

async fn thumbnails(scene: &Scene, run: &JobContext) -> Thumbnails {
    let pace = &run.pace;
    let [layers, heads] = scene.dataset.grid();
    let most = (MAX_CELLS / (layers * heads)).isqrt();
    let length = |count: usize| most.min(if count <= WHOLE { count } else { REDUCED });
    let (queries, columns) = (scene.queries.shown_order(), length(scene.keys.shown_len()));
    let ranks = evenly_spaced(queries.len(), length(queries.len()));
    let (rows, mut cells) = (Vec::from_iter(ranks.iter().map(|&rank| queries[rank])), Vec::new());
    for index in 0..layers * heads {
        if let Some(map) = all_heads::attention_map(scene, index) {
            pace.step(index, layers * heads).await;
            let swept = sweep(&map, rows.clone(), columns, scene.settings.temperature, pace).await;
            cells.extend(swept.cells);
        }
        // A head for which there was no memory stays blank.
        cells.resize((index + 1) * rows.len() * columns, Some(0.0));
        if (index + 1) % (layers * heads).div_ceil(DRAFTS) == 0 {
            run.draft(Thumbnails { rows: rows.len(), columns, cells: cells.clone() });
        }
    }
    Thumbnails { rows: rows.len(), columns, cells }
}
