//! A row with its working shown: ω and the denominator, as a student would write them.

use super::Scene;
use crate::attention::variants::ln_1p_exp;
use crate::attention::{Error, Row, Temperature, maximum};
use crate::settings::Weighting;

/// exp of more than this is too long a number to be of use.
const LARGEST_EXPONENT: f64 = 200.0;

pub struct Working {
    pub row: Row,
    pub omega: Vec<f64>,
    pub denominator: f64,
    /// ω was divided by its largest entry, since it would overflow or vanish.
    pub rescaled: bool,
}

impl Scene {
    /// For a point, or for whatever is querying.
    pub fn working(&self, point: Option<usize>) -> Result<Working, Error> {
        let (layer, t) = (&self.layer, self.settings.temperature);
        let row = match point.filter(|_| point != self.querying_point()) {
            Some(point) => layer.read(&layer.query(point), t)?,
            None => Row::clone(&self.row),
        };
        let top = maximum(&row.scores) / t.get();
        let rescaled =
            !self.is_signed() && (t == Temperature::ZERO || top.abs() > LARGEST_EXPONENT);
        // The kernel shifts ω to keep it finite. Its true size follows from the largest entry.
        let denominator = match self.settings.weighting {
            Weighting::Signed => self.len() as f64,
            _ if rescaled => 1.0 / maximum(&row.weights),
            Weighting::Softmax => top.exp() / maximum(&row.weights),
            Weighting::Softplus => ln_1p_exp(top) / maximum(&row.weights),
        };
        let omega = row.weights.iter().map(|weight| weight * denominator).collect();
        Ok(Working { row, omega, denominator, rescaled })
    }
}
