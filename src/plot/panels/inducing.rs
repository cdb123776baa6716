//! The weights of each of a Set Transformer's inducing points, on the cloud.

use super::{SIDEWAYS_WIDTH, Spec};
use crate::model::network::INDUCING_POINTS;
use crate::plot::notes::Note;
use crate::plot::scatter::Scatter;
use crate::plot::targets::Target;
use crate::plot::{Align, Camera, Drawing, Hit, Rect, View, learners};
use crate::scene::models::chosen;
use crate::text::{Message, learning};

pub const SPEC: Spec = Spec {
    columns: 3,
    fitted_height: |_, width| Some(cell(width, INDUCING_POINTS - 1).bottom()),
    ..Spec::new(learning::inducing_title, draw, notes, super::row_summary)
};

fn cell(width: f64, index: usize) -> Rect {
    let (across, aspect) = if width < SIDEWAYS_WIDTH { (2, 0.68) } else { (4, 0.55) };
    let wide = width / across as f64;
    let tall = (aspect * wide).min(220.0).floor();
    Rect::new((index % across) as f64 * wide, (index / across) as f64 * tall, wide, tall)
}

fn draw(view: &View, drawing: &mut Drawing) {
    let (scene, palette, mut buttons) = (view.scene, view.palette, Vec::new());
    for query in 0..INDUCING_POINTS {
        let Ok(row) = scene.query.row_of(Some(query)) else { continue };
        let area = cell(drawing.area.width, query).expand(-3.0);
        let scatter = Scatter { view: *view, camera: Camera::for_keys(scene, area.expand(-2.0)) };
        scatter.draw_keys(drawing, &row.weights, None);
        let is_chosen = query == scene.query.index;
        let (width, colour) =
            if is_chosen { (2.0, palette.accent) } else { (1.0, palette.grey(0.14)) };
        drawing.stroke_rect(area, width, colour);
        let (name, colour) =
            (scene.queries.tag(query), if is_chosen { palette.accent } else { palette.text });
        let (at, name) = ([area.x + 5.0, area.y + 12.0], name.get(view.language));
        drawing.outlined_label(at, name, Align::Left, colour, palette.background);
        buttons.push((area, Hit::Query(query)));
    }
    drawing.targets.extend([Target::Buttons(buttons), Target::OrbitOnly]);
}

fn notes(view: &View) -> Vec<Note> {
    let text = Message::sentences([
        learners::progress(view.scene, chosen(&view.scene.settings).as_slice()),
        learning::inducing_note(),
    ]);
    vec![Note::Text(text), Note::Hint(learning::inducing_hint())]
}
