//! How masked keys look, and what a figure says about them.

use super::drawing::{Drawing, Rect};
use super::palette::{Colour, Palette};
use crate::scene::Scene;
use crate::text::{Message, panels};

/// Pixels from one line of the hatching to the next, along a row.
const HATCH_PERIOD: f64 = 7.0;

/// For marks that are too small to hatch.
pub fn grey(palette: &Palette) -> Colour {
    palette.grey(0.16)
}

/// Fills `area` with hatching. Lines of neighbouring areas join up.
pub fn hatch(drawing: &mut Drawing, area: Rect, palette: &Palette) {
    drawing.fill_rect(area, palette.grey(0.09));
    // Each line is x + y = sum.
    let mut sum = ((area.x + area.y) / HATCH_PERIOD).ceil() * HATCH_PERIOD;
    while sum < area.right() + area.bottom() {
        let ends = [area.x.max(sum - area.bottom()), area.right().min(sum - area.y)];
        drawing.line(ends.map(|x| [x, sum - x]).into(), 0.8, palette.grey(0.26));
        sum += HATCH_PERIOD;
    }
}

/// How many of the query's keys are masked, if any are.
pub fn count(scene: &Scene) -> Option<Message> {
    let count = scene.query.masked_count();
    (count > 0).then(|| panels::masked_keys(count, scene.len()))
}
