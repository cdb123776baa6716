use fearless_simd::{f32x8, prelude::*, u32x8};

/// Adding 1.5 × 2²³ rounds to a whole number and leaves it in the low bits.
const ROUNDER: f32 = 12_582_912.0;

/// 2ˣ for −125 ≤ x ≤ 125, with a relative error under 3e-7.
///
/// x = n + f with n whole and |f| ≤ ½. A degree-5 minimax polynomial gives 2^f, and n is
/// added straight to its exponent bits.
#[inline(always)]
#[expect(clippy::approx_constant, reason = "a fitted coefficient, close to ln 2 but not it")]
pub fn exp2<S: Simd>(x: f32x8<S>) -> f32x8<S> {
    let rounded = x + ROUNDER;
    let f = x - (rounded - ROUNDER);
    let p = f * 1.326_472_7e-3 + 9.671_513e-3;
    let p = p * f + 5.550_733_7e-2;
    let p = p * f + 2.402_224_2e-1;
    let p = p * f + 6.931_47e-1;
    let p = p * f + 1.0;
    let exponent: u32x8<S> = rounded.to_bits() << 23;
    f32x8::from_bits(p.to_bits() + exponent)
}

#[cfg(test)]
mod tests {
    use super::*;
    use fearless_simd::{Level, dispatch};
    use wasm_bindgen_test::wasm_bindgen_test;

    #[wasm_bindgen_test(unsupported = test)]
    fn holds_its_error_bound() {
        for step in -125_000..=125_000 {
            let x = step as f32 / 1000.0;
            let got = dispatch!(Level::new(), simd => exp2(f32x8::splat(simd, x)).to_array()[0]);
            let error = f64::from(got) / f64::from(x).exp2() - 1.0;
            assert!(error.abs() < 3e-7, "2^{x} is off by {error}");
        }
    }
}
