//! The fast path: scores, softmax and weighted sum in one pass, in `f32` SIMD.
//!
//! A tile is eight queries, one in each SIMD lane. It visits the keys block by block, so nothing is
//! summed across lanes and A is never stored. `tile.rs` has that loop. This file decides, for
//! each tile, whether `f32` is accurate enough, and otherwise falls back to `readable.rs`.

mod exp2;
#[cfg(feature = "figure")]
mod peaks;
mod product;
mod tile;

use std::f64::consts::LOG2_E;

use fearless_simd::{Level, dispatch};

use super::error::{check_finite, check_shapes};
use super::readable::attend;
use super::{Error, Matrix, Temperature};
#[cfg(feature = "figure")]
pub(crate) use exp2::{Exp2, rounded_max};
#[cfg(feature = "figure")]
pub(crate) use peaks::PeakKernel;
use product::{LANES, Strips};
use tile::{OnLogits, Tile};

/// While |logit| stays under this, 2^logit and its sums fit `f32` without a running maximum.
const MAX_UNSHIFTED_LOGIT: f64 = 40.0;
/// Above this, `f32` rounding of a logit could change a weight by more than about 0.1%.
const MAX_LOGIT: f64 = 8192.0;
/// Entries of this magnitude survive squaring, and multiplying by 2^±40, in `f32`.
const SAFE_MAGNITUDES: std::ops::Range<f32> = 1e-12..1e12;

/// `Y = softmax_row(Q Kᵀ / (√d_k T)) V` in O(n·d) memory.
///
/// On standard normal input at T = 1 it is within 1e-5 of [`attention`](crate::attention).
/// Queries too sharp for `f32`, as all are at T = 0, go through the `f64` path instead.
///
/// # Errors
/// Shapes that do not fit, no keys, NaN or infinite input, scores beyond `f32`, or a Y too
/// large for memory.
pub fn fused_attention(
    q: &Matrix<f32>,
    k: &Matrix<f32>,
    v: &Matrix<f32>,
    t: Temperature,
) -> Result<Matrix<f32>, Error> {
    check_shapes(q, k, v)?;
    if !has_safe_magnitude(q.as_slice()) {
        check_finite("Q", q)?;
    }
    let keys = PackedKeys::new(k, Some(v))?;
    let mut y = Matrix::zeros(q.rows(), v.cols())?;
    let mut tile = Tile::new(&keys)?;
    let mut kv_f64 = None;
    for (index, queries) in q.as_slice().chunks(LANES * q.cols()).enumerate() {
        let ran_in_f32 = keys.run(&mut tile, queries, t, &mut |_, _| {});
        for (lane, query) in queries.chunks_exact(q.cols()).enumerate() {
            let output = y.row_mut(index * LANES + lane);
            if ran_in_f32 {
                tile.output(lane, output);
            } else {
                let (k, v) = match &kv_f64 {
                    Some(both) => both,
                    None => kv_f64.insert(prepare_f64(k, v)?),
                };
                attend_in_f64(query, k, v, t, output)?;
            }
        }
    }
    Ok(y)
}

/// K and V for the `f64` fallback, or `Error::TooLarge` if that would run out of memory.
fn prepare_f64(k: &Matrix<f32>, v: &Matrix<f32>) -> Result<(Matrix, Matrix), Error> {
    let copies = (to_f64(k)?, to_f64(v)?);
    // Only checks that there is room for a row's scores and weights too.
    Matrix::<f64>::zeros(k.rows(), 3)?;
    Ok(copies)
}

fn to_f64(matrix: &Matrix<f32>) -> Result<Matrix, Error> {
    let mut copy = Matrix::zeros(matrix.rows(), matrix.cols())?;
    for (to, &from) in copy.as_mut_slice().iter_mut().zip(matrix.as_slice()) {
        *to = from.into();
    }
    Ok(copy)
}

