//! Maps a weight to a colour or a size. A scene's scale depends on neither the query nor the
//! temperature, since one fitted to each row would hide what they do. `up_to` gives a fitted one.

use super::palette::{Colour, Palette};
use crate::rounding::ROUNDER_64;
use crate::scene::Scene;

#[derive(Clone, Copy)]
pub struct WeightScale {
    /// Larger weights look like this one.
    pub cap: f64,
    /// 1/n, the weight of every key under uniform attention.
    pub uniform: f64,
    /// Whether weights can be negative.
    pub signed: bool,
}

impl WeightScale {
    pub fn of(scene: &Scene) -> Self {
        let (uniform, signed) = (1.0 / scene.len() as f64, scene.attention.is_signed());
        // Larger clouds have finer features, on which weight piles higher.
        let times_uniform = if scene.len() > 256 { 30.0 } else { 15.0 };
        let cap = if signed {
            6.0 * uniform
        } else {
            // Given weights may exceed 1.
            let peak = scene.attention.peak_weight();
            (times_uniform * uniform).max(1.5 * peak).min(peak.max(1.0))
        };
        Self { cap, uniform, signed }.up_to(cap)
    }

    pub fn up_to(self, cap: f64) -> Self {
        // Two digits, so that the label on the colour bar is exact.
        let unit = 10f64.powi(cap.log10().floor() as i32 - 1);
        Self { cap: (cap / unit).round() * unit, ..self }
    }

    /// A weight's level, from −1 to 1. The square root leaves room for the many weights near 1/n.
    pub fn level(&self, weight: f64) -> f64 {
        let share = weight.abs() * (1.0 / self.cap);
        (if share < 1.0 { share } else { 1.0 }).sqrt().copysign(weight)
    }
}

/// The colours in a table on each side of level 0.
pub const STEPS: usize = 127;
/// The shades of a dot, from the farthest to the nearest.
pub const DEPTHS: usize = 16;

/// Colours by level, looked up instead of mixed for each of many cells and dots.
pub struct ColourTables {
    pub cells: CellColours,
    pub keys: DotColours,
    pub values: DotColours,
}

impl ColourTables {
    pub fn new(palette: &Palette) -> Self {
        Self {
            cells: CellColours(levels().map(|level| palette.ramp(level)).collect()),
            keys: DotColours::new(palette, palette.weight),
            values: DotColours::new(palette, palette.value),
        }
    }
}

/// `Palette::ramp` as a table.
pub struct CellColours(Vec<Colour>);

impl CellColours {
    pub fn get(&self, level: f64) -> Colour {
        self.0[level_index(level)]
    }
}

/// A dot's colour by depth and level. Without weight it is a grey, which is stronger the nearer the
/// dot is, and weight turns it to a hue.
pub struct DotColours(pub Vec<Colour>);

impl DotColours {
    fn new(palette: &Palette, positive: Colour) -> Self {
        let mut table = Vec::new();
        for depth in 0..DEPTHS {
            let grey = palette.grey(0.37 + 0.27 * depth as f64 / DEPTHS as f64);
            for level in levels() {
                let hue = if level < 0.0 { palette.negative } else { positive };
                table.push(match level.abs() {
                    size @ ..0.4 => grey.lerp(hue, size / 0.4),
                    size => hue.lerp(palette.text, 0.5 * (size - 0.4)),
                });
            }
        }
        Self(table)
    }

    /// `level` and `nearness` both run from −1 to 1.
    pub fn get(&self, level: f64, nearness: f64) -> Colour {
        let depth = ((nearness + 1.0) * ((DEPTHS - 1) as f64 / 2.0) + 0.5) as usize;
        self.0[depth.min(DEPTHS - 1) * (2 * STEPS + 1) + level_index(level)]
    }
}

/// The levels that a table holds, from −1 to 1.
fn levels() -> impl Iterator<Item = f64> {
    (0..=2 * STEPS).map(|index| (index as f64 - STEPS as f64) / STEPS as f64)
}

fn level_index(level: f64) -> usize {
    ((level + 1.0) * STEPS as f64 + ROUNDER_64).to_bits() as u8 as usize
}
