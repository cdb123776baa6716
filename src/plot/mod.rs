//! Panels. Each turns a scene into a `Drawing`, which plotters paints on any backend, and
//! into `Note`s, which stay text.

mod camera;
mod drawing;
mod matrix;
mod multiples;
pub mod notes;
mod number_line;
pub mod paint;
pub mod palette;
pub mod panels;
mod raster;
mod scale;
mod scatter;
pub mod svg;
mod targets;
#[cfg(test)]
mod tests;

pub use camera::Camera;
pub use drawing::{Align, Drawing, Image, Rect};
pub use targets::{Hit, Targets};

use crate::scene::Scene;
use crate::scene::sweep::{self, Job};
use crate::text::Language;
use palette::Palette;
use panels::{Needs, spec};

/// Work that may lag behind the scene.
#[derive(Default)]
pub struct Jobs {
    pub heatmap: Job,
    pub outputs: Job,
}

impl Jobs {
    /// Starts what the scene's panels need, short of what must be asked for.
    pub fn follow(&mut self, scene: &Scene) {
        let shown = |needs: Needs| scene.settings.panels.iter().any(|&p| spec(p).needs == needs);
        self.heatmap.follow(scene, shown(Needs::Heatmap).then_some(sweep::heatmap_plan));
        let unasked = shown(Needs::Outputs) && !sweep::outputs_need_asking(scene);
        self.outputs.follow(scene, unasked.then_some(sweep::outputs_plan));
        if !shown(Needs::Outputs) {
            self.outputs.cancel();
        }
    }

    /// Whether a panel is waiting for work that nobody had to ask for.
    pub fn are_catching_up(&self, scene: &Scene) -> bool {
        self.heatmap.is_running()
            || (self.outputs.is_running() && !sweep::outputs_need_asking(scene))
    }

    pub fn catch_up(&mut self, scene: &Scene) {
        self.follow(scene);
        while self.are_catching_up(scene) {
            self.advance();
            self.follow(scene);
        }
    }

    /// Takes one short step, or returns false if there is nothing to do.
    pub fn advance(&mut self) -> bool {
        let next = [&mut self.heatmap, &mut self.outputs].into_iter().find(|job| job.is_running());
        next.map(Job::advance).is_some()
    }
}

/// Rows and columns on their way to a new order.
#[derive(Clone, Copy)]
pub struct Motion<'a> {
    /// Each point's place before.
    pub from: &'a [usize],
    /// From 0 to 1.
    pub progress: f64,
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
    pub motion: Option<Motion<'a>>,
}
