//! The matrix products in which training spends most of its time. Each adds to `c`.
//! As in BLAS, `t` in a name marks a transposed factor, and `n` a plain one.

use std::ops::Range;

use fearless_simd::{Level, dispatch, f32x8, prelude::*};

use crate::attention::Matrix;

/// How many terms of each sum are taken at a time, so that their strip of b fits on the stack.
const BLOCK: usize = 128;

/// `c += a b`
pub fn add_matmul(c: &mut Matrix<f32>, a: &Matrix<f32>, b: &Matrix<f32>) {
    multiply::<false>(c, a, b, false);
}

/// `c += aᵀ b`
pub fn add_matmul_tn(c: &mut Matrix<f32>, a: &Matrix<f32>, b: &Matrix<f32>) {
    if a.cols() < 4 {
        // Too narrow for a tile.
        for (a, b) in a.iter_rows().zip(b.iter_rows()) {
            for (i, &factor) in a.iter().enumerate() {
                let c = c.row_mut(i);
                elementwise!(c, b => c + b * factor);
            }
        }
        return;
    }
    multiply::<true>(c, a, b, false);
}

/// `c += a bᵀ`
pub fn add_matmul_nt(c: &mut Matrix<f32>, a: &Matrix<f32>, b: &Matrix<f32>) {
    multiply::<false>(c, a, b, true);
}

fn multiply<const TRANSPOSE_A: bool>(
    c: &mut Matrix<f32>,
    a: &Matrix<f32>,
    b: &Matrix<f32>,
    transpose_b: bool,
) {
    let terms = if TRANSPOSE_A { a.rows() } else { a.cols() };
    for start in (0..terms).step_by(BLOCK) {
        multiply_block::<TRANSPOSE_A>(c, a, b, transpose_b, start..terms.min(start + BLOCK));
    }
}

/// Four rows and eight columns of `c` at a time, whose sums stay in registers.
fn multiply_block<const TRANSPOSE_A: bool>(
    c: &mut Matrix<f32>,
    a: &Matrix<f32>,
    b: &Matrix<f32>,
    transpose_b: bool,
    block: Range<usize>,
) {
    let (rows, cols, terms, stride) = (c.rows(), c.cols(), block.len(), a.cols());
    let a = &a.as_slice()[block.start * if TRANSPOSE_A { stride } else { 1 }..];
    let strip = &mut [[0.0; 8]; BLOCK][..terms];
    dispatch!(Level::new(), simd => {
        for left in (0..cols).step_by(8) {
            fill_strip(strip, b, block.start, left..cols.min(left + 8), transpose_b);
            for first in (0..rows).step_by(4) {
                // A short last tile overlaps the one before, and keeps only its new rows.
                let top = first.min(rows.saturating_sub(4));
                let mut sums = [f32x8::splat(simd, 0.0); 4];
                if TRANSPOSE_A {
                    for (x, row) in strip.iter().zip(a.chunks_exact(stride)) {
                        let f = &row[top..top + 4];
                        sums = add_terms(sums, x, [&f[0], &f[1], &f[2], &f[3]]);
                    }
                } else {
                    // With fewer than four rows, the last stands in for the rest.
                    let row = |i: usize| &a[(top + i).min(rows - 1) * stride..][..terms];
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
    first_term: usize,
    columns: Range<usize>,
    transpose: bool,
) {
    if transpose {
        for (lane, j) in columns.enumerate() {
            for (eight, &x) in strip.iter_mut().zip(&b.row(j)[first_term..]) {
                eight[lane] = x;
            }
        }
    } else {
        for (eight, row) in strip.iter_mut().zip(b.iter_rows().skip(first_term)) {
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
