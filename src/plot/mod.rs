//! Panels. Each turns a scene into a `Drawing`, which plotters paints on any backend, and
//! into `Note`s, which stay text.

pub mod bidi;
mod camera;
mod chart;
mod drawing;
mod label_placement;
mod learners;
mod masked;
mod matrix;
mod multiples;
pub mod notes;
mod number_line;
pub mod paint;
pub mod palette;
pub mod panels;
mod paragraph;
mod plane;
pub mod poster;
mod raster;
mod roles;
mod scale;
mod scatter;
mod segmentation;
mod shading;
mod specks;
mod targets;
#[cfg(test)]
mod tests;
pub mod tooltip;
mod typography;
mod vectors;
mod weighted_scatter;
mod wireframe;

pub use camera::Camera;
pub use drawing::{Align, Drawing, EM, Image, Rect};
pub use plane::Plane;
pub use targets::{Hit, Targets};

use crate::scene::jobs::Jobs;
use crate::scene::{Scene, Sequence, Shared};
use crate::text::Language;
use palette::Palette;

/// The animation of a heatmap's rows and columns to a new order.
#[derive(Clone, Copy)]
pub struct Motion<'a> {
    /// The queries and the keys, as they were listed before.
    pub from: &'a [Shared<Sequence>; 2],
    /// From 0 to 1.
    pub progress: f64,
}

impl Motion<'_> {
    /// How far the rows (axis 0) or the columns (axis 1) have come, from 0 to 1. The rows move first,
    /// and the columns after a pause.
    pub fn share(&self, axis: usize) -> f64 {
        let t = (2.4 * self.progress - 1.4 * axis as f64).clamp(0.0, 1.0);
        t * t * (3.0 - 2.0 * t)
    }
}

/// Everything that a panel draws from.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub scene: &'a Scene,
    pub jobs: &'a Jobs,
    pub language: Language,
    pub palette: &'a Palette,
    /// Larger clouds are drawn as one image instead of one circle a point.
    pub max_circles: usize,
    pub motion: Option<Motion<'a>>,
}

impl<'a> View<'a> {
    /// In an export, up to this many points stay circles that a drawing program can edit.
    const MAX_STILL_CIRCLES: usize = 2048;

    /// The view for an exported picture.
    pub fn still(
        scene: &'a Scene,
        jobs: &'a Jobs,
        language: Language,
        palette: &'a Palette,
    ) -> Self {
        Self { scene, jobs, language, palette, max_circles: Self::MAX_STILL_CIRCLES, motion: None }
    }
}
