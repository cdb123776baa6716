//! Points in 3-D, sized and coloured by weight. Every panel with a shape draws it through here.

use super::View;
use super::camera::Camera;
use super::drawing::{Drawing, Rect, Xy};
use super::palette::{Colour, Role};
use super::raster::Raster;
use super::scale::WeightScale;
use super::typography::ellipsize;
use super::{specks, wireframe};
use crate::cloud::{FEW, Point};
use crate::scene::models::Prediction;

/// Larger clouds are drawn unsorted, as specks.
const MAX_DISCS: usize = 6000;
/// Labels avoid the dots of clouds up to this size. In a larger one they cover some anyway.
const MAX_OBSTACLES: usize = 300;

pub struct Scatter<'a> {
    pub view: View<'a>,
    pub camera: Camera,
}

impl Scatter<'_> {
    /// The radius of a dot with weight 0. It shrinks as the cloud gets crowded.
    fn base_radius(&self) -> f64 {
        let side = self.camera.area.width.min(self.camera.area.height).min(2.8 * self.camera.zoom);
        (side / 8.5 / (self.view.scene.len() as f64).sqrt()).clamp(1.4, 5.5)
    }

    pub fn radius(&self, level: f64) -> f64 {
        self.base_radius() * radius_factor(level)
    }

    pub fn outline(&self, drawing: &mut Drawing) {
        wireframe::draw(&self.view, &self.camera, drawing, self.view.palette.weight);
    }

    /// Draws the wireframe among the values, which it fits only while W_V is unedited.
    pub fn value_outline(&self, drawing: &mut Drawing) {
        if self.view.scene.settings.wv.is_none() {
            wireframe::draw(&self.view, &self.camera, drawing, self.view.palette.value);
        }
    }

    /// Draws dots that carry no weight, at `size` times the usual radius. Labels may cover them if
    /// `size` is below 1.
    pub fn plain_dots(&self, drawing: &mut Drawing, points: &[Point], size: f64, colour: Colour) {
        let (area, radius) = (self.camera.area, size * self.base_radius());
        let mut painter = self.painter(drawing, points.len(), area);
        for at in points.iter().map(|&point| self.camera.project(point)) {
            if area.contains(at) {
                painter.disc(at, radius, colour);
                if size >= 1.0 && points.len() <= MAX_OBSTACLES {
                    painter.drawing.obstacles.push(Rect::around(at, radius));
                }
            }
        }
        painter.finish();
    }

    /// Draws `points[i]` with `weights[i]`. Values are squares. Nearer dots are larger and stronger.
    pub fn dots(&self, drawing: &mut Drawing, points: &[Point], weights: &[f64], role: Role) {
        let (camera, palette, scale) =
            (self.camera, self.view.palette, WeightScale::of(self.view.scene));
        let colours =
            if role == Role::Value { &palette.tables().values } else { &palette.tables().keys };
        if points.len() > MAX_DISCS {
            return specks::draw(drawing, &camera, (points, weights), scale, colours);
        }
        let base = self.base_radius();
        let mut painter =
            self.painter(drawing, points.len(), camera.footprint(1.4 * self.radius(1.0)));
        for i in self.far_first(points) {
            let (level, nearness) = (scale.level(weights[i]), camera.nearness(points[i]));
            let (at, radius) =
                (camera.project(points[i]), base * radius_factor(level) * (1.0 + 0.2 * nearness));
            if points.len() <= FEW || (level.abs() > 0.3 && points.len() <= MAX_OBSTACLES) {
                painter.drawing.obstacles.push(Rect::around(at, radius));
            }
            let draw = if role == Role::Value { DotPainter::square } else { DotPainter::disc };
            if radius > 1.3 * base && radius > 4.0 {
                // Large dots touch, and a gap keeps them apart.
                draw(&mut painter, at, radius + 0.8, palette.background);
            }
            draw(&mut painter, at, radius, colours.get(level, nearness));
            if weights[i] < 0.0 && radius >= 3.0 {
                // A minus sign, so that the sign does not rest on colour alone.
                painter.fill_rect(
                    Rect::new(at[0] - 0.6 * radius, at[1] - 0.6, 1.2 * radius, 1.2),
                    palette.background,
                );
            }
        }
        painter.finish();
    }

    /// The points' indices, from the farthest to the nearest.
    fn far_first(&self, points: &[Point]) -> Vec<usize> {
        let depth = |&point: &Point| ((self.camera.nearness(point) + 2.0) * 1e9) as u64;
        let mut order: Vec<(u64, usize)> = points.iter().map(depth).zip(0..).collect();
        order.sort_unstable();
        order.into_iter().map(|(_, index)| index).collect()
    }

    /// Draws the keys in the colour of their predicted class. A mistake is a cross, and lies on top.
    pub fn draw_predictions(&self, drawing: &mut Drawing, prediction: &Prediction) {
        let (camera, palette, points) =
            (self.camera, self.view.palette, &self.view.scene.keys.points);
        let colours = palette.class_colours();
        let radius = (0.33 * camera.zoom / (points.len() as f64).sqrt()).clamp(1.6, 5.0);
        let mut painter = self.painter(drawing, points.len(), camera.footprint(7.0));
        let mut mistakes = Vec::new();
        for i in self.far_first(points) {
            let (at, colour) = (camera.project(points[i]), colours[prediction.classes[i].index()]);
            if prediction.is_wrong(i) {
                mistakes.push((at, colour));
            } else {
                painter.disc(at, radius + 0.6, palette.background);
                let fill = colour.lerp(palette.background, 0.18);
                painter.disc(at, radius * (0.95 + 0.12 * camera.nearness(points[i])), fill);
            }
        }
        painter.finish();
        for (at, colour) in mistakes {
            let reach = 0.95 * radius + 0.3;
            drawing.cross(at, 1.1 * reach, 0.78 * reach, palette.text);
            drawing.cross(at, reach, 0.46 * reach, colour);
        }
    }

    fn painter<'d>(&self, drawing: &'d mut Drawing, count: usize, area: Rect) -> DotPainter<'d> {
        let raster = (count > self.view.max_circles).then(|| Raster::new(area, drawing.ratio));
        DotPainter { drawing, raster }
    }

    /// Labels the points of a small cloud. `keys[i]` is the key that is drawn at `points[i]`.
    pub fn draw_names(&self, drawing: &mut Drawing, points: &[Point], keys: &[usize]) {
        let (cloud, palette) = (&self.view.scene.keys, self.view.palette);
        let is_labelled = cloud.lettered || (cloud.is_named() && cloud.len() <= FEW);
        if !is_labelled {
            return;
        }
        let scale = WeightScale::of(self.view.scene);
        for (&point, &key) in points.iter().zip(keys) {
            let name = ellipsize(cloud.tag(key).get(self.view.language), 80.0);
            let mark = (
                self.camera.project(point),
                self.radius(scale.level(self.view.scene.query.weight(key))),
            );
            drawing.annotate(mark, &name, self.camera.area, palette.text, palette);
        }
    }

    pub fn ring_radius(&self) -> f64 {
        (self.radius(1.0) + 1.5).max(7.0)
    }

    pub fn query_ring(&self, drawing: &mut Drawing, at: Xy) {
        let radius = self.ring_radius();
        drawing.obstacles.push(Rect::around(at, radius + 1.0));
        drawing.ring(at, radius, 4.5, self.view.palette.background);
        drawing.ring(at, radius, 2.5, self.view.palette.accent);
    }
}

