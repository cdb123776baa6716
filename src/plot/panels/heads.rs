//! Several rules at once for one query, with their outputs concatenated.

use super::Spec;
use crate::attention::Row;
use crate::model::rules::Rule;
use crate::plot::multiples::{self, Subplot};
use crate::plot::notes::{Note, TableRow};
use crate::plot::targets::Target;
use crate::plot::{Drawing, View};
use crate::text::{Message, lesson, number, panels};

pub const SPEC: Spec =
    Spec { columns: 2, multiples: true, ..Spec::new(lesson::heads_title, draw, notes, summary) };

fn heads<'a>(view: &View<'a>) -> impl Iterator<Item = (Message, &'a Row)> {
    let name = |rule: &Rule| match rule {
        Rule::Height => lesson::height(),
        Rule::Nearby => lesson::nearby(),
        Rule::Mirror => lesson::mirror(),
        Rule::Random => lesson::random(),
    };
    view.scene.settings.heads.iter().map(name).zip(view.scene.rule_rows())
}

fn draw(view: &View, drawing: &mut Drawing) {
    let subplot = |(title, row)| Subplot { title, row, query: view.scene.query.value_position() };
    let cameras = multiples::draw(view, drawing, &heads(view).map(subplot).collect::<Vec<_>>());
    drawing.targets.extend(cameras.into_iter().map(Target::Values));
}

fn summary(view: &View) -> Message {
    let line =
        |(name, row): (Message, &Row)| panels::named_number(&name, number::vector(&row.output));
    lesson::heads_summary(&Message::list(heads(view).map(line)))
}

fn notes(view: &View) -> Vec<Note> {
    let line = |(index, (name, row)): (usize, (Message, &Row))| {
        TableRow::new(lesson::head(index + 1, &name), [number::vector(&row.output)])
    };
    let all: Vec<f64> = heads(view).flat_map(|(_, row)| row.output.clone()).collect();
    vec![
        Note::table(
            vec![Message::default(), panels::weighted_output()],
            heads(view).enumerate().map(line).collect(),
        ),
        Note::Text(lesson::concatenated(all.len(), number::vector(&all))),
    ]
}
