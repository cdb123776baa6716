//! Who asks? The shape, with the query ringed and its weights on the points.

use super::Spec;
use crate::plot::camera::Camera;
use crate::plot::notes::Note;
use crate::plot::scatter::Scatter;
use crate::plot::targets::Target;
use crate::plot::{Drawing, View};
use crate::text::panels;

pub const SPEC: Spec = Spec {
    orbits: true,
    ..Spec::new([panels::cloud_name, panels::cloud_title], draw, notes, super::query_summary)
};

const LINKS: usize = 10;

fn draw(view: &View, drawing: &mut Drawing) {
    let (scene, palette, points) = (view.scene, view.palette, &view.scene.keys.points);
    let camera =
        Camera::new(&scene.settings, drawing.area.grown(-4.0), scene.keys.silhouette(), 1.0);
    let scatter = Scatter { view: *view, camera };
    let query = camera.place(scene.settings.probe.0.unwrap_or(points[scene.query]));
    let query = camera.area.grown(-8.0).clamp(query);
    scatter.outline(drawing);
    // Only weights clearly above an even share earn a line.
    let favoured = |&point: &usize| scene.weight(point) * scene.len() as f64 > 1.5;
    for point in scene.most_consulted(LINKS).iter().copied().filter(favoured) {
        let colour = palette.background.towards(palette.accent, 0.5);
        drawing.line(vec![query, camera.place(points[point])], 1.2, colour);
    }
    let in_list_order = &scene.row.weights;
    let weights: Vec<f64> = scene.keys.slot_of.iter().map(|&slot| in_list_order[slot]).collect();
    scatter.dots(drawing, points, &weights);
    scatter.query_ring(drawing, query);
    if scene.querying_point().is_none() {
        drawing.disc(query, 3.0, palette.accent);
        drawing.handle = Some(query);
    }
    scatter.letters(drawing, points, &scene.keys.arranged);
    drawing.targets.0.push(Target::Cloud(camera));
}

fn notes(view: &View) -> Vec<Note> {
    let hint = if view.scene.querying_point().is_some() {
        panels::cloud_hint()
    } else {
        panels::probe_hint()
    };
    vec![Note::Text(panels::cloud_note(&view.scene.describe_query())), Note::Hint(hint)]
}
