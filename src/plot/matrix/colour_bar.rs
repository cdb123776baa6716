//! The key to a heatmap's colours.

use super::cells::has_stripes;
use crate::plot::View;
use crate::plot::drawing::{Align, Drawing, Image, Rect, TEXT_SIZE, text_width};
use crate::plot::scale::Scale;
use crate::text::number;

pub fn colour_bar(view: &View, drawing: &mut Drawing, bar: Rect) {
    const STEPS: usize = 128;
    let (scale, palette) = (Scale::of(view.scene), view.palette);
    let upright = bar.height > bar.width;
    let lowest = if scale.signed { -1.0 } else { 0.0 };
    let shade = |step: usize| {
        let share = step as f64 / (STEPS - 1) as f64;
        let level = lowest + (1.0 - lowest) * if upright { 1.0 - share } else { share };
        let is_gap = has_stripes(view) && level < 0.0 && step.is_multiple_of(3);
        palette.ramp(if is_gap { 0.0 } else { level }).opaque()
    };
    let (width, height) = if upright { (1, STEPS) } else { (STEPS, 1) };
    drawing.image(bar, Image { width, height, pixels: (0..STEPS).map(shade).collect() });
    drawing.frame(bar, 1.0, palette.grey(0.3));

    let cap = number::significant(scale.cap);
    let open_ended = scale.cap < 1.0 || scale.signed;
    let mut ticks = vec![
        (0.0, "0".into()),
        (scale.cap, if open_ended { format!("≥{cap}") } else { cap.clone() }),
    ];
    if scale.signed {
        ticks.push((-scale.cap, format!("≤−{cap}")));
    }
    // Close to 0, its label would run into that one.
    if scale.even < scale.cap && scale.level(scale.even) * bar.width.max(bar.height) > 18.0 {
        ticks.push((scale.even, "1/n".into()));
    }
    for (weight, text) in ticks {
        let share = (scale.level(weight) - lowest) / (1.0 - lowest);
        if upright {
            let y = bar.bottom() - share * bar.height;
            drawing.block(Rect::new(bar.right(), y - 0.5, 4.0, 1.0), palette.grey(0.5));
            let size = TEXT_SIZE.min(34.0 / text_width(&text, 1.0)).max(9.0);
            drawing.sized_label([bar.right() + 5.0, y], &text, size, Align::Left, palette.muted());
        } else {
            let x = bar.x + share * bar.width;
            drawing.block(Rect::new(x - 0.5, bar.bottom(), 1.0, 4.0), palette.grey(0.5));
            let x = x.min(drawing.area.right() - text_width(&text, TEXT_SIZE) / 2.0 - 2.0);
            drawing.label([x, bar.bottom() + 13.0], &text, Align::Centre, palette.muted());
        }
    }
}
