//! Two-dimensional queries and keys on a plane. A score is a key's projection onto the query.

use plotters::prelude::*;

use super::{PickMode, Spec};
use crate::cloud::FEW;
use crate::model::{Score, Scoring};
use crate::plot::chart::{self, Coordinates, Linear};
use crate::plot::drawing::{Align, Xy, distance, lerp, step_towards};
use crate::plot::masked;
use crate::plot::notes::Note;
use crate::plot::scale::WeightScale;
use crate::plot::targets::Target;
use crate::plot::typography::{ellipsize, label_width};
use crate::plot::{Drawing, Plane, Rect, View};
use crate::scene::{Scene, evenly_spaced};
use crate::text::{number, panels};

pub const SPEC: Spec = Spec {
    picks: PickMode::Arrow,
    ..Spec::new(panels::plane_title, draw, notes, super::row_summary)
};

const MAX_DOTS: usize = 2048;
/// Among more than `FEW` keys, only this many of the heaviest get a name and a projection.
const MAX_LABELLED: usize = 4;
const KEY_RADIUS: f64 = 5.0;

fn pair(row: &[f64]) -> Xy {
    [row[0], row[1]]
}

fn labelled_keys(scene: &Scene) -> &[usize] {
    scene.query.top_keys(if scene.len() <= FEW { FEW } else { MAX_LABELLED })
}

fn is_dot_product(scene: &Scene) -> bool {
    matches!(scene.attention.head.scoring, Scoring::QueryKey { by: Score::Dot, .. })
}

/// A query's q, wherever the arrow has been dragged.
fn given_q(scene: &Scene, query: usize) -> Option<Xy> {
    let [q, _] = scene.attention.head.q_and_k()?;
    let replaced = scene.attention.replaced_q.filter(|_| query == scene.query.index);
    Some(replaced.unwrap_or(pair(&q.row(scene.queries.slot_of[query]))))
}

/// The box that holds the origin, the keys and the queries as they were given. It leaves out where
/// the arrow was dragged to, so that the axes stand still while it moves.
fn data_bounds(scene: &Scene) -> Option<Rect> {
    let [_, k] = scene.attention.head.q_and_k()?;
    let queries = (0..scene.queries.len()).filter_map(|query| given_q(scene, query));
    let vectors = queries.chain(k.held()?.iter_rows().map(pair));
    Some(Rect::bounding(vectors.chain([[0.0, 0.0]])))
}

/// Draws a chart around `bounds`, with one scale for both axes.
fn draw_grid(view: &View, drawing: &mut Drawing, bounds: Rect) -> Plane {
    let (palette, area) = (view.palette, drawing.area.expand(-2.0));
    let longest = bounds.width.max(bounds.height);
    let padding = 0.45 * if longest > 1e-30 { longest } else { 1.0 };
    let zoom = (area.width / (bounds.width + padding)).min(area.height / (bounds.height + padding));
    // The data sit a little to the right, since a key at the origin has its name on the left.
    let [x, y] = bounds.centre();
    let (left, right) =
        (x - (area.width / 2.0 + 10.0) / zoom, x + (area.width / 2.0 - 10.0) / zoom);
    let (bottom, top) = (y - area.height / 2.0 / zoom, y + area.height / 2.0 / zoom);
    // One set of ticks serves both axes, so that the grid is square.
    let both = Linear::new(left.min(bottom), right.max(top)).with_round_ticks(9, |_| String::new());
    let range = |start: f64, end: f64| {
        let inside = both.ticks.iter().filter(|(tick, _)| (start..end).contains(tick));
        Linear::new(start, end).with_ticks(inside.cloned())
    };
    let map = chart::draw(drawing, area, &[], (range(left, right), range(bottom, top)), |chart| {
        chart::mesh(chart, palette).bold_line_style(palette.grey(0.07)).draw()?;
        for axis in [[(left, 0.0), (right, 0.0)], [(0.0, bottom), (0.0, top)]] {
            chart.draw_series(LineSeries::new(axis, palette.grey(0.4)))?;
        }
        Ok(Coordinates::of(chart))
    });
    drawing.avoid_line(map.to_pixels(left, 0.0), map.to_pixels(right, 0.0));
    drawing.avoid_line(map.to_pixels(0.0, top), map.to_pixels(0.0, bottom));
    Plane { area, origin: map.to_pixels(0.0, 0.0), zoom }
}

