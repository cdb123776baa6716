//! The matrix products in which training spends most of its time. Each adds to `c`.
//! As in BLAS, `t` in a name marks a transposed factor, and `n` a plain one.

use fearless_simd::{Level, dispatch, f32x8, prelude::*};

use crate::attention::Matrix;
use crate::model::rooms::SAMPLED_POINTS;

/// The largest inner dimension: the points of a training room. A larger one panics.
const MAX_TERMS: usize = SAMPLED_POINTS;

/// `c += a b`
pub fn add_matmul(c: &mut Matrix<f32>, a: &Matrix<f32>, b: &Matrix<f32>) {
    multiply::<false>(c, a, b, false);
}

/// `c += aᵀ b`, where `a` has four columns or more.
pub fn add_matmul_tn(c: &mut Matrix<f32>, a: &Matrix<f32>, b: &Matrix<f32>) {
    multiply::<true>(c, a, b, false);
}

/// `c += a bᵀ`
pub fn add_matmul_nt(c: &mut Matrix<f32>, a: &Matrix<f32>, b: &Matrix<f32>) {
    multiply::<false>(c, a, b, true);
}

/// Four rows and eight columns of `c` at a time, whose sums stay in registers.
fn multiply<const TRANSPOSE_A: bool>(
    c: &mut Matrix<f32>,
    a: &Matrix<f32>,
    b: &Matrix<f32>,
    transpose_b: bool,
) {
    let (rows, cols) = (c.rows(), c.cols());
    let terms = if TRANSPOSE_A { a.rows() } else { a.cols() };
    let strip = &mut [[0.0; 8]; MAX_TERMS][..terms];
    dispatch!(Level::new(), simd => {
        for left in (0..cols).step_by(8) {
            fill_strip(strip, b, left..cols.min(left + 8), transpose_b);
            for first in (0..rows).step_by(4) {
                // A short last tile overlaps the one before, and keeps only its new rows.
                let top = first.min(rows.saturating_sub(4));
                let mut sums = [f32x8::splat(simd, 0.0); 4];
                if TRANSPOSE_A {
                    for (x, row) in strip.iter().zip(a.as_slice().chunks_exact(a.cols())) {
                        let f = &row[top..top + 4];
                        sums = add_terms(sums, x, [&f[0], &f[1], &f[2], &f[3]]);
                    }
                } else {
                    // With fewer than four rows, the last stands in for the rest.
                    let row = |i: usize| &a.as_slice()[(top + i).min(rows - 1) * terms..][..terms];
                    let f = [row(0), row(1), row(2), row(3)];
                    for t in 0..terms {
                        sums = add_terms(sums, &strip[t], [&f[0][t], &f[1][t], &f[2][t], &f[3][t]]);
                    }
                }
                let (c, at) = (c.as_mut_slice(), top * cols + left);
                if left + 8 <= cols && first + 4 <= rows {
                    for (i, sum) in sums.into_iter().enumerate() {
                        add_eight(&mut c[at + i * cols..], sum);
                    }
                } else {
                    let sums = sums.map(|sum| sum.to_array());
                    for i in first - top..rows.min(4) {
                        for j in 0..(cols - left).min(8) {
                            c[at + i * cols + j] += sums[i][j];
                        }
                    }
                }
            }
        }
    })
}

/// Packs up to eight columns of the right factor, so that the inner loop checks no bounds.
fn fill_strip(
    strip: &mut [[f32; 8]],
    b: &Matrix<f32>,
    columns: std::ops::Range<usize>,
    transpose: bool,
) {
    if transpose {
        for (lane, j) in columns.enumerate() {
            for (eight, &x) in strip.iter_mut().zip(b.row(j)) {
                eight[lane] = x;
            }
        }
    } else {
        for (eight, row) in strip.iter_mut().zip(b.iter_rows()) {
            match row[columns.start..].first_chunk() {
                Some(whole) => *eight = *whole,
                None => columns.clone().for_each(|j| eight[j % 8] = row[j]),
            }
        }
    }
}

/// `sums[i] += x · f[i]`
#[inline(always)]
fn add_terms<S: Simd>(sums: [f32x8<S>; 4], x: &[f32; 8], f: [&f32; 4]) -> [f32x8<S>; 4] {
    let x = f32x8::load_array_ref(sums[0].simd, x);
    [sums[0] + x * *f[0], sums[1] + x * *f[1], sums[2] + x * *f[2], sums[3] + x * *f[3]]
}

/// `c[..8] += sum`
#[inline(always)]
fn add_eight<S: Simd>(c: &mut [f32], sum: f32x8<S>) {
    let total = &mut c.as_chunks_mut::<8>().0[0];
    *total = (f32x8::load_array_ref(sum.simd, total) + sum).to_array();
}
