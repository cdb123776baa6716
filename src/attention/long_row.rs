//! The steps of `readable.rs` that would hold up a frame in a large cloud, made faster.

use std::f64::consts::LOG2_E;

use fearless_simd::{Level, dispatch, f64x8, prelude::*};

use super::readable::finite;
use super::{Error, Matrix, Temperature, maximum, normalise};
use crate::rounding::ROUNDER_64;

/// Shorter rows take the formula as the lesson writes it.
const LONG: usize = 8192;
/// In two parts, the first of which has so few bits that its multiples are exact.
const LN_2: [f64; 2] = [0.693_359_375, -2.121_944_400_546_905_8e-4];
/// Below this, exp is subnormal: slow to work with, and nothing beside the largest weight's 1.
const FLOOR: f64 = -708.0;
/// 1/13!, …, 1/1!, 1/0!. With |r| ≤ ½ ln 2, the next term is under a rounding error.
const TAYLOR: [f64; 14] = {
    let (mut terms, mut k) = ([1.0; 14], 1);
    while k < 14 {
        terms[13 - k] = terms[14 - k] / k as f64;
        k += 1;
    }
    terms
};

pub fn softmax(scores: &[f64], t: Temperature) -> Vec<f64> {
    if scores.len() < LONG || t == Temperature::ZERO || t == Temperature::INFINITE {
        return super::softmax(scores, t);
    }
    normalise(exponentials(scores, t.get()))
}

/// exp(x) = 2ⁿ exp(r), where x = n ln 2 + r. The whole number n is added to the exponent's bits.
fn exponentials(scores: &[f64], t: f64) -> Vec<f64> {
    let (max, mut omega) = (maximum(scores), Vec::with_capacity(scores.len() + 8));
    omega.extend_from_slice(scores);
    omega.extend_from_slice(&[max; 8]);
    dispatch!(Level::new(), simd => for eight in omega.as_chunks_mut().0 {
        let x = (f64x8::load_array_ref(simd, eight) - max) / t;
        let rounded = x * LOG2_E + ROUNDER_64;
        let n = rounded - ROUNDER_64;
        let (r, zero) = (x - n * LN_2[0] - n * LN_2[1], f64x8::splat(simd, 0.0));
        let mut sum = zero;
        for &term in &TAYLOR {
            sum = sum * r + term;
        }
        let power = f64x8::from_bits(sum.to_bits() + (rounded.to_bits() << 52));
        *eight = x.simd_lt(FLOOR).select(zero, power).to_array();
    });
    omega.truncate(scores.len());
    omega
}

/// The three sums of a place stay in registers.
pub fn weighted_sum(weights: &[f64], v: &Matrix) -> Result<Vec<f64>, Error> {
    if v.cols() != 3 {
        return super::weighted_sum(weights, v);
    }
    let [mut x, mut y, mut z] = [0.0; 3];
    for (weight, [a, b, c]) in weights.iter().zip(v.as_slice().as_chunks().0) {
        (x, y, z) = (x + weight * a, y + weight * b, z + weight * c);
    }
    finite("outputs", vec![x, y, z])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[wasm_bindgen_test::wasm_bindgen_test(unsupported = test)]
    fn a_long_row_has_the_weights_and_the_output_of_the_formula() {
        let mut scores: Vec<f64> = (0..LONG + 3).map(|j| (j as f64).sin() * 9.0).collect();
        scores[5] = f64::NEG_INFINITY;
        let v = Matrix::new(scores.iter().flat_map(|s| [s.exp(), 1.0, -2.0]).collect(), 3).unwrap();
        for t in [0.0, 1e-310, 0.01, 0.3, 1.0, 1e300, f64::INFINITY] {
            let t = Temperature::new(t).unwrap();
            let (weights, exact) = (softmax(&scores, t), super::super::softmax(&scores, t));
            assert_eq!((weights.len(), weights[5]), (exact.len(), 0.0));
            assert_eq!(weighted_sum(&weights, &v), super::super::weighted_sum(&weights, &v));
            for (weight, exact) in weights.iter().zip(exact) {
                assert!((weight - exact).abs() <= 2e-15 * exact + 1e-307, "{weight} for {exact}");
            }
        }
    }
}
