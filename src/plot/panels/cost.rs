//! n² scores beside 2·8·n as n grows, and the time that each takes on the reader's device.

use plotters::prelude::*;

use super::{PickMode, Spec};
use crate::attention::maximum;
use crate::model::cost::{SIZES, measure, scores};
use crate::model::learner::LearnerId;
use crate::model::network::Model;
use crate::plot::chart::{self, Coordinates, Linear, units};
use crate::plot::learners::{model_colour, model_names};
use crate::plot::notes::{Note, TableRow};
use crate::plot::{Align, Drawing, View};
use crate::scene::jobs::{Freshness, Job, JobSpec, task};
use crate::settings::Action;
use crate::text::{Message, learning, lesson, number};

pub const SPEC: Spec = Spec {
    picks: PickMode::Nothing,
    job: Some(&MEASURING),
    plot_height: 240.0,
    ..Spec::new(learning::cost_title, draw, notes, summary)
};

static MEASURING: JobSpec = JobSpec {
    start: |_, run| task(async move { measure(&run.pace).await.unwrap_or_default() }),
    freshness: |_, _| Freshness::Current,
    is_on_demand: |_| true,
    is_background: false,
};

const MAX_SIZE: usize = SIZES[SIZES.len() - 1];
const MODELS: [Model; 2] = [Model::Attention, Model::Induced];

/// The milliseconds of both models at each size, once they have been measured.
fn times<'a>(view: &View<'a>) -> &'a [[f64; 2]] {
    view.jobs.result::<Vec<[f64; 2]>>(&MEASURING).map_or(&[], Vec::as_slice)
}

/// Plots the times, or the numbers of scores until there are any. The axes are linear, so that n²
/// looks like a parabola.
fn draw(view: &View, drawing: &mut Drawing) {
    let (palette, area) = (view.palette, drawing.area.inset(24.0, 18.0, 36.0, 8.0));
    let counts = SIZES.map(|n| scores(n).map(|it| it as f64));
    let (values, title) = match times(view) {
        [] => (&counts[..], learning::scores_axis()),
        times => (times, learning::time_axis()),
    };
    drawing.label([area.x, 10.0], title.get(view.language), Align::Left, palette.text);
    let ticks = [0, MAX_SIZE / 4, MAX_SIZE / 2, MAX_SIZE].map(|n| (n as f64, number::count(n)));
    let x_range = Linear::new(0.0, MAX_SIZE as f64).with_ticks(ticks);
    let y_range = Linear::new(0.0, maximum(values.as_flattened()));
    let label_areas = [(LabelAreaPosition::Left, 8.0), (LabelAreaPosition::Bottom, 34.0)];
    let map = chart::draw(drawing, area, &label_areas, (x_range, y_range), |chart| {
        let title = learning::points_axis();
        chart::mesh(chart, palette).disable_mesh().x_desc(title.get(view.language)).draw()?;
        for (index, model) in MODELS.into_iter().enumerate() {
            let points = SIZES.iter().zip(values).map(|(&n, pair)| (n as f64, pair[index]));
            let style =
                model_colour(LearnerId::Model(model), palette).filled().stroke_width(units(2.5));
            chart.draw_series(LineSeries::new(points, style).point_size(units(3.5)))?;
        }
        Ok(Coordinates::of(chart))
    });
    for (model, last) in MODELS.into_iter().zip(values[values.len() - 1]) {
        let value =
            if times(view).is_empty() { number::count(last as usize) } else { milliseconds(last) };
        let text =
            format!("{} {value}", model_names(LearnerId::Model(model)).tag.get(view.language));
        let [x, y] = map.to_pixels(MAX_SIZE as f64, last);
        let at = if model == Model::Attention { [x - 24.0, y - 2.0] } else { [x + 4.0, y - 14.0] };
        drawing.bold_label(
            at,
            &text,
            13.0,
            Align::Right,
            model_colour(LearnerId::Model(model), palette),
        );
    }
}

fn milliseconds(time: f64) -> String {
    let decimals = match time {
        ..0.1 => 3,
        ..10.0 => 2,
        _ => 0,
    };
    number::fixed(time, decimals)
}

fn summary(view: &View) -> Message {
    let [full, induced] = scores(MAX_SIZE);
    let timed = times(view)
        .last()
        .map(|[full, induced]| learning::time_summary(number::fixed(full / induced, 0)));
    learning::cost_summary(MAX_SIZE, full / induced).followed_by(timed)
}

fn notes(view: &View) -> Vec<Note> {
    let row = |(index, n): (usize, usize)| {
        let time = |layer: usize| {
            times(view).get(index).map_or("–".into(), |it| milliseconds(it[layer]))
        };
        let [full, induced] = scores(n).map(number::count);
        TableRow::new(number::count(n), [full, time(0), induced, time(1)])
    };
    let head = vec![
        Message::verbatim("n"),
        learning::all_pairs(),
        learning::milliseconds(),
        learning::through_eight(),
        learning::milliseconds(),
    ];
    let mut notes = match view.jobs.get(&MEASURING).and_then(Job::progress) {
        Some(share) => vec![
            Note::Button(lesson::cancel(), Action::Cancel),
            Note::Progress(learning::measuring(), share),
        ],
        None => vec![Note::Button(learning::measure(), Action::Compute)],
    };
    notes.extend([
        Note::table(head, SIZES.into_iter().enumerate().map(row).collect()),
        Note::Text(Message::sentences([summary(view), learning::cost_note()])),
    ]);
    notes
}
