//! The matrix A as coloured cells, with its axes and colour bar.

pub mod before_after;
mod cells;
mod colour_bar;
mod reordering;
#[cfg(test)]
mod tests;

pub use cells::Cells;
pub use colour_bar::colour_bar;
use plotters::prelude::LabelAreaPosition;

use super::View;
use super::chart::{self, categories};
use super::drawing::{Drawing, Rect};
use super::notes::Note;
use super::scale::WeightScale;
use crate::scene::sweep::{HEATMAP, Sweep, heatmap_length};
use crate::text::{Message, panels};

const TITLE_HEIGHT: f64 = 18.0;
const COLOUR_BAR_HEIGHT: f64 = 34.0;
/// The largest cell in cross-attention, where a few queries would otherwise fill a whole square.
const LARGEST_OBLONG_CELL: f64 = 56.0;

/// The matrix's width and height within this much room.
fn matrix_size(view: &View, width: f64, height: f64) -> [f64; 2] {
    let scene = view.scene;
    let most = |count: usize| LARGEST_OBLONG_CELL * count as f64;
    let size = match scene.is_self_attention() {
        true => [width.min(height); 2],
        false => [width.min(most(scene.len())), height.min(most(scene.queries.len()))],
    };
    size.map(|side| side.max(8.0).floor())
}

/// The panel's height, if a few queries in cross-attention need less than a square does.
pub fn fitted_height(view: &View, width: f64) -> Option<f64> {
    let (scene, cells) = (view.scene, LARGEST_OBLONG_CELL * view.scene.queries.len() as f64);
    let is_low = !scene.is_self_attention() && cells < 200.0;
    is_low.then(|| {
        cells.max(72.0)
            + categories::labels_height(view, &scene.keys, width - 170.0)
            + TITLE_HEIGHT
            + COLOUR_BAR_HEIGHT
            + 6.0
    })
}

/// Draws the matrix without axis titles or a colour bar, for a panel that shows other things too.
pub fn draw_bare(view: &View, drawing: &mut Drawing, within: Rect) -> Option<Cells> {
    let left = categories::labels_width(view, &view.scene.queries);
    let below = categories::labels_height(
        view,
        &view.scene.keys,
        (within.width - left).min(within.height - 60.0),
    );
    let room = within.inset(3.0, 3.0, below, left);
    let ([width, height], [x, y]) = (matrix_size(view, room.width, room.height), room.centre());
    draw_cells(
        view,
        drawing,
        Rect::new((x - width / 2.0).floor(), (y - height / 2.0).floor(), width, height),
    )
}

/// Draws the matrix with axis titles and a colour bar. It has no cells until the first sweep ends.
pub fn draw(view: &View, drawing: &mut Drawing) -> Option<Cells> {
    let (scene, palette) = (view.scene, view.palette);
    let whole = drawing.area.inset(4.0, 4.0, 0.0, 0.0);
    let left = TITLE_HEIGHT + categories::labels_width(view, &scene.queries);
    let bar_beside = if scene.attention.is_signed() { 76.0 } else { 64.0 };
    // The matrix's size and the room under it, when the colour bar takes this much beside or below.
    let layout = |beside: f64, below: f64| {
        let size = |names| {
            matrix_size(
                view,
                whole.width - left - beside,
                whole.height - TITLE_HEIGHT - names - below,
            )
        };
        let names = categories::labels_height(view, &scene.keys, size(20.0)[0]);
        (size(names), TITLE_HEIGHT + names)
    };
    let (with_beside, with_below) = (layout(bar_beside, 0.0), layout(0.0, COLOUR_BAR_HEIGHT));
    let is_beside = with_beside.0[0] >= with_below.0[0];
    let ([width, height], under) = if is_beside { with_beside } else { with_below };
    let spare = whole.width - left - width - if is_beside { bar_beside } else { 0.0 };
    let area = Rect::new((left + spare / 2.0).floor(), whole.y, width, height);

    let [rows, columns] = match scene.keys.has_coordinates() {
        true => [panels::query_point_axis(), panels::key_point_axis()],
        false => [panels::query_axis(), panels::key_axis()],
    };
    let label_areas =
        [(LabelAreaPosition::Left, left - 2.0), (LabelAreaPosition::Bottom, under - 3.0)];
    chart::draw(drawing, area, &label_areas, (0.0..1.0, 0.0..1.0), |chart| {
        let mut titles = chart::mesh(chart, palette);
        titles.disable_mesh().disable_axes();
        titles.y_desc(rows.get(view.language)).x_desc(columns.get(view.language)).draw()
    });
    let bar = if is_beside {
        Rect::new(area.right() + 12.0, area.y + 6.0, 10.0, (height - 12.0).max(90.0))
    } else {
        Rect::new(area.x + 6.0, area.bottom() + under + 3.0, width - 24.0, 8.0)
    };
    colour_bar(view, drawing, bar, WeightScale::of(scene));
    draw_cells(view, drawing, area)
}

/// What the picture leaves out or merges, and what its hatching means. Empty if it is all of A.
pub fn caveats(&View { scene, jobs, .. }: &View) -> Vec<Message> {
    let (m, n) = (scene.queries.shown_len(), scene.keys.shown_len());
    let has_masked = jobs.result::<Sweep>(&HEATMAP).is_some_and(|it| it.cells.contains(&None));
    let is_sorted = scene.has_own_arrays()
        && !scene.keys.shown_order().is_sorted_by_key(|&key| scene.keys.slot_of[key]);
    let is_query_hidden = scene.query.point().is_some_and(|query| scene.queries.is_hidden(query));
    let caveats = [
        (heatmap_length(m) < m).then(|| panels::sampled_rows(heatmap_length(m), m)),
        (heatmap_length(n) < n).then(|| panels::binned_keys(n, heatmap_length(n))),
        is_sorted.then(panels::sorted_by_part),
        has_masked.then(panels::hatching),
        is_query_hidden.then(|| panels::row_is_hidden(&scene.query.describe())),
    ];
    caveats.into_iter().flatten().collect()
}

/// The same as a note, if there are any.
pub fn caveats_note(view: &View) -> Option<Note> {
    Some(caveats(view)).filter(|it| !it.is_empty()).map(|it| Note::Text(Message::sentences(it)))
}

fn draw_cells(view: &View, drawing: &mut Drawing, area: Rect) -> Option<Cells> {
    // A thin first or last column, such as BERT's [SEP], must not pass for the frame.
    let is_thin = view.scene.has_own_arrays() && area.width < 3.0 * view.scene.len() as f64;
    drawing.stroke_rect(area.expand(if is_thin { 2.0 } else { 0.0 }), 1.0, view.palette.grey(0.3));

    let cells = Cells::new(view, view.jobs.result(&HEATMAP)?, area);
    cells.draw(view, drawing);
    if view.motion.is_none() {
        if cells::has_numbers(view) {
            cells.print_weights(view, drawing);
        }
        categories::label_rows(view, drawing, area, &cells.rows);
        categories::label_columns(view, drawing, area, &cells.columns);
    }
    Some(cells)
}
