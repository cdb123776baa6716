//! Paints a `Drawing` with plotters' elements.

use plotters::element::{DashedPathElement, Drawable};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::drawing::{Align, Drawing, Image, Mark, Rect, Xy};
use super::palette::Colour;

/// plotters takes whole numbers only, which would make small circles jump. A surface
/// therefore counts in quarters of a device pixel.
pub const UNITS_PER_PIXEL: f64 = 4.0;

/// A place in a surface's units.
pub type Place = (i32, i32);

#[derive(Clone, Copy, PartialEq)]
pub struct Font<'a> {
    pub family: &'a str,
    pub size: f64,
    pub bold: bool,
}

/// A plotters backend. A surface may have a faster way for the marks that come by the hundred.
pub trait Surface {
    type Backend: DrawingBackend;
    /// What the backend needs a font size multiplied by.
    const FONT_SCALE: f64 = 1.0;

    fn backend(&mut self) -> &mut Self::Backend;

    /// plotters would draw it one pixel at a time.
    fn image(&mut self, corners: [Place; 2], image: &Image);

    fn disc(&mut self, at: Place, radius: u32, colour: Colour) {
        put(self.backend(), Circle::new((), radius, rgb(colour).filled()), vec![at]);
    }

    fn block(&mut self, corners: [Place; 2], colour: Colour) {
        put(self.backend(), Rectangle::new([(); 2], rgb(colour).filled()), corners.into());
    }

    fn line(&mut self, through: Vec<Place>, width: u32, colour: Colour) {
        put(self.backend(), PathElement::new([(); 0], rgb(colour).stroke_width(width)), through);
    }

    fn dashes(&mut self, through: Vec<Place>, [dash, gap]: [u32; 2], width: u32, colour: Colour) {
        let style = rgb(colour).stroke_width(width);
        put(self.backend(), DashedPathElement::new([(); 0], dash, gap, style), through);
    }

    fn label(&mut self, at: Place, text: &str, font: Font, align: Align, colour: Colour) {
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
        let colour = rgb(colour);
        let style = font.transform(turn).color(&colour).pos(Pos::new(side, VPos::Center));
        put(self.backend(), Text::new(text, (), style), vec![at]);
    }
}

/// With the drawing's corner at `[left, top]`.
pub fn paint(drawing: &Drawing, [left, top]: Xy, family: &str, surface: &mut impl Surface) {
    let scale = drawing.ratio * UNITS_PER_PIXEL;
    let length = |css: f64| (css * scale).round() as u32;
    let place =
        |[x, y]: Xy| (((left + x) * scale).round() as i32, ((top + y) * scale).round() as i32);
    let places = |all: &[Xy]| all.iter().map(|&at| place(at)).collect();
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
    for &(ref mark, colour) in &drawing.marks {
        match mark {
            Mark::Disc { at, radius } => surface.disc(place(*at), length(*radius), colour),
            Mark::Ring { at, radius, width } => {
                let style = rgb(colour).stroke_width(length(*width));
                put(surface.backend(), Circle::new((), length(*radius), style), vec![place(*at)]);
            }
            Mark::Line { through, width, dashed: true } => {
                surface.dashes(places(through), [4.0, 3.0].map(length), length(*width), colour);
            }
            Mark::Line { through, width, dashed: false } => {
                surface.line(places(through), length(*width), colour);
            }
            Mark::Block(rect) => surface.block(snapped(rect), colour),
            Mark::Polygon(corners) => {
                put(
                    surface.backend(),
                    Polygon::new([(); 0], rgb(colour).filled()),
                    places(corners),
                );
            }
            Mark::Label { at, text, size, align, bold } => {
                let font = Font { family, size: size * scale, bold: *bold };
                surface.label(place(*at), text, font, *align, colour);
            }
            Mark::Image(rect, image) => surface.image(snapped(rect), image),
        }
    }
}

fn rgb(Colour([red, green, blue]): Colour) -> RGBColor {
    RGBColor(red, green, blue)
}

/// Straight to the backend: a `DrawingArea` would clamp the points to the size in pixels.
fn put<B: DrawingBackend>(backend: &mut B, element: impl Drawable<B>, at: Vec<Place>) {
    // A mark that a backend refuses is no reason to drop the rest of the picture.
    let _ = element.draw(at.into_iter(), backend, (0, 0));
}
