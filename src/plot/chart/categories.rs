//! Categorical axes, with one slot for each query or key. They show names where there are any,
//! otherwise the parts of the shape, and otherwise numbers.

use std::ops::Range;

use plotters::prelude::{FontTransform, LabelAreaPosition, Ranged};

use super::{Linear, Ticks, font};
use crate::cloud::{FEW, SHORT_TEXT};
use crate::plot::View;
use crate::plot::drawing::{Align, Drawing, Rect};
use crate::plot::typography::{
    TEXT_SIZE, ellipsize, fit_name, is_wide, label_width, without_subscript,
};
use crate::scene::Sequence;
use crate::sorting::argsort;

/// Names closer together than this would touch.
const LINE_HEIGHT: f64 = 13.0;
const MAX_NAME_WIDTH: f64 = 84.0;
/// The room that one line of text takes beside an axis.
const ONE_LINE: f64 = 20.0;
const MAX_PARTS: usize = 24;
const MAX_NUMBERS: usize = 6;

/// Whether an axis has only its members' numbers to show, and too many to show them all.
pub fn is_numbered(side: &Sequence) -> bool {
    !side.has_long_tags() && !side.has_parts() && side.len() > FEW
}

/// The width of the labels beside a vertical axis.
pub fn labels_width(view: &View, side: &Sequence) -> f64 {
    let width = |point| label_width(side.tag(point).get(view.language));
    if side.has_long_tags() {
        let shown = (0..side.len()).filter(|&point| !side.is_hidden(point)).take(512);
        shown.map(width).fold(TEXT_SIZE, f64::max).min(MAX_NAME_WIDTH) + 8.0
    } else if is_numbered(side) {
        width(side.len() - 1) + 10.0
    } else {
        ONE_LINE
    }
}

/// The height of the labels under a horizontal axis. Names that are too wide are rotated.
pub fn labels_height(view: &View, side: &Sequence, axis_width: f64) -> f64 {
    let rotated = labels_width(view, side);
    let fits = !side.has_long_tags() || rotated - 6.0 <= axis_width / side.shown_len() as f64;
    if fits { ONE_LINE } else { rotated }
}

/// Labels the left side of `area`, whose rows are these queries.
pub fn label_rows(view: &View, drawing: &mut Drawing, area: Rect, rows: &[usize]) {
    let (scene, palette) = (view.scene, view.palette);
    let range = || Linear::new(rows.len() as f64, 0.0);
    if scene.queries.has_long_tags() {
        let query = rows.iter().position(|&row| Some(row) == scene.query.point());
        let mut names = name_ticks(view, &scene.queries, rows, area.height, query);
        let mut ticks = Ticks::new(LabelAreaPosition::Left, 0.0, 6.0, palette);
        let others = names.split_off(usize::from(query.is_some()));
        ticks.draw(drawing, area, range().with_ticks(others));
        ticks.font = font(TEXT_SIZE, palette.accent);
        return ticks.draw(drawing, area, range().with_ticks(names));
    }
    if is_numbered(&scene.queries) {
        let (start, end) = (scene.queries.shown_len() as f64 + 0.5, 0.5);
        let numbers = number_ticks(view, &scene.queries, area.height / (2.0 * LINE_HEIGHT));
        let range = Linear::new(start, end).with_ticks(numbers.ticks);
        return Ticks::new(LabelAreaPosition::Left, 4.0, 3.0, palette).draw(drawing, area, range);
    }
    let spans = spans(view, &scene.queries, rows);
    let dividers = range().with_ticks(dividers(&spans));
    Ticks::new(LabelAreaPosition::Left, 5.0, 0.0, palette).draw(
        drawing,
        area.inset(0.0, 0.0, 0.0, -1.0),
        dividers,
    );
    for span in spans {
        let rect = area.rows(span.slots, rows.len());
        let at = [area.x - 12.0, rect.centre()[1]];
        if scene.queries.len() <= FEW {
            drawing.label(at, &span.name, Align::Centre, palette.muted());
        } else if let Some((name, size)) = fit_name(&span.name, rect.height - 2.0) {
            drawing.vertical_label(at, &name, size, palette.muted());
        }
    }
}

/// Labels the bottom of `area`, whose columns are these keys.
pub fn label_columns(view: &View, drawing: &mut Drawing, area: Rect, columns: &[usize]) {
    let (scene, palette) = (view.scene, view.palette);
    if scene.keys.has_long_tags() {
        return name_columns(view, drawing, area, columns);
    } else if is_numbered(&scene.keys) {
        return number_columns(view, drawing, area, 3.0);
    }
    let spans = spans(view, &scene.keys, columns);
    let dividers = Linear::new(0.0, columns.len() as f64).with_ticks(dividers(&spans));
    Ticks::new(LabelAreaPosition::Bottom, 6.0, 0.0, palette).draw(drawing, area, dividers);
    for span in spans {
        let rect = area.columns(span.slots, columns.len());
        let room = if scene.len() <= FEW { f64::MAX } else { rect.width - 2.0 };
        if let Some((name, size)) = fit_name(&span.name, room) {
            let at = [rect.centre()[0], area.bottom() + 12.0];
            drawing.sized_label(at, &name, size, Align::Centre, palette.muted());
        }
    }
}

