//! The labels along a list of queries or keys: each one's name, or else the parts.

use std::ops::Range;

use super::View;
use super::drawing::{Align, Drawing, Rect, TEXT_SIZE, name_width, shortened, size_within};
use crate::cloud::FEW;
use crate::scene::Side;

/// Names closer together than this would touch.
const LINE: f64 = 13.0;
const LONGEST_NAME: f64 = 84.0;
/// For one line of text.
const PLAIN_ROOM: f64 = 20.0;

/// The room that names need beside a list that runs down.
pub fn room_beside(view: &View, side: &Side) -> f64 {
    if !side.is_named() {
        return PLAIN_ROOM;
    }
    let widths = side.names.iter().take(512).map(|name| name_width(name.shown.get(view.language)));
    widths.fold(TEXT_SIZE, f64::max).min(LONGEST_NAME) + 8.0
}

/// The room that they need under a list that runs across `width`.
pub fn room_below(view: &View, side: &Side, width: f64) -> f64 {
    let beside = room_beside(view, side);
    if beside - 6.0 <= width / side.len() as f64 { PLAIN_ROOM } else { beside }
}

/// Which of `count` evenly spaced names have room: the favoured ones first, then a regular few.
fn with_room(count: usize, length: f64, favoured: impl Iterator<Item = usize>) -> Vec<usize> {
    let apart = (LINE * count as f64 / length).ceil().max(1.0) as usize;
    let mut chosen: Vec<usize> = Vec::new();
    for place in favoured.chain((0..count).step_by(apart)) {
        if chosen.iter().all(|other| other.abs_diff(place) >= apart) {
            chosen.push(place);
        }
    }
    chosen
}

/// To the left of `area`, whose rows are these queries.
pub fn label_rows(view: &View, drawing: &mut Drawing, area: Rect, rows: &[usize]) {
    let (scene, palette, step) = (view.scene, view.palette, area.height / rows.len() as f64);
    if scene.queries.is_named() {
        let asking = rows.iter().position(|&row| Some(row) == scene.querying_point());
        for i in with_room(rows.len(), area.height, asking.into_iter()) {
            let name = shortened(scene.queries.tag(rows[i]).get(view.language), LONGEST_NAME);
            let colour = if Some(i) == asking { palette.accent } else { palette.muted() };
            let y = (area.y + (i as f64 + 0.5) * step).max(7.0);
            drawing.label([area.x - 6.0, y], &name, Align::Right, colour);
        }
        return;
    }
    for (range, name) in bands(view, &scene.queries, rows) {
        let (from, length) = (area.y + range.start as f64 * step, range.len() as f64 * step);
        let at = [area.x - 12.0, from + length / 2.0];
        if scene.queries.len() <= FEW {
            drawing.label(at, &name, Align::Centre, palette.muted());
        } else if let Some(size) = size_within(&name, length - 2.0) {
            drawing.vertical_label(at, &name, size, palette.muted());
        }
        if range.start > 0 && range.len() > 1 {
            drawing.block(Rect::new(area.x - 6.0, from, 5.0, 1.0), palette.grey(0.5));
        }
    }
}

/// Under `area`, whose columns are these keys.
pub fn label_columns(view: &View, drawing: &mut Drawing, area: Rect, columns: &[usize]) {
    let (palette, step) = (view.palette, area.width / columns.len() as f64);
    if view.scene.keys.is_named() {
        return name_keys(view, drawing, area, columns);
    }
    for (range, name) in bands(view, &view.scene.keys, columns) {
        let (from, length) = (area.x + range.start as f64 * step, range.len() as f64 * step);
        let room = if view.scene.len() <= FEW { f64::MAX } else { length - 2.0 };
        if let Some(size) = size_within(&name, room) {
            let at = [from + length / 2.0, area.bottom() + 12.0];
            drawing.sized_label(at, &name, size, Align::Centre, palette.muted());
        }
        if range.start > 0 && range.len() > 1 {
            drawing.block(Rect::new(from, area.bottom(), 1.0, 6.0), palette.grey(0.5));
        }
    }
}

/// Where not all fit, those that the query consults most come first.
pub fn name_keys(view: &View, drawing: &mut Drawing, area: Rect, columns: &[usize]) {
    let (scene, step) = (view.scene, area.width / columns.len() as f64);
    let place = |key: &usize| columns.iter().position(|column| column == key);
    let is_level = room_below(view, &scene.keys, area.width) == PLAIN_ROOM;
    for j in with_room(columns.len(), area.width, scene.most_consulted(5).iter().filter_map(place))
    {
        let name = shortened(scene.keys.tag(columns[j]).get(view.language), LONGEST_NAME);
        let (x, colour) = (area.x + (j as f64 + 0.5) * step, view.palette.muted());
        if is_level && step >= LINE {
            drawing.label([x, area.bottom() + 12.0], &name, Align::Centre, colour);
        } else {
            drawing.block(Rect::new(x - 0.5, area.bottom(), 1.0, 3.0), view.palette.grey(0.5));
            drawing.hanging_label([x, area.bottom() + 6.0], &name, colour);
        }
    }
}

/// Named stretches of an axis: single points if there are few, else parts if they lie together.
pub fn bands(view: &View, side: &Side, points: &[usize]) -> Vec<(Range<usize>, String)> {
    if side.len() <= FEW {
        let single = |(i, &point)| (i..i + 1, side.tag(point).get(view.language).into());
        return points.iter().enumerate().map(single).collect();
    }
    let mut bands: Vec<(Range<usize>, String)> = Vec::new();
    for run in points.chunk_by(|&a, &b| side.part_of[a] == side.part_of[b]) {
        if bands.len() == side.parts.len().min(24) || !side.has_parts() {
            return Vec::new();
        }
        let start = bands.last().map_or(0, |(range, _)| range.end);
        bands.push((start..start + run.len(), side.part(run[0]).name.get(view.language).into()));
    }
    bands
}
