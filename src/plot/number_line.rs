//! Values with one dimension, and the output among them.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

use super::View;
use super::drawing::{Align, Drawing, Rect, name_width, shortened, size_within};
use super::scale::Scale;
use super::scatter::mean_marker;
use super::targets::Target;
use crate::settings::Control;
use crate::text::{number, panels};

/// With room for names above the squares.
pub const HEIGHT: f64 = 176.0;

/// Round numbers between two finite ones.
pub fn ticks(low: f64, high: f64, most: usize) -> Vec<f64> {
    // plotters adds its steps up, and may pass 0 by a rounding error.
    let exact = |tick: f64| if tick.abs() < 1e-9 * (high - low) { 0.0 } else { tick };
    RangedCoordf64::from(low..high).key_points(most).into_iter().map(exact).collect()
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
    let needed = if scene.keys.is_named() { HEIGHT } else { HEIGHT - 40.0 };
    let size = (area.height / needed).min(area.width / 300.0).clamp(1.0, 1.8);
    let stem = 22.0 * size;
    let line = area.bottom() - 66.0 - ((area.height - needed - stem) / 2.0).max(0.0);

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
    let mark = |slot: usize| {
        (
            [x(values[slot]), line - stem],
            3.0 + 12.0 * size * Scale::of(scene).level(scene.row.weights[slot]).abs(),
        )
    };
    // The lightest come last, so that equal values hide nothing.
    let heaviest_first =
        || scene.most_consulted(scene.len()).iter().map(|&key| (key, scene.keys.slot_of[key]));
    let mut areas = Vec::new();
    for (key, slot) in heaviest_first() {
        let ((at, radius), level) = (mark(slot), Scale::of(scene).level(scene.row.weights[slot]));
        drawing.block(Rect::new(at[0], at[1], 1.0, stem), palette.grey(0.35));
        drawing.block(Rect::around(at, radius + 1.0), palette.background);
        drawing.block(Rect::around(at, radius), palette.ramps().tints[1].get(level, 1.0));
        drawing.taken.push(Rect::around(at, radius + 1.0));
        areas.push((Rect::around(at, 19.0), key));
    }
    let (above, mut labels) = (Rect { height: line - stem - 5.0, ..drawing.area }, Vec::new());
    for (key, slot) in heaviest_first() {
        let name =
            scene.keys.is_named().then(|| shortened(scene.keys.tag(key).get(view.language), 84.0));
        let lines: Vec<String> = name
            .into_iter()
            .chain([format!("× {}", number::amount(scene.row.weights[slot]))])
            .collect();
        let width = lines.iter().map(|text| name_width(text)).fold(0.0, f64::max);
        let (at, radius) = mark(slot);
        let place =
            drawing.room_above(at, radius + 2.0, [width + 4.0, 14.0 * lines.len() as f64], above);
        drawing.lead_to(place, (at, radius), palette);
        labels.push((place, lines));
    }
    // Over the hairlines that lead to higher ones.
    for (place, lines) in labels {
        drawing.block(place, palette.background);
        for (index, text) in lines.iter().enumerate() {
            drawing.label(
                [place.centre()[0], place.y + 7.0 + 14.0 * index as f64],
                text,
                Align::Centre,
                palette.text,
            );
        }
    }
    // Nothing here shows who asks, so a tap may change that only where a control does.
    if scene.controls().contains(&Control::Query) {
        drawing.targets.0.push(Target::Areas(areas));
    }

    if let (Some((_, coldest)), Some((_, mean))) = (scene.path().first(), scene.path().last()) {
        let path = vec![[x(coldest[0]), line + 33.0], [x(mean[0]), line + 33.0]];
        drawing.dashes(path, 1.3, palette.muted());
        mean_marker(view, drawing, [x(mean[0]), line + 33.0]);
        // The name goes on the side that the dashes leave free, if there is room.
        let name = panels::mean();
        let name = name.get(view.language);
        let mut sides = [
            (12.0, Align::Left, drawing.area.right() - x(mean[0])),
            (-12.0, Align::Right, x(mean[0]) - drawing.area.x),
        ];
        if coldest[0] > mean[0] {
            sides.reverse();
        }
        let sized = |(shift, align, room)| Some((shift, align, size_within(name, room - 14.0)?));
        if let Some((shift, align, size)) = sides.into_iter().find_map(sized) {
            let at = [x(mean[0]) + shift, line + 33.0];
            drawing.sized_label(at, name, size, align, palette.muted());
        }
    }
    drawing.block(Rect::new(x(y), line + 24.0, 1.0, 22.0), palette.accent);
    drawing.diamond([x(y), line], 9.0, palette.background);
    drawing.diamond([x(y), line], 7.0, palette.accent);
    let at = drawing.area.inset(0.0, 48.0, 8.0, 48.0).clamp([x(y), line + 55.0]);
    let text = format!("yᵢ = {}", number::amount(y));
    drawing.callout(at, &text, Align::Centre, palette.accent, palette.background);
}
