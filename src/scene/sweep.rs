//! Many rows of attention, computed a few at a time so that no frame waits for them.

use super::jobs::{Freshness, JobSpec, task};
use super::{AttentionMap, Scene, Sequence, evenly_spaced};
use crate::attention::{Matrix, Sampler, Temperature};
use crate::model::Query;
use crate::pace::Pace;

/// Beyond this many points, an axis of the heatmap shows a sample of `HEATMAP_SAMPLE`.
const HEATMAP_WHOLE: usize = 256;
const HEATMAP_SAMPLE: usize = 160;
/// As `Pace` counts work. A small heatmap then needs no pause, and never blinks "out of date".
const PRODUCTS_PER_BYTE: usize = 32;

pub static HEATMAP: JobSpec = JobSpec {
    start: |scene, pace| {
        task(async move {
            let [rows, columns] = [&scene.queries, &scene.keys].map(|side| heatmap_axis(side));
            sweep(&scene.attention, rows, columns, scene.settings.temperature, &pace).await
        })
    },
    freshness,
    is_on_demand: |_| false,
};

pub static OUTPUTS: JobSpec = JobSpec {
    start: |scene, pace| {
        let rows = (0..scene.queries.len()).collect();
        task(async move {
            sweep(&scene.attention, rows, Vec::new(), scene.settings.temperature, &pace).await
        })
    },
    freshness,
    // All of Y takes n² scores.
    is_on_demand: |scene| scene.len() > 2048,
};

pub struct Sweep {
    /// The querying points.
    pub rows: Vec<usize>,
    /// The keys on which each one's weight is kept.
    pub columns: Vec<usize>,
    /// rows × columns
    pub weights: Vec<f32>,
    /// rows × d_v, where there are no columns.
    pub outputs: Vec<f32>,
}

fn freshness(then: &Scene, now: &Scene) -> Freshness {
    if then.keys.cloud != now.keys.cloud {
        Freshness::Unrelated
    } else if then.attention.value != now.attention.value {
        Freshness::Stale
    } else if then.settings.temperature != now.settings.temperature {
        Freshness::Close
    } else {
        Freshness::Current
    }
}

/// Chosen by identity, so that a shuffle shows the same entries in new places.
fn heatmap_axis(side: &Sequence) -> Vec<usize> {
    let count = if side.len() <= HEATMAP_WHOLE { side.len() } else { HEATMAP_SAMPLE };
    evenly_spaced(side.len(), count).iter().map(|&i| side.arranged[i]).collect()
}

pub async fn sweep(
    AttentionMap { head, queries, keys, .. }: &AttentionMap,
    rows: Vec<usize>,
    columns: Vec<usize>,
    t: Temperature,
    pace: &Pace,
) -> Sweep {
    let slots =
        |side: &Sequence, points: &[usize]| points.iter().map(|&p| side.slot_of[p]).collect();
    let (row_slots, column_slots): (Vec<_>, Vec<_>) =
        (slots(queries, &rows), slots(keys, &columns));
    let to_f32 = |m: &Matrix| m.map(|x| x as f32);
    let v = head.v.as_ref().filter(|_| columns.is_empty());
    let mut fused = head.as_standard().and_then(|[q, k]| {
        let sampler = Sampler::new(&to_f32(k), v.map(to_f32).as_ref(), &column_slots).ok()?;
        Some((to_f32(&q.select(&row_slots)), sampler))
    });
    let width = fused.as_ref().map_or(0, |(q, _)| q.cols()) + v.map_or(0, Matrix::cols);
    let work_per_row = keys.len() * width.max(4) / PRODUCTS_PER_BYTE;
    let (mut weights, mut outputs) = (Vec::with_capacity(rows.len() * columns.len()), Vec::new());
    for start in (0..rows.len()).step_by(Sampler::QUERIES_AT_ONCE) {
        let end = rows.len().min(start + Sampler::QUERIES_AT_ONCE);
        let is_done = fused.as_mut().is_some_and(|(q, sampler)| {
            let queries = &q.as_slice()[start * q.cols()..end * q.cols()];
            sampler.sample(queries, t, &mut outputs, &mut weights)
        });
        // The readable path takes the rows that the fused kernel cannot do.
        for &slot in row_slots[start..end].iter().filter(|_| !is_done) {
            // `Scene` refuses settings with which a row could fail.
            let row = head.scores(&Query::Row(slot)).and_then(|s| head.weighting.weights(&s, t));
            let row = row.unwrap_or_else(|_| vec![0.0; keys.len()]);
            weights.extend(column_slots.iter().map(|&slot| row[slot] as f32));
            if let Some(v) = v {
                let output = head.mix(&row).unwrap_or_else(|_| vec![0.0; v.cols()]);
                outputs.extend(output.into_iter().map(|y| y as f32));
            }
            pace.work(16 * keys.len()).await;
        }
        pace.reached(end, rows.len());
        pace.work((end - start) * work_per_row).await;
    }
    Sweep { rows, columns, weights, outputs }
}
