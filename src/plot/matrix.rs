//! The matrix A as coloured cells, with its axes and colour bar.

use std::ops::Range;

use super::drawing::{Align, Drawing, Image, Rect, TEXT_SIZE, text_width};
use super::palette::Colour;
use super::scale::Scale;
use super::targets::Target;
use super::{Motion, View};
use crate::cloud::FEW;
use crate::scene::Side;
use crate::scene::sweep::{HEATMAP, Sweep};
use crate::text::{number, panels};

const AXES: f64 = 38.0;
const BAR_BELOW: f64 = 34.0;

/// Pixels of an image from one stripe to the next.
const STRIPE: usize = 7;

/// Negative weights are striped where no number gives their sign, so that hue alone need not.
fn has_stripes(view: &View) -> bool {
    view.scene.is_signed() && view.scene.len() > FEW
}

/// The entries on show, in shown order.
pub struct Cells {
    pub area: Rect,
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
    weights: Vec<f32>,
    /// Where each row and each column is now, in cells. In motion, that is between places.
    row_at: Vec<f64>,
    column_at: Vec<f64>,
}

impl Cells {
    /// The query's row is always there, and always the exact one that the other panels show.
    fn new(view: &View, sweep: &Sweep, area: Rect) -> Self {
        let scene = view.scene;
        let in_shown_order = |side: &Side, points: &[usize]| {
            let rank =
                |(i, &point): (usize, &usize)| (side.shown_places()[point] as u64) << 32 | i as u64;
            let mut sorted: Vec<u64> = points.iter().enumerate().map(rank).collect();
            sorted.sort_unstable();
            sorted.into_iter().map(|key| key as u32 as usize).collect::<Vec<_>>()
        };
        let down = in_shown_order(&scene.queries, &sweep.rows);
        let across = in_shown_order(&scene.keys, &sweep.columns);
        let mut weights = Vec::with_capacity(sweep.weights.len());
        for &i in &down {
            let row = &sweep.weights[i * across.len()..][..across.len()];
            weights.extend(across.iter().map(|&j| row[j]));
        }
        let mut rows: Vec<usize> = down.iter().map(|&i| sweep.rows[i]).collect();
        let columns: Vec<usize> = across.iter().map(|&j| sweep.columns[j]).collect();
        // The rows move first and then the columns: P A, then P A Pᵀ.
        let (row_at, column_at) = (places(&rows, view.motion, 0), places(&columns, view.motion, 1));
        let query = scene.querying_point();
        if let Some(i) = query.and_then(|query| scene.queries.closest(rows.iter().copied(), query))
        {
            rows[i] = scene.query;
            for (weight, &point) in weights[i * columns.len()..].iter_mut().zip(&columns) {
                *weight = scene.weight(point) as f32;
            }
        }
        Self { area, rows, columns, weights, row_at, column_at }
    }

    fn side(&self) -> f64 {
        self.area.width / self.columns.len() as f64
    }

    pub fn row_area(&self, point: usize) -> Option<Rect> {
        let i = self.rows.iter().position(|&row| row == point)?;
        Some(Rect::new(
            self.area.x,
            self.area.y + self.row_at[i] * self.side(),
            self.area.width,
            self.side(),
        ))
    }

    /// Outlines a cell, with lines to it from the axes if it is small. In a sample, the cell
    /// is the nearest one on show.
    pub fn mark_pair(
        &self,
        view: &View,
        drawing: &mut Drawing,
        [i, j]: [usize; 2],
        colour: Colour,
    ) {
        let find = |side: &Side, axis: &[usize], point| {
            side.closest(axis.iter().copied(), point).unwrap_or(0)
        };
        let (area, side) = (self.area, self.side());
        let (row, column) = (
            self.row_at[find(&view.scene.queries, &self.rows, i)],
            self.column_at[find(&view.scene.keys, &self.columns, j)],
        );
        let cell = Rect::new(area.x + column * side, area.y + row * side, side, side);
        let ([x, y], outline) = (cell.centre(), cell.grown(if side < 8.0 { 3.0 } else { -1.0 }));
        if side < 8.0 {
            drawing.block(Rect::new(area.x, y - 0.5, (outline.x - area.x).max(0.0), 1.0), colour);
            drawing.block(
                Rect::new(
                    x - 0.5,
                    outline.bottom(),
                    1.0,
                    (area.bottom() - outline.bottom()).max(0.0),
                ),
                colour,
            );
        }
        drawing.frame(outline, 2.5, colour);
    }

