//! The shape, with the query ringed and its weights on the points.

use super::{PickMode, Spec};
use crate::plot::camera::Camera;
use crate::plot::notes::Note;
use crate::plot::scale::WeightScale;
use crate::plot::scatter::Scatter;
use crate::plot::shading::{self, Shading};
use crate::plot::targets::Target;
use crate::plot::weighted_scatter::masks_are_crosses;
use crate::plot::{Drawing, Hit, Rect, View};
use crate::scene::column::COLUMN;
use crate::scene::{Scene, evenly_spaced};
use crate::text::{finding, panels};

pub const SPEC: Spec = Spec {
    job: Some(&COLUMN),
    picks: PickMode::Places,
    ..Spec::new(panels::cloud_title, draw, notes, shading::summary)
};

const MAX_QUERIES: usize = 200;
/// A column is shaded on so many of the queries, besides the heaviest.
const MAX_SHADED: usize = 2048;

fn draw(view: &View, drawing: &mut Drawing) {
    let (scene, palette, points) = (view.scene, view.palette, &view.scene.keys.points);
    let area = drawing.area.expand(-4.0);
    let camera = Camera::for_keys(scene, area);
    let scatter = Scatter { view: *view, camera };
    if shades_queries(scene) {
        scatter.draw_keys(drawing, &vec![0.0; scene.len()], None);
        shade_queries(view, drawing, camera);
        drawing.ring(camera.project(points[scene.other]), scatter.ring_radius(), 2.0, palette.text);
    } else {
        scatter.draw_shading(drawing, true);
        if !scene.is_self_attention() {
            mark_queries(view, drawing, camera);
        }
    }
    if let Some(probe) = scatter.query_position().filter(|_| scene.query.point().is_none()) {
        drawing.disc(probe, 3.0, palette.accent);
        drawing.handle = Some(probe);
    }
    scatter.draw_names(drawing, points, &scene.keys.arranged);
    drawing.targets.push(Target::Cloud(camera));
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
    drawing.targets.push(Target::Buttons(buttons));
}

/// Whether a key's column is shown on the queries of cross-attention.
fn shades_queries(scene: &Scene) -> bool {
    scene.shows_column() && !scene.is_self_attention() && scene.queries.has_coordinates()
}

/// Draws the heaviest queries on top of the others. Alone, they would make any column look sharp.
fn shade_queries(view: &View, drawing: &mut Drawing, camera: Camera) {
    let (shading, palette, places) = (Shading::of(view), view.palette, &view.scene.queries.points);
    let weight = |query: usize| shading.weights[query].unwrap_or_default();
    let mut shown = [evenly_spaced(places.len(), MAX_SHADED), shading.top(MAX_QUERIES)].concat();
    shown.sort_by(|&a, &b| weight(a).abs().total_cmp(&weight(b).abs()).then(a.cmp(&b)));
    shown.dedup();
    let peak = shown.last().map(|&it| weight(it).abs()).filter(|&it| it > 1e-30);
    let scale = WeightScale::of(view.scene).up_to(peak.unwrap_or(1.0));
    let largest = (90.0 / (shown.len() as f64).sqrt()).clamp(3.0, 5.0);
    for query in shown {
        let (at, level) = (camera.project(places[query]), scale.level(weight(query)));
        let radius = largest * (0.6 + 0.4 * level.abs());
        drawing.diamond(at, radius + 0.2 * largest, palette.grey(0.4));
        drawing.diamond(at, radius, palette.ramp(level));
    }
}

fn notes(view @ &View { scene, .. }: &View) -> Vec<Note> {
    if shades_queries(scene) {
        let count = scene.queries.len();
        let sample = (count > MAX_SHADED).then(|| finding::diamond_sample(MAX_SHADED, count));
        let legend = Note::Text(finding::diamond_legend().followed_by(sample));
        return vec![Shading::of(view).note(), legend, Note::Hint(finding::pick_key())];
    } else if scene.shows_column() && scene.is_self_attention() {
        return vec![Shading::of(view).note(), Note::Hint(finding::pick_key())];
    }
    let pick = match (scene.is_self_attention(), scene.keys.is_flat) {
        _ if scene.query.point().is_none() => Some(panels::probe_hint()),
        _ if scene.shows_column() => Some(finding::pick_key()),
        (true, false) => Some(panels::cloud_hint()),
        (true, true) => Some(panels::flat_hint()),
        (false, false) if scene.queries.has_coordinates() => Some(panels::cloud_cross_hint()),
        (false, true) if scene.queries.has_coordinates() => Some(panels::flat_cross_hint()),
        (false, is_flat) => (!is_flat).then(panels::orbit_hint),
    };
    let legend = if masks_are_crosses(scene) { panels::crosses } else { panels::pale_dots };
    let masked = (scene.query.masked_count() > scene.keys.filler.len()).then(legend);
    let diamonds = if scene.is_self_attention() { 0 } else { scene.queries.points.len() };
    let sample = (diamonds > MAX_QUERIES).then(|| panels::sampled_queries(MAX_QUERIES, diamonds));
    let text = panels::cloud_note(&scene.query.describe()).followed_by(masked).followed_by(sample);
    let column = Shading::cross_column_note(view).into_iter();
    column.chain([Note::Text(text)]).chain(pick.map(Note::Hint)).collect()
}
