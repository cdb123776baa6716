//! Points in 3-D, sized and coloured by weight. Every panel with a shape draws it through here.

use super::View;
use super::camera::Camera;
use super::drawing::{Drawing, Rect, Xy, shortened};
use super::palette::{Colour, Role};
use super::raster::Raster;
use super::scale::Scale;
use super::{sketch, specks};
use crate::cloud::{FEW, Point};
use crate::rounding::whole;
use crate::scene::learning::Labelling;

/// Larger clouds are drawn unsorted, as specks.
const MAX_DISCS: usize = 6000;
/// In a larger cloud, a label covers some dots wherever it goes.
const MAX_AVOIDED: usize = 300;

pub struct Scatter<'a> {
    pub view: View<'a>,
    pub camera: Camera,
}

impl Scatter<'_> {
    /// The radius of a dot with weight 0. It shrinks as the cloud gets crowded.
    fn least_radius(&self) -> f64 {
        let side = self.camera.area.width.min(self.camera.area.height).min(2.8 * self.camera.zoom);
        (side / 8.5 / (self.view.scene.len() as f64).sqrt()).clamp(1.4, 5.5)
    }

    pub fn radius(&self, level: f64) -> f64 {
        self.least_radius() * growth(level)
    }

    pub fn outline(&self, drawing: &mut Drawing) {
        sketch::draw(&self.view, &self.camera, drawing, self.view.palette.weight);
    }

    /// The outline fits the values only while they are the points themselves.
    pub fn value_outline(&self, drawing: &mut Drawing) {
        if self.view.scene.settings.wv.is_none() {
            sketch::draw(&self.view, &self.camera, drawing, self.view.palette.value);
        }
    }

    /// Dots that carry no weight, `size` times the usual radius. Labels may cover smaller ones.
    pub fn plain_dots(&self, drawing: &mut Drawing, points: &[Point], size: f64, colour: Colour) {
        let (area, radius) = (self.camera.area, size * self.least_radius());
        let mut discs = self.discs(drawing, points.len(), area);
        for at in points.iter().map(|&point| self.camera.place(point)) {
            if area.contains(at) {
                discs.disc(at, radius, colour);
                if size >= 1.0 && points.len() <= MAX_AVOIDED {
                    discs.drawing.taken.push(Rect::around(at, radius));
                }
            }
        }
        discs.finish();
    }

    /// `weights[i]` belongs to `points[i]`. Values are squares. Nearer dots are larger and stronger.
    pub fn dots(&self, drawing: &mut Drawing, points: &[Point], weights: &[f64], role: Role) {
        let (camera, palette, scale) = (self.camera, self.view.palette, Scale::of(self.view.scene));
        let tints = &palette.ramps().tints[usize::from(role == Role::Value)];
        if points.len() > MAX_DISCS {
            return specks::draw(drawing, &camera, (points, weights), scale, tints);
        }
        let least = self.least_radius();
        let mut discs = self.discs(drawing, points.len(), camera.footprint(1.4 * self.radius(1.0)));
        for i in self.far_first(points) {
            let (level, nearness) = (scale.level(weights[i]), camera.nearness(points[i]));
            let (at, radius) =
                (camera.place(points[i]), least * growth(level) * (1.0 + 0.2 * nearness));
            if points.len() <= FEW || (level.abs() > 0.3 && points.len() <= MAX_AVOIDED) {
                discs.drawing.taken.push(Rect::around(at, radius));
            }
            let draw = if role == Role::Value { Discs::square } else { Discs::disc };
            if radius > 1.3 * least && radius > 4.0 {
                // Large dots touch, and a gap keeps them apart.
                draw(&mut discs, at, radius + 0.8, palette.background);
            }
            draw(&mut discs, at, radius, tints.get(level, nearness));
            if weights[i] < 0.0 && radius >= 3.0 {
                // So that the sign does not rest on colour alone.
                discs.block(
                    Rect::new(at[0] - 0.6 * radius, at[1] - 0.6, 1.2 * radius, 1.2),
                    palette.background,
                );
            }
        }
        discs.finish();
    }

    fn far_first(&self, points: &[Point]) -> impl Iterator<Item = usize> + use<> {
        let depth = |point: Point| u64::from(whole((self.camera.nearness(point) + 2.0) * 1e9));
        let mut keys: Vec<u64> =
            points.iter().zip(0..).map(|(&point, i)| depth(point) << 32 | i).collect();
        keys.sort_unstable();
        keys.into_iter().map(|key| key as u32 as usize)
    }

    /// The keys, coloured by predicted piece. A mistake is a cross, and lies on top.
    pub fn answers(&self, drawing: &mut Drawing, labelling: &Labelling) {
        let (camera, palette, points) =
            (self.camera, self.view.palette, &self.view.scene.keys.points);
        let colours = palette.pieces();
        let radius = (0.33 * camera.zoom / (points.len() as f64).sqrt()).clamp(1.6, 5.0);
        let (mut discs, mut mistakes) =
            (self.discs(drawing, points.len(), camera.footprint(7.0)), Vec::new());
        for i in self.far_first(points) {
            let (at, colour) =
                (camera.place(points[i]), colours[labelling.predictions[i] as usize]);
            if labelling.is_wrong(i) {
                mistakes.push((at, colour));
            } else {
                discs.disc(at, radius + 0.6, palette.background);
                let fill = colour.towards(palette.background, 0.18);
                discs.disc(at, radius * (0.95 + 0.12 * camera.nearness(points[i])), fill);
            }
        }
        discs.finish();
        for (at, colour) in mistakes {
            let reach = 0.95 * radius + 0.3;
            drawing.cross(at, 1.1 * reach, 0.78 * reach, palette.text);
            drawing.cross(at, reach, 0.46 * reach, colour);
        }
    }

    fn discs<'d>(&self, drawing: &'d mut Drawing, count: usize, area: Rect) -> Discs<'d> {
        let raster = (count > self.view.max_circles).then(|| Raster::new(area, drawing.ratio));
        Discs { drawing, raster }
    }

    /// `names[i]` is the point drawn at `points[i]`.
    pub fn letters(&self, drawing: &mut Drawing, points: &[Point], names: &[usize]) {
        let (cloud, palette) = (&self.view.scene.keys, self.view.palette);
        let is_labelled = cloud.lettered || (cloud.is_named() && cloud.len() <= FEW);
        let scale = Scale::of(self.view.scene);
        for (&point, &key) in points.iter().zip(names).take_while(|_| is_labelled) {
            let name = shortened(cloud.tag(key).get(self.view.language), 80.0);
            let mark =
                (self.camera.place(point), self.radius(scale.level(self.view.scene.weight(key))));
            drawing.name_mark(mark, &name, self.camera.area, palette.text, palette);
        }
    }

    pub fn ring_radius(&self) -> f64 {
        (self.radius(1.0) + 1.5).max(7.0)
    }

    pub fn query_ring(&self, drawing: &mut Drawing, at: Xy) {
        let radius = self.ring_radius();
        drawing.taken.push(Rect::around(at, radius + 1.0));
        drawing.ring(at, radius, 4.5, self.view.palette.background);
        drawing.ring(at, radius, 2.5, self.view.palette.accent);
    }
}

