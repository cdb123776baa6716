//! Eight queries, one in each SIMD lane, against all keys.

use fearless_simd::{f32x8, prelude::*};

use super::exp2::exp2;
use crate::attention::{Error, Matrix};

pub const LANES: usize = 8;
/// Keys a block: its 8 KB of weights stay in the first-level cache.
const BLOCK: usize = 256;
/// 2^FLOOR is negligible beside 1, yet far from the subnormals, which are slow.
const FLOOR: f32 = -60.0;

/// One number for each of the eight queries.
type Lanes = [f32; LANES];

/// The buffers, reused from tile to tile.
pub struct Tile {
    /// d_k × 8: the queries, transposed and scaled so that q·k is a base-2 logit.
    queries: Matrix<f32>,
    /// BLOCK × 8: one block's logits, then its unnormalised weights.
    block: Vec<Lanes>,
    /// d_v × 8: Σⱼ 2^(logitⱼ − shift) vⱼ so far.
    numerators: Matrix<f32>,
    /// Σⱼ 2^(logitⱼ − shift) so far.
    denominator: Lanes,
    /// The highest logit so far, or 0 where none needs taking off.
    shift: Lanes,
}

impl Tile {
    pub fn new(dk: usize, dv: usize) -> Result<Self, Error> {
        Ok(Self {
            queries: Matrix::zeros(dk, LANES)?,
            block: vec![[0.0; LANES]; BLOCK],
            numerators: Matrix::zeros(dv, LANES)?,
            denominator: [0.0; LANES],
            shift: [0.0; LANES],
        })
    }

    /// Takes up to eight queries. Spare lanes get the zero query.
    pub fn load(&mut self, queries: &[f32], scale: f64) {
        let dk = self.queries.rows();
        for (r, lanes) in self.queries.lanes_mut().iter_mut().enumerate() {
            for (lane, to) in lanes.iter_mut().enumerate() {
                *to = queries.get(lane * dk + r).map_or(0.0, |&x| (f64::from(x) * scale) as f32);
            }
        }
    }

    /// Online softmax: when a block raises the maximum, the sums so far are scaled down to it.
    #[inline(always)]
    pub fn attend<S: Simd>(&mut self, simd: S, k: &Matrix<f32>, v: &Matrix<f32>, shifted: bool) {
        let mut denominator = f32x8::splat(simd, 0.0);
        let mut shift = f32x8::splat(simd, if shifted { f32::MIN } else { 0.0 });
        let numerators = self.numerators.lanes_mut();
        numerators.fill([0.0; LANES]);
        let keys = k.as_slice().chunks(BLOCK * k.cols());
        for (keys, values) in keys.zip(v.as_slice().chunks(BLOCK * v.cols())) {
            let block = &mut self.block[..keys.len() / k.cols()];
            logits(simd, self.queries.lanes(), keys, block);
            if shifted {
                let highest = block.iter().fold(shift, |top, x| larger(top, load(simd, x)));
                let shrink = exp2_floored(shift - highest);
                denominator *= shrink;
                for sum in numerators.iter_mut() {
                    *sum = (load(simd, sum) * shrink).to_array();
                }
                shift = highest;
                denominator += exponentiate(simd, block, |x| exp2_floored(x - shift));
            } else {
                denominator += exponentiate(simd, block, exp2);
            }
            add_weighted_values(simd, block, values, numerators);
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

    /// After `attend`: each query's weight on some of the keys.
    #[cfg(feature = "figure")]
    #[inline(always)]
    pub fn weights<S: Simd>(&self, simd: S, keys: &Matrix<f32>) -> Vec<Lanes> {
        let mut weights = vec![[0.0; LANES]; keys.rows()];
        logits(simd, self.queries.lanes(), keys.as_slice(), &mut weights);
        let (shift, denominator) = (load(simd, &self.shift), load(simd, &self.denominator));
        exponentiate(simd, &mut weights, |x| exp2_floored(x - shift) / denominator);
        weights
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

/// `block[j] = q·kⱼ`. Four keys at a time share each load of the queries.
#[inline(always)]
fn logits<S: Simd>(simd: S, queries: &[Lanes], keys: &[f32], block: &mut [Lanes]) {
    let dk = queries.len();
    let zero = f32x8::splat(simd, 0.0);
    let (fours, rest) = block.as_chunks_mut::<4>();
    for (out, keys) in fours.iter_mut().zip(keys.chunks_exact(4 * dk)) {
        let key = |j: usize| &keys[j * dk..][..dk];
        let (k0, k1, k2, k3) = (key(0), key(1), key(2), key(3));
        let (mut s0, mut s1, mut s2, mut s3) = (zero, zero, zero, zero);
        for r in 0..dk {
            let q = load(simd, &queries[r]);
            s0 += q * k0[r];
            s1 += q * k1[r];
            s2 += q * k2[r];
            s3 += q * k3[r];
        }
        *out = [s0.to_array(), s1.to_array(), s2.to_array(), s3.to_array()];
    }
    for (out, key) in rest.iter_mut().zip(keys[fours.len() * 4 * dk..].chunks_exact(dk)) {
        *out = queries.iter().zip(key).fold(zero, |s, (q, &k)| s + load(simd, q) * k).to_array();
    }
}

/// Turns logits into weights in place and returns their sum.
#[inline(always)]
fn exponentiate<S: Simd>(
    simd: S,
    block: &mut [Lanes],
    weight: impl Fn(f32x8<S>) -> f32x8<S>,
) -> f32x8<S> {
    let mut sum = f32x8::splat(simd, 0.0);
    for lanes in block {
        let w = weight(load(simd, lanes));
        *lanes = w.to_array();
        sum += w;
    }
    sum
}

/// `sums[c] += Σⱼ block[j] · vⱼ[c]`. Four columns at a time share each load of the weights.
#[inline(always)]
fn add_weighted_values<S: Simd>(simd: S, block: &[Lanes], values: &[f32], sums: &mut [Lanes]) {
    let dv = sums.len();
    let zero = f32x8::splat(simd, 0.0);
    let (fours, rest) = sums.as_chunks_mut::<4>();
    for (index, out) in fours.iter_mut().enumerate() {
        let (mut s0, mut s1, mut s2, mut s3) = (zero, zero, zero, zero);
        for (weights, value) in block.iter().zip(values.chunks_exact(dv)) {
            let (w, v) = (load(simd, weights), &value[4 * index..][..4]);
            s0 += w * v[0];
            s1 += w * v[1];
            s2 += w * v[2];
            s3 += w * v[3];
        }
        for (total, sum) in out.iter_mut().zip([s0, s1, s2, s3]) {
            *total = (load(simd, total) + sum).to_array();
        }
    }
    for (total, c) in rest.iter_mut().zip(fours.len() * 4..) {
        let terms = block.iter().zip(values.chunks_exact(dv));
        let sum = terms.fold(zero, |sum, (w, value)| sum + load(simd, w) * value[c]);
        *total = (load(simd, total) + sum).to_array();
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, lanes: &Lanes) -> f32x8<S> {
    f32x8::load_array_ref(simd, lanes)
}

/// wasm's own `max` spends many instructions on NaN, which cannot occur here.
#[inline(always)]
fn larger<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> f32x8<S> {
    a.simd_lt(b).select(b, a)
}

#[inline(always)]
fn exp2_floored<S: Simd>(x: f32x8<S>) -> f32x8<S> {
    exp2(larger(x, f32x8::splat(x.simd, FLOOR)))
}
