//! Panels. Each turns a scene into a `Drawing`, which plotters paints on any backend, and
//! into `Note`s, which stay text.

mod camera;
mod drawing;
mod matrix;
pub mod notes;
mod number_line;
pub mod paint;
pub mod palette;
pub mod panels;
mod raster;
mod scale;
mod scatter;
mod targets;
#[cfg(test)]
mod tests;

pub use drawing::{Drawing, Image, Rect};
pub use targets::{Hit, Targets};

use crate::scene::Scene;
use crate::scene::sweep::Job;
use crate::text::Language;
use palette::Palette;

/// Work that may lag behind the scene.
#[derive(Default)]
pub struct Jobs {
    pub heatmap: Job,
}

/// All that a panel may look at.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub scene: &'a Scene,
    pub jobs: &'a Jobs,
    pub language: Language,
    pub palette: &'a Palette,
    /// Larger clouds are drawn as one image instead of one circle a point.
    pub max_circles: usize,
}
