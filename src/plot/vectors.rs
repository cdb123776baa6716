//! Values of any width as rows of bars, one under another as in a written sum.

use std::borrow::Cow;

use super::View;
use super::chart::categories::labels_width;
use super::drawing::{Align, Drawing, MIN_BAR_LENGTH, Rect};
use super::targets::Target;
use super::typography::{ellipsize, label_width};
use crate::cloud::FEW;
use crate::scene::Scene;
use crate::text::{Message, number, panels};

pub const MAX_COMPONENTS: usize = 128;
const ROW_HEIGHT: f64 = 42.0;
const FACTOR_WIDTH: f64 = 52.0;

/// The heaviest terms of yᵢ = Σ Aᵢⱼ vⱼ, and the sum of all the others.
pub struct Terms<'a> {
    pub keys: &'a [usize],
    pub rest: Option<(Message, Vec<f64>)>,
}

impl<'a> Terms<'a> {
    /// The `count` heaviest terms, or all of them if there are few.
    pub fn of(scene: &'a Scene, count: usize) -> Self {
        let keys = scene.query.top_keys(if scene.len() <= FEW / 2 { FEW } else { count });
        let mut rest = scene.query.row.output.clone();
        for &key in keys {
            for (sum, value) in rest.iter_mut().zip(&*scene.attention.value(key)) {
                *sum -= scene.query.weight(key) * value;
            }
        }
        let (left, has_coordinates) = (scene.len() - keys.len(), scene.keys.has_coordinates());
        let name = if has_coordinates { panels::more(left) } else { panels::others(left) };
        Self { keys, rest: (left > 0).then_some((name, rest)) }
    }
}

pub fn height(terms: &Terms) -> f64 {
    ROW_HEIGHT * (terms.keys.len() + usize::from(terms.rest.is_some()) + 1) as f64 + 8.0
}

pub fn draw(view: &View, drawing: &mut Drawing, terms: &Terms) {
    let (scene, palette) = (view.scene, view.palette);
    // Name, operator, vector and colour.
    let mut rows: Vec<(Message, String, Cow<[f64]>, _)> = Vec::new();
    for &key in terms.keys {
        let weight = scene.query.weight(key);
        let places = if (5e-4..5e-3).contains(&weight) { 3 } else { 2 };
        let factor = format!("{} ×", number::fixed(weight, places));
        rows.push((scene.keys.tag(key), factor, scene.attention.value(key), palette.value));
    }
    if let Some((name, sum)) = &terms.rest {
        rows.push((name.clone(), "+".into(), sum.into(), palette.grey(0.5)));
    }
    let output = &scene.query.row.output;
    rows.push((Message::verbatim("yᵢ"), "=".into(), output.into(), palette.accent));

    let width = drawing.area.width;
    // One width for every query, so that the bars keep their places.
    let names = labels_width(view, &scene.keys).max(label_width("00,000 more")).min(0.26 * width);
    let (left, count) = (names + FACTOR_WIDTH, output.len().min(MAX_COMPONENTS));
    let step = ((width - left - 2.0).max(1.0) / count as f64).min(72.0);
    let drawn = rows.iter().flat_map(|row| &row.2[..count]);
    let largest = drawn.fold(f64::MIN_POSITIVE, |largest, x| x.abs().max(largest));
    for (index, (name, operator, vector, colour)) in rows.iter().enumerate() {
        let is_total = index + 1 == rows.len();
        let y = ROW_HEIGHT * (index as f64 + 0.5) + if is_total { 6.0 } else { 0.0 };
        if is_total {
            let rule = Rect::new(0.0, y - ROW_HEIGHT / 2.0 - 3.0, left + step * count as f64, 1.0);
            drawing.fill_rect(rule, palette.text);
        }
        let ink = if is_total { palette.accent } else { palette.text };
        drawing.label([0.0, y], &ellipsize(name.get(view.language), names), Align::Left, ink);
        drawing.label([left - 6.0, y], operator, Align::Right, ink);
        drawing.fill_rect(Rect::new(left, y, step * count as f64, 1.0), palette.grey(0.25));
        for (c, &x) in vector[..count].iter().enumerate() {
            let (from, length) =
                (left + (c as f64 + 0.15) * step, x / largest * (ROW_HEIGHT / 2.0 - 2.0));
            if length.abs() > MIN_BAR_LENGTH {
                drawing
                    .fill_rect(Rect::between([from, y], [from + 0.7 * step, y - length]), *colour);
            }
            if step >= 44.0 {
                // On the side of the line that the bar leaves free.
                let at = [from + 0.35 * step, y + if x < 0.0 { -8.0 } else { 10.0 }];
                let text =
                    if largest < 0.02 { number::significant(x) } else { number::fixed(x, 2) };
                drawing.sized_label(at, &text, 11.0, Align::Centre, palette.muted());
            }
        }
    }
    let line = |(index, &key): (usize, &usize)| {
        (Rect::new(0.0, ROW_HEIGHT * index as f64, width, ROW_HEIGHT), key)
    };
    drawing.targets.push(Target::Keys(terms.keys.iter().enumerate().map(line).collect()));
}