fn draw(view: &View, drawing: &mut Drawing) {
    let (scene, palette, scale) = (view.scene, view.palette, WeightScale::of(view.scene));
    let (Some(bounds), Some([_, k]), Some(q)) =
        (data_bounds(scene), scene.attention.head.q_and_k(), scene.query.q())
    else {
        return;
    };
    let plane = draw_grid(view, drawing, bounds);
    let position_of = |key: usize| plane.place(pair(&k.row(scene.keys.slot_of[key])));
    let radius_of = |key: usize| KEY_RADIUS + 17.0 * scale.level(scene.query.weight(key)).abs();
    let (origin, tip) = (plane.origin, plane.towards(plane.place(pair(&q))));

    for &key in labelled_keys(scene) {
        if let Some(weight) = scene.query.shown_row().weight(key) {
            drawing.disc(position_of(key), radius_of(key), palette.ramp(0.25f64.copysign(weight)));
        }
        drawing.obstacles.push(Rect::around(position_of(key), 0.9 * radius_of(key)));
    }
    let score_labels = draw_projections(view, drawing, &plane, tip, &position_of);
    drawing.avoid_line(origin, tip);
    drawing.obstacles.push(Rect::around(tip, 12.0));
    let small = if scene.len() <= FEW { KEY_RADIUS } else { 2.0 };
    let is_masked = |key: usize| scene.query.shown_row().weight(key).is_none();
    for key in evenly_spaced(scene.len(), MAX_DOTS) {
        match is_masked(key) {
            true => drawing.cross(position_of(key), small, 1.6, palette.muted()),
            false => drawing.disc(position_of(key), small, palette.key),
        }
    }
    for &key in labelled_keys(scene).iter().filter(|&&key| !is_masked(key)) {
        drawing.disc(position_of(key), KEY_RADIUS + 1.2, palette.background);
        drawing.disc(position_of(key), KEY_RADIUS, palette.key);
    }
    let questions = other_questions(scene, &plane);
    let faint = palette.tint(palette.accent, 0.6);
    for &(_, end) in &questions {
        drawing.arrow(origin, end, 2.5, faint);
        drawing.obstacles.push(Rect::around(end, 7.0));
    }
    drawing.arrow(origin, tip, 4.0, palette.accent);

    name_axes(view, drawing, &plane);
    let name_of =
        |query: usize| ellipsize(scene.queries.names[query].word.get(view.language), 90.0);
    let own = scene.query.unedited_point().filter(|_| names_questions(scene));
    drawing.annotate(
        (tip, 12.0),
        &own.map_or("query".into(), name_of),
        plane.area,
        palette.accent,
        palette,
    );
    for (query, end) in questions {
        drawing.annotate((end, 7.0), &name_of(query), plane.area, palette.muted(), palette);
    }
    for &key in labelled_keys(scene) {
        let name = ellipsize(scene.keys.tag(key).get(view.language), 80.0);
        let (at, radius) = (position_of(key), radius_of(key));
        let size = [1.1 * label_width(&name).max(28.0), 29.0];
        let room = drawing.place_label_near(at, radius, size, plane.area);
        drawing.leader_line(room, (at, radius), palette);
        let [x, y] = room.centre();
        let colour = if is_masked(key) { palette.muted() } else { palette.key };
        drawing.bold_label([x, y - 7.0], &name, 12.5, Align::Centre, colour);
        if !is_masked(key) {
            let weight = number::percent(scene.query.weight(key));
            drawing.label([x, y + 8.0], &weight, Align::Centre, palette.text);
        }
    }
    for (at, score) in score_labels {
        let text = number::short(score, 1);
        let room = drawing.place_label_near(at, 4.0, [label_width(&text) + 2.0, 13.0], plane.area);
        drawing.leader_line(room, (at, 4.0), palette);
        drawing.label(room.centre(), &text, Align::Centre, palette.muted());
    }
    drawing.handle = Some(tip);
    drawing.targets.push(Target::Plane(plane));
}

