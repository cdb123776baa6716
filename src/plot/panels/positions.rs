//! The sinusoids that encode a position, running down past the words of the sentence.

use plotters::prelude::*;

use super::Spec;
use crate::model::network::WIDTH;
use crate::model::sentences::{Order, sinusoid};
use crate::plot::chart::{self, Coordinates, Linear};
use crate::plot::notes::Note;
use crate::plot::targets::Target;
use crate::plot::typography::label_width;
use crate::plot::{Align, Drawing, Rect, View};
use crate::scene::Scene;
use crate::text::{Message, number, order};

pub const SPEC: Spec = Spec {
    fitted_height: |view, _| Some(lines(view.scene) as f64 * LINE_HEIGHT + 4.0),
    ..Spec::new(order::positions_title, draw, notes, summary)
};

const LINE_HEIGHT: f64 = 28.0;
/// A column is 1 wide, and its waves swing this far either way.
const AMPLITUDE: f64 = 0.38;
const SAMPLES_A_LINE: usize = 6;

/// At least enough for the fastest wave to come round.
fn lines(scene: &Scene) -> usize {
    scene.len().max(8)
}

/// In the chart, whose y falls as the position rises.
fn on_wave(position: f64, component: usize) -> (f64, f64) {
    let swing = AMPLITUDE * f64::from(sinusoid(position as f32, component));
    ((component / 2) as f64 + 0.5 + swing, -position)
}

fn query_position(scene: &Scene) -> usize {
    scene.positions()[scene.keys.slot_of[scene.query.index]]
}

fn draw(view: &View, drawing: &mut Drawing) {
    let (scene, palette, count) = (view.scene, view.palette, lines(view.scene));
    let name = |point| scene.keys.tag(point).get(view.language).to_owned();
    let widest = (0..scene.len()).map(|point| label_width(&name(point))).fold(0.0, f64::max);
    let area = drawing.area.inset(2.0, 2.0, 2.0, widest + 36.0);
    let columns = Linear::new(0.0, (WIDTH / 2) as f64);
    let rows = Linear::new(0.5 - count as f64, 0.5);
    let map = chart::draw(drawing, area, &[], (columns, rows), |chart| {
        for position in (0..count).map(|it| it as f64) {
            let line = [(0.0, -position), ((WIDTH / 2) as f64, -position)];
            chart.draw_series(LineSeries::new(line, palette.grey(0.1)))?;
        }
        Ok(Coordinates::of(chart))
    });
    let pixels = |(x, y)| map.to_pixels(x, y);
    for component in 0..WIDTH {
        let along = (0..=(count - 1) * SAMPLES_A_LINE).map(|it| it as f64 / SAMPLES_A_LINE as f64);
        let wave = along.map(|position| pixels(on_wave(position, component))).collect();
        match component % 2 {
            0 => drawing.line(wave, 1.6, palette.weight),
            _ => drawing.dashed_line(wave, 1.4, palette.muted()),
        }
    }
    let mut places = Vec::new();
    for position in 0..count {
        let y = pixels((0.0, -(position as f64)))[1];
        drawing.label([16.0, y], &position.to_string(), Align::Right, palette.muted());
    }
    for (&point, position) in scene.keys.order.iter().zip(scene.positions()) {
        let [_, y] = pixels((0.0, -(position as f64)));
        let line = Rect::new(0.0, y - LINE_HEIGHT / 2.0, drawing.area.width, LINE_HEIGHT);
        drawing.label([24.0, y], &name(point), Align::Left, palette.text);
        places.push((line, point));
        if point == scene.query.index {
            drawing.stroke_rect(line.expand(-1.0), 1.5, palette.accent);
            for component in 0..WIDTH {
                drawing.disc(pixels(on_wave(position as f64, component)), 2.8, palette.accent);
            }
        }
    }
    drawing.targets.push(Target::Keys(places));
}

fn summary(&View { scene, .. }: &View) -> Message {
    if scene.settings.order != Order::Sinusoid {
        return order::positions_unused();
    }
    let position = query_position(scene);
    let numbers = Vec::from_iter((0..WIDTH).map(|it| f64::from(sinusoid(position as f32, it))));
    order::positions_summary(&scene.query.describe(), position, number::abridged(&numbers))
}

fn notes(view: &View) -> Vec<Note> {
    vec![Note::Text(order::positions_note(WIDTH)), Note::Text(summary(view))]
}
