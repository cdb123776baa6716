//! The floor, faces and edges behind a cloud, which help the eye to see its shape.

use std::f64::consts::TAU;

use super::View;
use super::camera::Camera;
use super::drawing::Drawing;
use super::palette::Colour;
use crate::cloud::Point;
use crate::settings::SceneName;

/// A shape with more edges than this is a mesh, and is drawn in fine lines.
const MAX_BOLD_EDGES: usize = 100;

pub fn draw(view: &View, camera: &Camera, drawing: &mut Drawing, hue: Colour) {
    let (settings, palette, outline) =
        (&view.scene.settings, view.palette, &view.scene.keys.outline);
    if matches!(settings.scene, SceneName::Chair | SceneName::Table) && settings.turn == 0.0 {
        // The first edge is a leg, from its foot up.
        let [x, y, floor] = outline[0][0];
        let rim = |step: u8| {
            let (sin, cos) = (TAU * f64::from(step) / 32.0).sin_cos();
            camera.project([x.hypot(y) * cos, x.hypot(y) * sin, floor])
        };
        drawing.polygon((0..32).map(rim).collect(), palette.tint(hue, 0.055));
    }
    let is_bold = outline.len() <= MAX_BOLD_EDGES;
    let is_loop = |edges: &&[[Point; 2]]| (0..4).all(|i| edges[i][1] == edges[(i + 1) % 4][0]);
    for edges in outline.windows(4).filter(|_| is_bold).filter(is_loop) {
        drawing.polygon(
            edges.iter().map(|edge| camera.project(edge[0])).collect(),
            palette.tint(hue, 0.1),
        );
    }
    let (strength, width) =
        if is_bold { (0.26, (camera.zoom / 70.0).clamp(1.0, 2.5)) } else { (0.2, 1.0) };
    for &[from, to] in outline {
        let nearness = (camera.nearness(from) + camera.nearness(to)) / 2.0;
        let colour = palette.grey((strength * (1.0 + 0.6 * nearness)).clamp(0.1, 0.45));
        drawing.line(vec![camera.project(from), camera.project(to)], width, colour);
    }
}
