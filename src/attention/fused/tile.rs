//! Eight queries, one in each SIMD lane, against all keys.

use fearless_simd::{f32x8, prelude::*};

use super::exp2::{Exp2, rounded_max};
use super::product::{Four, LANES, Lanes, add, load, load_sums, product, short_product, store};
use super::{MAX_LOGIT, PackedKeys};
use crate::attention::{Error, Matrix};

/// Keys in a block. Its 8 KB of weights stay in the first-level cache.
const BLOCK: usize = 256;

/// A callback that gets the index of each block's first key, and the block's logits.
pub type OnLogits<'a> = &'a mut dyn FnMut(usize, &[Lanes]);

/// The buffers for eight queries, reused from tile to tile.
pub struct Tile {
    /// d_k × 8: the queries, transposed and scaled so that q·k is a base-2 logit.
    queries: Matrix<f32>,
    /// BLOCK × 8: one block's logits, then its unnormalised weights.
    block: Vec<Lanes>,
    /// d_v (padded to whole strips) × 8: Σⱼ 2^(logitⱼ − shift) vⱼ so far.
    numerators: Matrix<f32>,
    /// Σⱼ 2^(logitⱼ − shift) so far.
    denominator: Lanes,
    /// The highest logit so far, rounded, or 0 where the logits are too small to need a shift.
    shift: Lanes,
}

impl Tile {
    pub fn new(keys: &PackedKeys) -> Result<Self, Error> {
        Ok(Self {
            queries: Matrix::zeros(keys.dk, LANES)?,
            block: vec![[0.0; LANES]; BLOCK],
            numerators: Matrix::zeros(keys.dv.next_multiple_of(4), LANES)?,
            denominator: [0.0; LANES],
            shift: [0.0; LANES],
        })
    }

    /// Takes up to eight queries. Spare lanes get the zero query.
    pub fn load(&mut self, queries: &[f32], scale: f64) {
        let (dk, all) = (self.queries.rows(), self.queries.lanes_mut());
        all.fill([0.0; LANES]);
        for (lane, query) in queries.chunks_exact(dk).enumerate() {
            for (lanes, &x) in all.iter_mut().zip(query) {
                // The `%` changes nothing, but spares a bounds check.
                lanes[lane % LANES] = (f64::from(x) * scale) as f32;
            }
        }
    }

    /// Online softmax over all keys. With `shifted`, it keeps a running maximum, and rescales the
    /// sums so far whenever a block raises it.
    #[inline(always)]
    pub fn attend<S: Simd>(
        &mut self,
        simd: S,
        keys: &PackedKeys,
        shifted: bool,
        on_logits: OnLogits,
    ) {
        let mut denominator = f32x8::splat(simd, 0.0);
        let mut shift = f32x8::splat(simd, if shifted { -MAX_LOGIT as f32 } else { 0.0 });
        let numerators = self.numerators.lanes_mut();
        numerators.fill([0.0; LANES]);
        for first in (0..keys.count).step_by(BLOCK) {
            logits(simd, self.queries.lanes(), keys.k.starting_at(first / 4), &mut self.block);
            let block = &mut self.block[..BLOCK.min(keys.count - first)];
            on_logits(first, block);
            if shifted {
                let highest = rounded_max(shift, block);
                let exp2 = Exp2::with_shift(highest);
                // A quotient, so that it is an exact power of 2.
                let rescale = exp2.eval::<true>(shift) / exp2.eval::<true>(highest);
                for sum in numerators.iter_mut() {
                    *sum = (load(simd, sum) * rescale).to_array();
                }
                denominator = denominator * rescale + exponentiate::<S, true>(simd, block, exp2);
                shift = highest;
            } else {
                denominator += exponentiate::<S, false>(simd, block, Exp2::with_shift(shift));
            }
            for (strip, out) in numerators.as_chunks_mut::<4>().0.iter_mut().enumerate() {
                let sums = product(simd, block, &keys.v.starting_at(strip)[first..]);
                *out = store(add(load_sums(simd, out), sums));
            }
        }
        self.denominator = denominator.to_array();
        self.shift = shift.to_array();
    }

    /// After `attend`: one query's yᵢ.
    pub fn output(&self, lane: usize, y: &mut [f32]) {
        for (to, sum) in y.iter_mut().zip(self.numerators.lanes()) {
            *to = sum[lane] / self.denominator[lane];
        }
    }

    /// After `attend`: turns some of its logits into weights.
    #[cfg(feature = "figure")]
    #[inline(always)]
    pub fn to_weights<S: Simd>(&self, simd: S, logits: &mut [Lanes]) {
        exponentiate::<S, true>(simd, logits, Exp2::with_shift(load(simd, &self.shift)));
        for lanes in logits {
            *lanes = (load(simd, lanes) / load(simd, &self.denominator)).to_array();
        }
    }
}

impl Matrix<f32> {
    fn lanes(&self) -> &[Lanes] {
        self.as_slice().as_chunks().0
    }

    fn lanes_mut(&mut self) -> &mut [Lanes] {
        self.as_mut_slice().as_chunks_mut().0
    }
}

/// `block[j] = q·kⱼ`, for as many keys as there are or as fit.
#[inline(always)]
fn logits<S: Simd>(simd: S, queries: &[Lanes], keys: &[Four], block: &mut [Lanes]) {
    let fours = block.as_chunks_mut::<4>().0.iter_mut();
    if let Ok(queries) = queries.try_into() {
        for (out, strip) in fours.zip(keys.as_chunks().0) {
            *out = store(short_product(simd, queries, strip));
        }
    } else {
        for (out, strip) in fours.zip(keys.chunks_exact(queries.len())) {
            *out = store(product(simd, queries, strip));
        }
    }
}

/// Turns logits into unnormalised weights in place and returns their sum.
#[inline(always)]
fn exponentiate<S: Simd, const FLOORED: bool>(
    simd: S,
    block: &mut [Lanes],
    exp2: Exp2<S>,
) -> f32x8<S> {
    let mut sum = f32x8::splat(simd, 0.0);
    for lanes in block {
        let weight = exp2.eval::<FLOORED>(load(simd, lanes));
        *lanes = weight.to_array();
        sum += weight;
    }
    sum
}
