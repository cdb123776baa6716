//! The fused kernel one tile at a time, also giving each query's largest weight on each run of
//! keys, for the heatmap.

use fearless_simd::{Level, dispatch, prelude::*};

use super::product::{LANES, Lanes, load};
use super::tile::Tile;
use super::{Error, Matrix, PackedKeys, Temperature};

pub struct PeakKernel {
    keys: PackedKeys,
    tile: Tile,
    /// The index after each run's last key.
    run_ends: Vec<usize>,
}

impl PeakKernel {
    pub const QUERIES_AT_ONCE: usize = LANES;

    /// Keys after the last run count only in the denominators and the outputs.
    pub fn new(
        k: &Matrix<f32>,
        v: Option<&Matrix<f32>>,
        run_ends: Vec<usize>,
    ) -> Result<Self, Error> {
        let keys = PackedKeys::new(k, v)?;
        Ok(Self { tile: Tile::new(&keys)?, keys, run_ends })
    }

    /// Appends each query's output, and its largest weight on each run. Returns false, having
    /// appended nothing, if the queries need `f64`.
    pub fn run(
        &mut self,
        queries: &[f32],
        t: Temperature,
        outputs: &mut Vec<f32>,
        weights: &mut Vec<f32>,
    ) -> bool {
        let Self { keys, tile, run_ends } = self;
        let mut peaks = vec![[f32::MIN; LANES]; run_ends.len()];
        if !keys.run(tile, queries, t, &mut |first, block| {
            update_peaks(&mut peaks, run_ends, first, block)
        }) {
            return false;
        }
        dispatch!(Level::new(), simd => tile.to_weights(simd, &mut peaks));
        for lane in 0..queries.len() / keys.dk {
            let start = outputs.len();
            outputs.resize(start + keys.dv, 0.0);
            tile.output(lane, &mut outputs[start..]);
            weights.extend(peaks.iter().map(|lanes| lanes[lane]));
        }
        true
    }
}

/// Raises each run's peak to the highest of its logits in a block that begins at the key `first`.
fn update_peaks(peaks: &mut [Lanes], run_ends: &[usize], first: usize, block: &[Lanes]) {
    let (run, mut start) = (run_ends.partition_point(|&end| end <= first), 0);
    dispatch!(Level::new(), simd => for (peak, end) in peaks[run..].iter_mut().zip(&run_ends[run..]) {
        let (end, mut highest) = (block.len().min(end - first), load(simd, peak));
        for logits in block[start..end].iter().map(|it| load(simd, it)) {
            // wasm's `max` spends many instructions on NaN.
            highest = highest.simd_lt(logits).select(logits, highest);
        }
        *peak = highest.to_array();
        if end == block.len() {
            break;
        }
        start = end;
    })
}
