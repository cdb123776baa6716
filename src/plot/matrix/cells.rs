//! The entries of A that are on show, and where each is.

use crate::cloud::FEW;
use crate::model::is_empty_row;
use crate::plot::drawing::{Align, Drawing, Image, Rect, Xy};
use crate::plot::palette::Colour;
use crate::plot::scale::WeightScale;
use crate::plot::targets::Target;
use crate::plot::typography::shrink_to_fit;
use crate::plot::{Motion, View, masked};
use crate::random::inverse;
use crate::scene::Sequence;
use crate::scene::bins::{Cell, shrink};
use crate::scene::sweep::Sweep;
use crate::sorting::argsort;
use crate::text::number;

/// Pixels of an image from one stripe to the next.
const STRIPE_PERIOD: usize = 7;

/// Whether negative weights are striped. Where no number gives the sign, hue alone should not.
pub fn has_stripes(view: &View) -> bool {
    view.scene.attention.is_signed() && !has_numbers(view)
}

pub fn has_numbers(view: &View) -> bool {
    view.scene.len().max(view.scene.queries.len()) <= FEW
}

/// The entries on show, in shown order.
pub struct Cells {
    pub area: Rect,
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
    weights: Vec<Cell>,
    /// Each row's and each column's position, in cells. It is fractional during an animation.
    row_at: Vec<f64>,
    column_at: Vec<f64>,
}

impl Cells {
    /// The query's row replaces the nearest sampled one, with the exact weights that other panels show.
    pub fn new(view: &View, sweep: &Sweep, area: Rect) -> Self {
        let scene = view.scene;
        let in_shown_order = |side: &Sequence, points: &[usize]| {
            argsort(points.iter().map(|&point| side.shown_ranks()[point]))
        };
        let down = in_shown_order(&scene.queries, &sweep.rows);
        let across = in_shown_order(&scene.keys, &sweep.columns);
        let mut weights = Vec::with_capacity(sweep.cells.len());
        for &i in &down {
            let row = &sweep.cells[i * across.len()..][..across.len()];
            weights.extend(across.iter().map(|&j| row[j]));
        }
        let mut rows: Vec<usize> = down.iter().map(|&i| sweep.rows[i]).collect();
        let columns: Vec<usize> = across.iter().map(|&j| sweep.columns[j]).collect();
        // The rows move first and then the columns: P A, then P A Pᵀ.
        let (row_at, column_at) = (
            animated_positions(&rows, view.motion, 0),
            animated_positions(&columns, view.motion, 1),
        );
        // A bin goes by the name of the key that the query weighs most, as its bar does.
        let (exact, count) = (scene.query.shown_row(), columns.len());
        let columns: Vec<usize> = (0..count).map(|bin| exact.heaviest(bin, count)).collect();
        let query = scene.query.point().filter(|&query| !scene.queries.is_hidden(query));
        if let Some(i) = query.and_then(|query| scene.queries.closest(rows.iter().copied(), query))
        {
            rows[i] = scene.query.index;
            for (cell, &key) in weights[i * count..].iter_mut().zip(&columns) {
                *cell = exact.weight(key).map(|weight| weight as f32);
            }
        }
        Self { area, rows, columns, weights, row_at, column_at }
    }

    /// A cell's width and height.
    fn size(&self) -> Xy {
        [self.area.width / self.columns.len() as f64, self.area.height / self.rows.len() as f64]
    }

    fn cell(&self, row: usize, column: usize) -> Rect {
        let [width, height] = self.size();
        let (x, y) = (self.column_at[column] * width, self.row_at[row] * height);
        Rect::new(self.area.x + x, self.area.y + y, width, height)
    }

    pub fn mark_query(&self, view: &View, drawing: &mut Drawing) {
        if let Some(row) = self.rows.iter().position(|&row| Some(row) == view.scene.query.point()) {
            let row = Rect { x: self.area.x, width: self.area.width, ..self.cell(row, 0) };
            // The outline stands clear of a thin row, so as not to hide it.
            drawing.stroke_rect(
                row.expand(if row.height < 6.0 { 1.0 } else { 0.0 }),
                2.0,
                view.palette.accent,
            );
        }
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
        let find = |side: &Sequence, axis: &[usize], point| {
            side.closest(axis.iter().copied(), point).unwrap_or(0)
        };
        let row = find(&view.scene.queries, &self.rows, i);
        let cell = self.cell(row, find(&view.scene.keys, &self.columns, j));
        let (area, side) = (self.area, cell.width.min(cell.height));
        let ([x, y], outline) = (cell.centre(), cell.expand(if side < 8.0 { 3.0 } else { -1.0 }));
        if side < 8.0 {
            let (to_left, to_bottom) =
                ((outline.x - area.x).max(0.0), (area.bottom() - outline.bottom()).max(0.0));
            drawing.fill_rect(Rect::new(area.x, y - 0.5, to_left, 1.0), colour);
            drawing.fill_rect(Rect::new(x - 0.5, outline.bottom(), 1.0, to_bottom), colour);
        }
        drawing.stroke_rect(outline, 2.5, colour);
    }

