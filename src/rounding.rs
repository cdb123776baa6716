//! Rounding by addition. It works in SIMD lanes, and in wasm `as` costs several checks.

/// Adding 1.5 × 2²³ rounds to a whole number and leaves it in the low bits.
pub const ROUNDER_32: f32 = 12_582_912.0;
/// Likewise, 1.5 × 2⁵².
#[cfg(feature = "figure")]
pub const ROUNDER_64: f64 = 6_755_399_441_055_744.0;

/// The whole number nearest to a small one.
#[cfg(feature = "figure")]
pub fn whole(x: f64) -> u32 {
    (x + ROUNDER_64).to_bits() as u32
}
