//! One query's row under a shuffle: its bars move, and its output should not.

use super::{Spec, row, shuffle};
use crate::plot::View;
use crate::plot::notes::Note;
use crate::text::{Message, lesson};

pub const SPEC: Spec = Spec { title: lesson::pool_title, notes, summary, ..row::SPEC };

fn summary(view: &View) -> Message {
    Message::sentences([row::SPEC.summary, shuffle::summary].map(|part| part(view)))
}

fn notes(view: &View) -> Vec<Note> {
    let scene = view.scene;
    let first = scene.keys.order.iter().take(6).map(|&point| scene.keys.tag(point));
    let mut notes = vec![Note::Text(lesson::list_starts(&Message::list(first)))];
    notes.extend(shuffle::defects(
        scene,
        [lesson::probe_weights_defect(), lesson::probe_output_defect()],
    ));
    notes
}
