//! The shape, with the query ringed and its weights on the points.

use super::Spec;
use crate::plot::camera::Camera;
use crate::plot::notes::Note;
use crate::plot::scatter::Scatter;
use crate::plot::targets::Target;
use crate::plot::{Drawing, Hit, Rect, View};
use crate::scene::evenly_spaced;
use crate::text::panels;

pub const SPEC: Spec = Spec::new(panels::cloud_title, draw, notes, super::row_summary);

const MAX_QUERIES: usize = 200;

fn draw(view: &View, drawing: &mut Drawing) {
    let (scene, palette, points) = (view.scene, view.palette, &view.scene.keys.points);
    let area = drawing.area.expand(-4.0);
    let camera = Camera::for_keys(scene, area);
    let scatter = Scatter { view: *view, camera };
    let query = scatter.query_position();
    scatter.draw_keys(drawing, &scene.query.row.weights, query);
    if !scene.attention.is_self_attention() {
        mark_queries(view, drawing, camera);
    }
    if let Some(probe) = query.filter(|_| scene.query.point().is_none()) {
        drawing.disc(probe, 3.0, palette.accent);
        drawing.handle = Some(probe);
    }
    scatter.draw_names(drawing, points, &scene.keys.arranged);
    drawing.targets.0.push(Target::Cloud(camera));
}

/// Marks the queries of cross-attention, if they have positions.
fn mark_queries(view: &View, drawing: &mut Drawing, camera: Camera) {
    let places = &view.scene.queries.points;
    let mark = |query: usize| {
        let at = camera.project(places[query]);
        drawing.diamond(at, 6.0, view.palette.background);
        drawing.diamond(at, 4.5, view.palette.accent);
        (Rect::around(at, 12.0), Hit::Query(query))
    };
    let buttons = evenly_spaced(places.len(), MAX_QUERIES).into_iter().map(mark).collect();
    drawing.targets.0.push(Target::Buttons(buttons));
}

fn notes(view: &View) -> Vec<Note> {
    let hint = match (view.scene.query.point(), view.scene.attention.is_self_attention()) {
        (None, _) => panels::probe_hint(),
        (_, true) => panels::cloud_hint(),
        (_, false) if view.scene.queries.has_coordinates() => panels::cloud_cross_hint(),
        (_, false) => panels::orbit_hint(),
    };
    vec![Note::Text(panels::cloud_note(&view.scene.query.describe())), Note::Hint(hint)]
}
