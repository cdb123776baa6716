//! What a point could read without attention.

use crate::attention::{Error, Matrix, Row, maximum, weighted_sum};

/// With constant weights, the share that a point gives its own value. The rest is spread evenly.
const OWN_SHARE: f64 = 0.5;

pub fn mean(v: &Matrix) -> Result<Row, Error> {
    mixing(vec![1.0 / v.rows() as f64; v.rows()], v)
}

/// For the point whose value is row `own`.
pub fn constant(v: &Matrix, own: usize) -> Result<Row, Error> {
    let mut weights = vec![(1.0 - OWN_SHARE) / v.rows() as f64; v.rows()];
    weights[own] += OWN_SHARE;
    mixing(weights, v)
}

/// A max pool has no weights, so it gives 1 to each point that supplies a maximum.
pub fn max(v: &Matrix) -> Row {
    let column = |c: usize| v.iter_rows().map(|v| v[c]).collect::<Vec<_>>();
    let output: Vec<f64> = (0..v.cols()).map(|c| maximum(&column(c))).collect();
    let supplies = |v: &[f64]| f64::from(v.iter().zip(&output).any(|(a, b)| a == b));
    Row { weights: v.iter_rows().map(supplies).collect(), output, scores: Vec::new() }
}

fn mixing(weights: Vec<f64>, v: &Matrix) -> Result<Row, Error> {
    Ok(Row { output: weighted_sum(&weights, v)?, weights, scores: Vec::new() })
}
