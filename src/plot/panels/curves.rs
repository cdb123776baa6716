//! Each model's accuracy on the test set, against its steps.

use plotters::prelude::*;

use super::{PickMode, Spec};
use crate::model::learner::{Learner, LearnerId, STEPS_PER_PRESS};
use crate::model::rooms::Rooms;
use crate::model::task::Task;
use crate::plot::chart::{self, Coordinates, Linear, units};
use crate::plot::drawing::Xy;
use crate::plot::learners::{model_colour, model_names};
use crate::plot::notes::Note;
use crate::plot::{Align, Drawing, View};
use crate::scene::models::{chosen, racing};
use crate::settings::Need;
use crate::sorting::argsort;
use crate::text::{Message, learning, number, order, panels};

pub const SPEC: Spec = Spec {
    columns: 2,
    picks: PickMode::Nothing,
    plot_height: 220.0,
    ..Spec::new(learning::curves_title, draw, notes, summary)
};

const LINE_HEIGHT: f64 = 15.0;

/// Beside a race, its rivals and no others.
fn learners<'a>(&View { scene, .. }: &View<'a>) -> impl Iterator<Item = &'a Learner> {
    let mut ids = racing(&scene.settings);
    if ids.is_empty() {
        ids.extend(chosen(&scene.settings));
    }
    scene.models.learners_of(&ids).into_iter()
}

fn has_words(view: &View) -> bool {
    view.scene.has(Need::Sentence)
}

fn test_size(view: &View) -> usize {
    learners(view).next().map_or(Rooms { chairs: 1 }.test_size(), |it| it.recipe.task.test_size())
        as usize
}

fn draw(view: &View, drawing: &mut Drawing) {
    let palette = view.palette;
    let is_empty = learners(view).all(|learner| learner.curve.is_empty());
    let area = drawing.area.inset(10.0, if is_empty { 20.0 } else { 128.0 }, 36.0, 40.0);
    let goals = learners(view).map(|it| view.scene.settings.goal(it.recipe.id()));
    let last_step = f64::from(goals.fold(1, u32::max).next_multiple_of(STEPS_PER_PRESS));
    let max_ticks = (area.width / 70.0) as usize + 2;
    let steps = Linear::new(0.0, last_step)
        .with_round_ticks(max_ticks, |step| number::count(step.round() as usize));
    // A line at a guess's 50% must not lie on the axis. In rooms, every model is past that at once.
    let lowest = if has_words(view) { 0.4 } else { 0.5 };
    let accuracies = Linear::new(lowest, 1.0).with_round_ticks(7, number::percent);
    let label_areas = [(LabelAreaPosition::Left, 40.0), (LabelAreaPosition::Bottom, 34.0)];

    let map = chart::draw(drawing, area, &label_areas, (steps, accuracies), |chart| {
        chart::y_grid(chart, palette).draw()?;
        chart::x_axis(chart, palette).x_desc(learning::steps_axis().get(view.language)).draw()?;
        for learner in learners(view) {
            let colour = model_colour(learner.recipe.id(), palette);
            let width = if colour == palette.accent { 3.0 } else { 2.0 };
            let points = learner.curve.iter().map(|&(step, accuracy)| (f64::from(step), accuracy));
            chart
                .draw_series(LineSeries::new(points.clone(), colour.stroke_width(units(width))))?;
            let dot = |end| Circle::new(end, units(3.5), colour.filled());
            chart.draw_series(points.rev().take(1).map(dot))?;
        }
        Ok(Coordinates::of(chart))
    });
    if is_empty {
        let text = learning::curves_empty();
        drawing.label(area.centre(), text.get(view.language), Align::Centre, palette.muted());
    }
    label_curves(view, drawing, &map, area.bottom());
}

/// Names each curve at its own height, beyond the longest, so that no line crosses a name. The names
/// are pushed apart from the top down, and stay above `bottom`. Dashes lead to a shorter curve's.
fn label_curves(view: &View, drawing: &mut Drawing, map: &Coordinates, bottom: f64) {
    let mut ends: Vec<(Xy, LearnerId, f64)> = Vec::new();
    for learner in learners(view) {
        if let Some(&(step, accuracy)) = learner.curve.last() {
            ends.push((map.to_pixels(step.into(), accuracy), learner.recipe.id(), accuracy));
        }
    }
    let from_top = argsort(ends.iter().map(|([_, y], ..)| y));
    let (x, mut y) = (ends.iter().map(|([x, _], ..)| *x).fold(0.0, f64::max), f64::MIN);
    for (index, (end, model, accuracy)) in from_top.iter().map(|&i| ends[i]).enumerate() {
        let lowest = bottom - 6.0 - LINE_HEIGHT * (ends.len() - 1 - index) as f64;
        y = end[1].min(lowest).max(y + LINE_HEIGHT);
        let text = panels::named_number(&model_names(model).tag, number::accuracy(accuracy));
        let colour = model_colour(model, view.palette);
        if end[0] + 12.0 < x {
            drawing.dashed_line(vec![[end[0] + 6.0, end[1]], [x + 5.0, y]], 0.75, colour);
        }
        drawing.bold_label([x + 8.0, y], text.get(view.language), 13.0, Align::Left, colour);
    }
}

fn summary(view: &View) -> Message {
    let result = |it: &Learner| {
        let share = number::fixed(100.0 * it.curve.last()?.1, 1) + "%";
        Some(panels::named_number(&model_names(it.recipe.id()).tag, share))
    };
    let results: Vec<Message> = learners(view).filter_map(result).collect();
    if results.is_empty() {
        return learning::curves_empty();
    }
    let (count, results) = (test_size(view), &Message::list(results));
    if has_words(view) {
        order::held_out(count, results)
    } else {
        learning::held_out(count, results)
    }
}

/// The notes do not change during training, so that nothing under them moves.
fn notes(view: &View) -> Vec<Note> {
    let size =
        |it: &Learner| panels::named_number(&model_names(it.recipe.id()).tag, it.weights.len());
    let sizes = learners(view).next().map(|first| {
        match learners(view).all(|it| it.weights.len() == first.weights.len()) {
            true => learning::parameters(first.weights.len()),
            false => learning::parameters(&Message::list(learners(view).map(size))),
        }
    });
    let method = if has_words(view) { order::curves_note } else { learning::curves_note };
    vec![Note::Text(method(test_size(view)).followed_by(sizes))]
}
