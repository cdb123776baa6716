//! Many rows of attention, computed a few at a time so that no frame waits for them.

use super::bins::{Cell, ShownRow, bin};
use super::jobs::{Freshness, JobSpec, task};
use super::{AttentionMap, Scene, Sequence, evenly_spaced};
use crate::attention::{Matrix, PeakKernel, Temperature};
use crate::model::{Head, Operand, Query};
use crate::pace::Pace;

/// Beyond this many points, an axis of the heatmap has `HEATMAP_REDUCED` sampled rows or binned columns.
const HEATMAP_WHOLE: usize = 256;
const HEATMAP_REDUCED: usize = 160;
/// As `Pace` counts work. A small heatmap then needs no pause, and never blinks "out of date".
const PRODUCTS_PER_BYTE: usize = 32;
const ENTRIES_PER_BYTE: usize = 4;

pub static HEATMAP: JobSpec = JobSpec {
    start: |scene, run| {
        task(async move {
            let (rows, columns) =
                (heatmap_rows(&scene.queries), heatmap_length(scene.keys.shown_len()));
            sweep(&scene.attention, rows, columns, scene.settings.temperature, &run.pace).await
        })
    },
    freshness,
    is_on_demand: |_| false,
    is_background: false,
};

pub static OUTPUTS: JobSpec = JobSpec {
    start: |scene, run| {
        let rows = (0..scene.queries.len()).collect();
        task(async move {
            sweep(&scene.attention, rows, 0, scene.settings.temperature, &run.pace).await
        })
    },
    freshness,
    // All of Y takes n² scores.
    is_on_demand: |scene| scene.len() > 2048,
    is_background: false,
};

pub struct Sweep {
    /// The querying points.
    pub rows: Vec<usize>,
    /// The middle key of each bin.
    pub columns: Vec<usize>,
    /// rows × columns: the largest weight in each bin.
    pub cells: Vec<Cell>,
    /// rows × d_v, where there are no columns.
    pub outputs: Vec<f32>,
}

fn freshness(then: &Scene, now: &Scene) -> Freshness {
    let hidden = [then, now].map(|it| (&it.queries.hidden, &it.keys.hidden));
    let is_unrelated = then.keys.cloud != now.keys.cloud || hidden[0] != hidden[1];
    let is_stale = then.attention.value != now.attention.value;
    Freshness::between(then, now, is_unrelated, is_stale)
}

/// How many rows or columns the heatmap has for so many queries or keys.
pub fn heatmap_length(count: usize) -> usize {
    if count <= HEATMAP_WHOLE { count } else { HEATMAP_REDUCED }
}

/// Chosen by identity, so that a shuffle shows the same rows in new places.
fn heatmap_rows(queries: &Sequence) -> Vec<usize> {
    let mut points = queries.arranged.clone();
    points.retain(|&point| !queries.is_hidden(point));
    let ranks = evenly_spaced(points.len(), heatmap_length(points.len()));
    ranks.iter().map(|&rank| points[rank]).collect()
}

/// These queries' weights in so many bins or, with no bins, their outputs.
pub async fn sweep(
    AttentionMap { head, queries, keys, .. }: &AttentionMap,
    rows: Vec<usize>,
    bins: usize,
    t: Temperature,
    pace: &Pace,
) -> Sweep {
    let slots = |side: &Sequence, points: &[usize]| -> Vec<usize> {
        points.iter().map(|&point| side.slot_of[point]).collect()
    };
    let (row_slots, n) = (slots(queries, &rows), keys.len());
    let bin = |index| bin(index, bins, keys.shown_len());
    let v = head.v.as_ref().filter(|_| bins == 0);
    // Hidden keys are in no bin, and still have their share of each row.
    let key_slots = slots(keys, &[keys.shown_order(), &keys.hidden].concat());
    let ends = (0..bins).map(|index| bin(index).end).collect();
    let mut fused = prepare_fused(head, v, [&row_slots, &key_slots], ends, pace).await;
    let width = head.width() + v.map_or(0, Operand::cols);
    let work_per_row = n * width.max(4) / PRODUCTS_PER_BYTE;
    let (mut cells, mut outputs) = (Vec::with_capacity(rows.len() * bins), Vec::new());
    for start in (0..rows.len()).step_by(PeakKernel::QUERIES_AT_ONCE) {
        let (end, mut peaks) = (rows.len().min(start + PeakKernel::QUERIES_AT_ONCE), Vec::new());
        let is_done = fused.as_mut().is_some_and(|(q, kernel)| {
            let queries = &q.as_slice()[start * q.cols()..end * q.cols()];
            kernel.run(queries, t, &mut outputs, &mut peaks)
        });
        cells.extend(peaks.into_iter().map(Some));
        // The readable path takes the rows that the fused kernel cannot do.
        for query in row_slots[start..end].iter().filter(|_| !is_done).map(|&it| Query::Row(it)) {
            // `Scene` refuses settings with which a row could fail.
            let weights = head.row(&query, t).unwrap_or_else(|_| vec![0.0; n]);
            cells.extend(
                ShownRow { keys, weights: &weights, masked: &head.masked(&query) }.cells(bins),
            );
            if let Some(v) = v {
                let output = head.output(&weights).unwrap_or_else(|_| vec![0.0; v.cols()]);
                outputs.extend(output.into_iter().map(|y| y as f32));
            }
            pace.work(n * (16 + width / 4)).await;
        }
        pace.reached(end, rows.len());
        pace.work((end - start) * work_per_row).await;
    }
    let middle = |index| bin(index).start.midpoint(bin(index).end - 1);
    let columns = (0..bins).map(|index| keys.shown_order()[middle(index)]).collect();
    Sweep { rows, columns, cells, outputs }
}

/// The queries in these slots, and the kernel for the keys in those, if the fused kernel applies.
async fn prepare_fused(
    head: &Head,
    v: Option<&Operand>,
    [query_slots, key_slots]: [&[usize]; 2],
    bin_ends: Vec<usize>,
    pace: &Pace,
) -> Option<(Matrix<f32>, PeakKernel)> {
    let ([q, k], factor) = head.as_standard()?;
    let to_f32 = async |operand: &Operand, slots: &[usize], factor: f64| {
        let mut numbers = Vec::with_capacity(slots.len() * operand.cols());
        for block in operand.select(slots) {
            numbers.extend(block.as_slice().iter().map(|x| (x * factor) as f32));
            pace.work(block.as_slice().len() / ENTRIES_PER_BYTE).await;
        }
        Matrix::new(numbers, operand.cols()).ok()
    };
    let (q, k) = (to_f32(q, query_slots, factor).await?, to_f32(k, key_slots, 1.0).await?);
    let v = match v {
        Some(v) => to_f32(v, key_slots, 1.0).await,
        None => None,
    };
    let kernel = PeakKernel::new(&k, v.as_ref(), bin_ends).ok()?;
    pace.work(k.as_slice().len() / ENTRIES_PER_BYTE).await;
    Some((q, kernel))
}
