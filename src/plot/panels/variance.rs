//! The measured variance of q·k against d_k, on logarithmic axes.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{PickMode, Spec};
use crate::model::scaling::{MAX_DK, PAIRS, variances};
use crate::plot::chart::{self, units};
use crate::plot::notes::Note;
use crate::plot::typography::TEXT_SIZE;
use crate::plot::{Drawing, View};
use crate::scene::jobs::{Freshness, JobSpec, task};
use crate::text::{Message, lesson, number};

pub const SPEC: Spec = Spec {
    picks: PickMode::Nothing,
    job: Some(&MEASURING),
    ..Spec::new(lesson::variance_title, draw, notes, measurement)
};

static MEASURING: JobSpec = JobSpec {
    start: |_, run| task(async move { variances(&run.pace).await }),
    freshness: |_, _| Freshness::Current,
    is_on_demand: |_| false,
    is_background: false,
};

fn draw(view: &View, drawing: &mut Drawing) {
    let (palette, area) = (view.palette, drawing.area.inset(8.0, 14.0, 36.0, 34.0));
    let max_dk = f64::from(MAX_DK);
    let range = || (1.0 / 1.5..1.5 * max_dk).log_scale().base(8.0);
    let label_areas = [(LabelAreaPosition::Left, 34.0), (LabelAreaPosition::Bottom, 34.0)];
    chart::draw(drawing, area, &label_areas, (range(), range()), |chart| {
        let format = |&tick: &f64| number::short(tick, 0);
        chart::y_grid(chart, palette).y_label_formatter(&format).draw()?;
        chart::x_axis(chart, palette).x_label_formatter(&format).x_desc("dₖ").draw()?;
        // In theory the variance equals d_k.
        let (diagonal, style) =
            ([(1.0, 1.0), (max_dk, max_dk)], palette.grey(0.5).stroke_width(units(1.0)));
        chart.draw_series(DashedLineSeries::new(diagonal, units(4.0), units(3.0), style))?;

        let Some(variances) = view.jobs.result::<Vec<f64>>(&MEASURING) else { return Ok(()) };
        let raw = |dk: u32| (f64::from(dk), variances[dk as usize - 1]);
        let scaled = |dk: u32| (f64::from(dk), variances[dk as usize - 1] / f64::from(dk));
        let colour = palette.ramp(0.8);
        for dk in (0..=MAX_DK.ilog2()).map(|power| 1 << power) {
            chart.draw_series([
                Circle::new(raw(dk), units(4.0), colour.filled()),
                Circle::new(scaled(dk), units(3.5), colour.stroke_width(units(1.5))),
            ])?;
        }
        let chosen = view.scene.settings.dk;
        for point in [raw(chosen), scaled(chosen)] {
            chart.draw_series([
                Circle::new(point, units(2.0), palette.text.filled()),
                Circle::new(point, units(8.0), palette.text.stroke_width(units(2.0))),
            ])?;
        }
        let font = chart::font(TEXT_SIZE, palette.text).pos(Pos::new(HPos::Right, VPos::Center));
        chart.draw_series([
            Text::new("q·k", (16.0, 34.0), &font),
            Text::new("q·k / √dₖ", (512.0, 2.4), &font),
        ])?;
        Ok(())
    });
}

fn measurement(view: &View) -> Message {
    let Some(variances) = view.jobs.result::<Vec<f64>>(&MEASURING) else {
        return Message::default();
    };
    let dk = view.scene.settings.dk as usize;
    let variance = variances[dk - 1];
    let (raw, scaled) = (number::fixed(variance, 2), number::fixed(variance / dk as f64, 2));
    lesson::variance_note(PAIRS, dk, raw, scaled)
}

fn notes(view: &View) -> Vec<Note> {
    vec![Note::Text(measurement(view))]
}
