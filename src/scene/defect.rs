//! How far one attention map's weights and outputs are from another's, point for point.

use serde::Serialize;

use super::attention_map::QuerySource;
use super::{AttentionMap, evenly_spaced};
use crate::attention::{Error, Temperature};

/// The most query-key pairs to compare, so large clouds get a sample of rows.
const PAIRS: usize = 1 << 17;

#[derive(Serialize, Clone, Copy, Default)]
pub struct Defect {
    /// `max |A(PH) − P A Pᵀ|`
    pub weights: f64,
    /// `max |Y(PH) − P Y|`
    pub output: f64,
    /// The largest weight and output compared. They scale the tolerance for rounding.
    #[serde(skip)]
    largest: [f64; 2],
    /// How many rows were compared.
    #[serde(skip)]
    pub rows: usize,
}

impl Defect {
    /// Whether the weights' gap, and the outputs', is no more than rounding leaves.
    pub fn is_rounding(&self) -> [bool; 2] {
        [(self.weights, self.largest[0]), (self.output, self.largest[1])]
            .map(|(gap, size)| gap <= 1e-9 * size.max(1.0))
    }

    /// Compares a probe's row, or a point's and as many others as the budget allows.
    pub(super) fn between(
        [a, b]: [&AttentionMap; 2],
        source: QuerySource,
        t: Temperature,
    ) -> Result<Self, Error> {
        let mut sources = vec![source];
        if let QuerySource::Point(query) = source {
            let others = evenly_spaced(a.queries.len(), a.affordable_rows(PAIRS)).into_iter();
            sources.extend(others.filter(|&point| point != query).map(QuerySource::Point));
        }
        let mut defect = Self::default();
        for source in sources {
            let (before, after) = (a.row(source, t)?, b.row(source, t)?);
            for (&slot_a, &slot_b) in a.keys.slot_of.iter().zip(&b.keys.slot_of) {
                let weight = before.weights[slot_a];
                defect.weights = defect.weights.max((weight - after.weights[slot_b]).abs());
                defect.largest[0] = defect.largest[0].max(weight.abs());
            }
            for (y, moved) in before.output.iter().zip(after.output) {
                defect.output = defect.output.max((y - moved).abs());
                defect.largest[1] = defect.largest[1].max(y.abs());
            }
            defect.rows += 1;
        }
        Ok(defect)
    }
}
