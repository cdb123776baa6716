//! The test of permutation equivariance: one pair followed to its new cell, and the measured errors.

use super::{PickMode, Spec};
use crate::plot::matrix::before_after;
use crate::plot::notes::{Note, TableRow};
use crate::plot::{Drawing, View, matrix};
use crate::scene::Scene;
use crate::scene::sweep::HEATMAP;
use crate::settings::{Extra, Forget, Need};
use crate::text::{Message, lesson, number};

pub const SPEC: Spec = Spec {
    picks: PickMode::Pair,
    spoken: |view| Some(marked_pair(view.scene)),
    job: Some(&HEATMAP),
    fitted_height: matrix::fitted_height,
    ..Spec::new(lesson::shuffle_title, draw, notes, summary)
};

fn draw(view: &View, drawing: &mut Drawing) {
    if before_after::applies(view) {
        return before_after::draw(view, drawing).unwrap_or_default();
    }
    let Some(cells) = matrix::draw(view, drawing) else { return };
    cells.mark_pair(view, drawing, [view.scene.query.index, view.scene.other], view.palette.accent);
    drawing.targets.push(cells.into_target());
}

/// The table of the largest errors in the weights and in the outputs, under the given names.
pub fn defects(scene: &Scene, names: [Message; 2]) -> Vec<Note> {
    if scene.has_own_arrays() {
        return vec![Note::Text(untested(scene))];
    }
    let line = |name: Message, gap: f64, holds: bool, verdict: Message| {
        // A rounding error is printed as 0.000, since 1e−16 would look like a finding.
        let gap = if holds { number::fixed(gap, 3) } else { number::significant(gap) };
        TableRow::new(name, [gap.into(), verdict]).highlighted(!holds)
    };
    let defect = scene.query.shuffle_defect();
    let mut rows = Vec::new();
    for ((name, gap), holds) in names
        .into_iter()
        .zip([defect.weights, defect.output])
        .zip(defect.is_rounding())
        .take(if scene.has(Need::Values) { 2 } else { 1 })
    {
        let verdict = match (scene.settings.shuffle, holds) {
            (0, _) => lesson::not_shuffled(),
            (_, true) => lesson::holds(),
            (_, false) => lesson::broken(),
        };
        rows.push(line(name, gap, holds, verdict));
    }
    if let Some(turned) = scene.turn_defect() {
        let holds = turned.is_rounding()[0];
        let verdict = if holds { lesson::holds() } else { lesson::changed() };
        rows.push(line(lesson::turned_defect(), turned.weights, holds, verdict));
    }
    let mut notes = vec![Note::table(
        vec![lesson::recomputed(), lesson::largest_gap(), lesson::verdict()],
        rows,
    )];
    if defect.is_rounding() != [true; 2] {
        notes.extend(match scene.settings.forget {
            Forget::Nothing => None,
            Forget::Values => Some(Note::Text(lesson::values_stayed())),
            Forget::Extra => Some(Note::Text(match scene.settings.extra {
                _ if scene.has(Need::Sentence) => lesson::positions_stayed(),
                Extra::Position => lesson::positions_stayed(),
                Extra::Causal => lesson::causal_stayed(),
                Extra::None | Extra::Nearest => lesson::mask_stayed(),
            })),
        });
    }
    if scene.query.point().is_some() && defect.rows < scene.queries.len() {
        notes.push(Note::Text(lesson::defect_sample(defect.rows, scene.queries.len())));
    }
    notes
}

/// Why own arrays get no verdict, and what the shuffle has left behind.
fn untested(scene: &Scene) -> Message {
    let left = match scene.settings.forget {
        _ if scene.settings.shuffle == 0 => None,
        Forget::Values => scene.has(Need::Values).then(lesson::values_left),
        Forget::Extra => Some(lesson::extra_left()),
        Forget::Nothing => None,
    };
    lesson::only_reordered().followed_by(left)
}

pub fn summary(&View { scene, .. }: &View) -> Message {
    if scene.has_own_arrays() {
        return untested(scene);
    }
    let shuffled = match (scene.settings.shuffle, scene.query.shuffle_defect().is_rounding()) {
        (0, _) => lesson::unshuffled_summary(),
        (_, [true, true]) => lesson::holds_summary(),
        (_, [true, false]) => lesson::outputs_broken_summary(),
        (_, [false, _]) => lesson::weights_broken_summary(),
    };
    shuffled.followed_by(scene.turn_defect().map(|turned| match turned.is_rounding() {
        [true, _] => lesson::turn_holds_summary(),
        [false, _] => lesson::turn_changes_summary(),
    }))
}

fn marked_pair(scene: &Scene) -> Message {
    let (i, j, slot_of) = (scene.query.index, scene.other, &scene.keys.slot_of);
    let cell = |row: usize, column: usize| format!("({},\u{A0}{})", row + 1, column + 1);
    let (from, to, now) =
        (&scene.queries.tag(i), &scene.keys.tag(j), cell(scene.queries.slot_of[i], slot_of[j]));
    let weight = scene
        .query
        .row_of(Some(i))
        .map(|it| number::weight(it.weights[slot_of[j]]))
        .unwrap_or_default();
    match scene.settings.shuffle {
        0 => lesson::pair_unmoved(from, to, now, weight),
        _ => lesson::pair_moved(from, to, cell(i, j), now, weight),
    }
}

fn notes(view: &View) -> Vec<Note> {
    let (scene, mut notes) = (view.scene, vec![Note::Text(marked_pair(view.scene))]);
    let names = match scene.is_self_attention() {
        true => [lesson::weights_defect(), lesson::output_defect()],
        false => [lesson::cross_weights_defect(), lesson::cross_output_defect()],
    };
    notes.extend(defects(scene, names));
    notes.extend(matrix::caveats_note(view));
    notes.extend(before_after::has_flags(view).then(|| Note::Hint(lesson::flags())));
    notes
}
