//! All of A as a heatmap, with the query's row outlined.

use super::Spec;
use crate::plot::notes::Note;
use crate::plot::{Drawing, View, matrix};
use crate::scene::sweep::{HEATMAP, Sweep};
use crate::text::panels;

pub const SPEC: Spec = Spec {
    job: Some(&HEATMAP),
    fitted_height: matrix::fitted_height,
    ..Spec::new(panels::heatmap_title, draw, notes, super::row_summary)
};

fn draw(view: &View, drawing: &mut Drawing) {
    let Some(cells) = matrix::draw(view, drawing) else { return };
    cells.mark_query(view, drawing);
    drawing.targets.0.push(cells.into_target());
}

fn notes(&View { scene, jobs, .. }: &View) -> Vec<Note> {
    let (m, n) = (scene.queries.len(), scene.len());
    let shown = jobs.result::<Sweep>(&HEATMAP).map(|it| (it.rows.len(), it.columns.len()));
    vec![Note::Text(match shown.filter(|&shown| shown != (m, n)) {
        None => panels::heatmap_note(),
        Some((rows, _)) if scene.attention.is_self_attention() && scene.keys.has_coordinates() => {
            panels::heatmap_sample(rows, n)
        }
        Some((rows, columns)) => panels::heatmap_oblong(rows, columns, n),
    })]
}
