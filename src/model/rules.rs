//! Features, and the three fixed matrices that make a rule. Published notes depend on them.
//!
//! A dot product of raw coordinates cannot mean "near me": its winner is always on the convex
//! hull. With the squares among the features, it can: `Sᵢⱼ = −Σ a (pⱼ − s·pᵢ)²`, up to a
//! constant in each row, is `qᵢ·kⱼ` for a linear q and k.

use super::{Score, Weighting};
use crate::attention::{Error, Matrix};
use crate::random::Random;

pub const FEATURES: usize = 7;
/// The index in h of x², which y² and z² follow.
const SQUARES: usize = 3;
/// The index in h of the constant 1.
const ONE: usize = 6;
const RANDOM_SEED: u64 = 3;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Rule {
    Height,
    Nearby,
    Mirror,
    Random,
}

#[derive(Clone, PartialEq)]
pub struct Projections {
    pub wq: Matrix,
    pub wk: Matrix,
    pub wv: Matrix,
}

/// `h = (x, y, z, x², y², z², 1)`.
pub fn features_of([x, y, z]: [f64; 3]) -> [f64; FEATURES] {
    [x, y, z, x * x, y * y, z * z, 1.0]
}

/// H, with one row for each point.
pub fn features(points: &[[f64; 3]]) -> Result<Matrix, Error> {
    Matrix::new(points.iter().flat_map(|&point| features_of(point)).collect(), FEATURES)
}

/// Projections that each select one column, for features that are already (query, key, value).
pub fn picking_columns() -> Result<Projections, Error> {
    let pick = |row: usize| sparse_matrix(3, 1, &[(row, 0, 1.0)]);
    Ok(Projections { wq: pick(0)?, wk: pick(1)?, wv: pick(2)? })
}

/// A rule's matrices. W_V always selects (x, y, z).
pub fn projections(rule: Rule, score: Score, weighting: Weighting) -> Result<Projections, Error> {
    let (wq, wk) = match rule {
        Rule::Height => attending_near([0.3, 0.3, 8.0], [1.0, 1.0, 1.3], score, weighting)?,
        Rule::Nearby => attending_near([8.0; 3], [1.0; 3], score, weighting)?,
        Rule::Mirror => attending_near([8.0; 3], [-1.0, 1.0, 1.0], score, weighting)?,
        Rule::Random => {
            let mut random = Random::new(RANDOM_SEED);
            let mut entry = || (random.normal() * 100.0).round() / 100.0;
            let mut draw = || Matrix::new((0..FEATURES * 4).map(|_| entry()).collect(), 4);
            (draw()?, draw()?)
        }
    };
    Ok(Projections {
        wq,
        wk,
        wv: sparse_matrix(FEATURES, 3, &[(0, 0, 1.0), (1, 1, 1.0), (2, 2, 1.0)])?,
    })
}

/// W_Q and W_K with which point p scores highest near `s·p`, with `a` as each axis's sharpness.
/// Each score function and weighting needs different matrices for that.
fn attending_near(
    a: [f64; 3],
    s: [f64; 3],
    score: Score,
    weighting: Weighting,
) -> Result<(Matrix, Matrix), Error> {
    let (mut wq, mut wk) = (Vec::new(), Vec::new());
    let dk = match (score, weighting) {
        (Score::Distance, _) | (_, Weighting::Signed) => 3,
        (Score::Dot, Weighting::Softmax) => 4,
        (Score::Dot, Weighting::Softplus) => 5,
    };
    let sqrt_dk = (dk as f64).sqrt();
    for axis in 0..3 {
        let (a, s) = (a[axis], s[axis]);
        if score == Score::Distance {
            // Stretch the axes, and measure from s·pᵢ to pⱼ.
            let stretch = (20.0 * a.sqrt()).round() / 10.0;
            wq.push((axis, axis, s * stretch));
            wk.push((axis, axis, stretch));
        } else if weighting == Weighting::Signed {
            // S = ½ Σ a s pᵢ pⱼ: points on the query's side are added, the others subtracted.
            wq.push((axis, axis, s));
            wk.push((axis, axis, sqrt_dk * a / 2.0));
        } else {
            wq.extend([(axis, axis, s), (ONE, 3, 1.0)]);
            wk.extend([(axis, axis, sqrt_dk * 2.0 * a), (SQUARES + axis, 3, -sqrt_dk * a)]);
        }
        if dk == 5 {
            // Only softmax ignores a row's constant. This column replaces it with 2.
            wq.extend([(SQUARES + axis, 4, -a * s * s), (ONE, 4, 2.0)]);
            wk.push((ONE, 4, sqrt_dk));
        }
    }
    Ok((sparse_matrix(FEATURES, dk, &wq)?, sparse_matrix(FEATURES, dk, &wk)?))
}

/// A matrix of zeros, except for the `(row, column, value)` entries.
fn sparse_matrix(
    rows: usize,
    cols: usize,
    entries: &[(usize, usize, f64)],
) -> Result<Matrix, Error> {
    let mut m = Matrix::zeros(rows, cols)?;
    for &(row, col, entry) in entries {
        m.row_mut(row)[col] = entry;
    }
    Ok(m)
}
