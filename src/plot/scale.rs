//! From a weight to a colour or a size. It never depends on the query or the temperature:
//! a scale fitted to each row would hide what they do.

use super::palette::{Colour, Palette};
use crate::rounding::whole;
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
        let cap = if signed {
            6.0 * even
        } else {
            (times_even * even).max(1.5 * scene.peak_weight()).min(1.0)
        };
        // Two digits, so that the label on the colour bar is exact.
        let unit = 10f64.powi(cap.log10().floor() as i32 - 1);
        Self { cap: (cap / unit).round() * unit, even, signed }
    }

    /// From −1 to 1. The square root leaves room for the many weights near 1/n.
    pub fn level(&self, weight: f64) -> f64 {
        let share = weight.abs() * (1.0 / self.cap);
        (if share < 1.0 { share.sqrt() } else { 1.0 }).copysign(weight)
    }
}

pub const STEPS: usize = 127;

pub struct Ramps {
    pub shades: Shades,
    /// For points as they are consulted, and as values.
    pub tints: [Tints; 2],
}

impl Ramps {
    pub fn new(palette: &Palette) -> Self {
        Self {
            shades: Shades::new(palette),
            tints: [palette.weight, palette.value].map(|hue| Tints::new(palette, hue)),
        }
    }
}

/// A ramp looked up instead of mixed, for images.
pub struct Shades(Vec<Colour>);

impl Shades {
    fn new(palette: &Palette) -> Self {
        Self((0..=2 * STEPS).map(|i| palette.ramp(i as f64 / STEPS as f64 - 1.0)).collect())
    }

    pub fn get(&self, level: f64) -> Colour {
        self.0[step(level)]
    }
}

pub const DEPTHS: usize = 16;

/// For dots. Without weight a dot is a solid grey, which is stronger the nearer it is, and weight
/// turns it to a hue.
pub struct Tints(Vec<Colour>);

impl Tints {
    fn new(palette: &Palette, hue: Colour) -> Self {
        let greys =
            (0..DEPTHS).map(|depth| palette.grey(0.37 + 0.27 * depth as f64 / DEPTHS as f64));
        let mut table = Vec::with_capacity(DEPTHS * (2 * STEPS + 1));
        for grey in greys {
            table.extend((0..=2 * STEPS).map(|step| {
                let size = step.abs_diff(STEPS) as f64 / STEPS as f64;
                let hue = if step < STEPS { palette.negative } else { hue };
                if size < 0.4 {
                    grey.towards(hue, size / 0.4)
                } else {
                    hue.towards(palette.text, 0.5 * (size - 0.4))
                }
            }));
        }
        Self(table)
    }

    /// Both from −1 to 1.
    fn index(level: f64, nearness: f64) -> usize {
        let depth = whole((nearness + 1.0) * ((DEPTHS - 1) as f64 / 2.0)).min(DEPTHS as u32 - 1);
        depth as usize * (2 * STEPS + 1) + step(level)
    }

    pub fn at(&self, index: usize) -> Colour {
        self.0[index]
    }

    pub fn get(&self, level: f64, nearness: f64) -> Colour {
        self.at(Self::index(level, nearness))
    }
}

fn step(level: f64) -> usize {
    whole((level + 1.0) * STEPS as f64) as usize
}
