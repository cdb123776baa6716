//! All of A as a heatmap, with the query's row outlined.

use super::Spec;
use crate::plot::notes::Note;
use crate::plot::{Drawing, View, masked, matrix};
use crate::scene::sweep::{HEATMAP, heatmap_length};
use crate::settings::Panel;
use crate::text::{Message, panels};

pub const SPEC: Spec = Spec {
    job: Some(&HEATMAP),
    fitted_height: matrix::fitted_height,
    ..Spec::new(panels::heatmap_title, draw, notes, super::row_summary)
};

fn draw(view: &View, drawing: &mut Drawing) {
    let Some(cells) = matrix::draw(view, drawing) else { return };
    cells.mark_query(view, drawing);
    drawing.targets.push(cells.into_target());
}

fn notes(view: &View) -> Vec<Note> {
    let scene = view.scene;
    // Beside the caveats of a large matrix, the plain reading would make the note too long.
    let reading = (heatmap_length(scene.len()) == scene.len()).then(panels::heatmap_note);
    let count = masked::count(scene).filter(|_| !scene.panels().contains(&Panel::Row));
    vec![Note::Text(Message::sentences(
        reading.into_iter().chain(matrix::caveats(view)).chain(count),
    ))]
}