    fn image(&self, view: &View) -> Image {
        let (scale, shades, size) =
            (Scale::of(view.scene), &view.palette.ramps().shades, self.columns.len());
        let shade = |&weight: &f32| shades.get(scale.level(weight.into())).opaque();
        let striped = has_stripes(view);
        if view.motion.is_none() && !striped {
            return Image {
                width: size,
                height: size,
                pixels: self.weights.iter().map(shade).collect(),
            };
        }
        // Several pixels a cell, so that cells can glide or be striped.
        let cell = 300usize.div_ceil(size);
        let side = size * cell;
        let mut pixels = vec![shade(&0.0); side * side];
        let corner = |at: &f64| (at * cell as f64).round() as usize;
        for (weights, top) in self.weights.chunks(size).zip(self.row_at.iter().map(corner)) {
            for (weight, left) in weights.iter().zip(self.column_at.iter().map(corner)) {
                let colour = shade(weight);
                for y in top..top + cell {
                    let is_gap = striped && *weight < 0.0 && y.is_multiple_of(STRIPE);
                    pixels[y * side + left..][..cell].fill(if is_gap {
                        shade(&0.0)
                    } else {
                        colour
                    });
                }
            }
        }
        Image { width: side, height: side, pixels }
    }

    pub fn into_target(self) -> Target {
        let Self { area, rows, columns, weights, .. } = self;
        Target::Cells { area, rows, columns, weights }
    }
}

/// `axis` is 0 for the rows, which move in the first half of the motion, and 1 for the columns.
fn places(points: &[usize], motion: Option<Motion>, axis: usize) -> Vec<f64> {
    let place = |(to, &point): (usize, &usize)| {
        let Some(Motion { from, progress }) = motion else { return to as f64 };
        let from = from[axis].shown_places();
        let start = points.iter().filter(|&&other| from[other] < from[point]).count() as f64;
        let t = (2.0 * progress - axis as f64).clamp(0.0, 1.0);
        start + (to as f64 - start) * t * t * (3.0 - 2.0 * t)
    };
    points.iter().enumerate().map(place).collect()
}

/// Returns nothing until the first sweep has finished.
pub fn draw(view: &View, drawing: &mut Drawing) -> Option<Cells> {
    let (scene, palette, whole) =
        (view.scene, view.palette, drawing.area.inset(4.0, 4.0, 0.0, 0.0));
    let bar_beside = if scene.is_signed() { 76.0 } else { 64.0 };
    let beside = (whole.width - AXES - bar_beside).min(whole.height - AXES);
    let below = (whole.width - AXES).min(whole.height - AXES - BAR_BELOW);
    let side = beside.max(below).max(8.0).floor();
    let spare = whole.width - AXES - side - if beside >= below { bar_beside } else { 0.0 };
    let area = Rect::new((AXES + spare / 2.0).floor(), whole.y, side, side);
    drawing.frame(area, 1.0, palette.grey(0.3));
    let [x, y] = area.centre();
    let name = panels::querying_axis();
    drawing.vertical_label([area.x - 30.0, y], name.get(view.language), palette.text);
    let name = panels::consulted_axis();
    drawing.label([x, area.bottom() + 29.0], name.get(view.language), Align::Centre, palette.text);
    let bar = if beside >= below {
        Rect::new(area.right() + 12.0, area.y + 4.0, 10.0, side - 8.0)
    } else {
        Rect::new(area.x + 6.0, area.bottom() + AXES + 3.0, side - 24.0, 8.0)
    };
    colour_bar(view, drawing, bar);

    let cells = Cells::new(view, view.jobs.result(&HEATMAP)?, area);
    drawing.image(area, cells.image(view));
    if view.motion.is_some() {
        return Some(cells);
    }
    if scene.len() <= FEW {
        print_weights(view, drawing, &cells);
    }
    for (range, name) in bands(view, &cells.columns) {
        let (from, length) = (range.start as f64 * cells.side(), range.len() as f64 * cells.side());
        if text_width(&name, TEXT_SIZE) <= length + 4.0 {
            let (left, middle) = (area.x - 12.0, from + length / 2.0);
            if scene.len() <= FEW {
                drawing.label([left, area.y + middle], &name, Align::Centre, palette.muted());
            } else {
                drawing.vertical_label([left, area.y + middle], &name, palette.muted());
            }
            drawing.label(
                [area.x + middle, area.bottom() + 12.0],
                &name,
                Align::Centre,
                palette.muted(),
            );
        }
        if range.start > 0 {
            drawing.block(Rect::new(area.x - 6.0, area.y + from, 5.0, 1.0), palette.grey(0.5));
            drawing.block(Rect::new(area.x + from, area.bottom(), 1.0, 6.0), palette.grey(0.5));
        }
    }
    Some(cells)
}

