//! Aᵢⱼ beside Aⱼᵢ, with the two causes of their difference apart.

use super::{Picks, Spec};
use crate::plot::notes::{Note, TableRow};
use crate::plot::{Drawing, View, matrix};
use crate::scene::Need;
use crate::scene::sweep::HEATMAP;
use crate::text::{Message, lesson, number, panels};

pub const SPEC: Spec = Spec {
    picks: Picks::Pair,
    work: Some(&HEATMAP),
    needs: &[Need::SelfAttention],
    ..Spec::new([lesson::pair_name, lesson::pair_title], draw, notes, summary)
};

fn draw(view: &View, drawing: &mut Drawing) {
    let Some(cells) = matrix::draw(view, drawing) else { return };
    let (i, j) = (view.scene.query, view.scene.other);
    cells.mark_pair(view, drawing, [j, i], view.palette.text);
    cells.mark_pair(view, drawing, [i, j], view.palette.accent);
    drawing.targets.0.push(cells.into_target());
}

fn summary(&View { scene, .. }: &View) -> Message {
    let (i, j) = (scene.query, scene.other);
    let way = |[from, to]: [usize; 2]| {
        let weight = scene.row_of(Some(from)).map(|row| row.weights[scene.keys.slot_of[to]]);
        let names = [from, to].map(|point| scene.keys.tag(point));
        panels::hover_cell(&names[0], &names[1], weight.map(number::weight).unwrap_or_default())
    };
    lesson::pair_summary(&way([i, j]), &way([j, i]))
}

fn differ([a, b]: [f64; 2]) -> bool {
    a != b && !(a.is_finite() && b.is_finite() && (a - b).abs() <= 1e-7 * a.abs().max(b.abs()))
}

/// With as many digits as it takes to show that they differ.
fn printed(pair: [f64; 2]) -> [String; 2] {
    let mut texts = pair.map(number::weight);
    for places in 3..10 {
        if differ(pair) && texts[0] == texts[1] {
            let is_plain = (0.01..1e5).contains(&pair[0].abs());
            texts = pair.map(|x| {
                if is_plain {
                    number::fixed(x, places)
                } else {
                    format!("{x:.places$e}").replace('-', "−")
                }
            });
        }
    }
    texts
}

fn notes(view: &View) -> Vec<Note> {
    let scene = view.scene;
    let (i, j) = (scene.query, scene.other);
    let (Ok(there), Ok(back)) = (scene.row_of(Some(i)), scene.row_of(Some(j))) else {
        return Vec::new();
    };
    let omegas = [&there, &back].map(|row| scene.omega(row));
    let both =
        |there: &[f64], back: &[f64]| [there[scene.keys.slot_of[j]], back[scene.keys.slot_of[i]]];
    let line = |name: Message, [a, b]: [f64; 2], with_ratio: bool| {
        let ratio = Some(a / b).filter(|ratio| with_ratio && ratio.is_finite());
        TableRow::new(
            name,
            printed([a, b])
                .into_iter()
                .chain([ratio.map(|it| printed([it, 1.0])[0].clone()).unwrap_or_default()]),
        )
    };
    let scores = both(&there.scores, &back.scores);
    let denominators = omegas.each_ref().map(|omega| omega.denominator);
    let mut rows = vec![line(lesson::score(), scores, false)];
    let (numerators, is_cold) = (
        both(&omegas[0].numerators, &omegas[1].numerators),
        omegas.iter().any(|omega| omega.rescaled),
    );
    let mut causes = vec![match (differ(scores), is_cold || differ(numerators)) {
        (true, true) => lesson::scores_differ(),
        (true, false) => lesson::scores_hidden(),
        (false, _) => lesson::scores_equal(),
    }];
    if is_cold {
        causes.push(lesson::pair_too_cold());
    } else {
        rows.push(line(Message::verbatim("ω"), numerators, true));
        rows.push(line(lesson::denominator(), denominators, true));
        causes.push(if differ(denominators) {
            lesson::denominators_differ()
        } else {
            lesson::denominators_equal()
        });
    }
    rows.push(line(panels::weight(), both(&there.weights, &back.weights), true).lit(true));
    let arrow = |from: usize, to: usize| lesson::arrow(&scene.keys.tag(from), &scene.keys.tag(to));
    let table =
        Note::table(vec![Message::default(), arrow(i, j), arrow(j, i), lesson::ratio()], rows);
    [table].into_iter().chain(causes.into_iter().map(Note::Text)).collect()
}
