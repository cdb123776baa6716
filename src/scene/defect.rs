//! How far one layer's weights and outputs are from another's, point for point.

use serde::Serialize;

use super::layer::{Asker, Layer};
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
    sizes: [f64; 2],
    #[serde(skip)]
    pub rows: usize,
}

impl Defect {
    /// Whether the weights' gap, and the outputs', is no more than rounding leaves.
    pub fn is_rounding(&self) -> [bool; 2] {
        [(self.weights, self.sizes[0]), (self.output, self.sizes[1])]
            .map(|(gap, size)| gap <= 1e-9 * size.max(1.0))
    }

    /// Compares a probe's row, or a point's and as many others as the budget allows.
    pub fn between([a, b]: [&Layer; 2], asker: Asker, t: Temperature) -> Result<Self, Error> {
        let mut askers = vec![asker];
        if let Asker::Point(query) = asker {
            let others = super::spread(a.len(), PAIRS / a.len()).into_iter();
            askers.extend(others.filter(|&point| point != query).map(Asker::Point));
        }
        let mut defect = Self::default();
        for asker in askers {
            let (before, after) =
                (a.read(&asker.query_in(a)?, t)?, b.read(&asker.query_in(b)?, t)?);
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
