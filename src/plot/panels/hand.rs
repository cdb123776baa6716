//! The worked example: three scores and three values to edit, and the sum on a number line.

use super::steps::omega_formula;
use super::{PickMode, Spec};
use crate::model::Derivation;
use crate::plot::notes::{Cell, Field, Note, Table, TableRow};
use crate::plot::palette::Role;
use crate::plot::{View, number_line};
use crate::settings::{Action, Setting};
use crate::text::{Message, lesson, number, panels};

pub const SPEC: Spec = Spec {
    plot_height: 150.0,
    picks: PickMode::Nothing,
    spoken,
    ..Spec::new(lesson::hand_title, number_line::draw, notes, super::row_summary)
};

const KEY: usize = 1;
const VALUE: usize = 2;

fn spoken(view: &View) -> Option<Message> {
    let scores = view.scene.query.row.scores.iter().map(|&it| number::significant(it).into());
    Some(lesson::scores_spoken(&Message::list(scores)))
}

fn notes(view: &View) -> Vec<Note> {
    let (scene, row) = (view.scene, &view.scene.query.row);
    let (Some(Derivation { h, .. }), Some(v)) =
        (&scene.attention.head.derivation, scene.attention.head.values())
    else {
        return Vec::new();
    };
    let omega = scene.query.omega(row);
    let numbers = |name: Message, numbers: &[f64], total: Option<f64>| {
        let total = total.map(number::significant).unwrap_or_default();
        TableRow::new(name, numbers.iter().map(|&x| number::significant(x)).chain([total]))
    };
    let editable = |name: Message, setting, column: usize, role| {
        let cell = |(h, &entry): (&[f64], &usize)| {
            Cell::editable(
                h[column],
                Field { setting, entry, label: lesson::of_key(&name, entry + 1) },
            )
        };
        let cells = h.iter_rows().zip(&scene.keys.order).map(cell).chain([String::new().into()]);
        TableRow::new(Cell { role, ..name.clone().into() }, cells)
    };

    // The first query is 1, so its scores are the keys themselves. Another's are not.
    let mut rows = if h.iter_rows().zip(&row.scores).all(|(h, &score)| h[KEY] == score) {
        vec![editable(lesson::score(), Setting::Scores, KEY, None)]
    } else {
        vec![
            editable(Message::verbatim("key"), Setting::Scores, KEY, Some(Role::Key)),
            numbers(lesson::score(), &row.scores, None),
        ]
    };
    let terms: Vec<f64> = row.weights.iter().zip(v.as_slice()).map(|(a, v)| a * v).collect();
    rows.extend([
        numbers(
            Message::verbatim(omega_formula(scene.attention.head.weighting)),
            &omega.numerators,
            Some(omega.numerators.iter().sum()),
        ),
        numbers(panels::weight(), &row.weights, Some(row.weights.iter().sum())),
        editable(Message::verbatim("value"), Setting::Values, VALUE, Some(Role::Value)),
    ]);
    // They differ where a shuffle left the values behind, or W_V was edited.
    if h.iter_rows().zip(v.as_slice()).any(|(h, &read)| h[VALUE] != read) {
        rows.push(numbers(lesson::value_read(), v.as_slice(), None));
    }
    rows.push(numbers(lesson::weighted_value(), &terms, Some(row.output[0])).highlighted(true));
    let keys = scene.keys.order.iter().map(|point| format!("j\u{A0}=\u{A0}{}", point + 1).into());
    let head = [Message::default()]
        .into_iter()
        .chain(keys)
        .chain([lesson::sum()])
        .map(Cell::from)
        .collect();
    let table = Note::Table(Table { caption: "yᵢ = Σ Aᵢⱼ vⱼ", role: None, head, rows });
    let mut notes = vec![table, Note::Hint(lesson::entry_hint())];
    let is_edited = scene.settings.scores.is_some() || scene.settings.values.is_some();
    notes.extend(is_edited.then(|| Note::Button(lesson::reset_numbers(), Action::ResetNumbers)));
    notes.extend(scene.attention.is_signed().then(|| Note::Text(lesson::signed_divisor())));
    notes.extend(omega.rescaled.then(|| Note::Text(lesson::rescaled())));
    notes
}
