//! Each model's accuracy on the held-out rooms, against its steps.

use super::{Picks, Spec};
use crate::model::learner::{Learner, SESSION, TEST_ROOMS};
use crate::model::network::Model;
use crate::plot::drawing::Xy;
use crate::plot::labelled::{colour_of, contender};
use crate::plot::notes::Note;
use crate::plot::number_line::ticks;
use crate::plot::{Align, Drawing, Rect, View};
use crate::settings::Choice;
use crate::text::{Message, learning, number, panels};

pub const SPEC: Spec = Spec {
    columns: 2,
    shows_head: false,
    picks: Picks::Nothing,
    plot_height: 220.0,
    ..Spec::new([learning::curves_name, learning::curves_title], draw, notes, summary)
};

/// Guessing gets a third, and every model is past this within a few steps.
const FLOOR: f64 = 0.5;
const LINE: f64 = 15.0;

fn learners<'a>(view: &View<'a>) -> impl Iterator<Item = &'a Learner> {
    let in_use = view.scene.learning.in_use();
    Model::ALL
        .iter()
        .filter_map(|&model| in_use.iter().map(|it| &**it).find(|it| it.recipe.model == model))
}

fn draw(view: &View, drawing: &mut Drawing) {
    let for_names = if learners(view).all(|it| it.curve.is_empty()) { 20.0 } else { 118.0 };
    let (palette, area) = (view.palette, drawing.area.inset(10.0, for_names, 36.0, 40.0));
    let last = f64::from(view.scene.settings.trained.0.max(1).next_multiple_of(SESSION));
    let at = |step: f64, share: f64| {
        [
            area.x + area.width * step / last,
            area.bottom() - area.height * (share - FLOOR) / (1.0 - FLOOR),
        ]
    };
    for tenths in 5..=10 {
        let share = f64::from(tenths) / 10.0;
        let y = at(0.0, share)[1];
        drawing.block(
            Rect::new(area.x, y, area.width, 1.0),
            palette.grey(if tenths == 5 { 0.5 } else { 0.1 }),
        );
        drawing.label([area.x - 5.0, y], &number::percent(share), Align::Right, palette.muted());
    }
    for step in ticks(0.0, last * 1.001, (area.width / 70.0) as usize + 2) {
        let text = number::count(step as usize);
        drawing.label(
            [at(step, FLOOR)[0], area.bottom() + 11.0],
            &text,
            Align::Centre,
            palette.muted(),
        );
    }
    let title = learning::steps_axis();
    drawing.label(
        [area.centre()[0], area.bottom() + 28.0],
        title.get(view.language),
        Align::Centre,
        palette.text,
    );

    let mut ends: Vec<(Xy, &Learner, f64)> = Vec::new();
    for learner in learners(view) {
        let Some(&(_, share)) = learner.curve.last() else { continue };
        let line: Vec<Xy> =
            learner.curve.iter().map(|&(step, it)| at(step.into(), it.max(FLOOR))).collect();
        let (end, colour) = (line[line.len() - 1], colour_of(learner.recipe.model, palette));
        drawing.line(
            line,
            if learner.recipe.model == Model::Attention { 3.0 } else { 2.0 },
            colour,
        );
        drawing.disc(end, 3.5, colour);
        ends.insert(ends.partition_point(|other| other.0[1] <= end[1]), (end, learner, share));
    }
    if ends.is_empty() {
        let text = learning::curves_empty();
        drawing.label(area.centre(), text.get(view.language), Align::Centre, palette.muted());
    }
    // The names ride on the curves' ends, pushed apart from the top down.
    let mut y = f64::MIN;
    for (index, &([x, end], learner, share)) in ends.iter().enumerate() {
        y = end.min(area.bottom() - 6.0 - LINE * (ends.len() - 1 - index) as f64).max(y + LINE);
        let text =
            panels::named_number(&contender(learner.recipe.model).tag, number::accuracy(share));
        drawing.bold_label(
            [x + 8.0, y],
            text.get(view.language),
            13.0,
            Align::Left,
            colour_of(learner.recipe.model, palette),
        );
    }
}

fn summary(view: &View) -> Message {
    let result = |it: &Learner| {
        let share = number::fixed(100.0 * it.curve.last()?.1, 1) + "%";
        Some(panels::named_number(&contender(it.recipe.model).tag, share))
    };
    let results: Vec<Message> = learners(view).filter_map(result).collect();
    if results.is_empty() {
        return learning::curves_empty();
    }
    learning::held_out(TEST_ROOMS as usize, &Message::list(results))
}

/// It stays the same during a race, so that nothing under it moves.
fn notes(view: &View) -> Vec<Note> {
    let size =
        |it: &Learner| panels::named_number(&contender(it.recipe.model).tag, it.weights.len());
    let sizes = learners(view)
        .next()
        .map(|_| learning::parameters(&Message::list(learners(view).map(size))));
    vec![Note::Text(Message::sentences(
        [learning::curves_note(TEST_ROOMS as usize)].into_iter().chain(sizes),
    ))]
}
