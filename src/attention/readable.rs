//! Attention as the lesson writes it, in `f64`: scores, softmax, weighted sum.
//!
//! The figure computes the query's row with these three steps. It calls them from `model/head.rs`,
//! which can mask the scores in between, or swap a step for one in `variants.rs`. Where it needs
//! many rows at once, as for the heatmap, it uses `fused/`.

use super::error::{check_equal, check_finite, check_inputs};
use super::exp::exp;
use super::{Error, Matrix, Temperature};

/// The result of attention for one query.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// Its row of S, before the temperature.
    pub scores: Vec<f64>,
    /// Its row of A.
    pub weights: Vec<f64>,
    /// Its output yᵢ.
    pub output: Vec<f64>,
}

/// The result of attention for all queries.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Attention {
    /// A, with one row for each query and one column for each key.
    pub weights: Matrix,
    /// Y, with one row for each query.
    pub output: Matrix,
}

/// `yᵢ = Σⱼ Aᵢⱼ vⱼ`, with `Aᵢ = softmax(Sᵢ / T)` and `Sᵢⱼ = qᵢ·kⱼ / √d_k`.
pub(super) fn attend(q: &[f64], k: &Matrix, v: &Matrix, t: Temperature) -> Result<Row, Error> {
    let scores = scaled_dot_products(q, k)?;
    let weights = softmax(&scores, t);
    let output = weighted_sum(&weights, v)?;
    Ok(Row { scores, weights, output })
}

/// `Sᵢⱼ = qᵢ·kⱼ / √d_k` for every key.
pub(crate) fn scaled_dot_products(q: &[f64], k: &Matrix) -> Result<Vec<f64>, Error> {
    let sqrt_dk = (k.cols() as f64).sqrt();
    finite("scores", k.iter_rows().map(|key| dot(q, key) / sqrt_dk).collect())
}

/// `Aᵢⱼ = exp(Sᵢⱼ / T) / Σₗ exp(Sᵢₗ / T)`.
pub(crate) fn softmax(scores: &[f64], t: Temperature) -> Vec<f64> {
    normalise(exponentials(scores, t))
}

/// `exp((Sᵢⱼ − max) / T)`. Subtracting the maximum keeps `exp` finite, and cancels in A.
/// A score of −∞ masks its key at every temperature.
pub(crate) fn exponentials(scores: &[f64], t: Temperature) -> Vec<f64> {
    let max = maximum(scores);
    if t == Temperature::ZERO {
        // All tied keys count: keeping the first would depend on the order of the list.
        let lowest_tied = max - TIE_TOLERANCE * max.abs();
        scores.iter().map(|&s| f64::from(s >= lowest_tied)).collect()
    } else if t == Temperature::INFINITE {
        scores.iter().map(|&s| f64::from(s.is_finite())).collect()
    } else {
        exp(scores.iter().map(|&s| (s - max) / t.get()).collect())
    }
}

/// Scores this close, relatively, differ only by the order in which their terms were added.
const TIE_TOLERANCE: f64 = 16.0 * f64::EPSILON;

/// `Aᵢⱼ = ωⱼ / Σₗ ωₗ`.
pub(crate) fn normalise(mut omega: Vec<f64>) -> Vec<f64> {
    let denominator: f64 = omega.iter().sum();
    for w in &mut omega {
        *w /= denominator;
    }
    omega
}

/// `yᵢ = Σⱼ Aᵢⱼ vⱼ`.
pub(crate) fn weighted_sum(weights: &[f64], v: &Matrix) -> Result<Vec<f64>, Error> {
    let mut y = vec![0.0; v.cols()];
    add_rows(&mut y, weights, v);
    finite("outputs", y)
}

/// One query's scores, weights and output.
///
/// # Errors
/// Shapes that do not fit, no keys, NaN or infinite input, or scores that overflow.
pub fn attention_row(q: &[f64], k: &Matrix, v: &Matrix, t: Temperature) -> Result<Row, Error> {
    check_inputs(&Matrix::new(q.to_vec(), q.len())?, k, v)?;
    attend(q, k, v, t)
}

/// `A = softmax_row(Q Kᵀ / (√d_k T))` and `Y = A V`.
///
/// # Errors
/// As [`attention_row`], or an A too large for memory.
pub fn attention(q: &Matrix, k: &Matrix, v: &Matrix, t: Temperature) -> Result<Attention, Error> {
    check_inputs(q, k, v)?;
    let mut weights = Matrix::zeros(q.rows(), k.rows())?;
    let mut output = Matrix::zeros(q.rows(), v.cols())?;
    for (i, query) in q.iter_rows().enumerate() {
        let row = attend(query, k, v, t)?;
        weights.row_mut(i).copy_from_slice(&row.weights);
        output.row_mut(i).copy_from_slice(&row.output);
    }
    Ok(Attention { weights, output })
}

/// `H W`: the same linear map for every point, as in `Q = H W_Q`.
///
/// # Errors
/// Shapes that do not fit, NaN or infinite input, or products that overflow.
pub fn project(h: &Matrix, w: &Matrix) -> Result<Matrix, Error> {
    check_equal("the columns of H and the rows of W", h.cols(), w.rows())?;
    check_finite("H", h)?;
    check_finite("W", w)?;
    let mut product = Matrix::zeros(h.rows(), w.cols())?;
    for (i, features) in h.iter_rows().enumerate() {
        add_rows(product.row_mut(i), features, w);
    }
    let is_finite = product.as_slice().iter().all(|x| x.is_finite());
    if is_finite { Ok(product) } else { Err(Error::Overflow("projections")) }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).fold(0.0, |sum, (x, y)| sum + x * y)
}

/// −∞ for an empty slice. A plain comparison is faster in wasm than `f64::max`.
pub(crate) fn maximum(numbers: &[f64]) -> f64 {
    numbers.iter().fold(f64::NEG_INFINITY, |max, &x| if x > max { x } else { max })
}

/// `sum += Σⱼ factorsⱼ · (row j of m)`.
fn add_rows(sum: &mut [f64], factors: &[f64], m: &Matrix) {
    for (factor, row) in factors.iter().zip(m.iter_rows()) {
        for (total, x) in sum.iter_mut().zip(row) {
            *total += factor * x;
        }
    }
}

/// Passes `numbers` through, or reports that `what` overflowed.
pub(super) fn finite(what: &'static str, numbers: Vec<f64>) -> Result<Vec<f64>, Error> {
    if numbers.iter().all(|x| x.is_finite()) { Ok(numbers) } else { Err(Error::Overflow(what)) }
}
