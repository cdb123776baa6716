//! One random row of softmax, without and with the division by √d_k.

use plotters::prelude::*;

use super::{PickMode, Spec};
use crate::attention::variants::perplexity;
use crate::model::scaling::{KEYS, rows};
use crate::plot::chart::{self, Coordinates, Linear};
use crate::plot::drawing::Align;
use crate::plot::notes::Note;
use crate::plot::{Drawing, View};
use crate::text::{Message, lesson, number};

pub const SPEC: Spec =
    Spec { picks: PickMode::Nothing, ..Spec::new(lesson::scaling_title, draw, notes, summary) };

fn unscaled_and_scaled(view: &View) -> [Vec<f64>; 2] {
    rows(view.scene.settings.dk as usize, view.scene.settings.temperature).unwrap_or_default()
}

fn draw(view: &View, drawing: &mut Drawing) {
    let (palette, whole) = (view.palette, drawing.area);
    let names = [lesson::without_scaling(), lesson::with_scaling()];
    for (index, (name, weights)) in names.iter().zip(unscaled_and_scaled(view)).enumerate() {
        let half = whole.row(index, 2);
        drawing.label([0.0, half.y + 12.0], name.get(view.language), Align::Left, palette.text);
        let area = half.inset(36.0, 2.0, 6.0, 2.0);
        let bar = |(key, &weight): (usize, &f64)| {
            let x = key as f64;
            Rectangle::new([(x + 0.12, 0.0), (x + 0.88, weight)], palette.ramp(0.7).filled())
        };
        let ranges = (Linear::new(0.0, KEYS as f64), Linear::new(0.0, 1.0));
        let map =
            chart::draw(drawing, area, &[(LabelAreaPosition::Bottom, 6.0)], ranges, |chart| {
                chart.draw_series(weights.iter().enumerate().map(bar))?;
                chart::x_axis(chart, palette).draw()?;
                Ok(Coordinates::of(chart))
            });
        let size = (area.width / KEYS as f64 / 2.3).min(12.0);
        for (key, &weight) in weights.iter().enumerate() {
            let ([x, y], text) =
                (map.to_pixels(key as f64 + 0.5, weight), number::fixed(weight, 2));
            let text = text.trim_start_matches('0');
            drawing.sized_label([x, y - 7.0], text, size, Align::Centre, palette.muted());
        }
    }
}

fn summary(view: &View) -> Message {
    let [raw, scaled] =
        unscaled_and_scaled(view).map(|weights| number::fixed(perplexity(&weights), 1));
    lesson::scaling_note(KEYS, raw, scaled)
}

fn notes(view: &View) -> Vec<Note> {
    vec![Note::Text(summary(view))]
}
