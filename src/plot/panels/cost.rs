//! n² scores beside 2·8·n as n grows, and the time that each takes on the reader's device.

use super::{Picks, Spec};
use crate::model::cost::{SIZES, measure, scores};
use crate::model::network::Model;
use crate::plot::labelled::{colour_of, contender};
use crate::plot::notes::{Note, TableRow};
use crate::plot::{Align, Drawing, Rect, View};
use crate::scene::jobs::{Fit, Job, Work, task};
use crate::text::{Message, learning, lesson, number};

pub const SPEC: Spec = Spec {
    shows_head: false,
    picks: Picks::Nothing,
    work: Some(&MEASURING),
    plot_height: 240.0,
    ..Spec::new([learning::cost_name, learning::cost_title], draw, notes, summary)
};

static MEASURING: Work = Work {
    start: |_, pace| task(async move { measure(&pace).await.unwrap_or_default() }),
    fit: |_, _| Fit::Current,
    needs_asking: |_| true,
};

const MODELS: [Model; 2] = [Model::Attention, Model::Induced];

fn times<'a>(view: &View<'a>) -> &'a [[f64; 2]] {
    view.jobs.result::<Vec<[f64; 2]>>(&MEASURING).map_or(&[], Vec::as_slice)
}

/// The scores until there are times. The axes are linear, so that the square looks like one.
fn draw(view: &View, drawing: &mut Drawing) {
    let (palette, area) = (view.palette, drawing.area.inset(24.0, 18.0, 36.0, 8.0));
    let counts = SIZES.map(|n| scores(n).map(|it| it as f64));
    let (values, title) = match times(view) {
        [] => (&counts[..], learning::scores_axis()),
        times => (times, learning::time_axis()),
    };
    let (most, highest) =
        (SIZES[SIZES.len() - 1], values.as_flattened().iter().fold(0.0, |a: f64, &b| a.max(b)));
    let at = |n: usize, value: f64| {
        [
            area.x + area.width * n as f64 / most as f64,
            area.bottom() - area.height * value / highest,
        ]
    };
    drawing.label([area.x, 10.0], title.get(view.language), Align::Left, palette.text);
    drawing.block(Rect::new(area.x, area.y, 1.0, area.height), palette.grey(0.5));
    drawing.block(Rect::new(area.x, area.bottom(), area.width, 1.0), palette.grey(0.5));
    for n in [0, most / 4, most / 2, most] {
        drawing.label(
            [at(n, 0.0)[0], area.bottom() + 12.0],
            &number::count(n),
            Align::Centre,
            palette.muted(),
        );
    }
    drawing.label(
        [area.centre()[0], area.bottom() + 28.0],
        learning::points_axis().get(view.language),
        Align::Centre,
        palette.text,
    );
    for (index, model) in MODELS.into_iter().enumerate() {
        let line: Vec<_> = SIZES.iter().zip(values).map(|(&n, pair)| at(n, pair[index])).collect();
        let ([x, y], colour, last) =
            (line[line.len() - 1], colour_of(model, palette), values[values.len() - 1][index]);
        line.iter().for_each(|&place| drawing.disc(place, 3.5, colour));
        drawing.line(line, 2.5, colour);
        let value =
            if times(view).is_empty() { number::count(last as usize) } else { milliseconds(last) };
        let text = format!("{} {value}", contender(model).tag.get(view.language));
        let place = if index == 0 { [x - 24.0, y - 2.0] } else { [x + 4.0, y - 14.0] };
        drawing.bold_label(place, &text, 13.0, Align::Right, colour);
    }
}

fn milliseconds(time: f64) -> String {
    number::fixed(
        time,
        if time < 0.1 {
            3
        } else if time < 10.0 {
            2
        } else {
            0
        },
    )
}

fn summary(view: &View) -> Message {
    let n = SIZES[SIZES.len() - 1];
    let [full, induced] = scores(n);
    let timed = times(view)
        .last()
        .map(|[full, induced]| learning::time_summary(number::fixed(full / induced, 0)));
    Message::sentences([learning::cost_summary(n, full / induced)].into_iter().chain(timed))
}

fn notes(view: &View) -> Vec<Note> {
    let row = |(index, n): (usize, usize)| {
        let time = |layer: usize| {
            times(view).get(index).map_or("–".into(), |it| milliseconds(it[layer]))
        };
        let [full, induced] = scores(n).map(number::count);
        TableRow::new(number::count(n), [full, time(0), induced, time(1)])
    };
    let head = [
        || Message::verbatim("n"),
        learning::all_pairs,
        learning::milliseconds,
        learning::through_eight,
        learning::milliseconds,
    ];
    let mut notes = match view.jobs.get(&MEASURING).and_then(Job::progress) {
        Some(share) => vec![
            Note::Button(lesson::cancel(), "cancel"),
            Note::Progress(learning::measuring(), share),
        ],
        None => vec![Note::Button(learning::measure(), "compute")],
    };
    notes.extend([
        Note::table(head.map(|it| it()).into(), SIZES.into_iter().enumerate().map(row).collect()),
        Note::Text(Message::sentences([summary(view), learning::cost_note()])),
    ]);
    notes
}
