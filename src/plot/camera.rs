//! An orthographic view of a shape with z up.

use super::drawing::{Rect, Xy};
use crate::cloud::{FEW, Point, Silhouette};
use crate::scene::Scene;

#[derive(Clone, Copy)]
pub struct Camera {
    pub area: Rect,
    /// It faces a flat shape, and does not turn.
    pub is_fixed: bool,
    /// The screen's axes and the direction to the viewer, in the shape's space.
    right: Point,
    up: Point,
    near: Point,
    /// Pixels per unit of the shape.
    pub zoom: f64,
    /// 1 over the radius of a sphere that holds the shape.
    inverse_radius: f64,
    centre: Xy,
    /// Half the width and the height that the shape can take up, in units.
    half_size: Xy,
}

impl Camera {
    /// Fits the cylinder that the points sweep, so that turning does not change their size.
    fn new(scene: &Scene, area: Rect, shapes: &[&Silhouette], margin: f64) -> Self {
        let (settings, is_fixed) = (&scene.settings, scene.keys.is_flat);
        let angles = if is_fixed { [0.0; 2] } else { [settings.yaw, settings.pitch] };
        let [(sin_yaw, cos_yaw), (sin_pitch, cos_pitch)] =
            angles.map(|it| it.to_radians().sin_cos());
        let (mut radius, mut half_height) = (1e-9, 1e-9);
        for &[out, up] in shapes.iter().flat_map(|shape| &shape.0) {
            radius = out.max(radius);
            half_height = (up * cos_pitch + out * sin_pitch.abs()).max(half_height);
        }
        let reach = if radius.max(half_height) > 1e-9 { radius.hypot(half_height) } else { 1.0 };
        let fit = |side: f64, half: f64| (side / 2.0 - 12.0).max(1.0) / half.max(reach / 4.0);
        Self {
            area,
            is_fixed,
            right: [cos_yaw, sin_yaw, 0.0],
            up: [-sin_yaw * sin_pitch, cos_yaw * sin_pitch, cos_pitch],
            near: [sin_yaw * cos_pitch, -cos_yaw * cos_pitch, sin_pitch],
            zoom: fit(area.width, radius).min(fit(area.height, half_height)) / margin,
            inverse_radius: 1.0 / reach,
            centre: area.centre(),
            half_size: [radius, half_height],
        }
    }

    pub fn for_keys(scene: &Scene, area: Rect) -> Self {
        let shapes = [&scene.keys, &scene.queries].map(|side| side.silhouette());
        let camera = Self::new(scene, area, &shapes, 1.0);
        // A room's cylinder is mostly empty floor.
        let is_room = !scene.keys.classes.is_empty() && scene.settings.chairs > 1;
        if is_room && scene.len() > FEW { camera.fitted_to(&scene.keys.points) } else { camera }
    }

    /// Zoomed to the points' bounding box as it is seen from this angle.
    fn fitted_to(self, points: &[Point]) -> Self {
        let project = |&point: &Point| [dot(self.right, point), -dot(self.up, point)];
        let (bounds, room) = (Rect::bounding(points.iter().map(project)), self.area.expand(-7.0));
        let zoom = (room.width / bounds.width.max(0.5)).min(room.height / bounds.height.max(0.5));
        let ([x, y], [room_x, room_y]) = (bounds.centre(), room.centre());
        let half_size = [bounds.right().max(-bounds.x), bounds.bottom().max(-bounds.y)];
        Self { zoom, centre: [room_x - zoom * x, room_y - zoom * y], half_size, ..self }
    }

    pub fn for_values(scene: &Scene, area: Rect) -> Self {
        // Signed weights can carry an output beyond the values, so it gets room.
        let margin = if scene.attention.is_signed() { 1.5 } else { 1.0 };
        Self::new(scene, area, &[scene.attention.value_silhouette()], margin)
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

    pub fn project(&self, point: Point) -> Xy {
        let [x, y] = self.centre;
        [x + self.zoom * dot(self.right, point), y - self.zoom * dot(self.up, point)]
    }

    /// A point's depth, from −1 for the farthest to 1 for the nearest.
    pub fn nearness(&self, point: Point) -> f64 {
        dot(self.near, point) * self.inverse_radius
    }
}

fn dot(axis: Point, [x, y, z]: Point) -> f64 {
    axis[0] * x + axis[1] * y + axis[2] * z
}
