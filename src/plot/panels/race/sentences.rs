//! The race on a sentence.

use crate::model::learner::Learner;
use crate::plot::learners::{model_colour, model_names};
use crate::plot::panels::Spec;
use crate::plot::roles::{self, SentenceLayout};
use crate::plot::typography::text_width;
use crate::plot::{Align, Drawing, Rect, View};
use crate::scene::models::racing;
use crate::text::learning;

pub const SPEC: Spec = Spec {
    fitted_height: |view, width| Some(height(view, width)),
    ..Spec::new(
        learning::race_title,
        draw,
        |view| roles::notes(view, &racing(&view.scene.settings)),
        |view| roles::summary(view, &racing(&view.scene.settings)),
    )
};

const HEADING_HEIGHT: f64 = 28.0;
const PADDING: f64 = 8.0;
const GAP: f64 = 6.0;
/// Narrower than this, a short sentence would not fit one line.
const MIN_CELL_WIDTH: f64 = 290.0;

fn cells<'a>(view: &View<'a>, width: f64) -> Vec<(&'a Learner, SentenceLayout, Rect)> {
    let across = if width >= 2.0 * MIN_CELL_WIDTH { 2 } else { 1 };
    let wide = (width + GAP) / across as f64 - GAP;
    let cell = |(index, learner): (usize, &'a Learner)| {
        let roles = SentenceLayout::new(view, learner, wide - 2.0 * PADDING);
        let (column, row, tall) = (index % across, index / across, HEADING_HEIGHT + roles.height);
        let area = Rect::new(column as f64 * (wide + GAP), row as f64 * (tall + GAP), wide, tall);
        (learner, roles, area)
    };
    let rivals = view.scene.models.learners_of(&racing(&view.scene.settings));
    rivals.into_iter().enumerate().map(cell).collect()
}

fn height(view: &View, width: f64) -> f64 {
    cells(view, width).last().map_or(0.0, |(_, _, area)| area.bottom())
}

fn draw(view: &View, drawing: &mut Drawing) {
    let palette = view.palette;
    for (learner, roles, area) in cells(view, drawing.area.width) {
        let (id, [x, y]) = (learner.recipe.id(), [area.x + PADDING, area.y + 14.0]);
        let names = model_names(id);
        let (name, detail) = (names.name.get(view.language), names.detail.get(view.language));
        drawing.stroke_rect(area.expand(-0.5), 1.0, palette.grey(0.16));
        drawing.bold_label([x, y], name, 14.0, Align::Left, model_colour(id, palette));
        let left = x + 1.15 * text_width(name, 14.0) + 6.0;
        if left + text_width(detail, 12.0) < area.right() {
            drawing.sized_label([left, y], detail, 12.0, Align::Left, palette.muted());
        }
        roles.draw(view, drawing, [x, area.y + HEADING_HEIGHT]);
    }
}
