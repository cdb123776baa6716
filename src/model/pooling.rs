//! Pooling layers to compare attention with. Each gives a `Row` without scores.

use crate::attention::{Error, Matrix, Row, maximum, weighted_sum};

/// With constant weights, the share that a point gives its own value. The rest is spread evenly.
const OWN_SHARE: f64 = 0.5;

/// Mean pooling.
pub fn mean(v: &Matrix) -> Result<Row, Error> {
    with_weights(vec![1.0 / v.rows() as f64; v.rows()], v)
}

/// Fixed weights that favour the point itself, whose value is row `own`.
pub fn constant(v: &Matrix, own: usize) -> Result<Row, Error> {
    let mut weights = vec![(1.0 - OWN_SHARE) / v.rows() as f64; v.rows()];
    weights[own] += OWN_SHARE;
    with_weights(weights, v)
}

/// Max pooling. It has no weights, so for display each point with a column's maximum gets 1.
pub fn max(v: &Matrix) -> Row {
    let column = |c: usize| v.iter_rows().map(|v| v[c]).collect::<Vec<_>>();
    let output: Vec<f64> = (0..v.cols()).map(|c| maximum(&column(c))).collect();
    let supplies = |v: &[f64]| f64::from(v.iter().zip(&output).any(|(a, b)| a == b));
    Row { weights: v.iter_rows().map(supplies).collect(), output, scores: Vec::new() }
}

fn with_weights(weights: Vec<f64>, v: &Matrix) -> Result<Row, Error> {
    Ok(Row { output: weighted_sum(&weights, v)?, weights, scores: Vec::new() })
}