fn radius_factor(level: f64) -> f64 {
    1.0 + 1.6 * level.abs()
}

/// Draws dots as one mark each or, if there are many, into one image.
struct DotPainter<'a> {
    drawing: &'a mut Drawing,
    raster: Option<Raster>,
}

impl DotPainter<'_> {
    fn disc(&mut self, at: Xy, radius: f64, colour: Colour) {
        match &mut self.raster {
            Some(raster) => raster.disc(at, radius, colour),
            None => self.drawing.disc(at, radius, colour),
        }
    }

    /// A square with the area of a disc of that radius.
    fn square(&mut self, at: Xy, radius: f64, colour: Colour) {
        self.fill_rect(Rect::around(at, 0.88 * radius), colour);
    }

    fn fill_rect(&mut self, bar: Rect, colour: Colour) {
        match &mut self.raster {
            Some(raster) => raster.fill_rect(bar, colour),
            None => self.drawing.fill_rect(bar, colour),
        }
    }

    fn finish(self) {
        if let Some(raster) = self.raster {
            raster.add_to(self.drawing);
        }
    }
}

/// The diamond that stands for an output, with its name beside it.
pub fn output_marker(view: &View, drawing: &mut Drawing, camera: &Camera, at: Xy, name: &str) {
    let (palette, radius) = (view.palette, (camera.zoom / 11.0).clamp(6.0, 9.0));
    drawing.diamond(at, radius + 2.2, palette.background);
    drawing.diamond(at, radius, palette.accent);
    drawing.obstacles.push(Rect::around(at, radius));
    drawing.annotate((at, radius), name, camera.area, palette.accent, palette);
}

/// The hollow diamond that stands for the mean.
pub fn mean_marker(view: &View, drawing: &mut Drawing, at: Xy) {
    drawing.obstacles.push(Rect::around(at, 6.5));
    drawing.diamond(at, 6.5, view.palette.text);
    drawing.diamond(at, 4.5, view.palette.background);
}
