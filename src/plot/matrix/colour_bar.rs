//! The key to a heatmap's colours.

use plotters::prelude::LabelAreaPosition;

use super::cells::has_stripes;
use crate::plot::View;
use crate::plot::chart::{self, Linear, Ticks};
use crate::plot::drawing::{Drawing, Image, Rect};
use crate::plot::scale::WeightScale;
use crate::plot::typography::{TEXT_SIZE, shrink_to_fit};
use crate::text::number;

pub fn colour_bar(view: &View, drawing: &mut Drawing, bar: Rect, scale: WeightScale) {
    const STEPS: usize = 128;
    let (palette, is_vertical) = (view.palette, bar.height > bar.width);
    let lowest = if scale.signed { -1.0 } else { 0.0 };
    let shade = |step: usize| {
        let share = step as f64 / (STEPS - 1) as f64;
        let level = lowest + (1.0 - lowest) * if is_vertical { 1.0 - share } else { share };
        let is_gap = has_stripes(view) && level < 0.0 && step.is_multiple_of(3);
        palette.ramp(if is_gap { 0.0 } else { level }).rgba()
    };
    let (width, height) = if is_vertical { (1, STEPS) } else { (STEPS, 1) };
    drawing.image(bar, Image { width, height, pixels: (0..STEPS).map(shade).collect() });
    drawing.stroke_rect(bar, 1.0, palette.grey(0.3));

    let cap = number::significant(scale.cap);
    let open_ended = scale.cap != 1.0 || scale.signed;
    let mut ticks = vec![
        (0.0, "0".into()),
        (scale.cap, if open_ended { format!("≥{cap}") } else { cap.clone() }),
    ];
    if scale.signed {
        ticks.push((-scale.cap, format!("≤−{cap}")));
    }
    // Close to 0, its label would run into that one.
    if scale.uniform < scale.cap && scale.level(scale.uniform) * bar.width.max(bar.height) > 18.0 {
        ticks.push((scale.uniform, "1/n".into()));
    }
    let style = if is_vertical {
        let sizes = ticks.iter().map(|(_, text)| shrink_to_fit(text, TEXT_SIZE, 34.0));
        let font = chart::font(sizes.fold(TEXT_SIZE, f64::min).max(9.0), palette.muted());
        Ticks { font, ..Ticks::new(LabelAreaPosition::Right, 4.0, 1.0, palette) }
    } else {
        Ticks::new(LabelAreaPosition::Bottom, 4.0, 3.0, palette)
    };
    let ticks = ticks.into_iter().map(|(weight, text)| (scale.level(weight), text));
    style.draw(drawing, bar, Linear::new(lowest, 1.0).with_ticks(ticks));
}
