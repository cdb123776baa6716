//! Values with one dimension, and the output among them.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use super::View;
use super::drawing::{Align, Drawing, Rect, name_width, shortened};
use super::scale::Scale;
use super::scatter::mean_marker;
use super::targets::Target;
use crate::settings::Control;
use crate::text::{number, panels};

/// With room for names above the discs.
pub const HEIGHT: f64 = 176.0;

/// Round numbers between two finite ones.
pub fn ticks(low: f64, high: f64, most: usize) -> Vec<f64> {
    RangedCoordf64::from(low..high).key_points(most)
}

pub fn draw(view: &View, drawing: &mut Drawing) {
    let (scene, palette) = (view.scene, view.palette);
    let Some((v, &y)) = scene.head.v.as_ref().zip(scene.row.output.first()) else { return };
    let values = v.as_slice();
    let low = values.iter().copied().fold(y, f64::min);
    let high = values.iter().copied().fold(y, f64::max);
    let pad = (0.12 * (high - low)).max(1e-3 * high.abs()).max(if high - low > 1e-9 {
        0.0
    } else {
        0.01
    });
    let (low, high) = (low - pad, high + pad);
    let area = drawing.area.inset(0.0, 16.0, 0.0, 16.0);
    let x = |value: f64| area.x + area.width * (value - low) / (high - low);
    let line = area.centre()[1] + if scene.keys.is_named() { 18.0 } else { 4.0 };

    drawing.block(Rect::new(area.x, line, area.width, 1.0), palette.grey(0.5));
    for tick in ticks(low, high, (area.width / 56.0) as usize + 1) {
        drawing.block(Rect::new(x(tick), line, 1.0, 5.0), palette.grey(0.5));
        drawing.label(
            [x(tick), line + 15.0],
            &number::amount(tick),
            Align::Centre,
            palette.muted(),
        );
    }
    let (mut areas, mut labels) = (Vec::new(), Vec::<(f64, f64, usize)>::new());
    for (slot, &point) in scene.keys.order.iter().enumerate() {
        let (weight, at) = (scene.row.weights[slot], [x(values[slot]), line - 24.0]);
        let level = Scale::of(scene).level(weight);
        let radius = 3.0 + 14.0 * level.abs();
        drawing.block(Rect::new(at[0], at[1], 1.0, 24.0), palette.grey(0.35));
        drawing.disc(at, radius + 0.8, palette.grey(0.5));
        drawing.disc(at, radius, palette.ramp(level));
        let mut lines = vec![format!("× {}", number::amount(weight))];
        if scene.keys.is_named() {
            lines.push(shortened(scene.keys.tag(point).get(view.language), 84.0));
        }
        // Each label takes the lowest tier in which it touches no other.
        let half = lines.iter().map(|text| name_width(text) / 2.0 + 3.0).fold(0.0, f64::max);
        let is_free = |tier: &usize| {
            labels
                .iter()
                .all(|&(x, reach, other)| other != *tier || (x - at[0]).abs() > reach + half)
        };
        let tier = (0..2).find(is_free).unwrap_or(2);
        labels.push((at[0], half, tier));
        let level = tier * lines.len();
        for (line, text) in lines.iter().enumerate() {
            let above = [at[0], at[1] - 27.0 - 14.0 * (level + line) as f64];
            let margin = (name_width(text) / 2.0).max(24.0);
            let at = drawing.area.inset(7.0, margin, 0.0, margin).clamp(above);
            drawing.label(at, text, Align::Centre, palette.text);
        }
        areas.push((Rect::around(at, 19.0), point));
    }
    // Nothing here shows who asks, so a tap may change that only where a control does.
    if scene.controls().contains(&Control::Query) {
        drawing.targets.0.push(Target::Areas(areas));
    }

    if let (Some((_, coldest)), Some((_, mean))) = (scene.path().first(), scene.path().last()) {
        let path = vec![[x(coldest[0]), line + 33.0], [x(mean[0]), line + 33.0]];
        drawing.dashes(path, 1.5, palette.accent);
        mean_marker(view, drawing, [x(mean[0]), line + 33.0]);
        // The name goes on the side that the dashes leave free, if there is room.
        let is_right = x(mean[0]) < area.x + 90.0
            || (coldest[0] <= mean[0] && x(mean[0]) < area.right() - 90.0);
        let (shift, align) = if is_right { (12.0, Align::Left) } else { (-12.0, Align::Right) };
        let at = [x(mean[0]) + shift, line + 33.0];
        drawing.label(at, panels::mean().get(view.language), align, palette.muted());
    }
    drawing.block(Rect::new(x(y), line + 24.0, 1.0, 22.0), palette.accent);
    drawing.diamond([x(y), line], 9.0, palette.background);
    drawing.diamond([x(y), line], 7.0, palette.accent);
    let at = drawing.area.inset(0.0, 48.0, 8.0, 48.0).clamp([x(y), line + 55.0]);
    let text = format!("yᵢ = {}", number::amount(y));
    drawing.callout(at, &text, Align::Centre, palette.accent, palette.background);
}
