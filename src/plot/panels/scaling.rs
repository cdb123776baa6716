//! One random row of softmax, without and with the division by √d_k.

use super::{Picks, Spec};
use crate::attention::variants::effective_count;
use crate::model::scaling::{KEYS, rows};
use crate::plot::drawing::Align;
use crate::plot::notes::Note;
use crate::plot::{Drawing, Rect, View};
use crate::text::{Message, lesson, number};

pub const SPEC: Spec = Spec {
    shows_head: false,
    picks: Picks::Nothing,
    ..Spec::new([lesson::scaling_name, lesson::scaling_title], draw, notes, summary)
};

fn both(view: &View) -> [Vec<f64>; 2] {
    rows(view.scene.settings.dk.0 as usize, view.scene.settings.temperature).unwrap_or_default()
}

fn draw(view: &View, drawing: &mut Drawing) {
    let (palette, whole) = (view.palette, drawing.area);
    let names = [lesson::without_scaling(), lesson::with_scaling()];
    for (index, (name, weights)) in names.iter().zip(both(view)).enumerate() {
        let half =
            Rect::new(0.0, index as f64 * whole.height / 2.0, whole.width, whole.height / 2.0);
        drawing.label([0.0, half.y + 12.0], name.get(view.language), Align::Left, palette.text);
        let area = half.inset(36.0, 2.0, 6.0, 2.0);
        let width = area.width / KEYS as f64;
        for (j, weight) in weights.into_iter().enumerate() {
            let (x, height) = (area.x + j as f64 * width, weight * area.height);
            drawing.block(
                Rect::new(x + width * 0.12, area.bottom() - height, width * 0.76, height),
                palette.ramp(0.7),
            );
            let text = number::fixed(weight, 2);
            let at = [x + width / 2.0, area.bottom() - height - 7.0];
            drawing.sized_label(
                at,
                text.trim_start_matches('0'),
                (width / 2.3).min(12.0),
                Align::Centre,
                palette.muted(),
            );
        }
        drawing.block(Rect::new(area.x, area.bottom(), area.width, 1.0), palette.grey(0.5));
    }
}

fn summary(view: &View) -> Message {
    let [raw, scaled] = both(view).map(|weights| number::fixed(effective_count(&weights), 1));
    lesson::scaling_note(KEYS, raw, scaled)
}

fn notes(view: &View) -> Vec<Note> {
    vec![Note::Text(summary(view))]
}
