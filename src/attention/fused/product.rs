//! The 8 × 4 matrix product that computes both Q Kᵀ and A V, and the packed layout that it reads.

use fearless_simd::{f32x8, prelude::*};

use crate::attention::{Error, Matrix};

pub const LANES: usize = 8;

/// One number for each of eight queries.
pub type Lanes = [f32; LANES];
/// One number for each of four keys, or for each of four columns of V.
pub type Four = [f32; 4];
/// Four sums for eight queries: as many as fit in registers beside their terms.
pub type Sums<S> = [f32x8<S>; 4];

/// `Σₜ lanes[t] · factors[t][c]` for each of the four c.
#[inline(always)]
pub fn product<S: Simd>(simd: S, lanes: &[Lanes], factors: &[Four]) -> Sums<S> {
    let mut sums = [f32x8::splat(simd, 0.0); 4];
    for (x, four) in lanes.iter().zip(factors) {
        sums = add(sums, terms(simd, x, four));
    }
    sums
}

/// The same for exactly four terms, where a loop would cost as much as its body.
#[inline(always)]
pub fn short_product<S: Simd>(simd: S, lanes: &[Lanes; 4], factors: &[Four; 4]) -> Sums<S> {
    let sums = add(terms(simd, &lanes[0], &factors[0]), terms(simd, &lanes[1], &factors[1]));
    add(add(sums, terms(simd, &lanes[2], &factors[2])), terms(simd, &lanes[3], &factors[3]))
}

#[inline(always)]
fn terms<S: Simd>(simd: S, lanes: &Lanes, four: &Four) -> Sums<S> {
    let x = load(simd, lanes);
    [x * four[0], x * four[1], x * four[2], x * four[3]]
}

#[inline(always)]
pub fn add<S: Simd>(a: Sums<S>, b: Sums<S>) -> Sums<S> {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]]
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, lanes: &Lanes) -> f32x8<S> {
    f32x8::load_array_ref(simd, lanes)
}

#[inline(always)]
pub fn load_sums<S: Simd>(simd: S, sums: &[Lanes; 4]) -> Sums<S> {
    [load(simd, &sums[0]), load(simd, &sums[1]), load(simd, &sums[2]), load(simd, &sums[3])]
}

#[inline(always)]
pub fn store<S: Simd>(sums: Sums<S>) -> [Lanes; 4] {
    [sums[0].to_array(), sums[1].to_array(), sums[2].to_array(), sums[3].to_array()]
}

/// A matrix cut into strips four wide and padded with zeros, so that `product` reads each strip
/// from front to back and no size is a special case.
pub struct Strips {
    /// Each row is one strip.
    strips: Matrix<f32>,
}

impl Strips {
    pub fn empty() -> Result<Self, Error> {
        Ok(Self { strips: Matrix::zeros(0, 4)? })
    }

    /// Packs K. A strip holds four keys, and runs along d_k.
    pub fn of_rows(k: &Matrix<f32>) -> Result<Self, Error> {
        let mut strips = Matrix::zeros(k.rows().div_ceil(4), k.cols().saturating_mul(4))?;
        for (j, key) in k.iter_rows().enumerate() {
            for (four, &x) in strips.row_mut(j / 4).as_chunks_mut::<4>().0.iter_mut().zip(key) {
                four[j % 4] = x;
            }
        }
        Ok(Self { strips })
    }

    /// Packs V. A strip holds four columns, and runs along the keys.
    pub fn of_columns(v: &Matrix<f32>) -> Result<Self, Error> {
        let mut strips = Matrix::zeros(v.cols().div_ceil(4), v.rows().saturating_mul(4))?;
        let fours = strips.as_mut_slice().as_chunks_mut::<4>().0;
        for (j, value) in v.iter_rows().enumerate() {
            let (whole, rest) = value.as_chunks::<4>();
            for (strip, four) in whole.iter().enumerate() {
                fours[strip * v.rows() + j] = *four;
            }
            for (c, &x) in rest.iter().enumerate() {
                fours[whole.len() * v.rows() + j][c] = x;
            }
        }
        Ok(Self { strips })
    }

    /// The strips from `first` on, end to end.
    pub fn starting_at(&self, first: usize) -> &[Four] {
        self.strips.as_slice()[first * self.strips.cols()..].as_chunks().0
    }
}
