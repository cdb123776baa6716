//! 2ˣ in SIMD lanes, with a relative error under 3e-6.
//!
//! x = n + f with n an integer and |f| ≤ ½. A polynomial gives 2^f, and n is added straight to its
//! exponent bits. An integer shift changes only n, so it costs neither time nor accuracy.

use std::hint::black_box;

use fearless_simd::{f32x8, prelude::*, u32x8};

use crate::rounding::ROUNDER_32;

/// 2^FLOOR is negligible beside 1, yet far from the subnormals, which are slow.
const FLOOR: f32 = -60.0;
/// A degree-4 minimax fit of GAIN · 2^f, as (f² + c₀f + c₁)(f² + c₂f + c₃). The factors
/// are independent, which halves the chain of operations that must wait for each other. GAIN,
/// about 104, is left on every weight, since it cancels in softmax.
const FACTORS: [f32; 4] = [0.7988617, 13.094682, 5.0441127, 7.9797297];

/// The constants for computing 2^(x − shift), as vectors.
#[derive(Clone, Copy)]
pub struct Exp2<S: Simd> {
    /// ROUNDER_32 − shift
    rounder: f32x8<S>,
    floor: u32x8<S>,
    c: [f32x8<S>; 4],
}

impl<S: Simd> Exp2<S> {
    /// For 2^(x − shift), where `shift` is an integer.
    #[inline(always)]
    pub fn with_shift(shift: f32x8<S>) -> Self {
        // V8 rebuilds a vector constant at every use, but keeps an unknown vector in a register.
        let (floor, c) = black_box((ROUNDER_32 + FLOOR, FACTORS));
        let splat = |x: f32| f32x8::splat(shift.simd, x);
        Self {
            rounder: splat(ROUNDER_32) - shift,
            floor: splat(floor).to_bits(),
            c: [splat(c[0]), splat(c[1]), splat(c[2]), splat(c[3])],
        }
    }

    /// GAIN · 2^(x − shift), for x − shift up to 110. With `FLOORED`, results stop falling at about
    /// 2^FLOOR. Without it, x − shift must be at least −110.
    #[inline(always)]
    pub fn eval<const FLOORED: bool>(&self, x: f32x8<S>) -> f32x8<S> {
        let (rounded, c) = (x + self.rounder, &self.c);
        let f = x - (rounded - self.rounder);
        let power = ((f + c[0]) * f + c[1]) * ((f + c[2]) * f + c[3]);
        let n = if FLOORED { rounded.to_bits().max(self.floor) } else { rounded.to_bits() };
        f32x8::from_bits(power.to_bits() + (n << 23))
    }
}

/// In each lane, the highest of `start` and `others`, rounded to an integer.
///
/// Positive floats order as their bits do, and an integer `max` is one instruction, where wasm's
/// float `max` spends many on NaN.
#[inline(always)]
pub fn rounded_max<S: Simd>(start: f32x8<S>, others: &[[f32; 8]]) -> f32x8<S> {
    let rounder = f32x8::splat(start.simd, black_box(ROUNDER_32));
    let mut highest = (start + rounder).to_bits();
    for x in others {
        highest = highest.max((f32x8::load_array_ref(start.simd, x) + rounder).to_bits());
    }
    f32x8::from_bits(highest) - rounder
}

#[cfg(test)]
mod tests {
    use super::*;
    use fearless_simd::{Level, dispatch};
    use wasm_bindgen_test::wasm_bindgen_test;

    const GAIN: f32 = 104.492096;

    fn exp2<const FLOORED: bool>(x: f32, shift: f32) -> f64 {
        let lanes = dispatch!(Level::new(), simd => {
            Exp2::with_shift(f32x8::splat(simd, shift)).eval::<FLOORED>(f32x8::splat(simd, x)).to_array()
        });
        f64::from(lanes[0]) / f64::from(GAIN)
    }

    #[wasm_bindgen_test(unsupported = test)]
    fn holds_its_error_bound_with_any_shift() {
        for step in -110_000..=110_000 {
            for shift in [0.0, -8000.0] {
                let x = step as f32 / 1000.0 + shift;
                let error = exp2::<false>(x, shift) / f64::from(x - shift).exp2() - 1.0;
                assert!(error.abs() < 3e-6, "2^{x} is off by {error}");
            }
        }
    }

    #[wasm_bindgen_test(unsupported = test)]
    fn the_floor_keeps_clear_of_subnormals() {
        assert!((exp2::<true>(-8000.0, 8000.0).log2() + 60.0).abs() < 1e-5);
        assert!((exp2::<true>(7997.0, 8000.0).log2() + 3.0).abs() < 1e-5);
    }
}
