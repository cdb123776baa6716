//! Whom does it consult? All of A, with the query's row outlined.

use super::Spec;
use crate::plot::notes::Note;
use crate::plot::{Drawing, View, matrix};
use crate::scene::sweep::{HEATMAP, Sweep};
use crate::text::panels;

pub const SPEC: Spec = Spec {
    work: Some(&HEATMAP),
    ..Spec::new([panels::heatmap_name, panels::heatmap_title], draw, notes, super::query_summary)
};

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
    vec![Note::Text(match view.jobs.result::<Sweep>(&HEATMAP) {
        Some(sweep) if sweep.rows.len() < n => panels::heatmap_sample(sweep.rows.len(), n),
        _ => panels::heatmap_note(),
    })]
}