/// Named stretches of an axis: single points if there are few, else parts if they lie together.
pub fn bands(view: &View, points: &[usize]) -> Vec<(Range<usize>, String)> {
    let cloud = &view.scene.keys;
    if cloud.len() <= FEW {
        return points.iter().enumerate().map(|(i, &point)| (i..i + 1, cloud.tag(point))).collect();
    }
    let mut bands: Vec<(Range<usize>, String)> = Vec::new();
    for run in points.chunk_by(|&a, &b| cloud.part_of[a] == cloud.part_of[b]) {
        if bands.len() == cloud.parts.len().min(24) {
            return Vec::new();
        }
        let start = bands.last().map_or(0, |(range, _)| range.end);
        bands.push((start..start + run.len(), cloud.part(run[0]).name.get(view.language).into()));
    }
    bands
}

fn print_weights(view: &View, drawing: &mut Drawing, cells: &Cells) {
    let (scene, side) = (view.scene, cells.side());
    let size = (side / 2.7).min(13.0);
    for (i, &point) in cells.rows.iter().enumerate() {
        let Ok(row) = scene.row_of(Some(point)) else { continue };
        for (j, &column) in cells.columns.iter().enumerate() {
            let weight = row.weights[scene.keys.slot_of[column]];
            let text = number::fixed(weight, if weight.abs() < 10.0 { 2 } else { 0 });
            let text =
                if side < 34.0 && weight.abs() < 1.0 { text.replacen("0.", ".", 1) } else { text };
            let at =
                [cells.area.x + (j as f64 + 0.5) * side, cells.area.y + (i as f64 + 0.5) * side];
            let colour = view.palette.text_on(Scale::of(scene).level(weight));
            drawing.sized_label(at, &text, size.max(side.min(18.0) / 2.0), Align::Centre, colour);
        }
    }
}

fn colour_bar(view: &View, drawing: &mut Drawing, bar: Rect) {
    const STEPS: usize = 128;
    let (scale, palette) = (Scale::of(view.scene), view.palette);
    let upright = bar.height > bar.width;
    let lowest = if scale.signed { -1.0 } else { 0.0 };
    let shade = |step: usize| {
        let share = step as f64 / (STEPS - 1) as f64;
        let level = lowest + (1.0 - lowest) * if upright { 1.0 - share } else { share };
        let is_gap = has_stripes(view) && level < 0.0 && step.is_multiple_of(3);
        palette.ramp(if is_gap { 0.0 } else { level }).opaque()
    };
    let (width, height) = if upright { (1, STEPS) } else { (STEPS, 1) };
    drawing.image(bar, Image { width, height, pixels: (0..STEPS).map(shade).collect() });
    drawing.frame(bar, 1.0, palette.grey(0.3));

    let cap = number::significant(scale.cap);
    let open_ended = scale.cap < 1.0 || scale.signed;
    let mut ticks = vec![
        (0.0, "0".into()),
        (scale.cap, if open_ended { format!("≥{cap}") } else { cap.clone() }),
    ];
    if scale.signed {
        ticks.push((-scale.cap, format!("≤−{cap}")));
    }
    if scale.even < scale.cap {
        ticks.push((scale.even, "1/n".into()));
    }
    for (weight, text) in ticks {
        let share = (scale.level(weight) - lowest) / (1.0 - lowest);
        if upright {
            let y = bar.bottom() - share * bar.height;
            drawing.block(Rect::new(bar.right(), y - 0.5, 4.0, 1.0), palette.grey(0.5));
            let size = TEXT_SIZE.min(40.0 / text_width(&text, 1.0)).max(9.0);
            drawing.sized_label([bar.right() + 5.0, y], &text, size, Align::Left, palette.muted());
        } else {
            let x = bar.x + share * bar.width;
            drawing.block(Rect::new(x - 0.5, bar.bottom(), 1.0, 4.0), palette.grey(0.5));
            let x = x.min(drawing.area.right() - text_width(&text, TEXT_SIZE) / 2.0 - 2.0);
            drawing.label([x, bar.bottom() + 13.0], &text, Align::Centre, palette.muted());
        }
    }
}