fn attend_in_f64(
    query: &[f32],
    k: &Matrix,
    v: &Matrix,
    t: Temperature,
    output: &mut [f32],
) -> Result<(), Error> {
    let query: Vec<f64> = query.iter().map(|&x| x.into()).collect();
    let row = attend(&query, k, v, t)?;
    if row.scores.iter().any(|s| s.abs() > f32::MAX.into()) {
        return Err(Error::Overflow("scores"));
    }
    for (to, from) in output.iter_mut().zip(row.output) {
        *to = from as f32;
    }
    Ok(())
}

/// K and V, checked and packed for the inner loop.
struct PackedKeys {
    k: Strips,
    v: Strips,
    count: usize,
    dk: usize,
    dv: usize,
    /// The largest norm of a key, or `None` if K or V is too large or too small for `f32` arithmetic.
    max_norm: Option<f64>,
}

impl PackedKeys {
    /// Without V, a tile computes only the softmax denominators.
    fn new(k: &Matrix<f32>, v: Option<&Matrix<f32>>) -> Result<Self, Error> {
        let fits_f32 =
            has_safe_magnitude(k.as_slice()) && v.is_none_or(|v| has_safe_magnitude(v.as_slice()));
        if !fits_f32 {
            check_finite("K", k)?;
            v.map_or(Ok(()), |v| check_finite("V", v))?;
        }
        let max_norm = fits_f32.then(|| max_row_norm(k.as_slice(), k.cols()));
        let (count, dk, dv) = (k.rows(), k.cols(), v.map_or(0, Matrix::cols));
        let v = v.map_or_else(Strips::empty, Strips::of_columns)?;
        Ok(Self { k: Strips::of_rows(k)?, v, count, dk, dv, max_norm })
    }

    /// Runs up to eight queries, or returns false if they need `f64`.
    ///
    /// Never inlined: a wasm engine switches to optimised code only between calls, so one long
    /// call would run unoptimised to its end.
    #[inline(never)]
    fn run(&self, tile: &mut Tile, queries: &[f32], t: Temperature, on_logits: OnLogits) -> bool {
        let Some(key_norm) = self.max_norm.filter(|_| has_safe_magnitude(queries)) else {
            return false;
        };
        // Logits are in base 2, so that exp is exp2. Cauchy–Schwarz bounds them.
        let scale = LOG2_E / ((self.dk as f64).sqrt() * t.get());
        let query_norm = scale * max_row_norm(queries, self.dk);
        let bound = query_norm * key_norm;
        let fits_f32 = bound <= MAX_LOGIT && query_norm <= f32::MAX.into();
        if fits_f32 {
            let is_shifted = bound > MAX_UNSHIFTED_LOGIT;
            tile.load(queries, scale);
            dispatch!(Level::new(), simd => tile.attend(simd, self, is_shifted, on_logits));
        }
        fits_f32
    }
}

/// Whether the largest magnitude is 0 or within `SAFE_MAGNITUDES`. Magnitudes are compared by
/// their bits, which also puts NaN and infinity above the range.
fn has_safe_magnitude(numbers: &[f32]) -> bool {
    let largest = numbers.iter().map(|x| x.abs().to_bits()).fold(0, u32::max);
    largest == 0 || SAFE_MAGNITUDES.contains(&f32::from_bits(largest))
}

/// The largest Euclidean norm among rows of `cols` numbers.
fn max_row_norm(numbers: &[f32], cols: usize) -> f64 {
    let mut max_squared = 0.0;
    for row in numbers.chunks_exact(cols) {
        // Four squares at a time, so that the additions need not wait for each other.
        let (fours, rest) = row.as_chunks::<4>();
        let mut squared: f32 = rest.iter().map(|x| x * x).sum();
        for [a, b, c, d] in fours {
            squared += (a * a + b * b) + (c * c + d * d);
        }
        if squared > max_squared {
            max_squared = squared;
        }
    }
    f64::from(max_squared).sqrt()
}
