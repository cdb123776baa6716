//! How far one layer's weights and outputs are from another's, point for point.

use serde::Serialize;

use super::layer::{Layer, Query};
use crate::attention::{Error, Temperature};

/// Rows are compared until this many pairs have been, so large clouds get a sample.
const PAIRS: usize = 1 << 17;

#[derive(Serialize, Clone, Copy, Default)]
pub struct Defect {
    /// `max |A(PH) − P A Pᵀ|`
    pub weights: f64,
    /// `max |Y(PH) − P Y|`
    pub output: f64,
    /// The largest weight and output met, which say what counts as rounding.
    #[serde(skip)]
    pub sizes: [f64; 2],
    #[serde(skip)]
    pub rows: usize,
}

impl Defect {
    /// Compares the rows of `query` and of as many other points as the budget allows.
    pub fn of_points(layers: [&Layer; 2], query: usize, t: Temperature) -> Result<Self, Error> {
        let n = layers[0].len();
        let mut points = super::spread(n, (PAIRS / n).max(1));
        if !points.contains(&query) {
            points[0] = query;
        }
        Self::of_queries(layers, points.iter().map(|&point| layers.map(|l| l.query(point))), t)
    }

    pub fn of_queries(
        [a, b]: [&Layer; 2],
        queries: impl Iterator<Item = [Query; 2]>,
        t: Temperature,
    ) -> Result<Self, Error> {
        let mut defect = Self::default();
        for [in_a, in_b] in queries {
            let (before, after) = (a.read(&in_a, t)?, b.read(&in_b, t)?);
            for (&slot_a, &slot_b) in a.slot_of.iter().zip(&b.slot_of) {
                let weight = before.weights[slot_a];
                defect.weights = defect.weights.max((weight - after.weights[slot_b]).abs());
                defect.sizes[0] = defect.sizes[0].max(weight.abs());
            }
            for (y, moved) in before.output.iter().zip(after.output) {
                defect.output = defect.output.max((y - moved).abs());
                defect.sizes[1] = defect.sizes[1].max(y.abs());
            }
            defect.rows += 1;
        }
        Ok(defect)
    }
}
