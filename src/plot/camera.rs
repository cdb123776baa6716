//! An orthographic view of a shape with z up.

use super::drawing::{Rect, Xy};
use crate::cloud::{FEW, Point, Silhouette};
use crate::scene::Scene;
use crate::settings::Settings;

#[derive(Clone, Copy)]
pub struct Camera {
    pub area: Rect,
    /// The screen's axes and the direction to the viewer, in the shape's space.
    right: Point,
    up: Point,
    near: Point,
    /// Pixels a unit.
    pub zoom: f64,
    /// 1 over the distance from the origin within which the shape lies.
    per_reach: f64,
    centre: Xy,
    /// Half the width and the height that the shape can take up, in units.
    half_size: Xy,
}

impl Camera {
    /// Fits the cylinder that the points sweep, so that turning does not change their size.
    pub fn new(settings: &Settings, area: Rect, shapes: &[&Silhouette], margin: f64) -> Self {
        let (sin_yaw, cos_yaw) = settings.yaw.0.to_radians().sin_cos();
        let (sin_pitch, cos_pitch) = settings.pitch.0.to_radians().sin_cos();
        let (mut radius, mut half_height) = (1e-9, 1e-9);
        for &[out, up] in shapes.iter().flat_map(|shape| &shape.0) {
            radius = out.max(radius);
            half_height = (up * cos_pitch + out * sin_pitch.abs()).max(half_height);
        }
        let reach = if radius.max(half_height) > 1e-9 { radius.hypot(half_height) } else { 1.0 };
        let fit = |side: f64, half: f64| (side / 2.0 - 12.0).max(1.0) / half.max(reach / 4.0);
        Self {
            area,
            right: [cos_yaw, sin_yaw, 0.0],
            up: [-sin_yaw * sin_pitch, cos_yaw * sin_pitch, cos_pitch],
            near: [sin_yaw * cos_pitch, -cos_yaw * cos_pitch, sin_pitch],
            zoom: fit(area.width, radius).min(fit(area.height, half_height)) / margin,
            per_reach: 1.0 / reach,
            centre: area.centre(),
            half_size: [radius, half_height],
        }
    }

    pub fn for_keys(scene: &Scene, area: Rect) -> Self {
        let shapes = [&scene.keys, &scene.queries].map(|side| side.silhouette());
        let camera = Self::new(&scene.settings, area, &shapes, 1.0);
        // A room's cylinder is mostly empty floor.
        let is_room = !scene.keys.pieces.is_empty() && scene.settings.chairs.0 > 1;
        if is_room && scene.len() > FEW { camera.filled_by(&scene.keys.points) } else { camera }
    }

    fn filled_by(self, points: &[Point]) -> Self {
        let (mut low, mut high) = ([f64::MAX; 2], [f64::MIN; 2]);
        for at in points.iter().map(|&point| [along(self.right, point), -along(self.up, point)]) {
            (low, high) = ([0, 1].map(|k| low[k].min(at[k])), [0, 1].map(|k| high[k].max(at[k])));
        }
        let room = self.area.grown(-7.0);
        let zoom = (room.width / (high[0] - low[0]).max(0.5))
            .min(room.height / (high[1] - low[1]).max(0.5));
        let centre = [0, 1].map(|k| room.centre()[k] - zoom * (low[k] + high[k]) / 2.0);
        Self { zoom, centre, half_size: [0, 1].map(|k| high[k].max(-low[k])), ..self }
    }

    pub fn for_values(scene: &Scene, area: Rect) -> Self {
        // Signed weights can carry an output beyond the values, so it gets room.
        let margin = if scene.is_signed() { 1.5 } else { 1.0 };
        Self::new(&scene.settings, area, &[scene.value_silhouette()], margin)
    }

    /// The part of the area that dots of this radius can reach.
    pub fn footprint(&self, radius: f64) -> Rect {
        let ([x, y], half) = (self.centre, self.half_size.map(|it| it * self.zoom + radius + 1.0));
        let [left, top] = self.area.clamp([x - half[0], y - half[1]]);
        let [right, bottom] = self.area.clamp([x + half[0], y + half[1]]);
        Rect::new(left, top, right - left, bottom - top)
    }

    /// `point` moved right, down and towards the viewer, in pixels.
    pub fn moved(&self, point: Point, [right, down, near]: [f64; 3]) -> Point {
        [0, 1, 2].map(|k| {
            point[k] + (right * self.right[k] - down * self.up[k] + near * self.near[k]) / self.zoom
        })
    }

    pub fn place(&self, point: Point) -> Xy {
        let [x, y] = self.centre;
        [x + self.zoom * along(self.right, point), y - self.zoom * along(self.up, point)]
    }

    /// From −1, the farthest, to 1, the nearest.
    pub fn nearness(&self, point: Point) -> f64 {
        along(self.near, point) * self.per_reach
    }
}

fn along(axis: Point, [x, y, z]: Point) -> f64 {
    axis[0] * x + axis[1] * y + axis[2] * z
}
