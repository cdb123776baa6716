//! Rounding to an integer by adding a large constant.
//!
//! It works in SIMD lanes, and is cheaper in wasm than a saturating `as` cast.

/// 1.5 × 2²³. Adding it rounds an `f32` to an integer, and leaves that in the low bits.
pub const ROUNDER_32: f32 = 12_582_912.0;
/// 1.5 × 2⁵², the same for `f64`.
pub const ROUNDER_64: f64 = 6_755_399_441_055_744.0;
