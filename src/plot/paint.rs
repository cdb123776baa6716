//! Paints a `Drawing` with plotters' elements.

use plotters::element::{DashedPathElement, Drawable};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::drawing::{Align, Drawing, Image, Mark, Rect, Xy};

/// plotters takes whole numbers only, which would make small circles jump. A surface
/// therefore counts in quarters of a device pixel.
pub const UNITS_PER_PIXEL: f64 = 4.0;

/// A plotters backend, and what plotters would do one pixel at a time.
pub trait Surface {
    type Backend: DrawingBackend;
    /// What the backend needs a font size multiplied by.
    const FONT_SCALE: f64 = 1.0;

    fn backend(&mut self) -> &mut Self::Backend;
    fn image(&mut self, corners: [(i32, i32); 2], image: &Image);
}

/// With the drawing's corner at `[left, top]`.
pub fn paint<S: Surface>(drawing: &Drawing, [left, top]: Xy, font: &str, surface: &mut S) {
    let scale = drawing.ratio * UNITS_PER_PIXEL;
    let length = |css: f64| (css * scale).round() as u32;
    let place =
        |[x, y]: Xy| (((left + x) * scale).round() as i32, ((top + y) * scale).round() as i32);
    let snapped = |rect: &Rect| {
        let rect = Rect { x: left + rect.x, y: top + rect.y, ..*rect };
        let snap = |from: f64, to: f64| {
            let from = (from * drawing.ratio).round();
            [from, (to * drawing.ratio).round().max(from + 1.0)]
                .map(|x| (x * UNITS_PER_PIXEL) as i32)
        };
        let ([left, right], [top, bottom]) =
            (snap(rect.x, rect.right()), snap(rect.y, rect.bottom()));
        [(left, top), (right, bottom)]
    };
    for (mark, colour) in &drawing.marks {
        let colour = RGBColor(colour.0[0], colour.0[1], colour.0[2]);
        let backend = surface.backend();
        match mark {
            Mark::Disc { at, radius } => {
                put(backend, Circle::new((), length(*radius), colour.filled()), vec![place(*at)]);
            }
            Mark::Ring { at, radius, width } => {
                let style = colour.stroke_width(length(*width));
                put(backend, Circle::new((), length(*radius), style), vec![place(*at)]);
            }
            Mark::Line { through, width, dashed } => {
                let style = colour.stroke_width(length(*width));
                let points = through.iter().map(|&at| place(at)).collect();
                if *dashed {
                    let dashes = DashedPathElement::new([(); 0], length(4.0), length(3.0), style);
                    put(backend, dashes, points);
                } else {
                    put(backend, PathElement::new([(); 0], style), points);
                }
            }
            Mark::Block(rect) => {
                put(backend, Rectangle::new([(); 2], colour.filled()), snapped(rect).into());
            }
            Mark::Polygon(corners) => {
                let corners = corners.iter().map(|&at| place(at)).collect();
                put(backend, Polygon::new([(); 0], colour.filled()), corners);
            }
            Mark::Label { at, text, size, align, bold } => {
                let weight = if *bold { FontStyle::Bold } else { FontStyle::Normal };
                let font =
                    FontDesc::new(FontFamily::Name(font), size * scale * S::FONT_SCALE, weight);
                let (side, turn) = match align {
                    Align::Left => (HPos::Left, FontTransform::None),
                    Align::Centre => (HPos::Center, FontTransform::None),
                    Align::Right => (HPos::Right, FontTransform::None),
                    Align::Upwards => (HPos::Center, FontTransform::Rotate270),
                };
                let style = font.transform(turn).color(&colour).pos(Pos::new(side, VPos::Center));
                put(backend, Text::new(text.as_str(), (), style), vec![place(*at)]);
            }
            Mark::Image(rect, image) => surface.image(snapped(rect), image),
        }
    }
}

/// Straight to the backend: a `DrawingArea` would clamp the points to the size in pixels.
fn put<B: DrawingBackend>(backend: &mut B, element: impl Drawable<B>, at: Vec<(i32, i32)>) {
    // A mark that a backend refuses is no reason to drop the rest of the picture.
    let _ = element.draw(at.into_iter(), backend, (0, 0));
}
