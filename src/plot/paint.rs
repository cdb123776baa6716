//! Replays a `Drawing` on a plotters backend. A mark that the backend refuses is skipped.

use plotters::element::{DashedPathElement, Drawable};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters_backend::BackendCoord;

use super::drawing::{Align, Drawing, Image, Mark, Rect, Xy};
use super::palette::Colour;

/// A surface counts in quarters of a device pixel. plotters takes integers only, and in whole
/// pixels small circles would jump.
pub const UNITS_PER_PIXEL: f64 = 4.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Font<'a> {
    pub family: &'a str,
    pub size: f64,
    pub bold: bool,
}

/// A plotters backend that can also draw images. It may override the marks that come by the
/// hundred with a faster way.
pub trait Surface {
    type Backend: DrawingBackend;
    /// What the backend needs a font size multiplied by.
    const FONT_SCALE: f64 = 1.0;

    fn backend(&mut self) -> &mut Self::Backend;

    /// Draws an image in one blit, where plotters would draw it one pixel at a time.
    fn image(&mut self, corners: [BackendCoord; 2], image: &Image);

    fn disc(&mut self, at: BackendCoord, radius: u32, colour: Colour) {
        let _ = self.backend().draw_circle(at, radius, &colour.filled(), true);
    }

    fn fill_rect(&mut self, [from, to]: [BackendCoord; 2], colour: Colour) {
        let _ = self.backend().draw_rect(from, to, &colour.filled(), true);
    }

    fn line(&mut self, points: Vec<BackendCoord>, width: u32, colour: Colour) {
        let _ = self.backend().draw_path(points, &colour.stroke_width(width));
    }

    fn dashed_line(
        &mut self,
        points: Vec<BackendCoord>,
        [dash, gap]: [u32; 2],
        width: u32,
        colour: Colour,
    ) {
        // Drawn straight on the backend, since a `DrawingArea` would clamp its points.
        let path = DashedPathElement::new([(); 0], dash, gap, colour.stroke_width(width));
        let _ = path.draw(points.into_iter(), self.backend(), (0, 0));
    }

    fn label(&mut self, at: BackendCoord, text: &str, font: Font, align: Align, colour: Colour) {
        let weight = if font.bold { FontStyle::Bold } else { FontStyle::Normal };
        let (side, turn) = match align {
            Align::Left => (HPos::Left, FontTransform::None),
            Align::Centre => (HPos::Center, FontTransform::None),
            Align::Right => (HPos::Right, FontTransform::None),
            Align::Upwards => (HPos::Center, FontTransform::Rotate270),
            Align::Hanging => (HPos::Right, FontTransform::Rotate270),
        };
        let font =
            FontDesc::new(FontFamily::Name(font.family), font.size * Self::FONT_SCALE, weight);

        let style = font.transform(turn).color(&colour).pos(Pos::new(side, VPos::Center));
        let _ = self.backend().draw_text(text, &style, at);
    }
}

/// Paints `drawing` with its top left corner at `[left, top]`.
pub fn paint(drawing: &Drawing, [left, top]: Xy, family: &str, surface: &mut impl Surface) {
    let scale = drawing.ratio * UNITS_PER_PIXEL;
    let length = |pixels: f64| (pixels * scale).round() as u32;
    let place =
        |[x, y]: Xy| (((left + x) * scale).round() as i32, ((top + y) * scale).round() as i32);
    let places = |all: &[Xy]| Vec::from_iter(all.iter().map(|&at| place(at)));
    let snap = |pixels: f64| ((pixels * drawing.ratio).round() * UNITS_PER_PIXEL) as i32;
    // To whole device pixels, and at least one each way.
    let snapped = |rect: &Rect| {
        let (x, y, least) = (snap(left + rect.x), snap(top + rect.y), UNITS_PER_PIXEL as i32);
        let (right, bottom) = (snap(left + rect.right()), snap(top + rect.bottom()));
        [(x, y), (right.max(x + least), bottom.max(y + least))]
    };
    for &(ref mark, colour) in &drawing.marks {
        match mark {
            Mark::Disc { at, radius } => surface.disc(place(*at), length(*radius), colour),
            Mark::Ring { at, radius, width } => {
                let style = colour.stroke_width(length(*width));
                let _ = surface.backend().draw_circle(place(*at), length(*radius), &style, false);
            }
            Mark::Line { points, width, dashed: true } => {
                surface.dashed_line(places(points), [4.0, 3.0].map(length), length(*width), colour);
            }
            Mark::Line { points, width, dashed: false } => {
                surface.line(places(points), length(*width), colour);
            }
            Mark::Rect(rect) => surface.fill_rect(snapped(rect), colour),
            Mark::Polygon(corners) => {
                let _ = surface.backend().fill_polygon(places(corners), &colour.filled());
            }
            Mark::Label { at, text, size, align, bold } => {
                let font = Font { family, size: size * scale, bold: *bold };
                surface.label(place(*at), text, font, *align, colour);
            }
            Mark::Image(rect, image) => surface.image(snapped(rect), image),
        }
    }
}
