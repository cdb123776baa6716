//! Two queries side by side, under attention or under a simpler layer.

use super::{PickMode, Spec};
use crate::plot::multiples::{self, Subplot};
use crate::plot::notes::{Note, TableRow};
use crate::plot::targets::Target;
use crate::plot::{Drawing, View};
use crate::scene::Scene;
use crate::settings::Pooling;
use crate::text::{Message, lesson, number};

pub const SPEC: Spec = Spec {
    columns: 2,
    multiples: true,
    picks: PickMode::Pair,
    ..Spec::new(lesson::compare_title, draw, notes, summary)
};

fn draw(view: &View, drawing: &mut Drawing) {
    let scene = view.scene;
    let [Ok(first), Ok(second)] =
        [None, Some(scene.other)].map(|point| scene.query.pooled(scene.settings.summary, point))
    else {
        return;
    };
    let subplots = [
        Subplot { title: scene.query.describe(), row: &first, query: scene.query.value_position() },
        Subplot {
            title: scene.keys.describe(scene.other),
            row: &second,
            query: scene.attention.value_position(scene.other),
        },
    ];
    let cameras = multiples::draw(view, drawing, &subplots);
    drawing.targets.extend([Target::Values(cameras[0]), Target::Others(cameras[1])]);
}

/// The layers to compare, each with its name and its explanation.
fn layers() -> [(Pooling, Message, Message); 4] {
    [
        (Pooling::Attention, lesson::attention(), lesson::attention_note()),
        (Pooling::Max, lesson::max_pool(), lesson::max_pool_note()),
        (Pooling::Mean, lesson::mean_pool(), lesson::mean_pool_note()),
        (Pooling::Constant, lesson::constant(), lesson::constant_note()),
    ]
}

/// The outputs of the query and of the second point, as text.
fn outputs(scene: &Scene, pooling: Pooling) -> [String; 2] {
    let read = |point| scene.query.pooled(pooling, point).map(|row| number::vector(&row.output));
    [None, Some(scene.other)].map(|point| read(point).unwrap_or_default())
}

fn summary(&View { scene, .. }: &View) -> Message {
    let (pooling, other) = (scene.settings.summary, scene.keys.describe(scene.other));
    let [first, second] = outputs(scene, pooling);
    lesson::compare_summary(&layers()[pooling as usize].1, first, &other, second)
}

fn notes(&View { scene, .. }: &View) -> Vec<Note> {
    let (mut notes, mut rows) = (Vec::new(), Vec::new());
    for (pooling, name, explanation) in layers() {
        let shown = pooling == scene.settings.summary;
        rows.push(TableRow::new(name, outputs(scene, pooling)).highlighted(shown));
        notes.extend(shown.then_some(Note::Text(explanation)));
    }
    if scene.settings.summary == Pooling::Constant && scene.query.point().is_none() {
        notes.push(Note::Text(lesson::probe_constant_note()));
    }
    let head: Vec<Message> =
        vec![lesson::layer(), scene.query.describe(), scene.keys.describe(scene.other)];
    notes.push(Note::table(head, rows));
    notes
}
