//! The fused kernel one tile at a time, also returning the weights on chosen keys, for the heatmap.

use fearless_simd::{Level, dispatch};

use super::product::{LANES, Strips};
use super::tile::Tile;
use super::{Error, Matrix, PackedKeys, Temperature};

pub struct Sampler {
    keys: PackedKeys,
    tile: Tile,
    /// The keys whose weights are returned.
    columns: Strips,
    column_count: usize,
}

impl Sampler {
    pub const QUERIES_AT_ONCE: usize = LANES;

    pub fn new(k: &Matrix<f32>, v: Option<&Matrix<f32>>, columns: &[usize]) -> Result<Self, Error> {
        let (keys, column_count) = (PackedKeys::new(k, v)?, columns.len());
        let columns = Strips::of_rows(&k.select(columns))?;
        Ok(Self { tile: Tile::new(&keys)?, keys, columns, column_count })
    }

    /// Appends each query's output, and its weights on the columns, normalised over all keys.
    /// Returns false, having appended nothing, if the queries need `f64`.
    pub fn sample(
        &mut self,
        queries: &[f32],
        t: Temperature,
        outputs: &mut Vec<f32>,
        weights: &mut Vec<f32>,
    ) -> bool {
        let Self { keys, tile, columns, column_count } = self;
        if !keys.run(tile, queries, t) {
            return false;
        }
        let (columns, count) = (columns.starting_at(0), *column_count);
        let column_weights = dispatch!(Level::new(), simd => tile.weights(simd, columns, count));
        for lane in 0..queries.len() / keys.dk {
            let start = outputs.len();
            outputs.resize(start + keys.dv, 0.0);
            tile.output(lane, &mut outputs[start..]);
            weights.extend(column_weights.iter().map(|lanes| lanes[lane]));
        }
        true
    }
}
