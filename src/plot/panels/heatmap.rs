//! Whom does it consult? All of A, with the query's row outlined.

use super::{Needs, Spec};
use crate::plot::notes::Note;
use crate::plot::{Drawing, View, matrix};
use crate::text::panels;

pub const SPEC: Spec =
    Spec { needs: Needs::Heatmap, ..Spec::new(panels::heatmap_title, draw, notes) };

fn draw(view: &View, drawing: &mut Drawing) {
    let Some(cells) = matrix::draw(view, drawing) else { return };
    if let Some(row) = view.scene.querying_point().and_then(|query| cells.row_area(query)) {
        // The outline stands clear of a thin row, so as not to hide it.
        drawing.frame(
            row.grown(if row.height < 6.0 { 1.0 } else { 0.0 }),
            2.0,
            view.palette.accent,
        );
    }
    drawing.targets.0.push(cells.into_target());
}

fn notes(view: &View) -> Vec<Note> {
    let n = view.scene.len();
    vec![Note::Text(match &view.jobs.heatmap.finished {
        Some(sweep) if sweep.rows.len() < n => panels::heatmap_sample(sweep.rows.len(), n),
        _ => panels::heatmap_note(),
    })]
}