fn growth(level: f64) -> f64 {
    1.0 + 1.6 * level.abs()
}

/// Many discs: a mark each, or one image of them all.
struct Discs<'a> {
    drawing: &'a mut Drawing,
    raster: Option<Raster>,
}

impl Discs<'_> {
    fn disc(&mut self, at: Xy, radius: f64, colour: Colour) {
        match &mut self.raster {
            Some(raster) => raster.disc(at, radius, colour),
            None => self.drawing.disc(at, radius, colour),
        }
    }

    /// As large as the disc of that radius.
    fn square(&mut self, at: Xy, radius: f64, colour: Colour) {
        self.block(Rect::around(at, 0.88 * radius), colour);
    }

    fn block(&mut self, bar: Rect, colour: Colour) {
        match &mut self.raster {
            Some(raster) => raster.block(bar, colour),
            None => self.drawing.block(bar, colour),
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
    drawing.taken.push(Rect::around(at, radius));
    drawing.name_mark((at, radius), name, camera.area, palette.accent, palette);
}

/// The hollow diamond that stands for the mean.
pub fn mean_marker(view: &View, drawing: &mut Drawing, at: Xy) {
    drawing.taken.push(Rect::around(at, 6.5));
    drawing.diamond(at, 6.5, view.palette.text);
    drawing.diamond(at, 4.5, view.palette.background);
}
