//! Each model's accuracy on the held-out rooms, against its steps.

use plotters::prelude::*;

use super::{PickMode, Spec};
use crate::model::learner::{Learner, STEPS_PER_PRESS, TEST_ROOMS};
use crate::model::network::Model;
use crate::plot::chart::{self, Coordinates, Linear, units};
use crate::plot::drawing::Xy;
use crate::plot::notes::Note;
use crate::plot::segmentation::{model_colour, model_names};
use crate::plot::{Align, Drawing, View};
use crate::scene::models::racing;
use crate::sorting::argsort;
use crate::text::{Message, learning, number, panels};

pub const SPEC: Spec = Spec {
    columns: 2,
    picks: PickMode::Nothing,
    plot_height: 220.0,
    ..Spec::new(learning::curves_title, draw, notes, summary)
};

/// The bottom of the chart. Guessing gets a third, and every model is past this within a few steps.
const MIN_ACCURACY: f64 = 0.5;
const LINE_HEIGHT: f64 = 15.0;

/// Beside a race, its rivals and no others.
fn learners<'a>(&View { scene, .. }: &View<'a>) -> impl Iterator<Item = &'a Learner> {
    scene.models.learners_of(match racing(&scene.settings) {
        [] => scene.settings.model.as_slice(),
        rivals => rivals,
    })
}

fn draw(view: &View, drawing: &mut Drawing) {
    let palette = view.palette;
    let is_empty = learners(view).all(|learner| learner.curve.is_empty());
    let area = drawing.area.inset(10.0, if is_empty { 20.0 } else { 118.0 }, 36.0, 40.0);
    let goals = learners(view).map(|it| view.scene.settings.goal(it.recipe.model));
    let last_step = f64::from(goals.fold(1, u32::max).next_multiple_of(STEPS_PER_PRESS));
    let max_ticks = (area.width / 70.0) as usize + 2;
    let steps = Linear::new(0.0, last_step)
        .with_round_ticks(max_ticks, |step| number::count(step.round() as usize));
    let accuracies = Linear::new(MIN_ACCURACY, 1.0).with_round_ticks(6, number::percent);
    let label_areas = [(LabelAreaPosition::Left, 40.0), (LabelAreaPosition::Bottom, 34.0)];

    let map = chart::draw(drawing, area, &label_areas, (steps, accuracies), |chart| {
        chart::y_grid(chart, palette).draw()?;
        chart::x_axis(chart, palette).x_desc(learning::steps_axis().get(view.language)).draw()?;
        for learner in learners(view) {
            let colour = model_colour(learner.recipe.model, palette);
            let width = if learner.recipe.model == Model::Attention { 3.0 } else { 2.0 };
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
/// are pushed apart from the top down, and stay above `bottom`.
fn label_curves(view: &View, drawing: &mut Drawing, map: &Coordinates, bottom: f64) {
    let mut ends: Vec<(Xy, Model, f64)> = Vec::new();
    for learner in learners(view) {
        if let Some(&(step, accuracy)) = learner.curve.last() {
            ends.push((map.to_pixels(step.into(), accuracy), learner.recipe.model, accuracy));
        }
    }
    let from_top = argsort(ends.iter().map(|([_, y], ..)| y));
    let (x, mut y) = (ends.iter().map(|([x, _], ..)| *x).fold(0.0, f64::max), f64::MIN);
    for (index, ([_, end_y], model, accuracy)) in from_top.iter().map(|&i| ends[i]).enumerate() {
        let lowest = bottom - 6.0 - LINE_HEIGHT * (ends.len() - 1 - index) as f64;
        y = end_y.min(lowest).max(y + LINE_HEIGHT);
        let text = panels::named_number(&model_names(model).tag, number::accuracy(accuracy));
        let colour = model_colour(model, view.palette);
        drawing.bold_label([x + 8.0, y], text.get(view.language), 13.0, Align::Left, colour);
    }
}

fn summary(view: &View) -> Message {
    let result = |it: &Learner| {
        let share = number::fixed(100.0 * it.curve.last()?.1, 1) + "%";
        Some(panels::named_number(&model_names(it.recipe.model).tag, share))
    };
    let results: Vec<Message> = learners(view).filter_map(result).collect();
    if results.is_empty() {
        return learning::curves_empty();
    }
    learning::held_out(TEST_ROOMS as usize, &Message::list(results))
}

/// The notes do not change during training, so that nothing under them moves.
fn notes(view: &View) -> Vec<Note> {
    let size =
        |it: &Learner| panels::named_number(&model_names(it.recipe.model).tag, it.weights.len());
    let sizes = learners(view)
        .next()
        .map(|_| learning::parameters(&Message::list(learners(view).map(size))));
    vec![Note::Text(Message::sentences(
        [learning::curves_note(TEST_ROOMS as usize)].into_iter().chain(sizes),
    ))]
}