    /// Masked cells are transparent, and hatching shows through them.
    pub fn draw(&self, view: &View, drawing: &mut Drawing) {
        if self.weights.contains(&None) {
            masked::hatch(drawing, self.area, view.palette);
        }
        drawing.image(self.area, self.image(view, drawing.resolution(self.area)));
    }

    pub fn image(&self, view: &View, resolution: [usize; 2]) -> Image {
        let (scale, colours) = (WeightScale::of(view.scene), &view.palette.tables().cells);
        let shade =
            |cell: &Cell| cell.map_or([0; 4], |it| colours.get(scale.level(it.into())).rgba());
        let enlarged = (view.motion.is_some() || has_stripes(view))
            .then(|| self.enlarged(has_stripes(view), resolution));
        let (cells, width) = match &enlarged {
            Some((cells, width)) => shrink(cells, *width, resolution),
            None => shrink(&self.weights, self.columns.len(), resolution),
        };
        Image { width, height: cells.len() / width, pixels: cells.iter().map(shade).collect() }
    }

    /// With several pixels a cell where there is room, so that cells can glide or be striped.
    /// Returns the pixels and their width.
    fn enlarged(&self, striped: bool, resolution: [usize; 2]) -> (Vec<Cell>, usize) {
        let (across, down) = (self.columns.len(), self.rows.len());
        let size = |count: usize, most: usize| 300usize.div_ceil(count).min(most / count).max(1);
        let (cell_width, cell_height) = (size(across, resolution[0]), size(down, resolution[1]));
        let width = across * cell_width;
        let mut pixels = vec![Some(0.0); width * down * cell_height];
        for (weights, row_at) in self.weights.chunks(across).zip(&self.row_at) {
            let top = (row_at * cell_height as f64).round() as usize;
            for (&weight, column_at) in weights.iter().zip(&self.column_at) {
                let left = (column_at * cell_width as f64).round() as usize;
                for y in top..top + cell_height {
                    let is_gap = striped && y.is_multiple_of(STRIPE_PERIOD);
                    let shown = weight.map(|it| if is_gap { it.max(0.0) } else { it });
                    pixels[y * width + left..][..cell_width].fill(shown);
                }
            }
        }
        (pixels, width)
    }

    pub fn print_weights(&self, view: &View, drawing: &mut Drawing) {
        let scene = view.scene;
        for (i, &point) in self.rows.iter().enumerate() {
            let Ok(row) = scene.query.row_of(Some(point)) else { continue };
            if is_empty_row(&row.scores) {
                continue;
            }
            for (j, &column) in self.columns.iter().enumerate() {
                let slot = scene.keys.slot_of[column];
                if self.weights[i * self.columns.len() + j].is_some() {
                    print_weight(view, drawing, self.cell(i, j), row.weights[slot]);
                }
            }
        }
    }

    pub fn into_target(self) -> Target {
        let Self { area, rows, columns, weights, .. } = self;
        Target::Cells { area, rows, columns, weights }
    }
}

/// The position of each of `points` along an axis, in cells.
fn animated_positions(points: &[usize], motion: Option<Motion>, axis: usize) -> Vec<f64> {
    let place = |(to, &point): (usize, &usize)| {
        let Some(motion) = motion else { return to as f64 };
        let from = motion.from[axis].shown_ranks();
        let start = points.iter().filter(|&&other| from[other] < from[point]).count() as f64;
        start + (to as f64 - start) * motion.share(axis)
    };
    let places: Vec<f64> = points.iter().enumerate().map(place).collect();
    if motion.is_none() || points.len() <= FEW {
        return places;
    }
    // Thin cells jump between whole positions, since gaps between gliding ones would look like a pattern.
    inverse(&argsort(&places)).into_iter().map(|rank| rank as f64).collect()
}

/// Prints a weight in its cell, with fewer characters in a narrow one and not at all in a tiny one.
pub fn print_weight(view: &View, drawing: &mut Drawing, cell: Rect, weight: f64) {
    let text = number::fixed(weight, if weight.abs() < 10.0 { 2 } else { 0 });
    let text = match text.as_str() {
        "1.00" if cell.width < 40.0 => "1".into(),
        _ if cell.width < 40.0 && weight.abs() < 1.0 => text.replacen("0.", ".", 1),
        _ => text,
    };
    let size = shrink_to_fit(&text, 13.0, cell.width - 2.0).min(cell.width / 2.25);
    if size >= 7.5 {
        let colour = view.palette.text_on(WeightScale::of(view.scene).level(weight));
        drawing.sized_label(cell.centre(), &text, size, Align::Centre, colour);
    }
}
