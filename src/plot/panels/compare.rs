//! Two queries side by side, under attention or under a simpler layer.

use super::Spec;
use crate::plot::multiples::{self, Reading};
use crate::plot::notes::{Note, TableRow};
use crate::plot::targets::Target;
use crate::plot::{Drawing, View};
use crate::settings::Summary;
use crate::text::{Message, lesson, number};

pub const SPEC: Spec = Spec {
    turns: true,
    multiples: true,
    pairs: true,
    ..Spec::new(lesson::compare_title, draw, notes)
};

fn draw(view: &View, drawing: &mut Drawing) {
    let scene = view.scene;
    let [Ok(first), Ok(second)] =
        [false, true].map(|other| scene.read_summary(scene.settings.summary, other))
    else {
        return;
    };
    let readings = [
        Reading { title: scene.describe_query(), row: &first, asker: scene.query_value() },
        Reading {
            title: scene.cloud.describe(scene.other),
            row: &second,
            asker: scene.value_of(scene.other),
        },
    ];
    let cameras = multiples::draw(view, drawing, &readings);
    drawing.targets.0.extend([Target::Values(cameras[0]), Target::Others(cameras[1])]);
}

fn notes(view: &View) -> Vec<Note> {
    let scene = view.scene;
    let layers = [
        (Summary::Attention, lesson::attention(), lesson::attention_note()),
        (Summary::Max, lesson::max_pool(), lesson::max_pool_note()),
        (Summary::Mean, lesson::mean_pool(), lesson::mean_pool_note()),
        (Summary::Constant, lesson::constant(), lesson::constant_note()),
    ];
    let (mut notes, mut rows) = (Vec::new(), Vec::new());
    for (summary, name, explanation) in layers {
        let read =
            |other| scene.read_summary(summary, other).map(|row| number::vector(&row.output));
        let shown = summary == scene.settings.summary;
        rows.push(TableRow::new(name, [false, true].into_iter().flat_map(read)).lit(shown));
        notes.extend(shown.then_some(Note::Text(explanation)));
    }
    let head: Vec<Message> =
        vec![lesson::layer(), scene.describe_query(), scene.cloud.describe(scene.other)];
    notes.push(Note::table(head, rows));
    notes
}
