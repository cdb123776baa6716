//! Other scores and weightings. None looks at a row number, so all survive a shuffle.

use super::readable::{exponentials, finite, maximum};
use super::{Error, Matrix, Temperature};

/// `Sᵢⱼ = −‖qᵢ − kⱼ‖`.
pub fn negative_distances(q: &[f64], k: &Matrix) -> Result<Vec<f64>, Error> {
    finite("scores", k.iter_rows().map(|key| 0.0 - distance(q, key)).collect())
}

pub fn distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(x, y)| (x - y) * (x - y)).sum::<f64>().sqrt()
}

/// `ω(r) = ln(1 + eʳ)` at `r = S / T`, up to a factor that cancels in A.
pub fn softplus(scores: &[f64], t: Temperature) -> Vec<f64> {
    let max = maximum(scores);
    let top = max / t.get();
    if top > 1e18 {
        // Far right, ω is r itself, and T cancels.
        scores.iter().map(|s| s.max(0.0) / max).collect()
    } else if top < -40.0 || t == Temperature::ZERO || t == Temperature::INFINITE {
        // Far left, ω is eʳ, which would underflow without softmax's shift.
        exponentials(scores, t)
    } else {
        scores.iter().map(|s| ln_1p_exp(s / t.get())).collect()
    }
}

pub fn ln_1p_exp(r: f64) -> f64 {
    r.max(0.0) + (-r.abs()).exp().ln_1p()
}

/// `Aᵢⱼ = Sᵢⱼ / (n T)`: any sign, any sum. A masked key gets 0.
pub fn signed_weights(scores: &[f64], t: Temperature) -> Result<Vec<f64>, Error> {
    let divisor = scores.len() as f64 * t.get();
    let weight = |&s: &f64| if s.is_finite() { s / divisor } else { 0.0 };
    finite("weights", scores.iter().map(weight).collect())
}

/// `exp(entropy)`: how many equally weighted keys would be as spread out as these weights.
pub fn effective_count(weights: &[f64]) -> f64 {
    // The count is printed to a few digits, and `f32` logarithms take half as long.
    let surprise = |&w: &f64| if w > 1e-30 { -w * f64::from((w as f32).ln()) } else { 0.0 };
    weights.iter().map(surprise).sum::<f64>().exp()
}
