//! Points in 3-D, sized and coloured by weight. Every panel with a shape draws it through here.

use super::View;
use super::camera::Camera;
use super::drawing::{Align, Drawing, Xy};
use super::palette::Colour;
use super::raster::Raster;
use super::scale::{Scale, Shades, Tints};
use crate::cloud::Point;

/// Larger clouds are drawn unsorted, as specks.
const MAX_DISCS: usize = 6000;

pub struct Scatter<'a> {
    pub view: View<'a>,
    pub camera: Camera,
}

impl Scatter<'_> {
    /// The radius of a dot with weight 0. It shrinks as the cloud gets crowded.
    fn least_radius(&self) -> f64 {
        let side = self.camera.area.width.min(self.camera.area.height);
        (side / 10.0 / (self.view.scene.len() as f64).sqrt()).clamp(1.3, 5.5)
    }

    pub fn radius(&self, level: f64) -> f64 {
        self.least_radius() * (1.0 + 1.4 * level.abs())
    }

    pub fn outline(&self, drawing: &mut Drawing) {
        let outline = &self.view.scene.cloud.outline;
        let strength = if outline.len() > 100 { 0.2 } else { 0.3 };
        for &[from, to] in outline {
            let nearness = (self.camera.nearness(from) + self.camera.nearness(to)) / 2.0;
            let colour =
                self.view.palette.grey((strength * (1.0 + 0.8 * nearness)).clamp(0.08, 0.45));
            drawing.line(vec![self.camera.place(from), self.camera.place(to)], 1.0, colour);
        }
    }

    /// The outline fits the values only while they are the points themselves.
    pub fn value_outline(&self, drawing: &mut Drawing) {
        if self.view.scene.settings.wv.is_none() {
            self.outline(drawing);
        }
    }

    /// The values, with weights in list order.
    pub fn values(&self, drawing: &mut Drawing, weights: &[f64]) {
        let scene = self.view.scene;
        self.value_outline(drawing);
        self.dots(drawing, scene.values(), weights);
        self.letters(drawing, scene.values(), &scene.layer.order);
    }

    /// Dots that carry no weight, `size` times the usual radius.
    pub fn plain_dots(&self, drawing: &mut Drawing, points: &[Point], size: f64, colour: Colour) {
        let (area, radius) = (self.camera.area, size * self.least_radius());
        let places =
            points.iter().map(|&point| self.camera.place(point)).filter(|&at| area.contains(at));
        if points.len() <= self.view.max_circles {
            return places.for_each(|at| drawing.disc(at, radius, colour));
        }
        let mut raster = Raster::new(area, drawing.ratio);
        places.for_each(|at| raster.disc(at, radius, colour));
        drawing.image(area, raster.finish());
    }

    /// `weights[i]` belongs to `points[i]`. Nearer dots are larger and stronger.
    pub fn dots(&self, drawing: &mut Drawing, points: &[Point], weights: &[f64]) {
        let (camera, palette) = (&self.camera, self.view.palette);
        let (scale, shades) = (Scale::of(self.view.scene), Shades::new(palette));
        let tints = Tints::new(palette, &shades);
        if points.len() > MAX_DISCS {
            let mut raster = Raster::new(camera.area, drawing.ratio);
            let speck = |(&point, &weight): (&Point, &f64)| {
                let (level, nearness) = (scale.level(weight), camera.nearness(point));
                // Heavy points show through the light ones in front of them.
                let priority = ((nearness + level.abs() + 3.0) * 4096.0) as i32 as u32;
                (camera.place(point), priority << 16 | Tints::index(level, nearness) as u32)
            };
            let size = if points.len() > 40_000 { 1.5 } else { 2.0 };
            raster.specks(size, points.iter().zip(weights).map(speck), |key| {
                tints.at(key as usize & 0xFFFF)
            });
            return drawing.image(camera.area, raster.finish());
        }

        let depth = |point: Point| ((camera.nearness(point) + 2.0) * 1e9) as u64;
        let mut far_first: Vec<(u64, usize)> = points.iter().map(|&p| depth(p)).zip(0..).collect();
        far_first.sort_unstable();
        let as_image = points.len() > self.view.max_circles;
        let mut raster = as_image.then(|| Raster::new(camera.area, drawing.ratio));
        for (_, i) in far_first {
            let (level, nearness) = (scale.level(weights[i]), camera.nearness(points[i]));
            let (at, radius) =
                (camera.place(points[i]), self.radius(level) * (1.0 + 0.2 * nearness));
            if let Some(raster) = &mut raster {
                raster.disc(at, radius, tints.get(level, nearness));
            } else if radius < 2.0 {
                drawing.disc(at, radius, tints.get(level, nearness));
            } else {
                let fill = shades.get(level);
                drawing.disc(at, radius + 0.4, fill.towards(palette.text, 0.4 + 0.15 * nearness));
                drawing.disc(at, radius - 0.4, fill);
            }
            if weights[i] < 0.0 && radius >= 3.0 && !as_image {
                // A minus sign, so that the sign does not rest on colour alone.
                let ends = [-0.6, 0.6].map(|side| [at[0] + side * radius, at[1]]);
                drawing.line(ends.into(), 1.2, palette.text_on(level));
            }
        }
        if let Some(raster) = raster {
            drawing.image(camera.area, raster.finish());
        }
    }

    /// `names[i]` is the point drawn at `points[i]`.
    pub fn letters(&self, drawing: &mut Drawing, points: &[Point], names: &[usize]) {
        let (cloud, palette) = (&self.view.scene.cloud, self.view.palette);
        for (&point, &name) in points.iter().zip(names).take_while(|_| cloud.lettered) {
            let [x, y] = self.camera.place(point);
            let at = drawing.area.grown(-8.0).clamp([x - self.radius(1.0) - 9.0, y - 9.0]);
            drawing.callout(at, &cloud.tag(name), Align::Centre, palette.text, palette.background);
        }
    }

    pub fn query_ring(&self, drawing: &mut Drawing, at: Xy) {
        let radius = (self.radius(1.0) + 2.5).max(7.0);
        drawing.ring(at, radius, 4.5, self.view.palette.background);
        drawing.ring(at, radius, 2.5, self.view.palette.accent);
    }
}

/// The diamond that stands for an output, with its name beside it.
pub fn output_marker(view: &View, drawing: &mut Drawing, at: Xy, name: &str) {
    let palette = view.palette;
    drawing.diamond(at, 10.0, palette.background);
    drawing.diamond(at, 7.5, palette.accent);
    let half = super::drawing::text_width(name, 14.0) / 2.0 + 4.0;
    let below = if at[1] + 28.0 < drawing.area.bottom() { 17.0 } else { -19.0 };
    let at = drawing.area.inset(0.0, half, 0.0, half).clamp([at[0], at[1] + below]);
    drawing.callout(at, name, Align::Centre, palette.accent, palette.background);
}

/// The hollow diamond that stands for the mean.
pub fn mean_marker(view: &View, drawing: &mut Drawing, at: Xy) {
    drawing.diamond(at, 6.5, view.palette.text);
    drawing.diamond(at, 4.5, view.palette.background);
}
