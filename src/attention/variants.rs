//! Alternatives to the dot product and to softmax. All are permutation equivariant.

use super::readable::{exponentials, finite, maximum};
use super::{Error, Matrix, Temperature};

/// `Sᵢⱼ = −‖qᵢ − kⱼ‖`.
pub fn negative_distances(q: &[f64], k: &Matrix) -> Result<Vec<f64>, Error> {
    // `0.0 - d` is +0 for a key at the query, where `-d` would be −0.
    finite("scores", k.iter_rows().map(|key| 0.0 - distance(q, key)).collect())
}

/// The Euclidean distance `‖a − b‖`.
pub fn distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(x, y)| (x - y) * (x - y)).sum::<f64>().sqrt()
}

/// `ω(r) = ln(1 + eʳ)` at `r = S / T`, up to a factor that cancels in A.
pub fn softplus(scores: &[f64], t: Temperature) -> Vec<f64> {
    let max = maximum(scores);
    let max_r = max / t.get();
    if max_r > 1e18 {
        // For large r, ω is r itself, and T cancels.
        scores.iter().map(|s| s.max(0.0) / max).collect()
    } else if max_r < -40.0 || t == Temperature::ZERO || t == Temperature::INFINITE {
        // For very negative r, ω is eʳ, which would underflow without softmax's shift.
        exponentials(scores, t)
    } else {
        scores.iter().map(|s| ln_1p_exp(s / t.get())).collect()
    }
}

/// `ln(1 + eʳ)`, in a form that cannot overflow.
pub fn ln_1p_exp(r: f64) -> f64 {
    r.max(0.0) + (-r.abs()).exp().ln_1p()
}

/// `Aᵢⱼ = Sᵢⱼ / (n T)`: any sign, any sum. A masked key gets 0.
pub fn signed_weights(scores: &[f64], t: Temperature) -> Result<Vec<f64>, Error> {
    let divisor = scores.len() as f64 * t.get();
    let weight = |&s: &f64| if s.is_finite() { s / divisor } else { 0.0 };
    finite("weights", scores.iter().map(weight).collect())
}

/// `exp(entropy)`: how many equally weighted keys would be as spread out as these
/// weights. They need not sum to 1, but must not all be 0.
pub fn perplexity(weights: &[f64]) -> f64 {
    let total: f64 = weights.iter().sum();
    // The count is printed to a few digits, and `f32` logarithms take half as long.
    let entropy_term = |w: f64| if w > 1e-30 { -w * f64::from((w as f32).ln()) } else { 0.0 };
    weights.iter().map(|weight| entropy_term(weight * (1.0 / total))).sum::<f64>().exp()
}
