//! From a row of scores to a row of weights.

use crate::attention::variants::{ln_1p_exp, signed_weights, softplus};
use crate::attention::{Error, Temperature, exponentials, maximum, normalise, softmax};

/// Beyond e to the ± this, numerators are too large or too small to print usefully.
const MAX_EXPONENT: f64 = 200.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Weighting {
    Softmax,
    Softplus,
    Signed,
}

/// A row's numerators and its denominator, as a student would write them.
pub struct Unnormalised {
    pub numerators: Vec<f64>,
    pub denominator: f64,
    /// Whether all were divided by the largest numerator, to keep them printable.
    pub rescaled: bool,
}

impl Weighting {
    /// The row of A for a row of S. A query whose keys are all masked gets zeros, as in PyTorch.
    pub fn weights(self, scores: &[f64], t: Temperature) -> Result<Vec<f64>, Error> {
        match self {
            _ if is_empty_row(scores) => Ok(vec![0.0; scores.len()]),
            Self::Softmax => Ok(softmax(scores, t)),
            Self::Softplus => Ok(normalise(softplus(scores, t))),
            Self::Signed => signed_weights(scores, t),
        }
    }

    /// Whether `ω(S / T)` is too large or too small to print as it is.
    pub fn needs_rescaling(self, scores: &[f64], t: Temperature) -> bool {
        self != Self::Signed
            && !is_empty_row(scores)
            && (t == Temperature::ZERO || (maximum(scores) / t.get()).abs() > MAX_EXPONENT)
    }

    /// `ω(S / T)` for display. Only with `rescale` does it have the shift that `weights` applies.
    pub fn omega(self, scores: &[f64], t: Temperature, rescale: bool) -> Unnormalised {
        let rescaled = rescale && !is_empty_row(scores);
        let apply = |omega: fn(f64) -> f64| {
            scores.iter().map(|&s| if s.is_finite() { omega(s / t.get()) } else { 0.0 }).collect()
        };
        let numerators: Vec<f64> = match self {
            Self::Softmax if rescaled => exponentials(scores, t),
            Self::Softmax => apply(f64::exp),
            Self::Softplus if rescaled => {
                let omega = softplus(scores, t);
                let largest = maximum(&omega);
                omega.iter().map(|w| w / largest).collect()
            }
            Self::Softplus => apply(ln_1p_exp),
            Self::Signed => apply(|r| r),
        };
        let denominator =
            if self == Self::Signed { scores.len() as f64 } else { numerators.iter().sum() };
        Unnormalised { numerators, denominator, rescaled }
    }
}

/// Whether a query gives no weight to any key, as a padding query does.
pub fn is_empty_row(scores: &[f64]) -> bool {
    !scores.iter().any(|score| score.is_finite())
}