/// Writes the keys' names under `area`. Where not all fit, those with the most weight come first.
pub fn name_columns(view: &View, drawing: &mut Drawing, area: Rect, columns: &[usize]) {
    let scene = view.scene;
    let column_of = |key: &usize| columns.iter().position(|column| column == key);
    let heaviest = scene.query.top_keys(5).iter().filter_map(column_of);
    let names = name_ticks(view, &scene.keys, columns, area.width, heaviest);
    let is_horizontal = labels_height(view, &scene.keys, area.width) == ONE_LINE
        && area.width / columns.len() as f64 >= LINE_HEIGHT;
    let ticks = if is_horizontal {
        Ticks::new(LabelAreaPosition::Bottom, 0.0, 6.0, view.palette)
    } else {
        let ticks = Ticks::new(LabelAreaPosition::Bottom, 3.0, 3.0, view.palette);
        Ticks { font: ticks.font.transform(FontTransform::Rotate90), ..ticks }
    };
    ticks.draw(drawing, area, Linear::new(0.0, columns.len() as f64).with_ticks(names));
}

/// Writes some of the keys' numbers under `area`, this far from their tick marks.
pub fn number_columns(view: &View, drawing: &mut Drawing, area: Rect, gap: f64) {
    let keys = &view.scene.keys;
    let mut numbers = number_ticks(view, keys, area.width / labels_width(view, keys) - 1.0);
    // A number is centred on its tick, and so the last may reach past the picture.
    let (end, span) = (numbers.range().end, keys.shown_len() as f64);
    let spare =
        |place: f64| drawing.area.right() - area.right() + (end - place) / span * area.width;
    numbers.ticks.retain(|(place, number)| label_width(number) / 2.0 <= spare(*place));
    Ticks::new(LabelAreaPosition::Bottom, 4.0, gap, view.palette).draw(drawing, area, numbers);
}

/// The places on an axis, counted from 1, with as many round ones as there is `room` for. Each has
/// the number of the member that is there, which after a shuffle is not that of the place.
fn number_ticks(view: &View, side: &Sequence, room: f64) -> Linear {
    let shown = side.shown_order();
    let number = |place: f64| side.tag(shown[place.round() as usize - 1]).get(view.language).into();
    // With more ticks than members, some would fall between two.
    let count = (room as usize).clamp(1, MAX_NUMBERS.min(shown.len()));
    Linear::new(0.5, shown.len() as f64 + 0.5).with_round_ticks(count, number)
}

/// A tick for each name that fits along `length`: the `preferred` slots first, then the most telling.
fn name_ticks(
    view: &View,
    side: &Sequence,
    points: &[usize],
    length: f64,
    preferred: impl IntoIterator<Item = usize>,
) -> Vec<(f64, String)> {
    let spacing = (LINE_HEIGHT * points.len() as f64 / length).ceil().max(1.0) as usize;
    let mut slots: Vec<usize> = Vec::new();
    let word =
        |slot: usize| side.names.get(points[slot]).map_or("", |it| it.word.get(view.language));
    // Among many, a long word tells where in the text it is. "the" does not.
    let letters = |slot| word(slot).chars().take_while(|c| c.is_alphabetic()).count().min(6);
    let others = argsort((0..points.len()).map(|slot| 6 - letters(slot)));
    for slot in preferred.into_iter().chain(others) {
        if slots.iter().all(|other| other.abs_diff(slot) >= spacing) {
            slots.push(slot);
        }
    }
    let name = |slot: usize| {
        let tag = side.tag(points[slot]);
        let tag = tag.get(view.language);
        // Its place on a long axis tells a word from its repeats.
        let bare = match side.len() > SHORT_TEXT {
            // Chinese stands upright, which the brackets in a tag such as "(累) 。" would prevent.
            true if word(slot).starts_with(is_wide) => word(slot),
            true => without_subscript(tag),
            false => tag,
        };
        ellipsize(bare, MAX_NAME_WIDTH)
    };
    slots.into_iter().map(|slot| (slot as f64 + 0.5, name(slot))).collect()
}

/// A named run of slots on an axis.
pub struct Span {
    pub slots: Range<usize>,
    pub name: String,
}

/// One span a point if there are few. Otherwise one a part, or none if the parts are interleaved.
pub fn spans(view: &View, side: &Sequence, points: &[usize]) -> Vec<Span> {
    let mut spans = Vec::new();
    if side.len() <= FEW {
        for (slot, &point) in points.iter().enumerate() {
            let name = side.tag(point).get(view.language).into();
            spans.push(Span { slots: slot..slot + 1, name });
        }
    } else if side.has_parts() {
        let mut start = 0;
        for run in points.chunk_by(|&a, &b| side.part_of[a] == side.part_of[b]) {
            if spans.len() == side.parts.len().min(MAX_PARTS) {
                return Vec::new();
            }
            let name = side.part(run[0]).name.get(view.language).into();
            spans.push(Span { slots: start..start + run.len(), name });
            start += run.len();
        }
    }
    spans
}

/// An unlabelled tick where each part begins.
pub fn dividers(spans: &[Span]) -> impl Iterator<Item = (f64, String)> {
    let parts = spans.iter().skip(1).filter(|span| span.slots.len() > 1);
    parts.map(|span| (span.slots.start as f64, String::new()))
}
