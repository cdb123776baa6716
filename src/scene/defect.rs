//! How far one listing's weights and outputs are from another's, point for point.

use serde::Serialize;

use super::listing::{Asker, Inputs, Listing};
use super::{Scene, Shared, Side};
use crate::attention::{Error, Temperature};
use crate::model::rules::features;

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
    fn between([a, b]: [&Listing; 2], asker: Asker, t: Temperature) -> Result<Self, Error> {
        let mut askers = vec![asker];
        if let Asker::Point(query) = asker {
            let others = super::spread(a.queries.len(), a.affordable_rows(PAIRS)).into_iter();
            askers.extend(others.filter(|&point| point != query).map(Asker::Point));
        }
        let mut defect = Self::default();
        for asker in askers {
            let (before, after) =
                (a.head.read(&a.query(asker)?, t)?, b.head.read(&b.query(asker)?, t)?);
            for (&slot_a, &slot_b) in a.keys.slot_of.iter().zip(&b.keys.slot_of) {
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

impl Scene {
    /// Recomputes on the original list and compares.
    pub fn shuffle_defect(&self) -> Defect {
        *self.defect.get_or_init(|| {
            self.unshuffled().and_then(|it| self.defect_from(&it).ok()).unwrap_or_default()
        })
    }

    /// The same head on the list in its original order.
    pub fn unshuffled(&self) -> Option<Listing> {
        let (inputs, design, sides) = &self.listing.key;
        let unshuffled = |side: &Shared<Side>| Shared::new(Side::new(side.cloud.clone(), 0, true));
        Listing::new(inputs, *design, sides.each_ref().map(unshuffled)).ok()
    }

    /// Recomputes on the shape as it was before `turn`, if it was tipped, and compares.
    pub fn tip_defect(&self) -> Option<Defect> {
        self.defect_from(&self.upright()?).ok()
    }

    /// The same head on the shape as it was before `turn`, if it was tipped.
    pub fn upright(&self) -> Option<Listing> {
        let (Inputs::Features(_, w), design, sides) = &self.listing.key else { return None };
        let upright = (self.settings.turn.0 != 0.0).then(|| features(&self.subject.keys.points))?;
        let inputs = Inputs::Features(Shared::new(upright.ok()?), w.clone());
        Listing::new(&inputs, *design, sides.clone()).ok()
    }

    fn defect_from(&self, original: &Listing) -> Result<Defect, Error> {
        Defect::between([original, self], self.asker(), self.settings.temperature)
    }
}
