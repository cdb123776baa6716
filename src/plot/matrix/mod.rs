//! The matrix A as coloured cells, with its axes and colour bar.

pub mod before_after;
mod cells;
mod colour_bar;
mod sorting;
#[cfg(test)]
mod tests;

pub use cells::Cells;
use colour_bar::colour_bar;

use super::drawing::{Align, Drawing, Rect, TEXT_SIZE};
use super::{View, axis};
use crate::scene::sweep::HEATMAP;
use crate::text::panels;

const AXIS_TITLE: f64 = 18.0;
const BAR_BELOW: f64 = 34.0;
/// In cross-attention a few queries would otherwise be drawn as tall as all the keys are wide.
const LARGEST_OBLONG_CELL: f64 = 56.0;

/// The cells' width and height, within this much room.
fn fitted(view: &View, width: f64, height: f64) -> [f64; 2] {
    let scene = view.scene;
    let most = |count: usize| LARGEST_OBLONG_CELL * count as f64;
    let size = match scene.is_self_attention() {
        true => [width.min(height); 2],
        false => [width.min(most(scene.len())), height.min(most(scene.queries.len()))],
    };
    size.map(|side| side.max(8.0).floor())
}

/// A few queries of their own need less height than a square does.
pub fn fitted_height(view: &View, width: f64) -> Option<f64> {
    let (scene, cells) = (view.scene, LARGEST_OBLONG_CELL * view.scene.queries.len() as f64);
    let is_low = !scene.is_self_attention() && cells < 200.0;
    is_low.then(|| {
        cells.max(72.0)
            + axis::room_below(view, &scene.keys, width - 170.0)
            + AXIS_TITLE
            + BAR_BELOW
            + 6.0
    })
}

/// Without the axes' titles and the colour bar, for a panel that shows other things too.
pub fn draw_bare(view: &View, drawing: &mut Drawing, within: Rect) -> Option<Cells> {
    let left = axis::room_beside(view, &view.scene.queries);
    let below =
        axis::room_below(view, &view.scene.keys, (within.width - left).min(within.height - 60.0));
    let room = within.inset(3.0, 3.0, below, left);
    let ([width, height], [x, y]) = (fitted(view, room.width, room.height), room.centre());
    fill(
        view,
        drawing,
        Rect::new((x - width / 2.0).floor(), (y - height / 2.0).floor(), width, height),
    )
}

/// Returns nothing until the first sweep has finished.
pub fn draw(view: &View, drawing: &mut Drawing) -> Option<Cells> {
    let (scene, palette) = (view.scene, view.palette);
    let whole = drawing.area.inset(4.0, 4.0, 0.0, 0.0);
    let left = AXIS_TITLE + axis::room_beside(view, &scene.queries);
    let bar_beside = if scene.is_signed() { 76.0 } else { 64.0 };
    // The cells' size and the room under them, with so much taken by the colour bar.
    let layout = |beside: f64, below: f64| {
        let size = |names| {
            fitted(view, whole.width - left - beside, whole.height - AXIS_TITLE - names - below)
        };
        let names = axis::room_below(view, &scene.keys, size(20.0)[0]);
        (size(names), AXIS_TITLE + names)
    };
    let (with_beside, with_below) = (layout(bar_beside, 0.0), layout(0.0, BAR_BELOW));
    let is_beside = with_beside.0[0] >= with_below.0[0];
    let ([width, height], under) = if is_beside { with_beside } else { with_below };
    let spare = whole.width - left - width - if is_beside { bar_beside } else { 0.0 };
    let area = Rect::new((left + spare / 2.0).floor(), whole.y, width, height);

    let [rows, columns] = match scene.keys.has_places() {
        true => [panels::querying_axis(), panels::consulted_axis()],
        false => [panels::query_axis(), panels::key_axis()],
    };
    let [x, y] = area.centre();
    drawing.vertical_label(
        [area.x - left + 8.0, y.max(36.0)],
        rows.get(view.language),
        TEXT_SIZE,
        palette.text,
    );
    let at = [x, area.bottom() + under - 9.0];
    drawing.label(at, columns.get(view.language), Align::Centre, palette.text);
    let bar = if is_beside {
        Rect::new(area.right() + 12.0, area.y + 6.0, 10.0, (height - 12.0).max(90.0))
    } else {
        Rect::new(area.x + 6.0, area.bottom() + under + 3.0, width - 24.0, 8.0)
    };
    colour_bar(view, drawing, bar);
    fill(view, drawing, area)
}

fn fill(view: &View, drawing: &mut Drawing, area: Rect) -> Option<Cells> {
    drawing.frame(area, 1.0, view.palette.grey(0.3));

    let cells = Cells::new(view, view.jobs.result(&HEATMAP)?, area);
    drawing.image(area, cells.image(view));
    if view.motion.is_none() {
        if cells::has_numbers(view) {
            cells.print_weights(view, drawing);
        }
        axis::label_rows(view, drawing, area, &cells.rows);
        axis::label_columns(view, drawing, area, &cells.columns);
    }
    Some(cells)
}
