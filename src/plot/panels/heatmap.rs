//! Whom does it consult? All of A, with the query's row outlined.

use super::Spec;
use crate::plot::notes::Note;
use crate::plot::{Drawing, View, matrix};
use crate::scene::sweep::{HEATMAP, Sweep};
use crate::text::panels;

pub const SPEC: Spec = Spec {
    work: Some(&HEATMAP),
    fitted_height: matrix::fitted_height,
    ..Spec::new([panels::heatmap_name, panels::heatmap_title], draw, notes, super::row_summary)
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

fn notes(&View { scene, jobs, .. }: &View) -> Vec<Note> {
    let (m, n) = (scene.queries.len(), scene.len());
    let shown = jobs.result::<Sweep>(&HEATMAP).map(|it| (it.rows.len(), it.columns.len()));
    vec![Note::Text(match shown.filter(|&shown| shown != (m, n)) {
        None => panels::heatmap_note(),
        Some((rows, _)) if scene.is_self_attention() && scene.keys.has_places() => {
            panels::heatmap_sample(rows, n)
        }
        Some((rows, columns)) => panels::heatmap_oblong(rows, columns, n),
    })]
}
