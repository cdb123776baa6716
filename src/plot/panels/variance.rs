//! The measured variance of q·k against d_k, on logarithmic axes.

use super::{Picks, Spec};
use crate::model::scaling::{MAX_DK, PAIRS, variances};
use crate::plot::drawing::Align;
use crate::plot::notes::Note;
use crate::plot::{Drawing, Rect, View};
use crate::scene::jobs::{Fit, Work, task};
use crate::text::{Message, lesson, number};

pub const SPEC: Spec = Spec {
    shows_head: false,
    picks: Picks::Nothing,
    work: Some(&MEASURING),
    ..Spec::new([lesson::variance_name, lesson::variance_title], draw, notes, measurement)
};

static MEASURING: Work = Work {
    start: |_, pace| task(async move { variances(&pace).await }),
    fit: |_, _| Fit::Current,
    needs_asking: |_| false,
};

fn draw(view: &View, drawing: &mut Drawing) {
    let (palette, area) = (view.palette, drawing.area.inset(8.0, 14.0, 36.0, 34.0));
    let doublings = f64::from(MAX_DK.ilog2());
    let share = |x: f64| (x.log2() + 0.6) / (doublings + 1.2);
    let at = |dk: f64, variance: f64| {
        [area.x + area.width * share(dk), area.bottom() - area.height * share(variance)]
    };
    for tick in [1.0, 8.0, 64.0, 512.0] {
        let ([x, y], text) = (at(tick, tick), number::short(tick, 0));
        drawing.block(Rect::new(area.x, y, area.width, 1.0), palette.grey(0.1));
        drawing.label([area.x - 6.0, y], &text, Align::Right, palette.muted());
        drawing.label([x, area.bottom() + 11.0], &text, Align::Centre, palette.muted());
    }
    drawing.block(Rect::new(area.x, area.bottom(), area.width, 1.0), palette.grey(0.5));
    drawing.label([area.centre()[0], area.bottom() + 27.0], "dₖ", Align::Centre, palette.text);
    drawing.dashes(vec![at(1.0, 1.0), at(MAX_DK.into(), MAX_DK.into())], 1.0, palette.grey(0.5));

    let Some(variances) = view.jobs.result::<Vec<f64>>(&MEASURING) else { return };
    let both = |dk: u32| {
        [1.0, dk.into()].map(|divisor: f64| at(dk.into(), variances[dk as usize - 1] / divisor))
    };
    for [raw, scaled] in (0..=MAX_DK.ilog2()).map(|power| both(1 << power)) {
        drawing.disc(raw, 4.0, palette.ramp(0.8));
        drawing.ring(scaled, 3.5, 1.5, palette.ramp(0.8));
    }
    for chosen in both(view.scene.settings.dk.0) {
        drawing.disc(chosen, 2.0, palette.text);
        drawing.ring(chosen, 8.0, 2.0, palette.text);
    }
    drawing.label(at(16.0, 34.0), "q·k", Align::Right, palette.text);
    drawing.label(at(512.0, 2.4), "q·k / √dₖ", Align::Right, palette.text);
}

fn measurement(view: &View) -> Message {
    let Some(variances) = view.jobs.result::<Vec<f64>>(&MEASURING) else {
        return Message::default();
    };
    let dk = view.scene.settings.dk.0 as usize;
    let variance = variances[dk - 1];
    let (raw, scaled) = (number::fixed(variance, 2), number::fixed(variance / dk as f64, 2));
    lesson::variance_note(PAIRS, dk, raw, scaled)
}

fn notes(view: &View) -> Vec<Note> {
    vec![Note::Text(measurement(view))]
}
