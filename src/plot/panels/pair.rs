//! Aᵢⱼ beside Aⱼᵢ, with their difference split into numerators and denominators.

use super::steps::omega_formula;
use super::{PickMode, Spec};
use crate::plot::drawing::{distance, step_towards};
use crate::plot::notes::{Note, TableRow};
use crate::plot::palette::Colour;
use crate::plot::scatter::Scatter;
use crate::plot::targets::Target;
use crate::plot::typography::shrink_to_fit;
use crate::plot::{Align, Camera, Drawing, Rect, View, matrix};
use crate::scene::Scene;
use crate::scene::sweep::HEATMAP;
use crate::settings::Need;
use crate::text::{Message, lesson, number, panels};

pub const SPEC: Spec = Spec {
    columns: 2,
    picks: PickMode::Pair,
    job: Some(&HEATMAP),
    ..Spec::new(lesson::pair_title, draw, notes, summary)
};

fn draw(view: &View, drawing: &mut Drawing) {
    let (scene, whole) = (view.scene, drawing.area);
    let cells = if scene.has(Need::Coordinates) {
        let (shapes, rest) = if whole.width > 1.6 * whole.height {
            (
                whole.inset(0.0, 0.34 * whole.width, 0.0, 0.0),
                whole.inset(0.0, 0.0, 0.0, 0.66 * whole.width),
            )
        } else {
            (
                whole.inset(0.0, 0.0, 0.5 * whole.height, 0.0),
                whole.inset(0.51 * whole.height, 0.0, 0.0, 0.0),
            )
        };
        draw_direction(
            view,
            drawing,
            shapes.column(0, 2),
            [scene.query.index, scene.other],
            view.palette.accent,
        );
        draw_direction(
            view,
            drawing,
            shapes.column(1, 2),
            [scene.other, scene.query.index],
            view.palette.text,
        );
        matrix::draw_bare(view, drawing, rest)
    } else {
        matrix::draw(view, drawing)
    };
    let Some(cells) = cells else { return };
    let (i, j) = (view.scene.query.index, view.scene.other);
    cells.mark_pair(view, drawing, [j, i], view.palette.text);
    cells.mark_pair(view, drawing, [i, j], view.palette.accent);
    drawing.targets.push(cells.into_target());
}

/// Draws the shape with `from` as the query, and an arrow to `to`.
fn draw_direction(
    view: &View,
    drawing: &mut Drawing,
    area: Rect,
    [from, to]: [usize; 2],
    colour: Colour,
) {
    let (scene, keys) = (view.scene, &view.scene.keys);
    let Ok(row) = scene.query.row_of(Some(from)) else { return };
    drawing.stroke_rect(area.inset(3.0, 4.0, 3.0, 4.0), 1.0, view.palette.grey(0.14));
    let scatter =
        Scatter { view: *view, camera: Camera::for_keys(scene, area.inset(24.0, 14.0, 4.0, 14.0)) };
    let [start, end] = [from, to].map(|point| scatter.camera.project(keys.points[point]));
    scatter.draw_keys(drawing, &row.weights, Some(start));
    let length = distance(start, end);
    let gap = scatter.radius(1.0) + 3.0;
    if length > 3.0 * gap {
        let along = |by: f64| step_towards(start, end, by);
        drawing.arrow(along(gap), along(length - 0.8 * gap), 2.5, colour);
    }
    scatter.draw_names(drawing, &keys.points, &keys.arranged);
    let title = describe_weight(scene, [from, to]);
    let title = title.get(view.language);
    let size = shrink_to_fit(title, 14.0, (area.width - 12.0) / 1.15);
    drawing.bold_label([area.centre()[0], area.y + 15.0], title, size, Align::Centre, colour);
    drawing.targets.extend((!scatter.camera.is_fixed).then_some(Target::OrbitOnly));
}

fn describe_weight(scene: &Scene, [from, to]: [usize; 2]) -> Message {
    let weight = scene.query.row_of(Some(from)).map(|row| row.weights[scene.keys.slot_of[to]]);
    let names = [from, to].map(|point| scene.keys.tag(point));
    panels::hover_cell(&names[0], &names[1], weight.map(number::weight).unwrap_or_default())
}

fn summary(&View { scene, .. }: &View) -> Message {
    let (i, j) = (scene.query.index, scene.other);
    lesson::pair_summary(&describe_weight(scene, [i, j]), &describe_weight(scene, [j, i]))
}

fn differ([a, b]: [f64; 2]) -> bool {
    a != b && !(a.is_finite() && b.is_finite() && (a - b).abs() <= 1e-7 * a.abs().max(b.abs()))
}

/// Formats two numbers with as many digits as it takes to show that they differ.
fn format_pair(pair: [f64; 2]) -> [String; 2] {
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
    let (i, j) = (scene.query.index, scene.other);
    let (Ok(forward), Ok(backward)) = (scene.query.row_of(Some(i)), scene.query.row_of(Some(j)))
    else {
        return Vec::new();
    };
    let omegas = [&forward, &backward].map(|row| scene.query.omega(row));
    let both = |forward: &[f64], backward: &[f64]| {
        [forward[scene.keys.slot_of[j]], backward[scene.keys.slot_of[i]]]
    };
    let line = |name: Message, [a, b]: [f64; 2], with_ratio: bool| {
        let ratio = Some(a / b).filter(|ratio| with_ratio && ratio.is_finite());
        TableRow::new(
            name,
            format_pair([a, b])
                .into_iter()
                .chain([ratio.map(|it| format_pair([it, 1.0])[0].clone()).unwrap_or_default()]),
        )
    };
    let scores = both(&forward.scores, &backward.scores);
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
        rows.push(line(
            Message::verbatim(omega_formula(scene.attention.head.weighting)),
            numerators,
            true,
        ));
        rows.push(line(lesson::denominator(), denominators, true));
        causes.push(match differ(denominators) {
            _ if scene.attention.is_signed() => lesson::denominators_count(),
            true => lesson::denominators_differ(),
            false => lesson::denominators_equal(),
        });
    }
    if scene.attention.head.q_and_k().is_none() && !scene.attention.is_signed() {
        let sums = [&forward, &backward].map(|row| row.weights.iter().sum());
        rows.push(line(lesson::given_sum(), sums, true));
    }
    rows.push(
        line(panels::weight(), both(&forward.weights, &backward.weights), true).highlighted(true),
    );
    let arrow = |from: usize, to: usize| lesson::arrow(&scene.keys.tag(from), &scene.keys.tag(to));
    let t = Message::verbatim(&format!(
        "T = {}",
        number::significant(scene.settings.temperature.get())
    ));
    let table = Note::table(vec![t, arrow(i, j), arrow(j, i), lesson::ratio()], rows);
    [table]
        .into_iter()
        .chain(causes.into_iter().map(Note::Text))
        .chain(matrix::caveats_note(view))
        .collect()
}
