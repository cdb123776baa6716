//! From a weight to a colour or a size. It depends on n alone: a scale fitted to each row
//! would hide what the temperature does.

use super::palette::{Colour, Palette};
use crate::scene::Scene;

#[derive(Clone, Copy)]
pub struct Scale {
    /// Larger weights look like this one.
    pub cap: f64,
    /// 1/n
    pub even: f64,
    pub signed: bool,
}

impl Scale {
    pub fn of(scene: &Scene) -> Self {
        let (even, signed) = (1.0 / scene.len() as f64, scene.is_signed());
        // Larger clouds have finer features, on which weight piles higher.
        let times_even = if scene.len() > 256 { 30.0 } else { 15.0 };
        let cap = if signed { 6.0 * even } else { (times_even * even).min(1.0) };
        // Two digits, so that the label on the colour bar is exact.
        let unit = 10f64.powf(cap.log10().floor() - 1.0);
        Self { cap: (cap / unit).round() * unit, even, signed }
    }

    /// From −1 to 1. The square root leaves room for the many weights near 1/n.
    #[inline]
    pub fn level(&self, weight: f64) -> f64 {
        let share = weight.abs() / self.cap;
        (if share < 1.0 { share.sqrt() } else { 1.0 }).copysign(weight)
    }
}

const STEPS: usize = 127;

/// A ramp looked up instead of mixed, for images.
pub struct Shades(Vec<Colour>);

impl Shades {
    pub fn new(palette: &Palette) -> Self {
        Self((0..=2 * STEPS).map(|i| palette.ramp(i as f64 / STEPS as f64 - 1.0)).collect())
    }

    #[inline]
    pub fn get(&self, level: f64) -> Colour {
        self.0[((level + 1.0) * STEPS as f64 + 0.5) as usize]
    }
}
