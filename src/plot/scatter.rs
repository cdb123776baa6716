//! Points in 3-D, sized and coloured by weight. Every panel with a shape draws it through here.

use super::View;
use super::camera::Camera;
use super::drawing::{Align, Drawing, Rect, Xy, name_width, shortened};
use super::palette::Colour;
use super::raster::{Raster, whole};
use super::scale::{Ramps, Scale};
use super::specks;
use crate::cloud::{FEW, Point};
use crate::scene::learning::Labelling;

/// Larger clouds are drawn unsorted, as specks.
const MAX_DISCS: usize = 6000;
/// In a larger cloud, rims would hide the colours.
const MAX_RIMMED: usize = 300;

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
        self.least_radius() * growth(level)
    }

    pub fn outline(&self, drawing: &mut Drawing) {
        let outline = &self.view.scene.keys.outline;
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
        self.dots(drawing, scene.value_places(), weights);
        self.letters(drawing, scene.value_places(), &scene.keys.order);
    }

    /// Dots that carry no weight, `size` times the usual radius.
    pub fn plain_dots(&self, drawing: &mut Drawing, points: &[Point], size: f64, colour: Colour) {
        let (area, radius) = (self.camera.area, size * self.least_radius());
        let mut discs = self.discs(drawing, points.len(), area);
        for at in points.iter().map(|&point| self.camera.place(point)) {
            if area.contains(at) {
                discs.disc(at, radius, colour);
            }
        }
        discs.finish();
    }

    /// `weights[i]` belongs to `points[i]`. Nearer dots are larger and stronger.
    pub fn dots(&self, drawing: &mut Drawing, points: &[Point], weights: &[f64]) {
        let (camera, palette) = (self.camera, self.view.palette);
        let (scale, Ramps { shades, tints }) = (Scale::of(self.view.scene), palette.ramps());
        if points.len() > MAX_DISCS {
            return specks::draw(drawing, &camera, (points, weights), scale, tints);
        }
        let least = self.least_radius();
        let mut discs = self.discs(drawing, points.len(), camera.footprint(1.4 * self.radius(1.0)));
        for i in self.far_first(points) {
            let (level, nearness) = (scale.level(weights[i]), camera.nearness(points[i]));
            let (at, radius) = (camera.place(points[i]), least * growth(level));
            let radius = radius * (1.0 + 0.2 * nearness);
            if radius < 2.0 || points.len() > MAX_RIMMED {
                discs.disc(at, radius, tints.get(level, nearness));
            } else {
                let fill = shades.get(level);
                discs.disc(at, radius + 0.4, fill.towards(palette.text, 0.4 + 0.15 * nearness));
                discs.disc(at, radius - 0.4, fill);
            }
            if weights[i] < 0.0 && radius >= 3.0 {
                // So that the sign does not rest on colour alone.
                discs.minus(at, 0.6 * radius, palette.text_on(level));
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
        for (&point, &name) in points.iter().zip(names).take_while(|_| is_labelled) {
            let name = shortened(cloud.tag(name).get(self.view.language), 80.0);
            let half = (0.7 * name_width(&name)).max(8.0);
            let [x, y] = self.camera.place(point);
            let at = drawing
                .area
                .inset(8.0, half, 8.0, half)
                .clamp([x - self.radius(1.0) - 1.0 - half, y - 9.0]);
            drawing.callout(at, &name, Align::Centre, palette.text, palette.background);
        }
    }

    pub fn query_ring(&self, drawing: &mut Drawing, at: Xy) {
        let radius = (self.radius(1.0) + 2.5).max(7.0);
        drawing.ring(at, radius, 4.5, self.view.palette.background);
        drawing.ring(at, radius, 2.5, self.view.palette.accent);
    }
}

#[inline(always)]
fn growth(level: f64) -> f64 {
    1.0 + 1.4 * level.abs()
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

    fn minus(&mut self, [x, y]: Xy, reach: f64, colour: Colour) {
        let bar = Rect::new(x - reach, y - 0.6, 2.0 * reach, 1.2);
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
