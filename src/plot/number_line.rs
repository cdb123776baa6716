//! Values with one dimension on a number line, and the output among them.

use plotters::prelude::LabelAreaPosition;

use super::View;
use super::chart::{self, Coordinates, Linear, units};
use super::drawing::{Align, Drawing, Rect, Xy};
use super::scale::WeightScale;
use super::scatter::mean_marker;
use super::targets::Target;
use super::typography::{ellipsize, font_size_to_fit, label_width};
use crate::settings::Control;
use crate::text::{number, panels};

/// The picture's height when there are names above the squares.
pub const HEIGHT: f64 = 176.0;
/// How far below the axis the output's path over T is drawn.
const PATH_OFFSET: f64 = 33.0;

pub fn draw(view: &View, drawing: &mut Drawing) {
    let (scene, palette) = (view.scene, view.palette);
    let Some((v, &output)) = scene.attention.head.values().zip(scene.query.row.output.first())
    else {
        return;
    };
    let whole = drawing.area.inset(0.0, 16.0, 0.0, 16.0);
    let needed = if scene.keys.is_named() { HEIGHT } else { HEIGHT - 40.0 };
    let zoom = (whole.height / needed).min(whole.width / 300.0).clamp(1.0, 1.8);
    let stem = 22.0 * zoom;
    let axis_y = whole.bottom() - 66.0 - ((whole.height - needed - stem) / 2.0).max(0.0);

    // The output is on the axis, at y = 0, and the values stand on stems, at y = 1.
    let area = Rect { y: axis_y - stem, height: stem, ..whole };
    let max_ticks = (area.width / 56.0) as usize + 1;
    let x_range = padded_range(v.as_slice(), output).with_round_ticks(max_ticks, number::amount);
    let ranges = (x_range, Linear::new(0.0, 1.0));
    let map = chart::draw(drawing, area, &[(LabelAreaPosition::Bottom, 24.0)], ranges, |chart| {
        chart::x_axis(chart, palette).set_all_tick_mark_size(units(4.5)).draw()?;
        Ok(Coordinates::of(chart))
    });
    draw_values(view, drawing, &map, zoom);
    draw_temperature_path(view, drawing, &map);

    let [x, y] = map.to_pixels(output, 0.0);
    drawing.fill_rect(Rect::new(x, y + 24.0, 1.0, 22.0), palette.accent);
    drawing.diamond([x, y], 9.0, palette.background);
    drawing.diamond([x, y], 7.0, palette.accent);
    let at = drawing.area.inset(0.0, 48.0, 8.0, 48.0).clamp([x, y + 55.0]);
    let text = format!("yᵢ = {}", number::amount(output));
    drawing.outlined_label(at, &text, Align::Centre, palette.accent, palette.background);
}

/// A range around the values and the output, which has a width even where they are all equal.
fn padded_range(values: &[f64], output: f64) -> Linear {
    let low = values.iter().copied().fold(output, f64::min);
    let high = values.iter().copied().fold(output, f64::max);
    let least = if high - low > 1e-9 { 0.0 } else { 0.01 };
    let padding = (0.12 * (high - low)).max(1e-3 * high.abs()).max(least);
    Linear::new(low - padding, high + padding)
}

/// Draws each value as a square sized by its weight, under its name and that weight.
fn draw_values(view: &View, drawing: &mut Drawing, map: &Coordinates, zoom: f64) {
    let (scene, palette, scale) = (view.scene, view.palette, WeightScale::of(view.scene));
    let ([_, top], [_, axis_y]) = (map.to_pixels(0.0, 1.0), map.to_pixels(0.0, 0.0));
    // The lightest come last, so that equal values hide nothing.
    let mut squares: Vec<(usize, Xy, f64)> = Vec::new();
    for &key in scene.query.top_keys(scene.len()) {
        let (at, level) = (
            map.to_pixels(scene.attention.value(key)[0], 1.0),
            scale.level(scene.query.weight(key)),
        );
        let radius = 3.0 + 12.0 * zoom * level.abs();
        drawing.fill_rect(Rect::new(at[0], top, 1.0, axis_y - top), palette.grey(0.35));
        drawing.fill_rect(Rect::around(at, radius + 1.0), palette.background);
        drawing.fill_rect(Rect::around(at, radius), palette.tables().values.get(level, 1.0));
        drawing.obstacles.push(Rect::around(at, radius + 1.0));
        squares.push((key, at, radius));
    }

    let above = Rect { height: top - 5.0, ..drawing.area };
    let mut labels = Vec::new();
    for &(key, at, radius) in &squares {
        let mut lines = vec![format!("× {}", number::amount(scene.query.weight(key)))];
        if scene.keys.is_named() {
            lines.insert(0, ellipsize(scene.keys.tag(key).get(view.language), 84.0));
        }
        let width = lines.iter().map(|text| label_width(text)).fold(0.0, f64::max);
        let size = [width + 4.0, 14.0 * lines.len() as f64];
        let rect = drawing.place_label_above(at, radius + 2.0, size, above);
        drawing.leader_line(rect, (at, radius), palette);
        labels.push((rect, lines));
    }
    // The text comes last, to cover the leader lines of higher labels.
    for (rect, lines) in labels {
        drawing.fill_rect(rect, palette.background);
        for (index, text) in lines.iter().enumerate() {
            drawing.label(rect.row(index, lines.len()).centre(), text, Align::Centre, palette.text);
        }
    }
    // This picture does not show the query, so a tap changes it only where a control shows it.
    if scene.controls().contains(&Control::Query) {
        let areas = squares.iter().map(|&(key, at, _)| (Rect::around(at, 19.0), key));
        drawing.targets.push(Target::Bins(areas.collect()));
    }
}

/// Draws the output's path from T = 0 to T = ∞, where it is the mean.
fn draw_temperature_path(view: &View, drawing: &mut Drawing, map: &Coordinates) {
    let path = view.scene.query.path();
    let (Some((_, coldest)), Some((_, mean))) = (path.first(), path.last()) else { return };
    let ([start, axis_y], [end, _]) = (map.to_pixels(coldest[0], 0.0), map.to_pixels(mean[0], 0.0));
    let y = axis_y + PATH_OFFSET;
    drawing.dashed_line(vec![[start, y], [end, y]], 1.3, view.palette.muted());
    mean_marker(view, drawing, [end, y]);

    // The name goes on the side that the dashes leave free, if there is room.
    let name = panels::mean();
    let name = name.get(view.language);
    let right = (end + 12.0, Align::Left, drawing.area.right() - end);
    let left = (end - 12.0, Align::Right, end - drawing.area.x);
    for (x, align, room) in if coldest[0] > mean[0] { [left, right] } else { [right, left] } {
        if let Some(size) = font_size_to_fit(name, room - 14.0) {
            return drawing.sized_label([x, y], name, size, align, view.palette.muted());
        }
    }
}
