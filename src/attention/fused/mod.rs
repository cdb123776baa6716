//! The fast path: scores, softmax and weighted sum in one pass, in `f32` SIMD.
//!
//! Eight queries ride in the SIMD lanes while the keys stream past in blocks, so nothing is
//! summed across lanes and A is never stored. `tile.rs` has the loop; this file decides, for
//! each eight queries, whether `f32` can be trusted with them.

mod exp2;
mod product;
#[cfg(feature = "figure")]
mod sampler;
mod tile;

use std::cell::OnceCell;
use std::f64::consts::LOG2_E;

use fearless_simd::{Level, dispatch, f32x8, prelude::*};

use super::error::{check_finite, check_shapes};
use super::readable::{scaled_dot_products, softmax, weighted_sum};
use super::{Error, Matrix, Temperature};
#[cfg(feature = "figure")]
pub(crate) use exp2::{Exp2, rounded_max};
use product::{LANES, Strips};
#[cfg(feature = "figure")]
pub(crate) use sampler::Sampler;
use tile::Tile;

/// While |logit| stays under this, 2^logit and its sums fit `f32` without a running maximum.
const UNSHIFTED_LOGITS: f64 = 40.0;
/// Above this, `f32` rounding of a logit could change a weight by more than about 0.1%.
const TRUSTED_LOGITS: f64 = 8192.0;
/// Entries of this size survive squaring, and multiplying by 2^±40, in `f32`.
const TRUSTED_SIZES: std::ops::Range<f32> = 1e-12..1e12;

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
    if !has_trusted_size(q.as_slice()) {
        check_finite("Q", q)?;
    }
    let keys = Keys::new(k, Some(v))?;
    let mut y = Matrix::zeros(q.rows(), v.cols())?;
    let mut tile = Tile::new(&keys)?;
    let exact = OnceCell::new();
    for (index, queries) in q.as_slice().chunks(LANES * q.cols()).enumerate() {
        let fast = keys.run(&mut tile, queries, t);
        for (lane, query) in queries.chunks_exact(q.cols()).enumerate() {
            let output = y.row_mut(index * LANES + lane);
            if fast {
                tile.output(lane, output);
            } else {
                let [k, v] = exact.get_or_init(|| widened(k, v)).as_ref().map_err(Error::clone)?;
                exact_output(query, k, v, t, output)?;
            }
        }
    }
    Ok(y)
}

/// Refuses what does not fit in memory, where a plain copy would trap.
fn widened(k: &Matrix<f32>, v: &Matrix<f32>) -> Result<[Matrix; 2], Error> {
    let wide = |narrow: &Matrix<f32>| {
        let mut wide = Matrix::zeros(narrow.rows(), narrow.cols())?;
        wide.as_mut_slice()
            .iter_mut()
            .zip(narrow.as_slice())
            .for_each(|(to, &from)| *to = from.into());
        Ok(wide)
    };
    let both = [wide(k)?, wide(v)?];
    // A row's scores and weights need room too.
    Matrix::<f64>::zeros(k.rows(), 3).map(|_| both)
}

fn exact_output(
    query: &[f32],
    k: &Matrix,
    v: &Matrix,
    t: Temperature,
    output: &mut [f32],
) -> Result<(), Error> {
    let query: Vec<f64> = query.iter().map(|&x| x.into()).collect();
    let scores = scaled_dot_products(&query, k)?;
    if scores.iter().any(|s| s.abs() > f32::MAX.into()) {
        return Err(Error::Overflow("scores"));
    }
    let exact = weighted_sum(&softmax(&scores, t), v)?;
    for (to, from) in output.iter_mut().zip(exact) {
        *to = from as f32;
    }
    Ok(())
}

/// Checked keys and values, with the bound that picks each tile's method.
struct Keys {
    k: Strips,
    v: Strips,
    count: usize,
    dk: usize,
    dv: usize,
    /// The longest key, or `None` if K or V is too large or too small for `f32` arithmetic.
    longest: Option<f64>,
}

impl Keys {
    /// Without V, a tile finds only its denominators.
    fn new(k: &Matrix<f32>, v: Option<&Matrix<f32>>) -> Result<Self, Error> {
        let trusted =
            has_trusted_size(k.as_slice()) && v.is_none_or(|v| has_trusted_size(v.as_slice()));
        if !trusted {
            check_finite("K", k)?;
            v.map_or(Ok(()), |v| check_finite("V", v))?;
        }
        let longest = trusted.then(|| longest_row(k.as_slice(), k.cols()));
        let (count, dk, dv) = (k.rows(), k.cols(), v.map_or(0, Matrix::cols));
        let v = v.map_or_else(Strips::none, Strips::of_columns)?;
        Ok(Self { k: Strips::of_rows(k)?, v, count, dk, dv, longest })
    }

    /// Runs up to eight queries, or returns false if they need `f64`.
    /// Engines optimise a function between calls, so this must stay a call.
    #[inline(never)]
    fn run(&self, tile: &mut Tile, queries: &[f32], t: Temperature) -> bool {
        let Some(longest_key) = self.longest.filter(|_| has_trusted_size(queries)) else {
            return false;
        };
        // Logits are in base 2, so that exp is exp2. Cauchy–Schwarz bounds them.
        let scale = LOG2_E / ((self.dk as f64).sqrt() * t.get());
        let longest_query = scale * longest_row(queries, self.dk);
        let bound = longest_query * longest_key;
        let trusted = bound <= TRUSTED_LOGITS && longest_query <= f32::MAX.into();
        if trusted {
            tile.load(queries, scale);
            dispatch!(Level::new(), simd => tile.attend(simd, self, bound > UNSHIFTED_LOGITS));
        }
        trusted
    }
}

/// False for NaN and infinity too, whose bits are above those of any size.
fn has_trusted_size(numbers: &[f32]) -> bool {
    let (eights, rest) = numbers.as_chunks::<8>();
    let lanes = dispatch!(Level::new(), simd => {
        let size = |eight| f32x8::load_array_ref(simd, eight).abs().to_bits();
        eights.iter().fold(size(&[0.0; 8]), |max, eight| max.max(size(eight))).to_array()
    });
    let largest = rest.iter().map(|x| x.abs().to_bits()).chain(lanes).fold(0, u32::max);
    largest == 0 || TRUSTED_SIZES.contains(&f32::from_bits(largest))
}

fn longest_row(numbers: &[f32], cols: usize) -> f64 {
    let squared_length = |row: &[f32]| {
        let (fours, rest) = row.as_chunks::<4>();
        let sum =
            fours.iter().fold(0.0, |sum, [a, b, c, d]| sum + ((a * a + b * b) + (c * c + d * d)));
        rest.iter().fold(sum, |sum, x| sum + x * x).to_bits()
    };
    f64::from(f32::from_bits(numbers.chunks_exact(cols).map(squared_length).fold(0, u32::max)))
        .sqrt()
}