/// Whether the queries are few, and have names that the keys do not.
fn names_questions(scene: &Scene) -> bool {
    let queries = &scene.queries;
    queries.is_named() && queries.len() <= MAX_LABELLED && !scene.is_self_attention()
}

/// Each such query that the arrow does not stand for, with its tip.
fn other_questions(scene: &Scene, plane: &Plane) -> Vec<(usize, Xy)> {
    let count = if names_questions(scene) { scene.queries.len() } else { 0 };
    let others = (0..count).filter(|&query| Some(query) != scene.query.unedited_point());
    others.filter_map(|query| Some((query, plane.place(given_q(scene, query)?)))).collect()
}

fn name_axes(view: &View, drawing: &mut Drawing, plane: &Plane) {
    let (palette, area, [x0, y0]) = (view.palette, plane.area, plane.origin);
    for (name, end) in view.scene.dataset.columns.key.iter().zip([[area.right(), y0], [x0, area.y]])
    {
        let name = name.get(view.language);
        let room = drawing.place_label_near(end, 3.0, [label_width(name) + 4.0, 14.0], area);
        drawing.label(room.centre(), name, Align::Centre, palette.muted());
    }
}

/// Draws dashes from each key to the query's line, or to its tip where the score is a distance.
/// Returns the scores to write and their positions, leaving out any that would crowd another.
fn draw_projections(
    view: &View,
    drawing: &mut Drawing,
    plane: &Plane,
    tip: Xy,
    position_of: &dyn Fn(usize) -> Xy,
) -> Vec<(Xy, f64)> {
    let (scene, palette, origin) = (view.scene, view.palette, plane.origin);
    let length = distance(origin, tip);
    let along = |by: f64| step_towards(origin, tip, by);
    let mut score_labels: Vec<(Xy, f64)> = Vec::new();
    if is_dot_product(scene) {
        if length < 1e-9 {
            return score_labels;
        }
        let line = [-1e4, 1e4].map(|by| plane.towards(along(by)));
        drawing.avoid_line(line[0], line[1]);
        drawing.line(line.into(), 1.2, palette.tint(palette.accent, 0.55));
    }
    for &key in labelled_keys(scene) {
        let (from, score) = (position_of(key), scene.query.row.scores[scene.keys.slot_of[key]]);
        let reach =
            (0..2).map(|c| (from[c] - origin[c]) * (tip[c] - origin[c])).sum::<f64>() / length;
        let foot = if is_dot_product(scene) { along(reach) } else { tip };
        if score.is_finite() {
            drawing.dashed_line(vec![from, foot], 1.3, palette.key);
            drawing.ring(foot, 3.5, 1.5, palette.key);
            drawing.avoid_line(from, foot);
            let at = if is_dot_product(scene) { foot } else { lerp(from, foot, 0.5) };
            if score_labels.iter().all(|&(other, _)| distance(other, at) > 12.0) {
                score_labels.push((at, score));
            }
        }
    }
    score_labels
}

fn notes(&View { scene, .. }: &View) -> Vec<Note> {
    let q = number::vector(&scene.query.q().unwrap_or_default());
    let bias = scene.dataset.has_given_bias().then(panels::plane_bias);
    let scores =
        if is_dot_product(scene) { panels::plane_note(q) } else { panels::plane_distances(q) };
    vec![
        Note::Text(
            scores
                .followed_by(bias)
                .followed_by([panels::plane_weights()])
                .followed_by(masked::count(scene)),
        ),
        Note::Hint(panels::plane_hint()),
    ]
}
