//! Element-wise `exp` in `f64`, with SIMD for long rows.
//!
//! In wasm, scalar `exp` takes more than half the time of a row, and a cloud of 100,000 points
//! needs a new row in every frame.

use std::f64::consts::LOG2_E;

use fearless_simd::{Level, dispatch, f64x8, prelude::*};

use crate::rounding::ROUNDER_64;

/// Shorter rows gain too little to notice, and use `f64::exp`.
const MIN_SIMD_LENGTH: usize = 8192;
/// ln 2 as a sum. The first part has so few bits that its multiples are exact.
const LN_2: [f64; 2] = [0.693_359_375, -2.121_944_400_546_905_8e-4];
/// Below this, eˣ is close to subnormal, and the SIMD path returns 0.
const UNDERFLOW: f64 = -708.0;
/// 1/13!, …, 1/1!, 1/0!. With |r| ≤ ½ ln 2, the next term is under a rounding error.
const TAYLOR: [f64; 14] = {
    let (mut terms, mut k) = ([1.0; 14], 1);
    while k < 14 {
        terms[13 - k] = terms[14 - k] / k as f64;
        k += 1;
    }
    terms
};

/// eˣ for each x, none of which may be above 0. The relative error is under 1e-15.
pub fn exp(mut numbers: Vec<f64>) -> Vec<f64> {
    if numbers.len() < MIN_SIMD_LENGTH {
        return numbers.into_iter().map(f64::exp).collect();
    }
    let (chunks, tail) = numbers.as_chunks_mut::<8>();
    // The tail takes the same path, so that equal scores get equal weights wherever they stand.
    let mut padded = [[0.0; 8]];
    padded[0][..tail.len()].copy_from_slice(tail);
    exp_chunks(chunks);
    exp_chunks(&mut padded);
    tail.copy_from_slice(&padded[0][..tail.len()]);
    numbers
}

/// eˣ = 2ⁿ eʳ, where x = n ln 2 + r. The integer n is added to the exponent's bits.
fn exp_chunks(chunks: &mut [[f64; 8]]) {
    dispatch!(Level::new(), simd => {
        let zero = f64x8::splat(simd, 0.0);
        for chunk in chunks {
            let x = f64x8::load_array_ref(simd, chunk);
            let rounded = x * LOG2_E + ROUNDER_64;
            let n = rounded - ROUNDER_64;
            let r = x - n * LN_2[0] - n * LN_2[1];
            let mut exp_r = zero;
            for term in TAYLOR {
                exp_r = exp_r * r + term;
            }
            let exp_x = f64x8::from_bits(exp_r.to_bits() + (rounded.to_bits() << 52));
            *chunk = x.simd_lt(UNDERFLOW).select(zero, exp_x).to_array();
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use wasm_bindgen_test::wasm_bindgen_test;

    #[wasm_bindgen_test(unsupported = test)]
    fn the_simd_path_holds_its_error_bound() {
        let mut numbers: Vec<f64> = (0..70_803).map(|i| f64::from(-i) / 100.0).collect();
        numbers.extend([-1e-300, -745.0, -1e300, f64::NEG_INFINITY]);
        let results = exp(numbers.clone());
        assert_eq!(results.len(), numbers.len());
        for (x, result) in numbers.into_iter().zip(results) {
            let exact = if x < UNDERFLOW { 0.0 } else { x.exp() };
            assert!((result - exact).abs() <= 1e-15 * exact, "exp({x}) gave {result}");
        }
    }

    #[wasm_bindgen_test(unsupported = test)]
    fn the_tail_of_a_long_row_gets_the_same_bits_as_the_rest() {
        for i in 0..100 {
            let results = exp(vec![f64::from(-i) / 7.0; MIN_SIMD_LENGTH + 3]);
            assert!(results.iter().all(|&it| it == results[0]));
        }
    }
}
