//! What helps the eye see a shape behind its points: a floor, faces and edges.

use std::f64::consts::TAU;

use super::View;
use super::camera::Camera;
use super::drawing::Drawing;
use super::palette::Colour;
use crate::cloud::Point;
use crate::settings::SceneName;

/// More edges than this are a mesh's, which are many and fine.
const MAX_BOLD_EDGES: usize = 100;

pub fn draw(view: &View, camera: &Camera, drawing: &mut Drawing, hue: Colour) {
    let (settings, palette, outline) =
        (&view.scene.settings, view.palette, &view.scene.keys.outline);
    let placed =
        |corners: &mut dyn Iterator<Item = Point>| corners.map(|it| camera.place(it)).collect();
    if matches!(settings.scene, SceneName::Chair | SceneName::Table) && settings.turn.0 == 0.0 {
        // The first edge is a leg, from its foot up.
        let [x, y, floor] = outline[0][0];
        let rim = |step: u8| {
            let (sin, cos) = (TAU * f64::from(step) / 32.0).sin_cos();
            [x.hypot(y) * cos, x.hypot(y) * sin, floor]
        };
        drawing.polygon(placed(&mut (0..32).map(rim)), palette.background.towards(hue, 0.055));
    }
    let is_bold = outline.len() <= MAX_BOLD_EDGES;
    let is_loop = |edges: &&[[Point; 2]]| (0..4).all(|i| edges[i][1] == edges[(i + 1) % 4][0]);
    for edges in outline.windows(4).filter(|_| is_bold).filter(is_loop) {
        drawing.polygon(
            placed(&mut edges.iter().map(|edge| edge[0])),
            palette.background.towards(hue, 0.1),
        );
    }
    let (strength, width) =
        if is_bold { (0.26, (camera.zoom / 70.0).clamp(1.0, 2.5)) } else { (0.2, 1.0) };
    for &[from, to] in outline {
        let nearness = (camera.nearness(from) + camera.nearness(to)) / 2.0;
        let colour = palette.grey((strength * (1.0 + 0.6 * nearness)).clamp(0.1, 0.45));
        drawing.line(vec![camera.place(from), camera.place(to)], width, colour);
    }
}
